// Replays the fuzzer's seeds. Those named found-* once broke the judge; the others are valid.

#include "tests/fuzz/targets.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

TEST(FuzzSeeds, AreAcceptedOrElseRefusedCleanly) {
  for (const auto& [name, target] : fuzz::all_targets()) {
    const fs::path folder = fs::path(JUDGE_SOURCE_DIR) / "tests/fuzz/seeds" / name;
    EXPECT_THAT(visible_names(folder), Not(IsEmpty())) << name;
    for (const std::string& seed : visible_names(folder)) {
      const std::string bytes = read_file(folder / seed, mib(1));
      const auto replay = [&, target = target] {
        seed.starts_with("found-") ? void(fuzz::feed(target, bytes)) : target(bytes);
      };
      EXPECT_EQ(error_of(replay), "no error") << name << "/" << seed;
    }
  }
}

}  // namespace
}  // namespace judge::test
