// The scripts, in a small project of their own, with stand-ins for sudo and the package tools.

#include <fmt/core.h>

#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

// The files "installed" and "offered" list packages, and "displaced" one that apt would remove.
constexpr std::string_view kAptGet = R"(echo "$*" >>apt.log
[ "$1" = install ] || exit 0
if [ -e displaced ]; then
  case "$*" in
    *--simulate*) echo "Remv $(cat displaced) [1.0]"; exit 0 ;;
    *--no-remove*) echo 'E: Packages need to be removed but remove is disabled.'; exit 100 ;;
  esac
  sed -i "/$(cat displaced)/d" installed
fi
case "$*" in *--simulate*) exit 0 ;; esac
[ -n "$THROUGH_SUDO" ] || { echo 'E: are you root?'; exit 100; }
packages=$(printf '%s\n' "$@" | grep -vE '^(install$|-|APT::)')
for package in $packages; do
  grep -qxF "$package" offered || { echo "E: Unable to locate package $package"; exit 100; }
done
echo "$packages" >>installed
for percent in $(seq 0 99); do echo "pmstatus:g++:$percent.0000:Unpacking g++"; echo chatter; done)";

constexpr std::string_view kSmallProject = R"(cmake_minimum_required(VERSION 3.22)
project(small NONE)
add_custom_command(OUTPUT made DEPENDS source COMMAND sh -n ${PROJECT_SOURCE_DIR}/source
                   COMMAND install -D ${PROJECT_SOURCE_DIR}/source bin/judge COMMAND touch made)
add_custom_target(judge-help DEPENDS made))";

class Scripts : public CommandTest {
 protected:
  Scripts() {
    fs::copy(fs::path(JUDGE_SOURCE_DIR) / "scripts", path() / "scripts");
    write("CMakeLists.txt", kSmallProject);
    write("source", "#!/bin/sh\necho \"ran $*\"\n");
    write("installed", "");
    const std::string listed = read("scripts/packages.txt");
    for (const std::string_view line : split_lines(listed)) {
      if (line.starts_with("product ")) offered += std::string(split(line, ' ').at(1)) + "\n";
    }
    write("offered", offered + "libnats-dev\n");
    stand_in("id", "echo 1000");
    stand_in("sudo", R"(THROUGH_SUDO=yes exec "$@")");
    stand_in("dpkg-query", "sed 's/^/installed /' installed");
    stand_in("apt-cache", R"(! grep -qxF "$2" offered || echo '  Candidate: 1.0')");
    stand_in("apt-get", kAptGet);
    environment["PATH"] = (path() / "tools").native() + ":" + environment_variable("PATH").value_or("");
    program = path() / "scripts/judge";
  }

  void stand_in(const std::string& name, std::string_view script) const {
    write("tools/" + name, fmt::format("#!/bin/sh\n{}\n", script), 0755);
  }

  std::string offered;  // all that the product needs
};

TEST_F(Scripts, TheFirstRunNamesItsStepsAndTheSecondIsSilent) {
  const Finished first = judge({"list", "--json"});
  EXPECT_EQ(first.status, 0) << first.err;
  EXPECT_EQ(first.out, "ran list --json\n");
  EXPECT_THAT(first.err, ::testing::ContainsRegex("Missing packages: g.*Updating.*Installing.*25%.*50%.*75%.*"
                                                  "Configuring.*Building judge"));
  EXPECT_THAT(first.err, Not(AnyOf(HasSubstr("chatter"), HasSubstr("\r"), HasSubstr("26%"))));
  EXPECT_EQ(read("installed"), offered + "libnats-dev\n");

  fs::remove(path() / "apt.log");
  const Finished second = judge({"list"});
  EXPECT_EQ(second.out, "ran list\n");
  EXPECT_EQ(second.err, "");
  EXPECT_FALSE(entry_exists(path() / "apt.log"));
}

TEST_F(Scripts, NoPackageIsEverRemoved) {
  write("installed", "precious\n");
  write("displaced", "precious");
  const Finished refused = judge({});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("apt would have to remove precious"));
  EXPECT_EQ(read("installed"), "precious\n");
}

TEST_F(Scripts, TheUsersOwnBoostIsKept) {
  write("installed", "libboost1.81-dev\n");
  EXPECT_EQ(judge({}).status, 0);
  EXPECT_THAT(read("installed"), AllOf(HasSubstr("libfmt-dev"), Not(HasSubstr("libboost-dev"))));
}

TEST_F(Scripts, NatsIsLeftOutWhereItIsNotOffered) {
  write("offered", offered);
  EXPECT_EQ(judge({}).status, 0);
  EXPECT_EQ(read("installed"), offered);
  EXPECT_EQ(judge({}).err, "");
}

TEST_F(Scripts, NatsIsLeftOutIfItWouldDisplaceAPackage) {
  write("installed", offered + "precious\n");
  write("displaced", "precious");
  const Finished finished = judge({});
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, HasSubstr("Going on without the optional libnats-dev"));
  EXPECT_EQ(read("installed"), offered + "precious\n");
}

TEST_F(Scripts, WithoutSudoOnlyANeededPackageStopsThem) {
  stand_in("sudo", "exit 1");
  write("installed", replace_all(offered, "libfmt-dev\n", ""));
  const Finished refused = judge({});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("apt-get install --no-remove --no-install-recommends libfmt-dev"));
  write("installed", offered);
  EXPECT_EQ(judge({"list"}).out, "ran list\n");
  EXPECT_FALSE(entry_exists(path() / "apt.log"));
}

TEST_F(Scripts, AStepThatFailsShowsItsLog) {
  write("offered", replace_all(offered, "libfmt-dev\n", ""));
  const Finished uninstalled = judge({});
  EXPECT_EQ(uninstalled.status, 2);
  EXPECT_THAT(uninstalled.err, HasSubstr("Unable to locate package libfmt-dev"));

  write("offered", offered);
  write("source", "if then");
  const Finished unbuilt = judge({});
  EXPECT_EQ(unbuilt.status, 3);
  EXPECT_EQ(unbuilt.out, "");
  EXPECT_THAT(unbuilt.err, AllOf(HasSubstr("yntax error"), HasSubstr("Building judge-help failed")));
}

}  // namespace
}  // namespace judge::test
