#include <fmt/core.h>

#include "judge/core/formats/icpc.h"
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::icpc {
namespace {

const Yaml* unless_blank(const Yaml* value) { return value != nullptr && is_null(*value) ? nullptr : value; }

}  // namespace

bool is_null(const Yaml& value) {
  return value.is_scalar() && !value.quoted && has_item({"", "null", "~"}, value.scalar);
}

void IcpcContext::check_keys(const Yaml& mapping, std::string_view significant,
                             std::string_view others) const {
  refuse_misspelt_keys(mapping, significant, others);
  const Strings keys = words_of(fmt::format("{} {}", significant, others));
  for (const YamlEntry& entry : mapping.entries()) {
    const std::string& key = entry.key.scalar;
    if (has_item(keys, key) || problem.notices.size() >= kMaxNotices) continue;
    const std::string hint = nearest_word(key, keys) != nullptr ? "; " + suggestion(key, keys) : "";
    problem.notices.push_back(
        fmt::format("{}: the unknown key {} is ignored{}", entry.key.where.text(), quote(key), hint));
  }
}

InheritedSettings InheritedSettings::below(const Yaml* more) const {
  InheritedSettings keys{more, all};
  if (more == nullptr) return keys;
  // Not every key, of which a hostile file could hand a great many down to each test.
  for (const std::string& key :
       words_of("on_reject grading grader_flags accept_score reject_score scoring args full_feedback "
                "input_validator_flags input_validator_args output_validator_flags output_validator_args")) {
    if (const Yaml* value = more->find(key)) keys.all[key] = value;
  }
  return keys;
}

const Yaml* InheritedSettings::find(const std::string& key) const {
  const auto found = all.find(key);
  return found == all.end() ? nullptr : unless_blank(found->second);
}

const Yaml* InheritedSettings::find_own(const std::string& key) const { return value_of(own, key); }

const Yaml* value_of(const Yaml* mapping, std::string_view key) {
  return mapping == nullptr ? nullptr : unless_blank(mapping->find(key));
}

double number_in(const Yaml& value, double least, double most) {
  const std::optional<double> number = parse_decimal(value.text());
  if (!number || *number < least || *number > most)
    value.fail(
        fmt::format("expected a number from {:g} to {:g}, found {}", least, most, quote(value.text())));
  return *number;
}

Strings words_in(const Yaml* value) {
  if (value == nullptr) return {};
  const Strings listed = read_arguments(*value);
  return value->is_scalar() ? words_of(value->text()) : listed;
}

}  // namespace judge::icpc
