#include "judge/queue/shipped_exam.h"

#include "judge/grade/codec.h"

namespace judge::queue {
namespace {

using Role = ProblemProgram::Job;

ProblemProgram build(Engine& engine, const Problem& problem, const Examiner& examiner, Role role) {
  const ProgramFile file{.path = examiner.name,
                         .arguments = examiner.arguments,
                         .protocol = examiner.protocol,
                         .out_of = examiner.out_of,
                         .package = examiner.from_package ? std::make_shared<Package>() : nullptr};
  return {engine, problem, file, role, decode_sources(examiner.sources, engine.languages)};
}

}  // namespace

ShippedExam::ShippedExam(Engine& engine, const Parcels& parcels, const Paper& paper, Cores& cores)
    : limits_(paper.rules.limits),
      kit_(engine, problem_),
      keeper_(engine.workspace),
      files_(engine.workspace.new_folder("files", Workspace::Access::judge_only)) {
  problem_.limits = paper.rules.own_limits;
  problem_.comparison = paper.rules.comparison;
  problem_.most_passes = paper.rules.most_passes;
  problem_.groups = paper.groups;
  problem_.tests.reserve(paper.questions.size());  // Tests point into it.
  for (const Question& question : paper.questions) add_test(parcels, question);

  const auto shared = cores.share();
  for (const Examiner& checker : paper.rules.checkers)
    kit_.checkers.push_back(build(engine, problem_, checker, Role::checker));
  if (paper.rules.interactor)
    kit_.interactor.emplace(build(engine, problem_, *paper.rules.interactor, Role::interactor));
}

void ShippedExam::add_test(const Parcels& parcels, const Question& question) {
  PlannedTest& plan = problem_.tests.emplace_back(
      PlannedTest{.name = question.name, .group = question.group, .is_example = question.is_example});
  if (std::optional<TestSettings> settings = question.settings) {
    for (const auto& [name, content] : question.files) {
      // Only content that matches its hash is returned, so that is a safe name.
      const std::string bytes = parcels.get(content);
      write_file(settings->files[name] = files_->path() / content.hash, bytes, 0600);
    }
    plan.settings = std::make_shared<const TestSettings>(std::move(*settings));
  }
  tests_.push_back({&plan, keeper_.keep(parcels.get(question.input)),
                    keeper_.keep(parcels.get(question.arguments)),
                    keeper_.keep(parcels.get(question.answer))});
}

}  // namespace judge::queue
