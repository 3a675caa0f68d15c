#include "judge/core/support/text.h"

#include "judge/core/support/unicode.h"
#include "judge/core/support/units.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

TEST(Units, DurationsAndSizesTakeTheUsualSpellings) {
  for (const char* text : {"2s", "2 s", "2000ms", "2", "2.0 seconds", " 2S "})
    EXPECT_EQ(parse_duration(text), 2s) << text;
  EXPECT_EQ(parse_duration("0.25s"), 250ms);
  for (const char* text : {"256MB", "256MiB", "256 mb", "256", "0.25G", "262144KB"})
    EXPECT_EQ(parse_size(text), mib(256)) << text;
  for (const char* text : {"", "s", "-1s", "1,5s", "1.2.3", "2 parsecs", "nan", "99999999999999999999s"}) {
    EXPECT_FALSE(parse_duration(text)) << text;
    EXPECT_FALSE(parse_size(text)) << text;
  }
}

TEST(Units, AreWrittenShortly) {
  EXPECT_EQ(to_text(Duration(1500ms)), "1.5 s");
  EXPECT_EQ(to_text(Duration(100ms)), "100 ms");
  EXPECT_EQ(to_text(mib(200)), "200 MiB");
}

TEST(Text, SuggestsANearWordOrListsAll) {
  EXPECT_EQ(suggestion("refrence", {"title", "reference"}), "did you mean 'reference'?");
  EXPECT_EQ(suggestion("time_limit", {"memory", "time"}), "did you mean 'time'?");
  EXPECT_EQ(suggestion("zebra", {"a", "b"}), "expected one of: a, b");
}

TEST(Text, QuotesForTheShell) {
  EXPECT_EQ(shell_quote("main/001"), "main/001");
  EXPECT_EQ(shell_quote("it's $(x)"), R"('it'\''s $(x)')");
  EXPECT_EQ(shell_quote(""), "''");
}

TEST(Unicode, DecodesWhatEditorsSave) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBFx\r\ny\r\n"), "x\ny\n");
  EXPECT_EQ(decode_text("x\ry\r"), "x\ny\n");
  EXPECT_EQ(decode_text(std::string("\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\x00\xDE", 12)),
            "\xC3\xA9\n\xF0\x9F\x98\x80");
}

TEST(Unicode, Utf16OfEitherOrderIsDecodedAndWhatIsIllFormedStaysSo) {
  using namespace std::string_view_literals;
  EXPECT_EQ(decode_text("\xFE\xFF\0x\x20\xAC"sv), "x\xE2\x82\xAC");
  EXPECT_EQ(decode_text("\xFF\xFEx\0\n"sv), "x");
  EXPECT_EQ(decode_text("\xFF\xFE"), "");
  EXPECT_EQ(decode_text("\xFF\xFEx\0\x3D\xD8y\0\0\xDEz\0"sv), "x\xFFy\xFFz");
  EXPECT_EQ(from_latin1("\xE9\xFF"), "\xC3\xA9\xC3\xBF");
}

TEST(Unicode, PrintableEscapesWhatCouldSteerATerminal) {
  EXPECT_EQ(printable("caf\xC3\xA9\t\n"), "caf\xC3\xA9\t\n");
  EXPECT_EQ(printable("\x1b\r\xC2\x9B\xFF\xC0\x80\xED\xA0\x80"),
            R"(\x1b\x0d\xc2\x9b\xff\xc0\x80\xed\xa0\x80)");
  EXPECT_EQ(truncated("a\xC3\xA9z", 2), "a...");
}

}  // namespace
}  // namespace judge::test
