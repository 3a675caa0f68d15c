#include "judge/grade/codec.h"

#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

TEST(Codec, SourcesKeepEveryByte) {
  const LanguageTable languages = LanguageTable::load();
  Sources sources = sources_from_text(std::string("\xff\0\xfe", 3), languages.named("cpp"));
  sources.fallback = std::make_shared<Sources>(sources);
  sources.signature = Signature{"Class", "method", {{"words", {MethodType::Base::text, true}}}};
  const Sources back = decode_sources(encode(sources), languages);
  EXPECT_EQ(back.files, sources.files);
  EXPECT_EQ(back.language, sources.language);
  EXPECT_EQ(back.fallback->files, sources.files);
  EXPECT_EQ(back.signature->parameters.at(0).type.name(), "string[]");
}

TEST(Codec, NoNameLeadsOutOfItsFolder) {
  const LanguageTable languages = LanguageTable::load();
  for (const char* name : {"../x", "/x", "a/../../x"}) {
    Sources sources = sources_from_text("", languages.named("c"));
    sources.files[name];
    EXPECT_THAT(error_of([&] { decode_sources(encode(sources), languages); }),
                HasSubstr("outside its folder"));
    const Paper paper{.groups = {{"main"}}, .questions = {{.settings = TestSettings{.output_file = name}}}};
    EXPECT_THAT(error_of([&] { decode_paper(encode(paper)); }), HasSubstr("outside its folder"));
  }
}

TEST(Codec, WhatIsCutShortOrContradictsItselfIsRefused) {
  const std::string bytes = encode(Paper{.groups = {{"main"}}, .questions = {{"main/001"}}});
  EXPECT_EQ(decode_paper(bytes).questions.at(0).name, "main/001");
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THAT(error_of([&] { decode_paper(bytes.substr(0, size)); }), HasSubstr("cannot be read"));
  EXPECT_THAT(error_of([] {
                decode_paper(encode(Paper{.groups = {{"main"}}, .questions = {{"x", 1}}}));
              }),
              HasSubstr("contradicts"));
}

}  // namespace
}  // namespace judge::test
