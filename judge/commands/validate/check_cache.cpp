#include "judge/commands/validate/check_cache.h"

#include "judge/commands/validate/bounds_coverage.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"
#include "judge/core/support/paths.h"
#include "judge/service/fingerprint/fingerprint.h"

namespace judge {

CheckCache::CheckCache(Validation& validation) : validation_(validation) {
  const Problem& problem = validation.problem;
  const ProblemPrograms& programs = validation.programs;
  Packer packer;
  packer(validation.options.seed, validation.options.brute_budget, validation.evaluator.isolation.tier,
         host_name(), problem.format, problem.type.index(), problem.reference_is_accepted_solution,
         problem.brute.has_value(), problem.input ? problem.input->key : "",
         input::key_of(problem.brute_range));
  const auto add = [&](const ProblemProgram& program) {
    const Language& language = *program.sources().language;
    packer(program.title(), program.key(), program.file().accepts_prefixes);
    if (language.sanitize) packer(language.sanitize->add, language.sanitize->environment);
  };
  for (const auto* program : {&programs.reference, &programs.brute, &programs.interactor}) {
    if (*program) add(**program);
  }
  for (const auto* list : {&programs.checkers, &programs.validators}) {
    for (const ProblemProgram& program : *list) add(program);
  }
  for (const auto& entry : programs.generators) {
    if (entry.second) add(*entry.second);
  }
  // Warnings about bounds quote line numbers, so the key includes where each bound is declared.
  if (problem.input) {
    for (const input::DeclaredBound& bound : input::BoundsCoverage(*problem.input).bounds())
      packer(bound.where.text());
    packer(problem.generation, problem.promise ? problem.promise->quoted() : "");
    for (const Group& group : problem.groups) {
      if (group.constraints)
        packer(input::key_of(*group.constraints), group.constraints->begin()->second.where.line);
    }
    for (const PlannedTest& test : problem.tests) {
      const auto* generated = std::get_if<GeneratedTest>(&test.source);
      if (generated == nullptr || generated->narrowing->empty()) continue;
      packer(input::key_of(*generated->narrowing), generated->narrowing->begin()->second.where.line);
    }
  }
  key_ = hash_of({program_identity(), stamp_of({installed_program("validate")}),
                  fingerprint_of(validation.prepared, {}).whole, packer.bytes()});
}

std::string CheckCache::key_of(const Check& check) const { return hash_of({"check", check.name, key_}); }

bool CheckCache::load(Check& check) {
  const std::optional<Blob> entry = validation_.evaluator.cache.get(Cache::Section::answers, key_of(check));
  if (!entry) return false;
  Strings warnings;
  Strings advice;
  std::optional<size_t> enumerated;
  std::optional<double> growth;
  Strings bounds;
  Unpacker{*entry}(check.summary, check.skipped, warnings, advice, enumerated, growth, bounds);
  if (check.name == "bounds") validation_.report.bounds_reached = std::move(bounds);
  for (size_t index = 0; index < warnings.size(); ++index) check.warn(warnings[index], advice.at(index));
  if (check.name == "brute") validation_.report.enumerated = enumerated;
  if (check.name == "growth") validation_.report.growth = growth;
  check.reused = !check.skipped;
  return true;
}

void CheckCache::store(const Check& check) {
  Cache& cache = validation_.evaluator.cache;
  // The findings of `bounds` depend only on the tests, so they can be cached. The findings of other checks
  // may be caused by the machine, so those checks run again.
  if (!check.findings.empty() && check.name != "bounds")
    return cache.erase(Cache::Section::answers, key_of(check));
  Strings warnings;
  Strings advice;
  for (const Finding& finding : check.findings) {
    warnings.push_back(finding.message);
    advice.push_back(finding.advice);
  }
  const ValidationReport& report = validation_.report;
  cache.put(Cache::Section::answers, key_of(check),
            Packer()(check.summary, check.skipped, warnings, advice, report.enumerated, report.growth,
                     report.bounds_reached)
                .bytes());
}

}  // namespace judge
