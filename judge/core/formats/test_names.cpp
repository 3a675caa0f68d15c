// Pairs inputs with answers by their file names, in two passes. docs/contestant/running.md lists the usual
// schemes.
//
// Both passes reduce each path to a role (input or answer) and a test name, which is the path without the
// words that tell the role. Files with equal test names belong together: input/03.txt and output/03.txt are
// both "03". The first pass, parse_file_name(), recognises only whole words and known extensions. The second
// pass, parse_loosely(), takes the files that are still unpaired and also finds such words inside other
// words. Its guesses are less reliable, so it pairs files only if there is exactly one input and one answer.
//
// To support another word or extension, add it to role_of_word() or role_of_extension().

#include "judge/core/formats/test_names.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "judge/core/support/text.h"

namespace judge {
namespace {

// What a file's name says that the file is. Both `answer` and `output` can be a test's answer, but `answer`
// is preferred, because an .out beside an .ans is usually what some program printed.
enum class FileRole { none, input, answer, output };

FileRole role_of_word(std::string_view word) {
  static const Strings kInputs{"in", "inp", "input", "inputs", "stdin"};
  static const Strings kAnswers{"ans", "answer", "answers", "expected", "correct"};
  static const Strings kOutputs{"out", "outp", "output", "outputs", "stdout"};
  const std::string lower = lower_case(word);
  if (has_item(kInputs, lower)) return FileRole::input;
  if (has_item(kAnswers, lower)) return FileRole::answer;
  if (has_item(kOutputs, lower)) return FileRole::output;
  return FileRole::none;
}

FileRole role_of_extension(std::string_view extension) {
  static const Strings kAnswers{"a", "ok", "sol", "exp", "res"};
  return has_item(kAnswers, lower_case(extension)) ? FileRole::answer : role_of_word(extension);
}

bool is_number(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

// Returns the end of the word that starts at `start`. A word is a run of letters, or any other single
// character.
size_t end_of_word(std::string_view text, size_t start) {
  size_t end = start + 1;
  if (!is_letter(text[start])) return end;
  while (end < text.size() && is_letter(text[end])) ++end;
  return end;
}

// What a file's path says about the file.
struct TestFileName {
  FileRole role = FileRole::none;
  // The name of the test that the file belongs to.
  std::string name;
};

// Finds a file's role from the words in its stem, as in input1, 1_expected_output and foo.in.1, and removes
// those words to get the test's name.
TestFileName parse_stem(const std::string& stem) {
  constexpr std::string_view kSeparators = "._- ";
  TestFileName file;
  for (size_t at = 0, end = 0; at < stem.size(); at = end) {
    end = end_of_word(stem, at);
    const std::string word = lower_case(stem.substr(at, end - at));
    FileRole role = role_of_word(word);
    // USACO's older archives have I.1 and O.1.
    if (at == 0 && (word == "i" || word == "o") && stem.size() > 2 && stem[1] == '.' &&
        is_number(stem.substr(2)))
      role = word == "i" ? FileRole::input : FileRole::output;
    // If a name has several such words, the earliest role in the enum wins.
    if (file.role == FileRole::none || (role != FileRole::none && role < file.role)) file.role = role;
    if (role == FileRole::none) {
      file.name.append(stem, at, end - at);
    } else if (end < stem.size() && contains(kSeparators, stem.substr(end, 1))) {
      ++end;
    }
  }
  if (file.role != FileRole::none) file.name.erase(file.name.find_last_not_of(kSeparators) + 1);
  return file;
}

// Finds a file's role and test name from its extension, or else from its stem, or else from its folders.
// Returns nullopt for a file that cannot be a test, such as a source or a picture.
std::optional<TestFileName> parse_file_name(const fs::path& path) {
  fs::path name = path.filename();
  if (has_item({".txt", ".dat"}, lower_case(name.extension().native()))) name = name.stem();
  const std::string extension = name.has_extension() ? name.extension().native().substr(1) : "";
  TestFileName file{role_of_extension(extension), name.stem()};
  if (file.role == FileRole::none) {
    if (!extension.empty() && !is_digit(extension.front()) && name == path.filename()) return std::nullopt;
    file = parse_stem(name);
  }
  // Build tools use .in for templates such as Makefile.in and config.h.in.
  static const Strings kTemplateStems{"makefile", "manifest", "requirements", "configure", "doxyfile"};
  const fs::path stem = lower_case(name.stem().native());
  if (file.role == FileRole::input && (has_item(kTemplateStems, stem.native()) ||
                                       has_item({".h", ".cmake", ".pc"}, stem.extension().native())))
    return std::nullopt;

  fs::path folder;
  for (const fs::path& part : path.parent_path()) {
    const FileRole role = role_of_word(part.native());
    if (role == FileRole::none) folder /= part;
    if (file.role == FileRole::none) file.role = role;
  }
  file.name = (folder / file.name).native();
  return file;
}

// The files that have one test name.
struct Candidates {
  Strings inputs;
  // The files whose names state no role. They count as inputs if the test has an answer but no other input,
  // as 01 does with 01.a.
  Strings unmarked;
  std::multimap<FileRole, std::string> answers;
};

// Groups the files by test name. An answer is matched to an input in any letter case, but two inputs whose
// names differ in case are different tests.
std::map<std::string, Candidates> group_by_test(const Strings& paths) {
  std::map<std::string, Candidates> tests;
  std::map<std::string, std::string> spellings;
  std::vector<std::pair<TestFileName, const std::string*>> answers;
  for (const std::string& path : paths) {
    std::optional<TestFileName> file = parse_file_name(path);
    if (!file ||
        (file->role == FileRole::none && std::ranges::none_of(fs::path(path).filename().native(), is_digit)))
      continue;
    if (file->role > FileRole::input) {
      answers.emplace_back(std::move(*file), &path);
      continue;
    }
    Candidates& test = tests[file->name];
    (file->role == FileRole::input ? test.inputs : test.unmarked).push_back(path);
    spellings.emplace(lower_case(file->name), file->name);
  }
  for (const auto& [file, path] : answers) {
    const auto other = spellings.find(lower_case(file.name));
    const bool needs_other_spelling = !tests.contains(file.name) && other != spellings.end();
    tests[needs_other_spelling ? other->second : file.name].answers.emplace(file.role, *path);
  }
  return tests;
}

// Returns the answer whose name is most like the input's, so that 1.out goes with 1.in and output1.txt with
// input1.txt.
std::string answer_for(const std::string& input, const Candidates& test) {
  const auto likeness = [&](const auto& answer) {
    const fs::path path = answer.second;
    return std::tuple(path.stem() == fs::path(input).stem(), path.extension() == fs::path(input).extension(),
                      path.extension() == ".ans", answer.first == FileRole::answer,
                      path.extension() == ".out");
  };
  return std::ranges::max_element(test.answers, {}, likeness)->second;
}

// Finds a file's role by looser rules than parse_file_name(). The word for the role may be inside any word of
// the path, as in testInput2.txt and input_files/1.txt, or be a short extension, as in sum.i4. The test's
// name is what is left of the path, without separators.
TestFileName parse_loosely(const std::string& path) {
  static const Strings kSources{".h", ".hpp", ".c", ".cpp", ".py", ".java", ".png", ".jpg"};
  const std::string lower = lower_case(path);
  TestFileName file;
  if (has_item(kSources, fs::path(lower).extension().native())) return file;
  for (size_t at = 0, end = 0; at < lower.size(); at = end) {
    end = end_of_word(lower, at);
    std::string word = lower.substr(at, end - at);
    FileRole role = role_of_word(word);
    if (at > 0 && lower[at - 1] == '.' && has_item({"i", "o", "ou"}, word))
      role = word == "i" ? FileRole::input : FileRole::output;
    if (word == "result" || word == "results") role = FileRole::output;
    if (role != FileRole::none || word == "txt" || contains("._- /", word)) word.clear();
    for (const char* part : {"input", "output", "answer", "expected"}) {
      if (contains(word, part)) role = role_of_word(part);
      word = replace_all(word, part, "");
    }
    if (role != FileRole::none) file.role = role;
    file.name += word;
  }
  return file;
}

// Returns whether an input's extension is one for plain text, and not for example that of a compressed file.
bool is_surely_text(const fs::path& input) {
  const std::string extension = lower_case(input.extension().native());
  return has_item({"", ".txt", ".dat", ".in"}, extension) ||
         (extension.starts_with(".i") && is_digit(extension.back()));
}

// Pairs the files that the first pass left unpaired, by parse_loosely(). Inputs whose pairing is uncertain go
// to `found.ambiguous`.
void pair_the_rest(const Strings& paths, TestFiles& found) {
  std::set<std::string> taken;
  std::set<std::string> names;
  for (const TestFiles::Pair& pair : found.pairs) {
    taken.insert({pair.input, pair.answer});
    names.insert(pair.name);
  }
  std::map<std::string, Candidates> tests;
  for (const std::string& path : paths) {
    const TestFileName file = taken.contains(path) ? TestFileName() : parse_loosely(path);
    if (file.role > FileRole::input) tests[file.name].answers.emplace(file.role, path);
    if (file.role == FileRole::input) tests[file.name].inputs.push_back(path);
    if (file.role == FileRole::none && is_number(file.name)) tests[file.name].unmarked.push_back(path);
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

bool names_input_or_answer(std::string_view folder) { return role_of_word(folder) != FileRole::none; }

TestFiles pair_test_files(const Strings& paths) {
  TestFiles found;
  for (auto& [name, test] : group_by_test(paths)) {
    if (test.inputs.empty() && !test.answers.empty()) test.inputs = test.unmarked;
    for (const std::string& input : test.inputs) {
      if (test.answers.empty()) {
        found.without_answer.push_back(input);
        continue;
      }
      // If several inputs have the same test name, all but NAME.in are named by their paths.
      const bool has_name =
          fs::path(name).has_filename() && (test.inputs.size() == 1 || input == name + ".in");
      found.pairs.push_back({has_name ? name : input, input, answer_for(input, test)});
    }
    for (const auto& [role, answer] : test.answers) {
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
