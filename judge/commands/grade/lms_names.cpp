#include "judge/commands/grade/lms_names.h"

#include <algorithm>
#include <charconv>

#include "judge/core/support/text.h"

namespace judge {
namespace {

bool is_number(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

// Returns whether this is the name under which Canvas exports a text entry or a link.
bool is_entry_name(std::string_view file) { return file == "text.html" || file == "link.html"; }

bool is_uuid(std::string_view text) {
  constexpr std::string_view kUuidPattern = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  return std::equal(text.begin(), text.end(), kUuidPattern.begin(), kUuidPattern.end(),
                    [](char c, char expected) {
                      return expected == '-' ? c == '-' : is_digit(c) || (c >= 'a' && c <= 'f');
                    });
}

}  // namespace

std::optional<LmsName> parse_canvas_name(std::string_view name, const IsContestant& is_known) {
  const std::vector<std::string_view> parts = split(name, '_');
  const auto offset_of = [&](size_t part) { return static_cast<size_t>(parts[part].data() - name.data()); };
  // Try each part as the user's id. The id is followed by the upload's number and the file's name, or by the
  // name of a text entry.
  for (size_t id = 1; id + 1 < parts.size(); ++id) {
    const bool anonymous = parts[id - 1] == "anon" && (id == 1 || (id == 2 && parts[0] == "LATE"));
    const bool is_entry = id + 2 == parts.size() && is_entry_name(parts.back());
    const bool is_upload = id + 2 < parts.size() && is_number(parts[id + 1]);
    if (!(anonymous || is_number(parts[id])) || !(is_entry || is_upload)) continue;
    // In team_1_55_900_sum.py, the id could be 1 or 55. The later number wins if it is a known id, unless the
    // earlier number and the name before it are both known too.
    const bool next_may_be_id =
        is_upload && !anonymous && parts[id - 1] != "LATE" &&
        (id + 3 < parts.size() ? is_number(parts[id + 2]) : is_entry_name(parts.back()));
    if (next_may_be_id && is_known && is_known(std::string(parts[id + 1]))) {
      const std::string name_before_id(name.substr(0, offset_of(id) - 1));
      if (!is_known(std::string(parts[id])) || !is_known(name_before_id)) continue;
    }
    const size_t late_mark = anonymous ? 0 : id - 1;
    LmsName parsed{.lms = Lms::canvas,
                   .id = std::string(parts[id]),
                   .late = parts[late_mark] == "LATE",
                   .is_upload = is_upload,
                   .file = std::string(is_upload ? name.substr(offset_of(id + 2)) : parts.back())};
    if (is_upload) std::from_chars(parts[id + 1].begin(), parts[id + 1].end(), parsed.serial);
    const size_t end = offset_of(parsed.late && !anonymous ? id - 1 : id);
    parsed.student =
        anonymous ? "anon_" + parsed.id : std::string(name.substr(0, std::max<size_t>(end, 1) - 1));
    if (parsed.student.empty()) parsed.student = parsed.id;
    if (!parsed.file.empty()) return parsed;
  }
  return std::nullopt;
}

std::optional<LmsName> parse_moodle_name(std::string_view name) {
  constexpr std::string_view kMark = "_assignsubmission_";
  const size_t mark = name.find(kMark);
  if (mark == std::string_view::npos || mark == 0) return std::nullopt;
  const std::string_view owner = name.substr(0, mark);
  const std::string_view rest = name.substr(mark + kMark.size());
  const size_t plugin_end = std::min(rest.find('_'), rest.size());
  LmsName parsed{.lms = Lms::moodle,
                 .student = std::string(owner),
                 .is_upload = rest.substr(0, plugin_end) == "file",
                 .file = std::string(rest.substr(std::min(plugin_end + 1, rest.size())))};
  // The owner is NAME_ID, except that Moodle's "Default team" has no id.
  const size_t last = owner.rfind('_');
  if (last != std::string_view::npos && last > 0 && is_number(owner.substr(last + 1))) {
    parsed.student = owner.substr(0, last);
    parsed.id = owner.substr(last + 1);
  }
  return parsed;
}

// Moodle escapes the name as HTML, and then removes the characters that it does not allow in file names,
// including the ampersand.
std::string moodle_spelling(std::string_view group) {
  std::string name = replace_all(replace_all(replace_all(group, "&", "amp;"), "<", "lt;"), ">", "gt;");
  std::erase_if(name, [](char c) { return contains("\"`|':\\/", {&c, 1}); });
  return replace_all(name, "_", " ");
}

std::string stem_without_copy_suffix(std::string_view stem) {
  constexpr size_t kUuidLength = 36;
  constexpr size_t kMaxDigits = 3;
  while (true) {
    const size_t dash = stem.rfind('-');
    const size_t bracket = stem.rfind('(');
    if (stem.size() > kUuidLength + 1 && is_uuid(stem.substr(stem.size() - kUuidLength))) {
      stem.remove_suffix(kUuidLength + 1);
    } else if (dash != std::string_view::npos && dash > 0 && stem.size() - dash - 1 <= kMaxDigits &&
               is_number(stem.substr(dash + 1))) {
      stem = stem.substr(0, dash);
    } else if (bracket != std::string_view::npos && bracket > 0 && stem.ends_with(')') &&
               is_number(stem.substr(bracket + 1, stem.size() - bracket - 2))) {
      stem = trim(stem.substr(0, bracket));
    } else {
      return std::string(stem);
    }
  }
}

fs::path without_copy_suffix(const fs::path& name) {
  return name.parent_path() / (stem_without_copy_suffix(name.stem().native()) + name.extension().native());
}

}  // namespace judge
