#include "judge/support/error.h"

#include <cerrno>
#include <cstring>

namespace judge {

Location Location::advanced(size_t offset) const {
  return {file, line, column == 0 ? 0 : column + static_cast<int>(offset)};
}

std::string Location::text() const {
  std::string result = file;
  if (line > 0) result += ":" + std::to_string(line);
  if (line > 0 && column > 0) result += ":" + std::to_string(column);
  return result;
}

UserError::UserError(const Location& where, std::string_view cause)
    : std::runtime_error(where.text() + ": " + std::string(cause)),
      has_line(where.line > 0),
      file(std::make_shared<const std::string>(where.file)) {}

std::string with_errno(std::string_view action) {
  const char* reason = std::strerror(errno);
  return std::string(action) + ": " + reason;
}

}  // namespace judge
