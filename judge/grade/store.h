#pragma once

// The result store: docs/grading.md describes its tables.

#include <mutex>

#include "judge/grade/database.h"
#include "judge/prepare/prepare.h"
#include "judge/support/fd.h"

namespace judge {

constexpr int kStoreVersion = 1;
constexpr const char* kStoreFile = "results.sqlite";
constexpr const char* kLockFile = ".judge-grade";  // It also marks the folder as the judge's.

// Safe for several threads. What is put is there after any kill. Throws UserError if the store is damaged,
// too new or in use, and JudgeError if it cannot be written.
class Store {
 public:
  using Key = std::pair<std::string, std::string>;  // a contestant and a problem
  struct ReportedGrade {
    std::string verdict;  // or "unclear" or "missing"
    std::optional<double> score;

    friend bool operator==(const ReportedGrade&, const ReportedGrade&) = default;
  };

  // Creates the folder and the store as needed, and keeps other judges out of them. A folder that is new to
  // the judge may not hold anything called one of `outputs`.
  Store(const fs::path& folder, const std::vector<std::string>& outputs);

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  // Tells this store from all others, copies of it included.
  [[nodiscard]] std::string id() const;

  [[nodiscard]] std::optional<Judgement> find(const Key& key) const;
  void put(const Key& key, const Judgement& judgement);
  // The keys of the tests in the latest judgement for the problem that has any.
  [[nodiscard]] Words latest_keys(const std::string& problem) const;

  // The time limit that was derived for a problem that states none. Its basis is empty if none was.
  [[nodiscard]] std::optional<DerivedLimit> derived_limit(const std::string& problem) const;
  void set_derived_limit(const std::string& problem, const DerivedLimit& limit);

  // What the reports last said.
  [[nodiscard]] std::map<Key, ReportedGrade> reported() const;
  void set_reported(const std::map<Key, ReportedGrade>& changes);

  // The gradebooks that the judge wrote, to tell one that was edited.
  [[nodiscard]] bool wrote_gradebook(const std::string& hash) const;
  void note_gradebook(const std::string& hash);

 private:
  fs::path folder_;
  Fd lock_;
  mutable std::mutex mutex_;
  mutable Database database_;
};

}  // namespace judge
