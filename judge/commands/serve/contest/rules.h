#pragma once

// What a package lays down, and the jury's page cannot change. It is read at every start, and is not stored.

#include <array>
#include <string>
#include <vector>

#include "judge/core/support/yaml.h"
#include "judge/verdict.h"

namespace judge::contest {

// A verdict as the Contest API describes it.
struct JudgementType {
  std::string id;
  std::string name;
  bool has_penalty = false;
  bool is_solved = false;
  std::string simplified;  // the id of the type that other teams are shown instead; or empty
};

// How a contest reports and penalises each of the judge's verdicts.
class JudgementTypes {
 public:
  // From the entries of judgement-types.json. A verdict that they lack is reported as the one that the
  // specification translates it to, such as MLE as RTE, or else as usual. Throws UserError for a rule that
  // the judge cannot follow.
  explicit JudgementTypes(const std::vector<Yaml>& entries);
  // Those of a package without that file.
  static const JudgementTypes& standard();

  [[nodiscard]] const std::vector<JudgementType>& all() const { return all_; }
  [[nodiscard]] Verdict reported_as(Verdict verdict) const;
  // These two are not for Verdict::skipped.
  [[nodiscard]] const JudgementType& of(Verdict verdict) const;
  [[nodiscard]] const JudgementType& simplified(Verdict verdict) const;

 private:
  [[nodiscard]] const JudgementType* find(std::string_view id) const;
  void add_missing(const std::vector<Yaml>& entries);
  void check(const Yaml& entry) const;

  std::vector<JudgementType> all_;
};

struct ContestRules {
  JudgementTypes judgement_types = JudgementTypes::standard();
  bool is_public = true;           // or else only those who sign in see the problems and the standings
  std::string warning;             // shown on the first page
  std::array<size_t, 3> medals{};  // how many ranks get gold, silver and bronze
};

}  // namespace judge::contest
