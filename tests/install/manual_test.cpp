// Follows the pages of the manual as a reader would, and checks their links.
//
// A code block after a line that ends in `NAME`: is saved under that name. In a console block, each "$ " line
// is run by a shell, and what follows it must be among what it prints, in order. There, "..." and "…" stand
// for anything, as do times and sizes, and spacing does not count. Any other block is only an illustration.

#include <algorithm>
#include <regex>
#include <set>

#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

std::string plain(const std::string& text) {
  static const std::regex measured(R"(\b\d+(\.\d+)? (ms|s|MiB)\b)");
  static const std::regex spaces(R"(\s+)");
  return std::string(trim(std::regex_replace(std::regex_replace(text, measured, "#"), spaces, " ")));
}

// Splits a page at its fences. The parts at even indices are prose, and the others are code blocks.
Strings parts_of(const fs::path& page) {
  const std::string marked = replace_all(read_file(page, mib(1)), "\n```", "\n\f");
  const std::vector<std::string_view> parts = split(marked, '\f');
  return {parts.begin(), parts.end()};
}

class ManualPage : public CommandTest, public ::testing::WithParamInterface<std::string> {
 protected:
  void follow(const std::string& block) {
    std::string printed;
    size_t matched = 0;
    for (const std::string_view line : split_lines(block)) {
      if (line.starts_with("$ ")) {
        printed = run(std::string(line.substr(2)));
        matched = 0;
        continue;
      }
      const std::string expected = replace_all(replace_all(line, "...", "\n"), "…", "\n");
      for (const std::string_view piece : split_lines(expected)) {
        const std::string wanted = plain(std::string(piece));
        const size_t at = printed.find(wanted, matched);
        ASSERT_NE(at, std::string::npos) << "no '" << wanted << "' in\n" << printed.substr(matched);
        matched = at + wanted.size();
      }
    }
  }

  size_t commands = 0;

 private:
  std::string run(const std::string& command) {
    if (command.starts_with("judge serve")) {
      const Started server = start({"-c", "exec " + command + " --listen 127.0.0.1:0"});
      eventually([&] { return !server.printed().empty() || !server.is_running(); });
      EXPECT_THAT(server.complaints(), Not(HasSubstr("seed")));
      ++commands;
      return plain(server.printed());
    }
    const Finished finished = judge({"-c", "exec 2>&1; " + command});
    EXPECT_LE(finished.status, 1) << command << "\n" << finished.out;
    ++commands;
    return plain(finished.out);
  }
};

TEST_P(ManualPage, DoesWhatItShows) {
  environment["PATH"] += ":" + program.parent_path().native();
  program = "/bin/sh";
  const Strings parts = parts_of(fs::path(JUDGE_SOURCE_DIR) / "docs" / (GetParam() + ".md"));
  const bool is_tutorial = GetParam().ends_with("/tutorial");
  for (size_t index = 1; index < parts.size(); index += 2) {
    const std::string block = parts[index].substr(parts[index].find('\n') + 1);
    const std::string_view before = trim(parts[index - 1]);
    if (parts[index].starts_with("console\n")) {
      follow(block);
    } else if (before.ends_with("`:")) {
      const std::string_view sentence = before.substr(0, before.size() - 2);
      write(sentence.substr(sentence.rfind('`') + 1), block);
    } else {
      ASSERT_FALSE(is_tutorial) << "nothing says what to do with\n" << block;
    }
  }
  EXPECT_GE(commands, is_tutorial ? 4U : 1U);
}

// The other pages need a class, a server or a particular machine, or show a search that depends on timing.
INSTANTIATE_TEST_SUITE_P(Examples, ManualPage,
                         ::testing::Values("contestant/tutorial", "setter/tutorial", "teacher/tutorial",
                                           "jury/tutorial", "contestant/running", "contestant/stress",
                                           "contestant/inference", "contestant/practice",
                                           "setter/problem-files", "setter/input-language",
                                           "setter/generated-tests", "setter/checkers", "setter/task-types",
                                           "setter/packages", "setter/exporting", "programmer/scripting"),
                         [](const auto& page) {
                           return replace_all(replace_all(page.param, "/", "_"), "-", "_");
                         });

std::string prose_of(const fs::path& page) {
  const Strings parts = parts_of(page);
  std::string prose;
  for (size_t index = 0; index < parts.size(); index += 2) prose += parts[index];
  return prose;
}

// Returns the anchors that GitHub gives to a page's headings.
std::set<std::string> anchors_of(const fs::path& page) {
  std::set<std::string> anchors;
  const std::string prose = prose_of(page);
  for (const std::string_view line : split_lines(prose)) {
    if (!line.starts_with('#')) continue;
    std::string anchor = replace_all(lower_case(line.substr(line.find(' ') + 1)), " ", "-");
    std::erase_if(anchor, [](char c) { return !is_word_character(c) && c != '-'; });
    anchors.insert(anchor);
  }
  return anchors;
}

TEST(Manual, EveryLinkLeadsSomewhereAndTheReadmeListsEveryPage) {
  const fs::path top = JUDGE_SOURCE_DIR;
  const std::string readme = prose_of(top / "README.md");
  std::vector<fs::path> pages{top / "README.md", top / "CHANGELOG.md"};
  for (const fs::path& file : fs::recursive_directory_iterator(top / "docs")) {
    if (file.extension() != ".md") continue;
    pages.push_back(file);
    EXPECT_TRUE(contains(readme, "](" + file.lexically_relative(top).native() + ")")) << file;
  }
  const std::regex link(R"(\]\(([^):#]*)#?([^):]*)\))");
  for (const fs::path& page : pages) {
    const std::string prose = std::regex_replace(prose_of(page), std::regex("`[^`]*`"), "");
    for (std::sregex_iterator found(prose.begin(), prose.end(), link), end; found != end; ++found) {
      const std::string file = found->str(1);
      const std::string anchor = found->str(2);
      const fs::path target = file.empty() ? page : page.parent_path() / file;
      EXPECT_TRUE(fs::exists(target) && (anchor.empty() || anchors_of(target).contains(anchor)))
          << page << " links to " << found->str();
    }
  }
}

}  // namespace
}  // namespace judge::test
