#include "judge/core/sandbox/view.h"

#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

TEST(View, GrantsAroundAHiddenFolderAndWithinOne) {
  const Folder folder;
  const fs::path top = real_path(folder.path());
  for (const char* name : {"usr/a", "usr/share/b", "usr/share/secret/c", "home/tool/d", "home/e"})
    folder.write(name, "");
  const View view = make_view({top / "usr", top / "home/tool", top / "home/tool/d", top / "absent"},
                              {top / "usr/share/secret", top / "home"});
  EXPECT_THAT(view.readable, ElementsAre(top / "home/tool", top / "usr/a", top / "usr/share/b"));
}

TEST(View, KeepsTheLinksThatLeadToAGrant) {
  const Folder folder;
  const fs::path top = real_path(folder.path());
  folder.write("real/lib/x", "");
  fs::create_directory_symlink("real", top / "alias");
  fs::create_directory_symlink("loop", top / "loop");
  const View view = make_view({top / "alias/lib", top / "loop"}, {});
  EXPECT_THAT(view.readable, ElementsAre(top / "real/lib"));
  EXPECT_THAT(view.links,
              ElementsAre(std::pair<const std::string, std::string>(top / "alias", top / "real")));
}

}  // namespace
}  // namespace judge::test
