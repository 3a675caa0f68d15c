#include "judge/http/form_data.h"
#include "judge/core/support/text.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

// Each part as "name|file|bytes", or else the error. The body's LF become CRLF.
std::string parts_of(std::string_view body,
                     std::string_view type = "multipart/form-data; boundary=Bound") try {
  std::vector<std::string> parts;
  for (const http::Part& part : http::parse_multipart(type, replace_all(body, "\n", "\r\n")))
    parts.push_back(part.name + "|" + part.file_name + "|" + part.bytes);
  return join(parts, ", ");
} catch (const http::MalformedForm& error) {
  return error.what();
}

std::string part_with(const std::string& headers) {
  return parts_of("--Bound\n" + headers + "\n\n1\n--Bound--\n");
}

TEST(Multipart, TakesNamesInEveryFormThatClientsSend) {
  for (const char* headers :
       {R"(Content-Disposition: form-data; name="code"; filename="a.py")",
        "Content-Disposition: form-data; name=code; filename=a.py",
        "content-type: text/plain\ncontent-disposition:form-data;FILENAME=a.py;Name = code",
        "Content-Disposition: form-data;\n name=code;\n\tfilename=a.py"})
    EXPECT_EQ(part_with(headers), "code|a.py|1") << headers;
  EXPECT_EQ(part_with(R"(Content-Disposition: form-data; filename="x; name=\"y\" C:\z"; name=code)"),
            R"(code|x; name="y" C:\z|1)");
  EXPECT_EQ(part_with("Content-Disposition: form-data; name=a; filename=\"=?\"; filename*=UTF-8''%C3%A9.py"),
            "a|é.py|1");
}

TEST(Multipart, KeepsEmptyAndRepeatedFieldsAndIgnoresTextAroundThem) {
  EXPECT_EQ(parts_of("preamble\n--a b \t\nContent-Disposition: form-data; name=x\n\n\n"
                     "--a b\nContent-Disposition: form-data; name=x\n\n"
                     "--a b\nContent-Disposition: form-data; name=y\n\n\n--a bc\n\n--a b--epilogue",
                     "Multipart/Form-Data; charset=utf-8; Boundary=\"a b\""),
            "x||, x||, y||\r\n--a bc\r\n");
}

TEST(Multipart, TakesSeveralFilesInOneField) {
  EXPECT_EQ(parts_of("--Bound\nContent-Disposition: form-data; name=code\n"
                     "Content-Type: multipart/mixed; boundary=In\n\n"
                     "--In\nContent-Disposition: file; filename=a\n\n1\n"
                     "--In\nContent-Disposition: file; filename=b\n\n2\n--In--\n--Bound--"),
            "code|a|1, code|b|2");
}

TEST(Multipart, SaysWhatIsWrong) {
  for (const char* boundary : {"", "; boundary=", "; boundary=\"\"", "; boundary=B", "; boundary=\"B\""})
    EXPECT_THAT(parts_of("--B--", std::string("multipart/form-data") + boundary), HasSubstr("2 to 200"));
  const std::string part = "--Bound\nContent-Disposition: form-data; name=a\n\n1\n";
  EXPECT_THAT(parts_of(part), HasSubstr("closing boundary"));
  EXPECT_THAT(parts_of(repeated(part, 1000) + "--Bound--"), StartsWith("a||1"));
  EXPECT_THAT(parts_of(repeated(part, 1001) + "--Bound--"), HasSubstr("more than 1000 parts"));
  EXPECT_THAT(part_with("Content-Disposition: form-data; filename=a"), HasSubstr("no name"));
  EXPECT_THAT(part_with("Content-Transfer-Encoding: base64"), HasSubstr("'base64'"));
  EXPECT_THAT(part_with(repeated("x", 20000)), HasSubstr("16 KiB"));
}

TEST(UrlEncoded, AValueMayHaveRawEqualsSignsAndSemicolons) {
  std::vector<std::string> fields;
  for (const http::Part& part : http::parse_url_encoded("a%20b=x=\"hi\";y+%2B%00%&&flag&c=\r\n"))
    fields.push_back(part.name + "|" + part.bytes);
  EXPECT_THAT(fields, ::testing::ElementsAre(std::string("a b|x=\"hi\";y +") + '\0' + "%", "flag|", "c|"));
  EXPECT_THROW(http::parse_url_encoded(repeated("a=1&", 1001)), http::MalformedForm);
}

TEST(Cookies, OthersDoNotHideTheSession) {
  for (const std::string other : {"consent=a:1,b:0", R"(prefs={"dark":true})", "seen=Mon Jan 4", "nameless",
                                  "odd=5\"", "open=\"a", "=", ""}) {
    EXPECT_EQ(http::parse_cookies(other + "; judge=token")["judge"], "token") << other;
    EXPECT_EQ(http::parse_cookies("judge=token;" + other)["judge"], "token") << other;
  }
}

}  // namespace
}  // namespace judge::test
