// Follows each tutorial of docs/tutorials as a reader would.
//
// A code block after a line that ends in `NAME`: is saved under that name. In a console block, each "$ " line
// is run by a shell, and what follows it must be among what it prints, in order. There, "..." stands for
// anything, as do times and sizes, and spacing does not count.

#include <regex>

#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

std::string plain(const std::string& text) {
  static const std::regex measured(R"(\b\d+(\.\d+)? (ms|s|MiB)\b)");
  static const std::regex spaces(R"(\s+)");
  return std::string(trim(std::regex_replace(std::regex_replace(text, measured, "#"), spaces, " ")));
}

class Tutorial : public CommandTest, public ::testing::WithParamInterface<std::string> {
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
      const std::string expected = replace_all(line, "...", "\n");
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

TEST_P(Tutorial, DoesWhatItShows) {
  environment["PATH"] += ":" + program.parent_path().native();
  program = "/bin/sh";
  const std::string page =
      read_file(fs::path(JUDGE_SOURCE_DIR) / "docs/tutorials" / (GetParam() + ".md"), mib(1));
  const std::string marked = replace_all(page, "\n```", "\n\f");
  const std::vector<std::string_view> parts = split(marked, '\f');
  for (size_t index = 1; index < parts.size(); index += 2) {
    const std::string block(parts[index].substr(parts[index].find('\n') + 1));
    const std::string_view before = trim(parts[index - 1]);
    if (parts[index].starts_with("console\n")) {
      follow(block);
    } else {
      ASSERT_TRUE(before.ends_with("`:")) << "nothing says what to do with\n" << block;
      const std::string_view sentence = before.substr(0, before.size() - 2);
      write(sentence.substr(sentence.rfind('`') + 1), block);
    }
  }
  EXPECT_GE(commands, 4U);
}

INSTANTIATE_TEST_SUITE_P(For, Tutorial, ::testing::Values("contestant", "setter", "teacher", "contest"),
                         [](const auto& reader) { return reader.param; });

}  // namespace
}  // namespace judge::test
