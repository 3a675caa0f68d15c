// An installation, away from the checkout and the build folder.

#include <fmt/core.h>

#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class Installed : public CommandTest {
 protected:
  Installed() { become_ordinary_user(); }

  // As the user of the tests.
  std::string output_of(Strings command) const {
    command.front() = installed({command.front()});
    const Finished finished =
        Started(command, {"PATH=/usr/bin:/bin", "LANG=C.UTF-8", "HOME=" + (path() / "tmp").native()}, [&] {
          if (::chdir(path().c_str()) != 0) ::_exit(126);
        }).wait();
    EXPECT_EQ(finished.status, 0) << join(command, " ");
    EXPECT_EQ(replace_all(finished.err, "CPackDeb: - Generating dependency list\n", ""), "")
        << join(command, " ");
    return finished.out;
  }

  // Then moved, to show that nothing depends on where it was put.
  void install() {
    output_of({"cmake", "--install", JUDGE_BUILD_DIR, "--prefix", path() / "first"});
    fs::rename(path() / "first", prefix);
    program = prefix / "bin/judge";
  }

  void expect_to_work_and_keep_its_secrets() {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(prefix))
      EXPECT_THAT(fs::canonical(entry).native(), StartsWith(fs::canonical(prefix).native())) << entry;
    const std::string reference = prefix / "share/judge/reference/score_difference/reference.cpp";
    const std::string right =
        read_file(prefix / "share/judge/problems/score-difference/solutions/accepted/table.py", mib(1));
    // As if the toolchain were installed in the same prefix.
    write("home/.config/judge/languages.yaml",
          fmt::format("languages: {{python: &near {{paths: ['{}']}}, cpp: *near}}", prefix.native()));
    write("s/right.py",
          fmt::format("import os\ndef opens(path):\n  try: return open(path)\n  except OSError: return None\n"
                      "class Check: assert opens('{}/bin/judge') and not opens('{}')\n{}",
                      prefix.native(), reference, right));
    write("s/include.cpp", fmt::format("#include \"{}\"\n", reference));
    const Json results =
        judge({"run", "score-difference", "s/right.py", "s/include.cpp", "--test", "examples", "--json"})
            .json()
            .at("results");
    EXPECT_EQ(results[0]["verdict"], "AC") << results[0];
    EXPECT_EQ(results[1]["verdict"], "CE");
    EXPECT_EQ(judge({"list", "--json"}).json()["problems"].size(),
              visible_names(fs::path(JUDGE_SOURCE_DIR) / "problems").size());
    EXPECT_EQ(judge({"new", "demo"}).status, 0);
    EXPECT_EQ(judge({"show", "demo", "--html"}).status, 0);
  }

  fs::path prefix = path() / "usr";
};

TEST_F(Installed, ByCMakeItWorksForAnOrdinaryUser) {
  install();
  expect_to_work_and_keep_its_secrets();
}

TEST_F(Installed, AnotherProjectBuildsAgainstTheLibraryAndTestsItsSolver) {
  install();
  fs::copy(fs::path(JUDGE_SOURCE_DIR) / "tests/library/example", path() / "example");
  output_of(
      {"cmake", "-S", "example", "-B", "built", "-G", "Ninja", "-DCMAKE_PREFIX_PATH=" + prefix.native()});
  output_of({"cmake", "--build", "built"});
  program = path() / "built/solver_test";
  const Finished tested = judge({});
  EXPECT_EQ(tested.status, 0) << tested.out << tested.err;
  EXPECT_THAT(tested.out, HasSubstr("[  PASSED  ] 6 tests"));
}

TEST_F(Installed, OnlyTheCommandsThatNeedThemLoadTheLibrariesOfTheServerTheQueueAndTheStore) {
  install();
  environment["LD_DEBUG"] = "files";
  const auto loads_any = ::testing::ContainsRegex("file=lib(microhttpd|gnutls|ssl|nats|sqlite)");
  for (const Strings& command :
       {Strings{"--version"}, {"--help"}, {"run", "--help"}, {"stress", "--help"}, {"validate", "--help"}})
    EXPECT_THAT(judge(command).err, Not(loads_any)) << command.front();
  EXPECT_THAT(judge({"serve", "--help"}).err, loads_any);
}

