#pragma once

// Several downloads, and those that the store has kept, as one class.

#include "judge/service/store/store.h"

namespace judge {

// Gives the hand-ins of one download their keys, and makes them the last of `all`. Text files and sources
// up to `largest` get a hash, so that the store keeps them.
void add_download(Download& all, Download later, const LanguageTable& languages, Size largest);

// Puts the class that was last graded before these hand-ins. A download that was added earlier keeps its
// place.
void add_to_earlier(Download& all, const Store& store, const Workspace& workspace);

// What a store has of one contestant, or of all.
struct ClassHistory {
  struct StoredHandIn {
    std::string run;  // that first had it
    HandIn hand_in;
  };
  struct Judged {
    Store::Entry entry;
    Verdict verdict = Verdict::accepted;  // of the first test that failed
    size_t passed = 0;
    size_t tests = 0;
    Strings files;
  };

  // Each the earliest first.
  std::vector<Store::GradingRun> runs;
  std::vector<StoredHandIn> attempts;
  std::vector<Judged> judgements;
};

// Throws UserError if nobody has the name.
ClassHistory read_history(const Store& store, const std::optional<std::string>& contestant);

}  // namespace judge
