#pragma once

#include "judge/grading/protocols.h"

namespace judge {

// A problem with its own programs built. After build(), safe for several threads. Faults of those programs
// throw JudgeError.
class Kit {
 public:
  enum class Purpose { grading, stress, match };

  Kit(Engine& its_engine, const Problem& its_problem) : engine(its_engine), problem(its_problem) {
    engine.hide(problem);
  }

  // Builds the programs that the purpose needs, and in parallel with them does `alongside`.
  void build(Purpose purpose, const std::vector<std::function<void()>>& alongside = {});

  // By the problem's checker, custom or built in.
  [[nodiscard]] Judgement check(size_t worker, const Stimulus& stimulus, std::string_view answer,
                                std::string_view output) const;
  // Why the problem's validator rejects the input; empty if it does not, or there is none.
  [[nodiscard]] std::optional<std::string> objection(size_t worker, const Stimulus& stimulus) const;

  Engine& engine;
  const Problem& problem;
  std::optional<ProblemProgram> reference;
  std::optional<ProblemProgram> brute;
  std::optional<ProblemProgram> checker;
  std::optional<ProblemProgram> interactor;
  std::optional<ProblemProgram> validator;
  std::optional<ProblemProgram> referee;
  std::map<fs::path, std::optional<ProblemProgram>> generators;
};

}  // namespace judge
