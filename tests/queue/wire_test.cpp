#include "judge/service/queue/wire.h"

#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

std::string encoded_with(TestCase test) {
  Problem problem;
  problem.groups = {{"main"}};
  return queue::encode(
      PreparedProblem{.source = std::make_shared<const Problem>(problem), .tests = {std::move(test)}});
}

PreparedProblem decoded_from(std::string_view bytes) {
  static const LanguageTable languages = LanguageTable::load();
  return queue::decode_problem(bytes, languages, [](const Digest&) { return TestData(); }).problem;
}

Sources through_the_wire(const Sources& sources, const LanguageTable& languages) {
  return queue::decode_job(queue::encode(Job(), {.sources = sources}), empty_problem(), languages)
      .solution()
      .sources;
}

TEST(Wire, SourcesKeepEveryByte) {
  const LanguageTable languages = LanguageTable::load();
  Sources sources = sources_from_text(std::string("\xff\0\xfe", 3), languages.named("cpp"));
  sources.fallback = std::make_shared<Sources>(sources);
  sources.signature = Signature{"Class", "method", {{"words", {MethodType::Base::text, true}}}};
  const Sources back = through_the_wire(sources, languages);
  EXPECT_EQ(back.files, sources.files);
  EXPECT_EQ(back.language, sources.language);
  EXPECT_EQ(back.fallback->files, sources.files);
  EXPECT_EQ(back.signature->parameters.at(0).type.name(), "string[]");
}

TEST(Wire, NoNameLeadsOutOfItsFolder) {
  const LanguageTable languages = LanguageTable::load();
  for (const char* name : {"../x", "/x", "a/../../x"}) {
    Sources sources = sources_from_text("", languages.named("c"));
    sources.files[name];
    EXPECT_THAT(error_of([&] { through_the_wire(sources, languages); }), HasSubstr("outside its folder"));
    const auto settings = std::make_shared<const TestSettings>(TestSettings{.output_file = name});
    EXPECT_THAT(error_of([&] { decoded_from(encoded_with({.settings = settings})); }),
                HasSubstr("outside its folder"));
    EXPECT_THAT(error_of([&] {
                  decoded_from(encoded_with({.files = {{name, {}}}}));
                }),
                HasSubstr("outside its folder"));
  }
}

TEST(Wire, WhatIsCutShortOrContradictsItselfIsRefused) {
  const std::string bytes = encoded_with({"main/001"});
  EXPECT_EQ(decoded_from(bytes).tests.at(0).name, "main/001");
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THAT(error_of([&] { decoded_from(bytes.substr(0, size)); }), HasSubstr("cannot be read"));
  EXPECT_THAT(error_of([] { decoded_from(encoded_with({"x", 1})); }), HasSubstr("inconsistent"));
}

}  // namespace
}  // namespace judge::test
