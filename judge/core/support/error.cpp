#include "judge/core/support/error.h"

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
      file(std::make_shared<const std::string>(where.file)),
      cause_offset_(where.text().size() + 2) {}

std::string with_errno(std::string_view action) {
  const char* reason = std::strerror(errno);
  return std::string(action) + ": " + reason;
}

void throw_system_error(std::string_view action) {
  const bool is_shortage =
      errno == ENOSPC || errno == EDQUOT || errno == EMFILE || errno == ENFILE || errno == ENOMEM;
  if (is_shortage) throw ShortageError(with_errno(action));
  throw JudgeError(with_errno(action));
}

}  // namespace judge
