#include "judge/grading/kit.h"

#include "judge/support/parallel.h"

namespace judge {

void Kit::build(Purpose purpose, const std::vector<std::function<void()>>& alongside) {
  using Job = ProblemProgram::Job;
  std::vector<std::function<void()>> tasks;
  const auto add = [&](std::optional<ProblemProgram>& program, const std::optional<ProgramFile>& file,
                       Job job) {
    if (file)
      tasks.emplace_back([this, &program, file, job] { program.emplace(engine, problem, *file, job); });
  };
  if (purpose == Purpose::match) {
    add(referee, problem.referee, Job::referee);
  } else {
    add(reference, problem.reference, Job::reference);
    add(checker, problem.checker, Job::checker);
    add(interactor, problem.interactor, Job::interactor);
  }
  if (purpose == Purpose::stress && !problem.interactor) add(brute, problem.brute, Job::brute_force);
  add(validator, problem.validator, Job::validator);
  for (const PlannedTest& test : problem.tests) {
    const auto* scripted = std::get_if<ScriptedTest>(&test.source);
    if (scripted == nullptr || generators.contains(scripted->generator.path)) continue;
    add(generators[scripted->generator.path], scripted->generator, Job::generator);
  }
  tasks.insert(tasks.end(), alongside.begin(), alongside.end());
  parallel_for(engine.jobs(), tasks.size(), [&](size_t /*worker*/, size_t index) {
    engine.progress("compiling", index, tasks.size());
    tasks[index]();
  });
}

Judgement Kit::check(size_t worker, const Stimulus& stimulus, std::string_view answer,
                     std::string_view output) const {
  if (checker) {
    const bool on_standard_input = checker->file().protocol == Protocol::icpc;
    return read_judgement(
        *checker, engine.runner(worker).execute(checker_call(*checker, stimulus.input, answer, output),
                                                on_standard_input ? output : ""));
  }
  std::optional<Difference> difference = compare(answer, output, problem.comparison);
  if (!difference) return {};
  return {false, 0, difference->message, difference};
}

std::optional<std::string> Kit::objection(size_t worker, const Stimulus& stimulus) const {
  if (!validator) return std::nullopt;
  return read_objection(*validator, engine.runner(worker).execute(validator->call(), stimulus.input));
}

}  // namespace judge
