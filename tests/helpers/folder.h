#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>

#include "judge/core/support/files.h"

namespace judge::test {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::Pair;
using ::testing::StartsWith;

// A temporary folder that anyone may enter, for a test to fill.
class Folder {
 public:
  Folder();

  // Returns the file's full path.
  fs::path write(const fs::path& name, std::string_view contents, mode_t permissions = 0644) const;
  [[nodiscard]] std::string read(const fs::path& name) const;
  [[nodiscard]] const fs::path& path() const { return folder_.path(); }

 private:
  TemporaryFolder folder_;
};

// The message of the exception that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

std::string repeated(std::string_view text, size_t times);

}  // namespace judge::test
