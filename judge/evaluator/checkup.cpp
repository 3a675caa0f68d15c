#include "judge/evaluator/checkup.h"

#include <fmt/core.h>

#include "judge/sandbox/delegation.h"
#include "judge/sandbox/probe.h"
#include "judge/support/parallel.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

using Status = LanguageHealth::Status;

std::string version_of(Engine& engine, const Language& language) {
  const Compiler compiler = engine.builder.compiler(language);
  Words command = language.version;
  command.insert(command.begin(), compiler.toolchain.tool);
  const Compilation answer = compiler.run(command, {});
  for (const std::string_view line : split_lines(trim(answer.message))) {
    if (answer.succeeded && !contains(line, "warning:")) return replace_all(line, "info: ", "");
  }
  return "";
}

// Empty if the sample adds two numbers.
std::string try_sample(Engine& engine, size_t worker, const Language& language) {
  const Build build = engine.builder.build(sources_from_text(language.sample, language), Caching::write_only);
  if (!build.program) return "the sample does not compile: " + build.message;
  const Execution run = engine.runner(worker).execute({build.program, reference_limits({})}, "20 22\n");
  if (run.verdict != Verdict::accepted)
    return fmt::format("the sample {}\n{}", run.message, trim(run.outcome.diagnostics));
  return trim(run.outcome.output) == "42" ? "" : "the sample added 20 and 22 to " + quote(run.outcome.output);
}

LanguageHealth check_language(Engine& engine, size_t worker, const Language& language) {
  LanguageHealth health{language.id, language.name};
  try {
    health.tool = engine.builder.toolchain(language).tool;
    health.status = Status::broken;
    health.version = version_of(engine, language);
    health.message =
        language.sample.empty() ? "it has no 'sample' to try" : try_sample(engine, worker, language);
    if (health.message.empty() || language.sample.empty())
      health.status = language.sample.empty() ? Status::untested : Status::ok;
  } catch (const std::runtime_error& error) {
    health.message = error.what();
  }
  return health;
}

}  // namespace

Checkup check_machine(const EngineOptions& options) {
  Checkup checkup{.landlock_abi = landlock_abi(), .cores = physical_cores(), .cgroup = delegation()};
  const Workspace workspace;
  for (const Tier tier : {Tier::namespaces, Tier::landlock})
    checkup.tiers.push_back({tier, probe(tier, workspace)});
  try {
    checkup.in_use = choose_isolation(options.tier, workspace).tier;
  } catch (const UserError& error) {
    checkup.reason = error.what();
    return checkup;
  }
  checkup.reason = options.tier                         ? "it was asked for"
                   : checkup.in_use == Tier::namespaces ? "it is the strongest tier, and works here"
                                                        : "namespaces do not work here";
  Engine engine(options);
  std::vector<const Language*> languages;
  for (const Language& language : engine.languages.languages) {
    if (!language.internal) languages.push_back(&language);
  }
  checkup.languages.resize(languages.size());
  parallel_for(engine.jobs(), languages.size(), [&](size_t worker, size_t index) {
    engine.progress("trying languages", index, languages.size());
    checkup.languages[index] = check_language(engine, worker, *languages[index]);
  });
  return checkup;
}

}  // namespace judge
