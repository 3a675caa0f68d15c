// What the site gives contestants of a package: its samples as it says to show them, and its attachments.

#include "judge/core/support/archive.h"
#include "tests/serve/serving.h"

namespace judge::test {
namespace {

TEST_F(Serving, SamplesAndAttachmentsAreHandedOutWithoutTheValidatorsData) {
  for (const auto& [name, text] :
       FileSet{{"problem.yaml", "problem_format_version: 2025-09\nname: Echo\nlimits: {time_limit: 2}\n"},
               {"statement/problem.en.md", "Print it."},
               {"data/sample/1.in", "RAW-IN\n"},
               {"data/sample/1.ans", "RAW-ANSWER\n"},
               {"data/sample/1.in.statement", "SHOWN-IN\n"},
               {"data/sample/1.in.download", "DOWNLOADED-IN\n"},
               {"data/sample/1.ans.statement", "SHOWN-OUT\n"},
               {"data/sample/1.ans.download", "DOWNLOADED-OUT\n"},
               {"data/secret/1.in", "1\n"},
               {"data/secret/1.ans", "1\n"},
               {"attachments/testing tool.py", "TOOL"},
               {"attachments/templates/c/main.c", "TEMPLATE"}})
    write("c/problems/echo/" + name, text);
  serve();
  WebClient ann = as("ann");
  const auto is_as_shown = AllOf(HasSubstr("SHOWN-IN"), HasSubstr("SHOWN-OUT"), Not(HasSubstr("RAW-")));
  EXPECT_THAT(ann.get("/problems/echo").body, AllOf(is_as_shown, HasSubstr("files/testing%20tool.py")));
  const std::string source = c_program("puts(\"no\");");
  EXPECT_THAT(ann.post("/problems/echo/run", {{"language", "", "c"}, {"source", "", source}}).body,
              is_as_shown);
  const std::string id = ann.submit("echo", source);
  ASSERT_EQ(verdict_of(ann, id), "WA");
  EXPECT_THAT(ann.get("/submissions/" + id).body, is_as_shown);

  const auto unzipped = [&](const std::string& name) {
    const Folder scratch;
    return files_of_zip(ann.get("/problems/echo/files/" + name).body, scratch.path(), mib(1));
  };
  EXPECT_EQ(unzipped("examples.zip"), (FileSet{{"1.in", "DOWNLOADED-IN\n"}, {"1.ans", "DOWNLOADED-OUT\n"}}));
  EXPECT_EQ(unzipped("templates.zip"), (FileSet{{"templates/c/main.c", "TEMPLATE"}}));
  EXPECT_EQ(ann.get("/problems/echo/files/testing%20tool.py").body, "TOOL");
}

}  // namespace
}  // namespace judge::test
