#include "judge/core/support/archive.h"
#include "tests/helpers/folder.h"
#include "tests/helpers/zip.h"

namespace judge::test {
namespace {

class Archive : public ::testing::Test, public Folder {
 protected:
  std::string unpack(const std::string& bytes) const {
    remove_folder(path() / "out");
    make_folders(path() / "out", 0700);
    return error_of([&] { unpack_zip(write("a.zip", bytes), path() / "out"); });
  }
};

TEST_F(Archive, UnpacksOddNamesAndLeavesLitterOut) {
  EXPECT_EQ(unpack(zip_of({{"/", ""},
                           {"./caf\xC3\xA9/a b", "1"},
                           {"win\\b", "2"},
                           {"__MACOSX/x", ""},
                           {"win/._b", ""},
                           {"link", "win/b", true}})),
            "no error");
  EXPECT_EQ(read("out/caf\xC3\xA9/a b") + read("out/win/b") + read("out/link"), "122");
  EXPECT_EQ(list_zip(path() / "a.zip").size(), 3U);
}

TEST_F(Archive, WritesNothingOutsideItsFolder) {
  make_folders(path() / "beside", 0700);
  for (const std::string& name :
       {std::string("../beside/x"), std::string("a\\..\\..\\beside\\x"), (path() / "beside/x").native()})
    EXPECT_THAT(unpack(zip_of({{"first", "1"}, {name, "1"}})), HasSubstr("leads out of the archive"));
  EXPECT_FALSE(fs::exists(path() / "out/first"));
  EXPECT_THAT(unpack(zip_of({{"l", "../beside", true}, {"l/x", "1"}})),
              HasSubstr("the link 'l' cannot be unpacked"));
  EXPECT_THAT(unpack(zip_of({{"l", "../beside", true}, {"l/x", "y", true}})),
              HasSubstr("the link 'l' cannot be unpacked"));
  EXPECT_TRUE(fs::is_empty(path() / "beside"));
}

TEST_F(Archive, RefusesWhatIsTooLargeDoubledOrDamaged) {
  constexpr uint32_t kAlmostGib = 1'000'000'000;
  EXPECT_THAT(unpack(zip_of({{"a", "1", false, 2 * kAlmostGib}})),
              HasSubstr("'a' is larger than the limit of 1 GiB"));
  std::vector<ZipEntry> many;
  for (const char* name : {"a", "b", "c", "d", "e"}) many.push_back({name, "1", false, kAlmostGib});
  EXPECT_THAT(unpack(zip_of(many)), HasSubstr("more than the limit of 4 GiB"));
  EXPECT_THAT(unpack(zip_of({{"a", repeated("x", 100), false, 1}})), HasSubstr("the entry 'a'"));
  EXPECT_THAT(unpack(zip_of({{"a", "1"}, {"./a", "2"}})), HasSubstr("appears twice"));
  EXPECT_THAT(unpack(zip_of({{"a", repeated("x", 100)}}).substr(0, 90)), HasSubstr("damaged or cut short"));
}

TEST_F(Archive, ReadsWhatItWrites) {
  ZipWriter zip(path() / "made.zip");
  zip.add("\xC3\xA9/x", repeated("ab", 100'000), 0644);
  zip.close();
  EXPECT_TRUE(is_zip(path() / "made.zip"));
  EXPECT_EQ(unpack(read("made.zip")), "no error");
  EXPECT_EQ(read("out/\xC3\xA9/x"), repeated("ab", 100'000));
}

}  // namespace
}  // namespace judge::test
