#include "judge/core/formats/test_names.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "judge/core/support/text.h"

namespace judge {
namespace {

// Answers rank in this order. Beside an .ans, an .out is what some program printed.
enum class Side { none, input, answer, output };

Side side_of_word(std::string_view word) {
  static const Strings kInputs{"in", "inp", "input", "inputs", "stdin"};
  static const Strings kAnswers{"ans", "answer", "answers", "expected", "correct"};
  static const Strings kOutputs{"out", "outp", "output", "outputs", "stdout"};
  const std::string lower = lower_case(word);
  return has_item(kInputs, lower)    ? Side::input
         : has_item(kAnswers, lower) ? Side::answer
         : has_item(kOutputs, lower) ? Side::output
                                     : Side::none;
}

Side side_of_extension(std::string_view extension) {
  static const Strings kAnswers{"a", "ok", "sol", "exp", "res"};
  return has_item(kAnswers, lower_case(extension)) ? Side::answer : side_of_word(extension);
}

bool is_number(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

struct TestFileName {
  Side side = Side::none;
  std::string name;  // of its test
};

// Takes out the words that tell a side, as in input1, 1_expected_output and foo.in.1. USACO has I.1 and O.1.
TestFileName without_side_words(const std::string& stem) {
  constexpr std::string_view kSeparators = "._- ";
  TestFileName file;
  for (size_t at = 0, end = 0; at < stem.size(); at = end) {
    for (end = at + 1; is_letter(stem[at]) && end < stem.size() && is_letter(stem[end]);) ++end;
    const std::string word = lower_case(stem.substr(at, end - at));
    Side side = side_of_word(word);
    if (at == 0 && (word == "i" || word == "o") && stem.size() > 2 && stem[1] == '.' &&
        is_number(stem.substr(2)))
      side = word == "i" ? Side::input : Side::output;
    if (file.side == Side::none || (side != Side::none && side < file.side)) file.side = side;
    if (side == Side::none)
      file.name.append(stem, at, end - at);
    else if (end < stem.size() && contains(kSeparators, stem.substr(end, 1)))
      ++end;
  }
  if (file.side != Side::none) file.name.erase(file.name.find_last_not_of(kSeparators) + 1);
  return file;
}

// Empty for a source, a picture and the like.
std::optional<TestFileName> read_test_file(const fs::path& path) {
  fs::path name = path.filename();
  if (has_item({".txt", ".dat"}, lower_case(name.extension().native()))) name = name.stem();
  const std::string extension = name.has_extension() ? name.extension().native().substr(1) : "";
  TestFileName file{side_of_extension(extension), name.stem()};
  if (file.side == Side::none) {
    if (!extension.empty() && !is_digit(extension.front()) && name == path.filename()) return std::nullopt;
    file = without_side_words(name);
  }
  // Templates of a build, and what a compiler leaves.
  static const Strings kNoTests{"makefile", "manifest", "requirements", "configure", "doxyfile"};
  const fs::path stem = lower_case(name.stem().native());
  if (file.side == Side::input &&
      (has_item(kNoTests, stem.native()) || has_item({".h", ".cmake", ".pc"}, stem.extension().native())))
    return std::nullopt;

  fs::path folder;
  for (const fs::path& part : path.parent_path()) {
    const Side side = side_of_word(part.native());
    if (side == Side::none) folder /= part;
    if (file.side == Side::none) file.side = side;
  }
  file.name = (folder / file.name).native();
  return file;
}

struct Candidates {
  Strings inputs;
  Strings unmarked;  // that are inputs if there is an answer, as 01 is with 01.a
  std::multimap<Side, std::string> answers;
};

// Letter case counts only between tests that both have an input.
std::map<std::string, Candidates> by_test(const Strings& paths) {
  std::map<std::string, Candidates> tests;
  std::map<std::string, std::string> spellings;
  std::vector<std::pair<TestFileName, const std::string*>> answers;
  for (const std::string& path : paths) {
    std::optional<TestFileName> file = read_test_file(path);
    if (!file ||
        (file->side == Side::none && std::ranges::none_of(fs::path(path).filename().native(), is_digit)))
      continue;
    if (file->side > Side::input) {
      answers.emplace_back(std::move(*file), &path);
      continue;
    }
    Candidates& test = tests[file->name];
    (file->side == Side::input ? test.inputs : test.unmarked).push_back(path);
    spellings.emplace(lower_case(file->name), file->name);
  }
  for (const auto& [file, path] : answers) {
    const auto other = spellings.find(lower_case(file.name));
    tests[tests.contains(file.name) || other == spellings.end() ? file.name : other->second].answers.emplace(
        file.side, *path);
  }
  return tests;
}

// The answer whose name is most like the input's, as 1.out goes with 1.in and output1.txt with input1.txt.
std::string answer_for(const std::string& input, const Candidates& test) {
  const auto likeness = [&](const auto& answer) {
    const fs::path path = answer.second;
    return std::tuple(path.stem() == fs::path(input).stem(), path.extension() == fs::path(input).extension(),
                      path.extension() == ".ans", answer.first == Side::answer, path.extension() == ".out");
  };
  return std::ranges::max_element(test.answers, {}, likeness)->second;
}

// A looser reading, in which a side's word may be part of any word of the path, as in testInput2.txt and
// input_files/1.txt, or a short extension, as in sum.i4. The name has only letters and digits.
TestFileName read_loosely(const std::string& path) {
  static const Strings kSources{".h", ".hpp", ".c", ".cpp", ".py", ".java", ".png", ".jpg"};
  const std::string lower = lower_case(path);
  TestFileName file;
  if (has_item(kSources, fs::path(lower).extension().native())) return file;
  for (size_t at = 0, end = 0; at < lower.size(); at = end) {
    for (end = at + 1; is_letter(lower[at]) && end < lower.size() && is_letter(lower[end]);) ++end;
    std::string word = lower.substr(at, end - at);
    Side side = side_of_word(word);
    if (at > 0 && lower[at - 1] == '.' && has_item({"i", "o", "ou"}, word))
      side = word == "i" ? Side::input : Side::output;
    if (word == "result" || word == "results") side = Side::output;
    if (side != Side::none || word == "txt" || contains("._- /", word)) word.clear();
    for (const char* part : {"input", "output", "answer", "expected"}) {
      if (contains(word, part)) side = side_of_word(part);
      word = replace_all(word, part, "");
    }
    if (side != Side::none) file.side = side;
    file.name += word;
  }
  return file;
}

bool is_surely_text(const fs::path& input) {
  const std::string extension = lower_case(input.extension().native());
  return has_item({"", ".txt", ".dat", ".in"}, extension) ||
         (extension.starts_with(".i") && is_digit(extension.back()));
}

// Gives the files that are in no pair a second chance.
void pair_the_rest(const Strings& paths, TestFiles& found) {
  std::set<std::string> taken;
  std::set<std::string> names;
  for (const TestFiles::Pair& pair : found.pairs) {
    taken.insert({pair.input, pair.answer});
    names.insert(pair.name);
  }
  std::map<std::string, Candidates> tests;
  for (const std::string& path : paths) {
    const TestFileName file = taken.contains(path) ? TestFileName() : read_loosely(path);
    if (file.side > Side::input) tests[file.name].answers.emplace(file.side, path);
    if (file.side == Side::input) tests[file.name].inputs.push_back(path);
    if (file.side == Side::none && is_number(file.name)) tests[file.name].unmarked.push_back(path);
  }
  for (auto& [name, test] : tests) {
    if (test.inputs.empty() && !names.contains(name)) test.inputs = test.unmarked;
    if (test.inputs.empty() || test.answers.empty()) continue;
    const std::string& input = test.inputs.front();
    if (test.inputs.size() == 1 && test.answers.size() == 1 && is_surely_text(input)) {
      found.pairs.push_back({input, input, test.answers.begin()->second});
    } else {
      found.ambiguous.insert(found.ambiguous.end(), test.inputs.begin(), test.inputs.end());
    }
    taken.insert(test.inputs.begin(), test.inputs.end());
    for (const auto& answer : test.answers) taken.insert(answer.second);
  }
  for (Strings* unpaired : {&found.without_answer, &found.without_input})
    std::erase_if(*unpaired, [&](const std::string& path) { return taken.contains(path); });
}

}  // namespace

bool holds_one_side(std::string_view folder) { return side_of_word(folder) != Side::none; }

TestFiles pair_test_files(const Strings& paths) {
  TestFiles found;
  for (auto& [name, test] : by_test(paths)) {
    if (test.inputs.empty() && !test.answers.empty()) test.inputs = test.unmarked;
    for (const std::string& input : test.inputs) {
      if (test.answers.empty()) {
        found.without_answer.push_back(input);
        continue;
      }
      const bool has_name =
          fs::path(name).has_filename() && (test.inputs.size() == 1 || input == name + ".in");
      found.pairs.push_back({has_name ? name : input, input, answer_for(input, test)});
    }
    for (const auto& [side, answer] : test.answers) {
      if (test.inputs.empty() && fs::path(answer).filename() != "a.out")
        found.without_input.push_back(answer);
    }
  }
  pair_the_rest(paths, found);
  std::ranges::sort(found.pairs, [](const auto& a, const auto& b) {
    return ::strverscmp(a.name.c_str(), b.name.c_str()) < 0;
  });
  return found;
}

}  // namespace judge
