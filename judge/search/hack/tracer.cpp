#include "judge/search/hack/tracer.h"

#include <cstring>

#include "judge/core/prepare/input_maker.h"

namespace judge {

std::optional<Tracer> Tracer::build(const DifferentialTest& test, Sources sources) {
  constexpr Duration kMaxTracedTime = std::chrono::milliseconds(500);
  if (sources.language->syntax != Syntax::c || test.problem.source->is_conversation()) return std::nullopt;
  if (sources.fallback && sources.signature && !test.solution.program->signature())
    sources = Sources(*sources.fallback);
  Compilation runtime;
  test.evaluator.cores.run_once([&] {
    const Compiler compiler = test.evaluator.builder.compiler(*sources.language);
    const std::string text =
        read_file(built_in_languages().parent_path() / "drivers/trace.c", kMaxSourceSize);
    runtime =
        compiler.run(compiler.command_line(
                         {"{tool}", "-O2", "-x", "c", "-c", "-o", "out/trace.o", "{source}"}, "trace.c", {}),
                     {{"trace.c", text}});
  });
  if (!runtime.succeeded) return std::nullopt;
  sources.sanitize = false;
  sources.fallback = nullptr;
  sources.files["judge_trace.o"] = runtime.built.at("trace.o");
  sources.flags.insert(sources.flags.end(), {"-fsanitize-coverage=trace-pc,trace-cmp", "judge_trace.o"});
  Invocation invocation = test.solution;
  invocation.program = test.evaluator.build(sources).program;
  invocation.limits.cpu = std::min(invocation.limits.cpu, kMaxTracedTime);
  invocation.limits.wall = std::min(invocation.limits.wall, 4 * kMaxTracedTime);
  invocation.files[kFeedbackFolder];
  invocation.gives_feedback = true;
  invocation.limits.output = std::max(invocation.limits.output, mib(1));
  return invocation.program ? std::optional(Tracer(*test.problem.source, std::move(invocation)))
                            : std::nullopt;
}

Trace Tracer::run(const Blob& input) const {
  Execution execution = solve(invocation_, input_for(*problem_, input));
  Trace trace = parse_trace(execution.feedback["trace"]);
  if (execution.verdict == Verdict::time_limit) trace.work = UINT32_MAX;
  return trace;
}

Trace parse_trace(std::string_view bytes) {
  constexpr size_t kMaxRecords = 1 << 15;
  Trace trace;
  // A record's first word is twice the site, plus 1 for a comparison. Its other words are the two operands of
  // the comparison, or the count of the edge.
  std::array<uint64_t, 3> record{};
  for (bytes = bytes.substr(0, kMaxRecords * sizeof record); bytes.size() >= sizeof record;
       bytes.remove_prefix(sizeof record)) {
    std::memcpy(record.data(), bytes.data(), sizeof record);
    const uint64_t site = record[0] / 2 % kMaxRecords;
    if (record[0] % 2 == 1) {
      trace.comparisons.push_back({site, static_cast<int64_t>(record[1]), static_cast<int64_t>(record[2])});
    } else {
      trace.work += trace.edges.emplace_back(site, std::min<uint64_t>(record[1], UINT32_MAX)).second;
    }
  }
  return trace;
}

}  // namespace judge
