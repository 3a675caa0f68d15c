#pragma once

#include "judge/commands/grade/gradebook.h"
#include "judge/commands/grade/similarity.h"

namespace judge {

// A submission's files one after another, as far as they are compared.
struct ComparedText {
  std::string text;
  std::map<size_t, std::string> starts;  // the names of the files, by their offsets
};

ComparedText compared_text(const ClassSubmission& submission);

// Among the submissions that count for one problem.
struct ProblemSimilarity {
  SimilarityIndex index;
  size_t compared = 0;
  std::vector<SimilarPair> pairs;  // of submissions, the most alike first
  Strings common_copies;           // who handed in a solution that most of the class has
};

// "8 of 9 have nearly the same program: ann, bo and 6 more". Empty if there are no such copies.
std::string common_copies_text(const ProblemSimilarity& found, size_t max_named);

// By problem. Throws UserError if starter code cannot be read.
std::deque<ProblemSimilarity> compare_submissions(const Gradebook& gradebook, const LanguageTable& languages);

}  // namespace judge