TEST_F(Installed, ThePackageWorksAndNamesTheLibrariesThatItNeeds) {
  if (!entry_exists("/etc/debian_version")) GTEST_SKIP() << "this is not Debian or Ubuntu";
  output_of({"cpack", "--config", fs::path(JUDGE_BUILD_DIR) / "CPackConfig.cmake", "-B", path(), "-D",
             "CPACK_PACKAGE_FILE_NAME=p", "-D", "CPACK_DEBIAN_FILE_NAME=p.deb"});
  const std::string needed = output_of({"dpkg-deb", "--field", "p.deb", "Depends"});
  EXPECT_EQ(contains(needed, "libnats"), JUDGE_HAS_QUEUE != 0);
  EXPECT_THAT(needed, AllOf(HasSubstr("g++"), HasSubstr("libarchive"), HasSubstr("libsqlite3"),
                            HasSubstr("libseccomp"), HasSubstr("katex")));
  output_of({"dpkg-deb", "--extract", "p.deb", path()});
  program = prefix / "bin/judge";
  expect_to_work_and_keep_its_secrets();
  for (const char* file :
       {"man/man1/judge.1.gz", "bash-completion/completions/judge", "zsh/vendor-completions/_judge",
        "fish/vendor_completions.d/judge.fish", "doc/judge/docs/commands.md"})
    EXPECT_TRUE(entry_exists(prefix / "share" / file)) << file;
}

TEST_F(Installed, TheManualPageHasEveryCommandAndFlag) {
  install();
  const std::string page =
      output_of({"man", "--warnings", "--no-hyphenation", "-l", prefix / "share/man/man1/judge.1.gz"});
  const std::string overview = judge({"--help"}).out;
  size_t commands = 0;
  for (const std::string_view line :
       split_lines(std::string_view(overview).substr(overview.find("Subcommands:")))) {
    if (!line.starts_with("  ") || line[2] == ' ') continue;
    const std::string command(split(trim(line), ' ').front());
    ++commands;
    EXPECT_THAT(page, HasSubstr("judge " + command));
    const std::string help = judge({command, "--help"}).out;
    for (const std::string_view row : split_lines(help)) {
      if (row.starts_with("  --")) {
        EXPECT_THAT(page, HasSubstr(split(trim(row), ' ').front()));
      }
    }
  }
  EXPECT_GE(commands, 14U);
}

TEST_F(Installed, EachShellCompletesCommandsFlagsValuesProblemsAndFiles) {
  install();
  write("my file.cpp", "");
  const std::map<std::string, std::function<std::string(const std::string&)>> shells{
      {"bash",
       [&](const std::string& line) {
         return output_of({"bash", "-c",
                           R"(source "$0"; read -ra COMP_WORDS <<<"$1"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                            _judge judge "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\n' "${COMPREPLY[@]}")",
                           prefix / "share/bash-completion/completions/judge", line});
       }},
      {"fish",
       [&](const std::string& line) {
         return output_of({"fish", "-c", "source $argv[1]; complete -C $argv[2]",
                           prefix / "share/fish/vendor_completions.d/judge.fish", line});
       }},
      // It completes only at a terminal. The line is then run, by a function that prints it.
      {"zsh", [&](const std::string& line) {
         return output_of({"zsh", "-fc", R"(zmodload zsh/zpty; zpty shell zsh -f
                            zpty -w shell "fpath=($1/*(/) \$fpath); autoload compinit; compinit -uD; judge() { print -r GOT \$@[-1] \$((6 * 7)) }"
                            zpty -w shell "$2"$'\t'; zpty -r shell got '*GOT * 42*'; print -r -- ${got##*GOT })",
                           "zsh", prefix / "share/zsh", line});
       }}};
  for (const auto& [name, complete] : shells) {
    for (const auto& [line, wanted] :
         std::map<std::string, std::string>{{"judge val", "validate"},
                                            {"judge run --time", "--time-limit"},
                                            {"judge run --isolation la", "landlock"},
                                            {"judge stress --language pyp", "pypy"},
                                            {"judge cache wa", "warm"},
                                            {"judge run score", "score-difference"},
                                            {"judge run onions my", "my file.cpp"}})
      EXPECT_THAT(complete(line), StartsWith(wanted)) << name << ": " << line;
  }
}

}  // namespace
}  // namespace judge::test
