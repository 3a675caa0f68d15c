#pragma once

// The result store: docs/class-history.md describes its tables.

#include <mutex>

#include "judge/core/prepare/prepare.h"
#include "judge/core/support/fd.h"
#include "judge/service/store/database.h"
#include "judge/service/store/hand_in.h"
#include "judge/service/store/write_through.h"

namespace judge {

constexpr const char* kStoreFile = "results.sqlite";
constexpr const char* kLockFile = ".judge-grade";  // It also marks the folder as the judge's.

// Safe for several threads. Hand-ins and judgements are only ever added, and are there after any kill. Throws
// UserError if the store is damaged, incomplete, too new or in use, and JudgeError if it cannot be written.
//
// Whatever cannot be worked out again (hand-ins, events, seeds) is in the main file when the call that stores
// it returns, so a plain copy of that file has it. Judgements may wait in SQLite's log until the next such
// call.
class Store {
 public:
  using Key = std::pair<std::string, std::string>;  // a contestant and a problem
  using Options = std::map<std::string, Strings>;   // the values of each
  struct ReportedGrade {
    std::string verdict;  // or "unclear" or "missing"
    std::optional<double> score;

    friend bool operator==(const ReportedGrade&, const ReportedGrade&) = default;
  };
  // A command that graded another class than the one before it, or in another way.
  struct GradingRun {
    std::string id;
    std::string started_at;
    std::string command;
    Strings hand_ins;  // their keys, the earliest first
  };
  struct Entry {
    std::string id;
    std::string run;
    Key key;
    std::string judged_at;
  };

  // Creates the folder and the store as needed, and keeps other judges out of them. A folder that is new to
  // the judge may not hold anything called one of `outputs`.
  Store(const fs::path& folder, const std::vector<std::string>& outputs);

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  // Tells this store from all others, copies of it included.
  [[nodiscard]] std::string id() const;

  // The latest first.
  [[nodiscard]] std::vector<GradingRun> runs() const;
  // Keeps the hand-ins, with their times and the files that have a hash.
  void start_run(const std::string& command, const std::vector<HandIn>& hand_ins);
  [[nodiscard]] std::optional<DateTime> time_of(const HandIn& hand_in) const;
  // Its files have no path.
  [[nodiscard]] HandIn hand_in(const std::string& key) const;
  // Writes its files into the folder, and gives them their paths. One that was not kept has only its size.
  void restore(HandIn& hand_in, const fs::path& folder) const;

  // The ids of the judgements of these sources, the latest first.
  [[nodiscard]] Strings find(const Key& key, const std::string& sources_key) const;
  [[nodiscard]] Judgement judgement(const std::string& id) const;
  // Returns its id.
  std::string put(const Key& key, const Judgement& judgement);
  // Of all judgements, the earliest first.
  [[nodiscard]] std::vector<Entry> entries() const;
  // The keys of the tests in the latest judgement for the problem that has any.
  [[nodiscard]] Strings latest_keys(const std::string& problem) const;

  // What a search for a failing input found: a judgement with that one test, or with none.
  [[nodiscard]] std::optional<Judgement> counterexample(const std::string& key) const;
  void put_counterexample(const std::string& key, const Judgement& found);

  // The time limit that was derived for a problem that states none. Its basis is empty if none was.
  [[nodiscard]] std::optional<DerivedLimit> derived_limit(const std::string& problem) const;
  void set_derived_limit(const std::string& problem, const DerivedLimit& limit);

  // The secret seed of a problem's tests. It is empty for results from before there were any.
  [[nodiscard]] std::optional<std::string> seed(const std::string& problem) const;
  void set_seed(const std::string& problem, const std::optional<std::string>& seed);
  // The generation of the tests that a problem was last judged on.
  [[nodiscard]] std::optional<int> generation(const std::string& problem) const;
  // Whether the generation is only what the upgrade of an older store has assumed.
  [[nodiscard]] bool is_generation_assumed(const std::string& problem) const;
  void set_generation(const std::string& problem, std::optional<int> generation);
  [[nodiscard]] bool has_judgements() const;

  // For migrations/old_keys.h. Judgements are found and returned under their renamed keys. The first new name
  // of a key is final.
  [[nodiscard]] bool has_old_results(const std::string& problem) const {
    return old_problems_.contains(problem);
  }
  void rename_keys(const Variables& renamed);
  [[nodiscard]] std::string current_key(const std::string& key) const;

  // The options of the last `grade` that wrote its reports.
  [[nodiscard]] Options options() const;
  void set_options(const Options& options);

  // What the reports last said.
  [[nodiscard]] std::map<Key, ReportedGrade> reported() const;
  void set_reported(const std::map<Key, ReportedGrade>& grades);

  // The hashes of reports that the judge wrote, to tell one that was edited.
  [[nodiscard]] bool wrote_report(const std::string& hash) const;
  void note_report(const std::string& hash);

  // A server's journal of events. An event is on the disk when append() returns, and
  // so is all that was stored before it. The `contents` go by their hashes.
  void replay(const std::function<void(const std::string& type, const std::string& record)>& take);
  // All of them or none, each a type and a record.
  void append(const std::vector<std::pair<std::string, std::string>>& events, const FileSet& contents);
  [[nodiscard]] std::string contents(const std::string& hash, const std::string& name) const;

  // To a new file, while other threads go on.
  void back_up(const fs::path& file) const;

 private:
  std::vector<Database::Row> query(const std::string& sql,
                                   const std::vector<std::string_view>& values = {}) const;
  // Does the work in one transaction, and brings the main file up to date.
  void commit(const std::function<void()>& work);

  fs::path folder_;
  Fd lock_;
  bool had_log_;  // before the database was opened, which makes one
  mutable std::mutex mutex_;
  mutable Database database_;
  std::set<std::string> old_problems_;
  Variables renamed_keys_;
  std::optional<WriteThrough> writer_;  // once the store has been checked
};

}  // namespace judge
