// Reads the keys that the contest system PC^2 adds to an ICPC package's problem.yaml.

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

// Reads PC^2's `validator` mapping, which chooses between a custom output validator and PC^2's built-in one.
void read_pc2_validator(IcpcContext& context, const Yaml& validator, Strings& kinds) {
  if (is_true(&validator, "use-custom-validator")) {
    kinds.emplace_back("custom");
    if (!is_true(&validator, "use-clics-custom-validator-interface"))
      context.problem.unsupported_reason = unsupported(validator, "a 'validator' with PC^2's own interface");
  } else if (is_true(&validator, "use-internal-validator")) {
    // Option 1 of PC^2's built-in validator is a plain diff.
    const Yaml* option = value_of(&validator, "validatorOption");
    if (option != nullptr && option->text() != "1")
      context.problem.unsupported_reason = unsupported(*option, "a 'validatorOption' other than 1");
    context.base_settings.comparison = Comparison{Comparison::Mode::text};
  }
}

// Returns the name of the file that solutions read instead of standard input. PC^2 uses `datafile`, or else
// gives every input the name of the first secret test's file.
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

void read_pc2_keys(IcpcContext& context, const Yaml* root, Strings& kinds) {
  if (const Yaml* validator = value_of(root, "validator"); validator != nullptr && validator->is_mapping()) {
    read_pc2_validator(context, *validator, kinds);
  } else if (validator != nullptr && has_item(read_words(validator), "custom")) {
    // In the first version of the ICPC format, `validator` did the job of `validation` and `validator_flags`.
    kinds.emplace_back("custom");
  } else if (validator != nullptr && context.validator_flags == nullptr) {
    context.validator_flags = validator;
  }
  const Yaml* from_stream = value_of(value_of(root, "input"), "readFromSTDIN");
  if (from_stream != nullptr && !from_stream->boolean())
    context.base_settings.input_file = input_file_name(context.files, root);
  if (is_true(root, "hideProblem"))
    context.problem.unservable_reason = unsupported(root->at("hideProblem"), "'hideProblem'");
  if (const Yaml* groups = value_of(root, "groups"))
    context.problem.unservable_reason =
        unsupported(*groups, "showing a problem only to some 'groups' of teams");
}

}  // namespace judge::icpc
