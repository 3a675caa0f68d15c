#pragma once

// Works out a description of a problem's input from whatever there is. docs/contestant/inference.md is the
// user's reference. Each source is used for what it knows:
//
// 1. The statement, a checktestdata program and the sources of programs are read into Hints (hints/): names,
//    bounds and properties, none of which is trusted.
// 2. The samples give the structure, which is the simplest arrangement of lines, lists and loops that reads
// them
//    all. The hints break the ties (structure_search.cpp).
// 3. Each hint becomes a fact about the structure's fields, and is kept if all tests agree with it (draft.h
// and
//    stated_facts.cpp). What is still missing is guessed (guessed_facts.cpp).
// 4. If there is a validator, it is asked about each guess (probe.h).
//
// The result is an ordinary description, so generating and shrinking need to know nothing of all this.

#include "judge/core/problem/assumed_input.h"
#include "judge/infer/probe.h"

namespace judge::infer {

constexpr Size kMaxStatementSize = mib(1);

struct Evidence {
  // The inputs of the samples and the stored tests.
  std::vector<Blob> tests;
  // What the sources say, the most trusted first.
  std::vector<Hints> sources;
  // This is empty if the problem has no validator. Only the constructor of Inference calls it.
  Validator is_valid;
};

class Inference {
 public:
  // Throws UserError if there is too little to go on, or if no description accepts the tests.
  explicit Inference(Evidence evidence);

  // Returns the description with a line for each line of the input.
  [[nodiscard]] std::string text() const { return draft_->text(); }
  // Returns the description on one line, as --input takes it.
  [[nodiscard]] std::string one_line() const;
  [[nodiscard]] const std::shared_ptr<const input::Description>& description() const { return description_; }
  [[nodiscard]] const std::vector<Blob>& tests() const { return evidence_->tests; }
  [[nodiscard]] bool has_validator() const { return static_cast<bool>(evidence_->is_valid); }
  // Returns false if no structure was found, so that the description is just lines of text.
  [[nodiscard]] bool has_structure() const { return has_structure_; }

  // Returns what a search needs, given the problem's tests. Throws UserError if the search could only raise
  // false alarms, because there is neither a structure nor a validator.
  [[nodiscard]] AssumedInput for_search(std::vector<PlannedTest> plans) const;

  // Returns the facts of the description as text, by where each comes from.
  [[nodiscard]] std::map<Basis, Strings> facts() const;
  // Returns the guesses that have to be right for this input to be valid. Those are the guessed bounds of the
  // values that lie outside what the tests have.
  [[nodiscard]] Strings guesses_behind(std::string_view input) const;

 private:
  void work_out(const std::vector<std::string_view>& checked);

  std::shared_ptr<const Evidence> evidence_;
  std::optional<Draft> draft_;
  std::shared_ptr<const input::Description> description_;
  bool has_structure_ = true;
  Stopwatch watch_;
};

}  // namespace judge::infer
