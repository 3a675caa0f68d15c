// Helpers for reading the values in an ICPC package's YAML files.

#include <fmt/core.h>

#include "judge/core/formats/icpc.h"
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::icpc {
namespace {

const Yaml* unless_null(const Yaml* value) { return value != nullptr && is_null(*value) ? nullptr : value; }

}  // namespace

bool is_null(const Yaml& value) {
  return value.is_scalar() && !value.quoted && has_item({"", "null", "~"}, value.scalar);
}

void IcpcContext::check_keys(const Yaml& mapping, std::string_view judging_keys,
                             std::string_view other_keys) const {
  reject_misspelt_keys(mapping, judging_keys, other_keys);
  const Strings keys = words_of(fmt::format("{} {}", judging_keys, other_keys));
  for (const YamlEntry& entry : mapping.entries()) {
    const std::string& key = entry.key.scalar;
    if (has_item(keys, key) || problem.notices.size() >= kMaxNotices) continue;
    const std::string hint = nearest_word(key, keys) != nullptr ? "; " + suggestion(key, keys) : "";
    problem.notices.push_back(
        fmt::format("{}: the unknown key {} is ignored{}", entry.key.where.text(), quote(key), hint));
  }
}

InheritedSettings InheritedSettings::for_child(const Yaml* mapping) const {
  InheritedSettings keys{mapping, effective};
  if (mapping == nullptr) return keys;
  // Only the keys that can be inherited are copied. Otherwise a hostile file could pass a huge number of keys
  // down to every test.
  for (const std::string& key :
       words_of("on_reject grading grader_flags accept_score reject_score scoring args full_feedback "
                "input_validator_flags input_validator_args output_validator_flags output_validator_args")) {
    if (const Yaml* value = mapping->find(key)) keys.effective[key] = value;
  }
  return keys;
}

const Yaml* InheritedSettings::find(const std::string& key) const {
  const auto found = effective.find(key);
  return found == effective.end() ? nullptr : unless_null(found->second);
}

const Yaml* InheritedSettings::find_local(const std::string& key) const { return value_of(local, key); }

const Yaml* value_of(const Yaml* mapping, std::string_view key) {
  return mapping == nullptr ? nullptr : unless_null(mapping->find(key));
}

double read_number(const Yaml& value, double min, double max) {
  const std::optional<double> number = parse_decimal(value.text());
  if (!number || *number < min || *number > max)
    value.fail(fmt::format("expected a number from {:g} to {:g}, found {}", min, max, quote(value.text())));
  return *number;
}

Strings read_words(const Yaml* value) {
  if (value == nullptr) return {};
  // read_arguments() also checks the total size, so it is called for a single string too.
  const Strings listed = read_arguments(*value);
  return value->is_scalar() ? words_of(value->text()) : listed;
}

}  // namespace judge::icpc
