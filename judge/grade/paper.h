#pragma once

// All of a problem that it takes to judge a solution, with the tests made: no reference, generator or file.
// It is what travels to other machines, and what the keys of stored results are made from.

#include "judge/grade/record.h"
#include "judge/problem/problem.h"
#include "judge/toolchain/sources.h"

namespace judge {

// Names some bytes.
struct Content {
  std::string hash;
  uint64_t size = 0;

  static Content of(std::string_view bytes);
};

// A checker or an interactor.
struct Examiner {
  std::string name;
  std::string language;
  std::string sources;  // encoded
  Words arguments;
  Protocol protocol = Protocol::testlib;
  double out_of = 1;
  bool from_package = false;
};

struct Rules {
  ProblemLimits limits;      // for solutions
  ProblemLimits own_limits;  // from which those of the examiners follow
  Comparison comparison;
  size_t most_passes = 1;
  std::vector<Examiner> checkers;
  std::optional<Examiner> interactor;
};

struct Question {
  std::string name;
  size_t group = 0;
  bool is_example = false;
  Content input;
  Content arguments;
  Content answer;
  std::optional<TestSettings> settings;  // without its files, or anything for validators
  std::map<std::string, Content> files;
};

struct Paper {
  Rules rules;
  std::vector<Group> groups;
  std::vector<Question> questions;
};

// A submission, and the tests that it is to be run on.
struct Task {
  Sources sources;
  std::vector<size_t> tests;  // in order
  Record record;              // to be filled in; it has an entry with a key for each of `tests`
};

}  // namespace judge
