// The keys that PC^2 reads from an ICPC package's problem.yaml, beyond those of the format.

#include <fmt/core.h>

#include "judge/core/formats/icpc.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::icpc {
namespace {

bool is_true(const Yaml* mapping, std::string_view key) {
  const Yaml* value = value_of(mapping, key);
  return value != nullptr && value->boolean();
}

std::string unsupported(const Yaml& value, std::string_view what) {
  return fmt::format("{}: {} is not supported", value.where.text(), what);
}

void read_pc2_validator(IcpcContext& reading, const Yaml& validator, Strings& kinds) {
  if (is_true(&validator, "use-custom-validator")) {
    kinds.emplace_back("custom");
    if (!is_true(&validator, "use-clics-custom-validator-interface"))
      reading.problem.unsupported_reason = unsupported(validator, "a 'validator' with PC^2's own interface");
  } else if (is_true(&validator, "use-internal-validator")) {
    // The first option is a plain diff.
    const Yaml* option = value_of(&validator, "validatorOption");
    if (option != nullptr && option->text() != "1")
      reading.problem.unsupported_reason = unsupported(*option, "a 'validatorOption' other than 1");
    reading.usual_settings.comparison = Comparison{Comparison::Mode::text};
  }
}

// PC^2 gives a solution each input under the name of the first, unless `datafile` names it.
std::string input_file_name(PackageFiles& files, const Yaml* root) {
  if (const Yaml* name = value_of(root, "datafile")) {
    if (!is_plain_name(name->text())) name->fail("expected a file's name, found " + quote(name->text()));
    return name->text();
  }
  for (const std::string& name : files.names("data/secret")) {
    if (name.ends_with(".in")) return name;
  }
  throw UserError({files.top / "problem.yaml"},
                  "'readFromSTDIN: false' needs a 'datafile', or a test in data/secret");
}

}  // namespace

void read_pc2_keys(IcpcContext& reading, const Yaml* root, Strings& kinds) {
  if (const Yaml* validator = value_of(root, "validator"); validator != nullptr && validator->is_mapping()) {
    read_pc2_validator(reading, *validator, kinds);
  } else if (validator != nullptr && has_item(words_in(validator), "custom")) {
    // The first version of the format had this key in place of `validation` and `validator_flags`.
    kinds.emplace_back("custom");
  } else if (validator != nullptr && reading.validator_flags == nullptr) {
    reading.validator_flags = validator;
  }
  const Yaml* from_stream = value_of(value_of(root, "input"), "readFromSTDIN");
  if (from_stream != nullptr && !from_stream->boolean())
    reading.usual_settings.input_file = input_file_name(reading.files, root);
  if (is_true(root, "hideProblem"))
    reading.problem.unservable_reason = unsupported(root->at("hideProblem"), "'hideProblem'");
  if (const Yaml* groups = value_of(root, "groups"))
    reading.problem.unservable_reason =
        unsupported(*groups, "showing a problem only to some 'groups' of teams");
}

}  // namespace judge::icpc
