#include "judge/grade/store.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include "judge/grade/judgement_codec.h"
#include "judge/support/hash.h"
#include "judge/support/places.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

constexpr int kApplicationId = 0x4A554447;  // "JUDG"

Fd lock_folder(const fs::path& folder, const std::vector<std::string>& outputs) {
  if (is_there(folder) && !is_folder(folder)) throw UserError({folder}, "this is not a folder");
  if (!is_there(folder / kLockFile) && !is_there(folder / kStoreFile)) {
    for (const std::string& name : outputs) {
      if (is_there(folder / name))
        throw UserError({folder / name},
                        "the judge did not write this, and would replace it; choose another --out");
    }
  }
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw JudgeError(fmt::format("cannot create {}: {}", folder.native(), error.message()));
  Fd lock(check(::open((folder / kLockFile).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666),
                "cannot write in " + folder.native()));
  // A record lock, unlike flock, is not held by a child that outlives a killed judge for a moment.
  if (::lockf(lock.get(), F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN))
    throw UserError({folder}, "another 'judge grade' is working in this folder");
  return lock;
}

// It appears whole, so an empty file is always a damaged one.
fs::path create_unless_there(const fs::path& file) {
  if (is_there(file)) return file;
  const fs::path partial = file.parent_path() / ".results.partial";
  std::error_code error;
  // A log that was left by an earlier store must not be applied to this one.
  for (const fs::path& leftover : {partial, fs::path(file) += "-wal", fs::path(file) += "-shm"})
    fs::remove(leftover, error);
  {
    Database database(partial, true);
    database.query("PRAGMA journal_mode = OFF");
    database.transact([&] {
      database.query(fmt::format("PRAGMA application_id = {}", kApplicationId));
      database.query(fmt::format("PRAGMA user_version = {}", kStoreVersion));
      database.query("CREATE TABLE store (id TEXT NOT NULL)");
      database.query("INSERT INTO store VALUES (?)", {random_name()});
      database.query(
          "CREATE TABLE results (contestant TEXT NOT NULL, problem TEXT NOT NULL, worker TEXT NOT NULL, "
          "judged_at TEXT NOT NULL, checksum TEXT NOT NULL, record TEXT NOT NULL, "
          "PRIMARY KEY (contestant, problem))");
      database.query(
          "CREATE TABLE reported (contestant TEXT NOT NULL, problem TEXT NOT NULL, verdict TEXT NOT NULL, "
          "score TEXT NOT NULL, PRIMARY KEY (contestant, problem))");
      database.query("CREATE TABLE gradebooks (hash TEXT PRIMARY KEY)");
    });
  }
  check(::rename(partial.c_str(), file.c_str()), "cannot create " + file.native());
  return file;
}

std::string checksum_of(const Store::Key& key, std::string_view record) {
  return hash_of({key.first, key.second, record});
}

}  // namespace

Store::Store(const fs::path& folder, const std::vector<std::string>& outputs)
    : folder_(folder),
      lock_(lock_folder(folder, outputs)),
      database_(create_unless_there(folder / kStoreFile), false) {
  const auto pragma = [&](const std::string& name) { return database_.query("PRAGMA " + name).at(0).at(0); };
  // Then the log needs no shared memory, which a network drive does not have.
  pragma("locking_mode = EXCLUSIVE");
  if (pragma("application_id") != std::to_string(kApplicationId))
    database_.fail_as_damaged("it is empty, or was not written by the judge");
  if (const std::string version = pragma("user_version"); version != std::to_string(kStoreVersion)) {
    throw UserError(
        {folder / kStoreFile},
        fmt::format("this result store has version {}, and this judge reads version {}; use a newer judge",
                    version, kStoreVersion));
  }
  if (const std::string finding = pragma("integrity_check(1)"); finding != "ok")
    database_.fail_as_damaged(split_lines(finding).back());
  pragma("journal_mode = WAL");
  // A power cut may lose the last results, which are then judged again, but damages nothing.
  database_.query("PRAGMA synchronous = NORMAL");
  // A judge that does not know this table passes over it, so it needs no version of its own.
  database_.query(
      "CREATE TABLE IF NOT EXISTS limits (problem TEXT PRIMARY KEY, basis TEXT NOT NULL, seconds TEXT NOT "
      "NULL)");
}

