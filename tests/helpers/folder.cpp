#include "tests/helpers/folder.h"

namespace judge::test {

Folder::Folder() : folder_("/tmp/judge-test-") { fs::permissions(path(), fs::perms(0755)); }

fs::path Folder::write(const fs::path& name, std::string_view contents, mode_t permissions) const {
  fs::path file = path() / name;
  make_folders(file.parent_path(), 0755);
  write_file(file, contents, permissions);
  return file;
}

std::string Folder::read(const fs::path& name) const { return read_file(path() / name, gib(1)); }

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "no error";
}

std::string repeated(std::string_view text, size_t times) {
  std::string result;
  for (size_t i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace judge::test
