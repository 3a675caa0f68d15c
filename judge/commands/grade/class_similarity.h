#pragma once

// Runs the search for copied submissions (similarity.h) on the graded work of a class.

#include "judge/commands/grade/gradebook.h"
#include "judge/commands/grade/similarity.h"

namespace judge {

// The text that represents a submission in the search for copies: its files, concatenated.
struct ComparedText {
  std::string text;
  // The name of each file, by the offset in `text` at which the file starts.
  std::map<size_t, std::string> file_starts;
};

// Concatenates a submission's files, and cuts the text off after 64 KiB.
ComparedText compared_text(const ClassSubmission& submission);

// The result of comparing the submissions to one problem. Only the attempts that count for the grade are
// compared.
struct ProblemSimilarity {
  SimilarityIndex index;
  // The number of submissions that were compared.
  size_t compared = 0;
  // The similar pairs, with the most alike first. Their `first` and `second` are indices into the intake's
  // submissions.
  std::vector<SimilarPair> pairs;
  // The names of the students who handed in a solution that most of the class has.
  Strings common_copies;
};

// Returns a line such as "8 of 9 have nearly the same program: ann, bo and 6 more", or an empty string if
// `common_copies` is empty.
std::string common_copies_text(const ProblemSimilarity& similarity, size_t max_named);

// Compares the submissions to each problem, and returns one result for each problem. Throws UserError if the
// starter code cannot be read.
std::deque<ProblemSimilarity> compare_submissions(const Gradebook& gradebook, const LanguageTable& languages);

}  // namespace judge