std::string Store::id() const {
  constexpr size_t kLength = 16;
  const std::scoped_lock lock(mutex_);
  const std::vector<Database::Row> rows = database_.query("SELECT id FROM store");
  if (rows.size() != 1) database_.fail_as_damaged("it has no id");
  return hash_of({rows[0][0], host_name(), real_path(folder_).native()}).substr(0, kLength);
}

std::optional<Judgement> Store::find(const Key& key) const {
  std::unique_lock lock(mutex_);
  const std::vector<Database::Row> rows = database_.query(
      "SELECT checksum, record FROM results WHERE contestant = ? AND problem = ?", {key.first, key.second});
  lock.unlock();
  if (rows.empty()) return std::nullopt;
  if (rows[0][0] != checksum_of(key, rows[0][1])) {
    database_.fail_as_damaged(fmt::format("the result of {} for {} does not match its checksum",
                                          quote(key.first), quote(key.second)));
  }
  return decode_judgement(rows[0][1]);
}

void Store::put(const Key& key, const Judgement& judgement) {
  const std::string bytes = encode(judgement);
  const std::string checksum = checksum_of(key, bytes);
  const std::scoped_lock lock(mutex_);
  database_.query(
      "INSERT OR REPLACE INTO results VALUES (?, ?, ?, strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), ?, ?)",
      {key.first, key.second, judgement.worker, checksum, bytes});
}

Words Store::latest_keys(const std::string& problem) const {
  const std::scoped_lock lock(mutex_);
  Words keys;
  for (const Database::Row& row : database_.query(
           "SELECT record FROM results WHERE problem = ? AND instr(record, '\"compile_error\":') = 0 "
           "ORDER BY judged_at DESC LIMIT 1",
           {problem})) {
    for (const TestResult& test : decode_judgement(row[0]).tests) keys.push_back(test.key);
  }
  return keys;
}

std::optional<DerivedLimit> Store::derived_limit(const std::string& problem) const {
  const std::scoped_lock lock(mutex_);
  const std::vector<Database::Row> rows =
      database_.query("SELECT basis, seconds FROM limits WHERE problem = ?", {problem});
  if (rows.empty()) return std::nullopt;
  const std::optional<Duration> time = parse_duration(rows[0][1]);
  if (!time) database_.fail_as_damaged(fmt::format("the time limit of {} is not a number", quote(problem)));
  return DerivedLimit{rows[0][0], *time};
}

void Store::set_derived_limit(const std::string& problem, const DerivedLimit& limit) {
  const std::scoped_lock lock(mutex_);
  database_.query(
      "INSERT OR REPLACE INTO limits VALUES (?, ?, ?)",
      {problem, limit.basis, fmt::format("{}", std::chrono::duration<double>(limit.time).count())});
}

std::map<Store::Key, Store::ReportedGrade> Store::reported() const {
  const std::scoped_lock lock(mutex_);
  std::map<Key, ReportedGrade> grades;
  for (const Database::Row& row : database_.query("SELECT contestant, problem, verdict, score FROM reported"))
    grades[{row[0], row[1]}] = {row[2], parse_decimal(row[3])};
  return grades;
}

void Store::set_reported(const std::map<Key, ReportedGrade>& changes) {
  if (changes.empty()) return;
  const std::scoped_lock lock(mutex_);
  database_.transact([&] {
    for (const auto& [key, grade] : changes) {
      database_.query(
          "INSERT OR REPLACE INTO reported VALUES (?, ?, ?, ?)",
          {key.first, key.second, grade.verdict, grade.score ? fmt::format("{}", *grade.score) : ""});
    }
  });
}

bool Store::wrote_gradebook(const std::string& hash) const {
  const std::scoped_lock lock(mutex_);
  return !database_.query("SELECT 1 FROM gradebooks WHERE hash = ?", {hash}).empty();
}

void Store::note_gradebook(const std::string& hash) {
  const std::scoped_lock lock(mutex_);
  database_.query("INSERT OR IGNORE INTO gradebooks VALUES (?)", {hash});
}

}  // namespace judge
