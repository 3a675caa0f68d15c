#include "judge/commands/grade/history.h"

#include <algorithm>

#include "judge/commands/grade/person_index.h"
#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

void identify(HandIn& hand_in, const LanguageTable& languages, Size largest) {
  std::string& key = hand_in.key =
      hash_of({hand_in.student, hand_in.id, hand_in.late ? "late" : "", std::to_string(hand_in.serial)});
  for (SubmittedFile& file : hand_in.files) {
    if (file.is_junk) continue;
    std::error_code error;
    const uintmax_t size = file.skip_reason.empty() ? fs::file_size(file.path, error) : 0;
    file.size = error ? 0 : size;
    try {
      if (file.skip_reason.empty() && file.size <= largest.bytes) {
        const std::string bytes = read_file(file.path, largest);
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

std::map<std::string, size_t> places_by_key(const std::vector<HandIn>& hand_ins) {
  std::map<std::string, size_t> places;
  for (const HandIn& hand_in : hand_ins) places.emplace(hand_in.key, places.size());
  return places;
}

}  // namespace

void add_download(Download& all, Download later, const LanguageTable& languages, Size largest) {
  std::string keys;
  for (HandIn& hand_in : later.hand_ins) {
    identify(hand_in, languages, largest);
    keys += hand_in.key;
  }
  const std::string download = hash_of({keys}).substr(0, kHashLength / 2);
  const auto again = places_by_key(later.hand_ins);
  std::erase_if(all.hand_ins, [&](const HandIn& hand_in) { return again.contains(hand_in.key); });
  for (HandIn& hand_in : later.hand_ins) all.hand_ins.emplace_back(std::move(hand_in)).download = download;
  std::ranges::move(later.unowned_files, std::back_inserter(all.unowned_files));
  std::ranges::move(later.notices, std::back_inserter(all.notices));
  std::ranges::move(later.unpacked, std::back_inserter(all.unpacked));
}

void add_to_earlier(Download& all, const Store& store, const Workspace& workspace) {
  const auto given = places_by_key(all.hand_ins);
  const std::vector<Store::GradingRun> runs = store.runs();
  // A run that had only this download may have lacked --add, unless it was meant to replace the class.
  const auto earlier = std::ranges::find_if(runs, [&](const Store::GradingRun& run) {
    return contains(run.command, " --replace") ||
           std::ranges::any_of(run.hand_ins, [&](const std::string& key) { return !given.contains(key); });
  });
  if (earlier == runs.end()) return;
  const fs::path folder =
      all.unpacked.emplace_back(workspace.new_folder("earlier", Workspace::Access::judge_only))->path();
  std::vector<HandIn> later = std::exchange(all.hand_ins, {});
  std::vector<HandIn> kept;
  std::set<std::string> downloads;
  for (const std::string& key : earlier->hand_ins)
    downloads.insert(kept.emplace_back(store.hand_in(key)).download);
  std::set<std::pair<std::string, std::string>> repeated;  // names and ids
  Strings superseded;
  for (HandIn& hand_in : kept) {
    throw_if_interrupted();
    if (!given.contains(hand_in.key)) {
      if (repeated.erase({hand_in.student, hand_in.id}) > 0) superseded.push_back(hand_in.name);
      store.restore(hand_in, folder / std::to_string(all.hand_ins.size()));
      all.hand_ins.push_back(std::move(hand_in));
    } else if (HandIn& again = later[given.at(hand_in.key)]; downloads.contains(again.download)) {
      repeated.emplace(again.student, again.id);
      all.hand_ins.push_back(std::exchange(again, {}));
    }
  }
  if (!superseded.empty())
    all.notices.push_back(
        "this download was added before, so these keep their later work: " + abbreviated_list(superseded, 5) +
        "; to put it last, name all downloads in order, without --add");
  for (HandIn& hand_in : later) {
    if (!hand_in.key.empty()) all.hand_ins.push_back(std::move(hand_in));
  }
}

ClassHistory read_history(const Store& store, const std::optional<std::string>& contestant) {
  ClassHistory history{store.runs()};
  std::ranges::reverse(history.runs);
  PersonIndex directory;
  std::set<std::string> seen;
  for (const Store::GradingRun& run : history.runs) {
    for (const std::string& key : run.hand_ins) {
      if (!seen.insert(key).second) continue;
      const HandIn& hand_in =
          history.attempts.emplace_back(ClassHistory::StoredHandIn{run.id, store.hand_in(key)}).hand_in;
      for (const std::string& name : {hand_in.name, hand_in.student, hand_in.id})
        directory.add(history.attempts.size() - 1, name);
    }
  }
  std::set<std::string> names;
  if (contestant) {
    // A name may have the id after it in one download, to tell namesakes apart, and not in another.
    for (const size_t found : directory.find(*contestant)) {
      const HandIn& hand_in = history.attempts[found].hand_in;
      for (const size_t attempt : hand_in.id.empty() ? std::set{found} : directory.find(hand_in.id))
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
