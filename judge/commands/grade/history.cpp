#include "judge/commands/grade/history.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/person_index.h"
#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Sets the size and the hash of each file in a hand-in, and then the hand-in's key, which is a hash of its
// owner and its files. Binary files and oversized files get no hash, and enter the key only by name and size.
void compute_hashes(HandIn& hand_in, const LanguageTable& languages, Size max_file_size) {
  std::string& key = hand_in.key;
  key = hash_of({hand_in.student, hand_in.id, hand_in.late ? "late" : "", std::to_string(hand_in.serial)});
  for (SubmittedFile& file : hand_in.files) {
    if (file.is_junk) continue;
    std::error_code error;
    const uintmax_t size = file.skip_reason.empty() ? fs::file_size(file.path, error) : 0;
    file.size = error ? 0 : size;
    try {
      if (file.skip_reason.empty() && file.size <= max_file_size.bytes) {
        const std::string bytes = read_file(file.path, max_file_size);
        if (languages.find_for_file(file.name) != nullptr ||
            decode_text(bytes).find('\0') == std::string::npos)
          file.hash = hash_of({bytes});
      }
    } catch (const UserError& unreadable) {
      file.skip_reason = without_path(unreadable, {file.path});
    }
    key = hash_of({key, file.name.native(), std::to_string(file.size), file.hash});
  }
  key.resize(kHashLength / 2);
}

// Returns the index of each hand-in, by its key. The keys must be distinct.
std::map<std::string, size_t> indices_by_key(const std::vector<HandIn>& hand_ins) {
  std::map<std::string, size_t> indices;
  for (const HandIn& hand_in : hand_ins) indices.emplace(hand_in.key, indices.size());
  return indices;
}

}  // namespace

void add_download(Download& all, Download later, const LanguageTable& languages, Size max_file_size) {
  std::string keys;
  for (HandIn& hand_in : later.hand_ins) {
    compute_hashes(hand_in, languages, max_file_size);
    keys += hand_in.key;
  }
  const std::string download_key = hash_of({keys}).substr(0, kHashLength / 2);
  const auto later_keys = indices_by_key(later.hand_ins);
  std::erase_if(all.hand_ins, [&](const HandIn& hand_in) { return later_keys.contains(hand_in.key); });
  for (HandIn& hand_in : later.hand_ins) {
    hand_in.download = download_key;
    all.hand_ins.push_back(std::move(hand_in));
  }
  std::ranges::move(later.unowned_files, std::back_inserter(all.unowned_files));
  std::ranges::move(later.notices, std::back_inserter(all.notices));
  std::ranges::move(later.unpacked, std::back_inserter(all.unpacked));
}

void add_to_earlier(Download& all, const Store& store, const Workspace& workspace) {
  const auto new_hand_ins = indices_by_key(all.hand_ins);
  const std::vector<Store::GradingRun> runs = store.runs();
  // Find the run that has the earlier class. A run that had nothing but this download is skipped, because the
  // teacher probably forgot --add then, unless that run had --replace.
  const auto earlier = std::ranges::find_if(runs, [&](const Store::GradingRun& run) {
    return contains(run.command, " --replace") ||
           std::ranges::any_of(run.hand_ins,
                               [&](const std::string& key) { return !new_hand_ins.contains(key); });
  });
  if (earlier == runs.end()) return;
  const fs::path folder =
      all.unpacked.emplace_back(workspace.new_folder("earlier", Workspace::Access::judge_only))->path();
  std::vector<HandIn> later = std::exchange(all.hand_ins, {});
  std::vector<HandIn> stored_hand_ins;
  std::set<std::string> downloads;
  for (const std::string& key : earlier->hand_ins) {
    stored_hand_ins.push_back(store.hand_in(key));
    downloads.insert(stored_hand_ins.back().download);
  }
  // The names and ids of the students whose hand-in was added before and is now being added again.
  std::set<std::pair<std::string, std::string>> repeated;
  // The students among `repeated` who have a later hand-in in the store, which remains their latest.
  Strings superseded;
  for (HandIn& hand_in : stored_hand_ins) {
    throw_if_interrupted();
    if (!new_hand_ins.contains(hand_in.key)) {
      if (repeated.erase({hand_in.student, hand_in.id}) > 0) superseded.push_back(hand_in.name);
      store.restore(hand_in, folder / std::to_string(all.hand_ins.size()));
      all.hand_ins.push_back(std::move(hand_in));
      continue;
    }
    // A hand-in that is given again keeps its old place if its whole download was added before. Its entry in
    // `later` is then left without a key.
    HandIn& again = later[new_hand_ins.at(hand_in.key)];
    if (downloads.contains(again.download)) {
      repeated.emplace(again.student, again.id);
      all.hand_ins.push_back(std::exchange(again, {}));
    }
  }
  constexpr size_t kMaxNamed = 5;
  if (!superseded.empty())
    all.notices.push_back(fmt::format(
        "this download was added before, so the later work of these students still counts: {}. To make this "
        "download the latest, give all downloads in order with --submissions, and leave out --add",
        abbreviated_list(superseded, kMaxNamed)));
  for (HandIn& hand_in : later) {
    if (!hand_in.key.empty()) all.hand_ins.push_back(std::move(hand_in));
  }
}

ClassHistory read_history(const Store& store, const std::optional<std::string>& contestant) {
  ClassHistory history{store.runs()};
  std::ranges::reverse(history.runs);
  PersonIndex attempts_by_name;
  std::set<std::string> seen;
  for (const Store::GradingRun& run : history.runs) {
    for (const std::string& key : run.hand_ins) {
      if (!seen.insert(key).second) continue;
      history.attempts.push_back({run.id, store.hand_in(key)});
      const HandIn& hand_in = history.attempts.back().hand_in;
      for (const std::string& name : {hand_in.name, hand_in.student, hand_in.id})
        attempts_by_name.add(history.attempts.size() - 1, name);
    }
  }
  std::set<std::string> names;
  if (contestant) {
    // A student may be "NAME (ID)" in a download that has a namesake, and just "NAME" in another. So collect
    // every name that was used with the student's id.
    for (const size_t found : attempts_by_name.find(*contestant)) {
      const HandIn& hand_in = history.attempts[found].hand_in;
      for (const size_t attempt : hand_in.id.empty() ? std::set{found} : attempts_by_name.find(hand_in.id))
        names.insert(history.attempts[attempt].hand_in.name);
    }
    if (names.empty())
      throw UserError({store.folder()}, "no download had anyone called " + quote(*contestant));
    std::erase_if(history.attempts, [&](const ClassHistory::StoredHandIn& attempt) {
      return !names.contains(attempt.hand_in.name);
    });
  }
  for (Store::Entry& entry : store.entries()) {
    if (contestant && !names.contains(entry.key.first)) continue;
    const Judgement result = store.judgement(entry.id);
    const TestResult* failure = result.first_failure();
    history.judgements.push_back(
        {std::move(entry), failure != nullptr ? failure->verdict : result.verdict,
         static_cast<size_t>(std::ranges::count(result.tests, Verdict::accepted, &TestResult::verdict)),
         result.tests.size(), keys_of(result.listing)});
  }
  return history;
}

}  // namespace judge
