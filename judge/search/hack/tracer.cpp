#include "judge/search/hack/tracer.h"

#include <algorithm>
#include <cstring>

#include "judge/core/prepare/input_maker.h"
#include "judge/core/support/pack.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

std::string instrument_file(const char* name) {
  return read_file(built_in_languages().parent_path() / "drivers/tracing" / name, kMaxSourceSize);
}

// Makes the traced builds. Each function returns null if its build fails.
class Instrumenter {
 public:
  Instrumenter(const DifferentialTest& test, Sources sources) : test_(test), sources_(std::move(sources)) {}

  std::shared_ptr<const Program> for_c() {
    const Compilation runtime = run_tool({"{tool}", "-O2", "-x", "c", "-c", "-o", "out/trace.o", "trace.c"},
                                         {{"trace.c", instrument_file("trace.c")}});
    if (!runtime.succeeded) return nullptr;
    sources_.files["judge_trace.o"] = runtime.built.at("trace.o");
    sources_.flags.insert(sources_.flags.end(), {"-fsanitize-coverage=trace-pc,trace-cmp", "judge_trace.o"});
    // The header for keys rules out the precompiled one, so it is used only where it is needed.
    if (std::ranges::any_of(sources_.files,
                            [](const auto& file) { return contains(file.second, "unordered_"); })) {
      Sources with_keys = sources_;
      with_keys.files["judge_trace_keys.h"] = instrument_file("trace_keys.h");
      with_keys.flags.insert(with_keys.flags.end(), {"-include", "judge_trace_keys.h"});
      if (std::shared_ptr<const Program> program = build(with_keys)) return program;
    }
    return build(sources_);
  }

  std::shared_ptr<const Program> for_python() {
    std::string& source = sources_.files.at(sources_.source);
    const Compilation rewritten =
        run_tool({"{tool}", "-I", "-S", "instrument.py"},
                 {{"instrument.py", instrument_file("instrument.py")}, {"solution.py", source}});
    if (!rewritten.succeeded) return nullptr;
    source = rewritten.built.at("solution.py");
    sources_.files["judge_trace.py"] = instrument_file("judge_trace.py");
    return build(sources_);
  }

  std::shared_ptr<const Program> for_java(const Program& ordinary) {
    FileSet files{{"Instrument.java", instrument_file("Instrument.java")}};
    for (auto& [name, bytes] : ordinary.built_files()) files["classes/" + name] = std::move(bytes);
    const Compilation rewritten = run_tool(
        {"{prefix}/bin/java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-Xmx1g",
         "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED", "Instrument.java"},
        files);
    if (!rewritten.succeeded) return nullptr;
    return std::make_shared<Program>(sources_, test_.evaluator.builder.toolchain(*sources_.language),
                                     Packer()(rewritten.built).take(), ordinary.key() + " traced",
                                     ordinary.sandboxes());
  }

 private:
  [[nodiscard]] Compilation run_tool(const Strings& command, const FileSet& files) const {
    Compilation result;
    const auto run = [&] {
      const Compiler compiler = test_.evaluator.builder.compiler(*sources_.language);
      result = compiler.run(compiler.command_line(command, "", {}), files);
    };
    test_.evaluator.cores.run_once(run, test_.requester);
    return result;
  }

  [[nodiscard]] std::shared_ptr<const Program> build(const Sources& sources) const {
    return test_.evaluator.build(sources, Caching::on, test_.requester).program;
  }

  const DifferentialTest& test_;
  Sources sources_;
};

}  // namespace

bool Tracer::supports(const Problem& problem, const Language& language) {
  return !problem.is_conversation() && (language.syntax == Syntax::c || language.syntax == Syntax::python ||
                                        language.syntax == Syntax::java);
}

std::optional<Tracer> Tracer::build(const DifferentialTest& test, Invocation program, Sources sources) {
  constexpr Duration kMaxTracedTime = std::chrono::milliseconds(700);
  if (sources.fallback && sources.signature && !program.program->signature())
    sources = Sources(*sources.fallback);
  sources.sanitize = false;
  sources.fallback = nullptr;
  const Syntax syntax = sources.language->syntax;
  Instrumenter instrumenter(test, std::move(sources));
  if (syntax == Syntax::c) program.program = instrumenter.for_c();
  if (syntax == Syntax::python) program.program = instrumenter.for_python();
  if (syntax == Syntax::java) program.program = instrumenter.for_java(*program.program);
  program.limits.cpu = kMaxTracedTime;
  program.limits.wall = 4 * kMaxTracedTime;
  program.files[kFeedbackFolder];
  program.gives_feedback = true;
  program.limits.output = std::max(program.limits.output, mib(1));
  return program.program ? std::optional(Tracer(*test.problem.source, std::move(program))) : std::nullopt;
}

Trace Tracer::run(const Blob& input) const {
  Execution execution;
  try_warm_first([&] {
    execution = solve(invocation_, input_for(*problem_, input));
    return true;
  });
  Trace trace = parse_trace(execution.feedback["trace"]);
  if (execution.verdict == Verdict::time_limit) trace.work = Trace::kMaxWork;
  return trace;
}

Trace parse_trace(std::string_view bytes) {
  constexpr size_t kMaxRecords = 1 << 15;
  enum Kind { edge, comparison, key, kind_count = 4 };
  Trace trace;
  // A record is three 64-bit numbers. The first is 4 * site + kind, where the site identifies a place in the
  // program. The others hold how often a branch was taken, the operands of a comparison, or a hash key.
  std::array<uint64_t, 3> record{};
  for (bytes = bytes.substr(0, kMaxRecords * sizeof record); bytes.size() >= sizeof record;
       bytes.remove_prefix(sizeof record)) {
    std::memcpy(record.data(), bytes.data(), sizeof record);
    const uint64_t site = record[0] / kind_count % kMaxRecords;
    const uint64_t kind = record[0] % kind_count;
    if (kind == edge)
      trace.work += trace.edges.emplace_back(site, std::min(record[1], Trace::kMaxWork)).second;
    if (kind == comparison)
      trace.comparisons.push_back({site, static_cast<int64_t>(record[1]), static_cast<int64_t>(record[2])});
    if (kind == key) trace.keys.push_back(static_cast<int64_t>(record[1]));
  }
  return trace;
}

}  // namespace judge
