#include "judge/grade/history.h"

#include <algorithm>

#include "judge/grade/directory.h"
#include "judge/prepare/problem_sources.h"
#include "judge/support/hash.h"
#include "judge/support/interrupt.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

void identify(HandIn& hand_in, const LanguageTable& languages, Size largest) {
  std::string& key = hand_in.key =
      hash_of({hand_in.student, hand_in.id, hand_in.late ? "late" : "", std::to_string(hand_in.serial)});
  for (SubmittedFile& file : hand_in.files) {
    if (file.is_litter) continue;
    std::error_code error;
    const uintmax_t size = file.flaw.empty() ? fs::file_size(file.path, error) : 0;
    file.size = error ? 0 : size;
    try {
      if (file.flaw.empty() && file.size <= largest.bytes) {
        const std::string bytes = read_file(file.path, largest);
        if (languages.find_for_file(file.name) != nullptr ||
            decode_text(bytes).find('\0') == std::string::npos)
          file.hash = hash_of({bytes});
      }
    } catch (const UserError& unreadable) {
      file.flaw = without_path(unreadable, {file.path});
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
  const auto known = places_by_key(all.hand_ins);
  for (HandIn& hand_in : later.hand_ins) {
    hand_in.download = download;
    if (!known.contains(hand_in.key)) all.hand_ins.push_back(std::move(hand_in));
  }
  std::ranges::move(later.strays, std::back_inserter(all.strays));
  std::ranges::move(later.wrappers, std::back_inserter(all.wrappers));
  std::ranges::move(later.unpacked, std::back_inserter(all.unpacked));
}

void add_to_earlier(Download& all, const Store& store, const Workspace& workspace) {
  const auto given = places_by_key(all.hand_ins);
  const std::vector<Store::Run> runs = store.runs();
  const auto earlier = std::ranges::find_if(runs, [&](const Store::Run& run) {
    return std::ranges::any_of(run.hand_ins, [&](const std::string& key) { return !given.contains(key); });
  });
  if (earlier == runs.end()) return;
  const fs::path folder =
      all.unpacked.emplace_back(workspace.new_folder("earlier", Workspace::Access::judge_only))->path();
  std::vector<HandIn> later = std::exchange(all.hand_ins, {});
  for (const std::string& key : earlier->hand_ins) {
    throw_if_interrupted();
    if (given.contains(key)) {
      all.hand_ins.push_back(std::exchange(later[given.at(key)], {}));
    } else {
      HandIn& hand_in = all.hand_ins.emplace_back(store.hand_in(key));
      store.restore(hand_in, folder / std::to_string(all.hand_ins.size()));
    }
  }
  for (HandIn& hand_in : later) {
    if (!hand_in.key.empty()) all.hand_ins.push_back(std::move(hand_in));
  }
}

History read_history(const Store& store, const std::optional<std::string>& contestant) {
  History history{store.runs()};
  std::ranges::reverse(history.runs);
  Directory directory;
  std::set<std::string> seen;
  for (const Store::Run& run : history.runs) {
    for (const std::string& key : run.hand_ins) {
      if (!seen.insert(key).second) continue;
      const HandIn& hand_in =
          history.attempts.emplace_back(History::Attempt{run.id, store.hand_in(key)}).hand_in;
      for (const std::string& name : {hand_in.name, hand_in.student, hand_in.id})
        directory.add(history.attempts.size() - 1, name);
    }
  }
  std::set<std::string> names;
  if (contestant) {
    for (const size_t attempt : directory.find(*contestant))
      names.insert(history.attempts[attempt].hand_in.name);
    if (names.empty())
      throw UserError({store.folder()}, "no download had anyone called " + quote(*contestant));
    std::erase_if(history.attempts,
                  [&](const History::Attempt& attempt) { return !names.contains(attempt.hand_in.name); });
  }
  for (Store::Entry& entry : store.entries()) {
    if (contestant && !names.contains(entry.key.first)) continue;
    const Judgement result = store.judgement(entry.id);
    history.judgements.push_back(
        {std::move(entry),
         result.first_failure() != nullptr ? result.first_failure()->verdict : result.verdict,
         static_cast<size_t>(std::ranges::count(result.tests, Verdict::accepted, &TestResult::verdict)),
         result.tests.size(), keys_of(result.listing)});
  }
  return history;
}

}  // namespace judge
