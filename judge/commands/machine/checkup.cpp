#include "judge/commands/machine/checkup.h"

#include <fmt/core.h>

#include "judge/core/sandbox/delegation.h"
#include "judge/core/sandbox/probe.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

using Status = LanguageHealth::Status;

// Returns the first line of the compiler's version text that is not a warning, or an empty string.
std::string version_of(Evaluator& evaluator, const Language& language) {
  const Compiler compiler = evaluator.builder.compiler(language);
  Strings command = language.version;
  command.insert(command.begin(), compiler.toolchain.tool);
  const Compilation answer = compiler.run(command, {});
  for (const std::string_view line : split_lines(trim(answer.message))) {
    if (answer.succeeded && !contains(line, "warning:")) return replace_all(line, "info: ", "");
  }
  return "";
}

// Builds and runs the language's sample, which adds two numbers. Returns what went wrong, or an empty string
// if the sample works.
std::string try_sample(Evaluator& evaluator, const Language& language) {
  const Build build = evaluator.build(sources_from_text(language.sample, language), Caching::write_only);
  if (!build.program) return "the sample does not compile: " + build.message;
  const Execution run = execute({build.program, reference_limits({})}, "20 22\n");
  if (run.verdict != Verdict::accepted)
    return fmt::format("the sample {}\n{}", run.message, trim(run.outcome.diagnostics));
  return trim(run.outcome.output) == "42" ? "" : "the sample added 20 and 22 to " + quote(run.outcome.output);
}

LanguageHealth check_language(Evaluator& evaluator, const Language& language) {
  LanguageHealth health{language.id, language.name};
  try {
    health.tool = evaluator.builder.toolchain(language).tool;
    health.status = Status::broken;
    health.version = version_of(evaluator, language);
    if (language.sample.empty()) {
      health.message = "it has no 'sample' to try";
      health.status = Status::untested;
    } else {
      health.message = try_sample(evaluator, language);
      if (health.message.empty()) health.status = Status::ok;
    }
  } catch (const std::runtime_error& error) {
    health.message = error.what();
  }
  return health;
}

}  // namespace

Checkup check_machine(const EvaluatorOptions& options) {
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
  if (options.tier) {
    checkup.reason = "it was asked for";
  } else if (checkup.in_use == Tier::namespaces) {
    checkup.reason = "it is the strongest tier, and works here";
  } else {
    checkup.reason = "namespaces do not work here";
  }
  Evaluator evaluator(options);
  std::vector<const Language*> languages;
  for (const Language& language : evaluator.languages.languages) {
    if (!language.internal) languages.push_back(&language);
  }
  checkup.languages.resize(languages.size());
  evaluator.for_each("trying languages", languages.size(), [&](size_t index) {
    checkup.languages[index] = check_language(evaluator, *languages[index]);
  });
  return checkup;
}

}  // namespace judge
