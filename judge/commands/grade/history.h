#pragma once

// Combines several downloads, and the hand-ins that the result store has kept, into one class. Also reads the
// store for `judge history`.

#include "judge/service/store/store.h"

namespace judge {

// Appends the hand-ins of the download `later` to `all`, and gives them the keys by which the store knows
// them. A hand-in that `all` already has moves to the end. Sources and other text files of up to
// `max_file_size` get a hash, which makes the store keep their contents.
void add_download(Download& all, Download later, const LanguageTable& languages, Size max_file_size);

// Implements --add: restores the class that was last graded from the store, and puts its hand-ins before
// those in `all`. A download that was already added in an earlier run keeps its place in the order.
void add_to_earlier(Download& all, const Store& store, const Workspace& workspace);

// The runs, hand-ins and judgements that a result store has, for one student or for the whole class.
struct ClassHistory {
  // A hand-in from the result store.
  struct StoredHandIn {
    // The id of the first run that had this hand-in.
    std::string run;
    HandIn hand_in;
  };
  // The summary of one stored judgement.
  struct Judged {
    Store::Entry entry;
    // The verdict of the first test that failed or, if no test failed, of the whole judgement.
    Verdict verdict = Verdict::accepted;
    // The number of tests that passed, and the number of tests in all.
    size_t passed = 0;
    size_t tests = 0;
    Strings files;
  };

  // The runs, hand-ins and judgements are each in chronological order.
  std::vector<Store::GradingRun> runs;
  std::vector<StoredHandIn> attempts;
  std::vector<Judged> judgements;
};

// Reads the history of the student with this name or id, or of everyone if `contestant` is not set. Throws
// UserError if no download had that student.
ClassHistory read_history(const Store& store, const std::optional<std::string>& contestant);

}  // namespace judge
