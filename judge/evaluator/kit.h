#pragma once

#include "judge/evaluator/protocols.h"

namespace judge {

// A problem with its own programs built. After build(), safe for several threads. Faults of those programs
// throw JudgeError.
class Kit {
 public:
  enum class Purpose { grading, stress, audit, match };

  Kit(Engine& its_engine, const Problem& its_problem) : engine(its_engine), problem(its_problem) {
    engine.hide(problem);
  }

  // Builds the programs that the purpose needs, and in parallel with them does `alongside`.
  void build(Purpose purpose, const std::vector<std::function<void()>>& alongside = {});

  // By the problem's checker, custom or built in.
  [[nodiscard]] Judgement check(size_t worker, const Stimulus& stimulus, const Blob& answer,
                                const Blob& output) const;
  // Why one of the problem's validators rejects the input; empty if none does.
  [[nodiscard]] std::optional<std::string> objection(size_t worker, const Stimulus& stimulus) const;

  Engine& engine;
  const Problem& problem;
  std::optional<ProblemProgram> reference;
  std::optional<ProblemProgram> brute;
  std::vector<ProblemProgram> checkers;
  std::optional<ProblemProgram> interactor;
  std::vector<ProblemProgram> validators;
  std::optional<ProblemProgram> referee;
  std::map<fs::path, std::optional<ProblemProgram>> generators;
  // Why each of a package's other validators is left out: it has no toolchain, or it does not compile.
  std::vector<std::string> skipped;
  std::vector<std::string> broken;
};

}  // namespace judge
