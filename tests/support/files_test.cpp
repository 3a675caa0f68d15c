#include <fcntl.h>
#include <sys/stat.h>

#include "judge/core/support/cache.h"
#include "judge/core/support/error.h"
#include "judge/core/support/fd.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/scheduler.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

TEST(Files, ReadingRefusesWhatIsTooLargeOrNoFile) {
  const Folder folder;
  const fs::path file = folder.write("f", "12345");
  EXPECT_EQ(read_file(file, {5}), "12345");
  EXPECT_THAT(error_of([&] { read_file(file, {4}); }), HasSubstr("larger than the limit of 4 B"));
  EXPECT_THAT(error_of([&] { read_file(folder.path(), {4}); }), HasSubstr("is a folder"));
  ASSERT_EQ(::mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(error_of([&] { read_file(folder.path() / "pipe", {4}); }), HasSubstr("not a regular file"));
}

TEST(Files, RemovesDeepAndLockedFoldersWithoutFollowingLinks) {
  const Folder folder;
  folder.write("kept/file", "x");
  folder.write("doomed/.moved-0/file", "x");
  fs::create_directory_symlink(folder.path() / "kept", folder.path() / "doomed/link");
  Fd level(::open((folder.path() / "doomed").c_str(), O_RDONLY));
  for (int depth = 0; depth < 3000; ++depth) {
    ASSERT_EQ(::mkdirat(level.get(), "d", 0700), 0);
    level = Fd(::openat(level.get(), "d", O_RDONLY));
  }
  ASSERT_EQ(::mkdirat(level.get(), "locked", 0), 0);
  EXPECT_TRUE(remove_folder(folder.path() / "doomed"));
  EXPECT_EQ(folder.read("kept/file"), "x");
}

TEST(Hash, DependsOnWherePartsEnd) { EXPECT_NE(hash_of({"ab", "c"}), hash_of({"a", "bc"})); }

TEST(Cache, EvictsTheLeastRecentlyUsed) {
  const Folder folder;
  Cache cache(folder.path() / "c", kib(40));
  const auto key = [](int number) { return hash_of({std::to_string(number)}); };
  for (int number = 0; number < 10; ++number) cache.put(Cache::Section::answers, key(number), "x");
  for (const auto& entry : fs::directory_iterator(folder.path() / "c/answers")) {
    const std::array<timespec, 2> long_ago{{{1000, 0}, {1000, 0}}};
    ::utimensat(AT_FDCWD, entry.path().c_str(), long_ago.data(), 0);
  }
  EXPECT_EQ(cache.get(Cache::Section::answers, key(0)).value().text(), "x");
  cache.put(Cache::Section::answers, key(10), "y");
  EXPECT_EQ(cache.contents().at(1).entries, 7U);
  EXPECT_EQ(cache.get(Cache::Section::answers, key(0)).value().text(), "x");
  EXPECT_EQ(cache.get(Cache::Section::answers, key(10)).value().text(), "y");
}

TEST(Scheduler, RethrowsTheFailureOfTheLowestIndex) {
  const auto failing = [](size_t index) {
    if (index >= 50) throw JudgeError(std::to_string(index));
  };
  EXPECT_EQ(error_of([&] { Scheduler(4).for_each(1000, failing); }), "50");
}

}  // namespace
}  // namespace judge::test
