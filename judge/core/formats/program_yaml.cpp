#include "judge/core/formats/problem_yaml.h"

#include <fmt/core.h>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

std::vector<std::string> read_arguments(const Yaml& node) {
  constexpr size_t kMaxBytes = 32'000;
  std::vector<std::string> arguments = node.texts();
  if (node.is_scalar()) {
    const std::vector<std::string_view> words = split(node.text(), ' ');
    arguments.assign(words.begin(), words.end());
    std::erase(arguments, "");
  }
  // The separator stands for the eight bytes that each argument's pointer takes.
  if (join(arguments, "        ").size() > kMaxBytes)
    node.fail(fmt::format("the arguments take more than {} bytes", kMaxBytes));
  return arguments;
}

ProgramFile read_program(const Yaml& node, const Problem& problem, std::vector<std::string> more_keys) {
  ProgramFile program{.where = node.where};
  if (!node.is_scalar()) {
    more_keys.insert(more_keys.begin(), {"source", "language"});
    node.allow_keys(more_keys);
    if (const Yaml* language = node.find("language")) program.language = language->text();
    if (const Yaml* arguments = node.find("args")) program.arguments = read_arguments(*arguments);
    if (const Yaml* prefixes = node.find("prefixes")) program.accepts_prefixes = prefixes->boolean();
    const Yaml* protocol = node.find("protocol");
    if (protocol != nullptr && protocol->one_of("protocol", {"testlib", "icpc"}) == "icpc")
      program.protocol = Protocol::icpc;
    if (const Yaml* out_of = node.find("out_of")) {
      program.out_of = parse_decimal(out_of->text()).value_or(0);
      if (program.out_of <= 0) out_of->fail("expected a number above zero, found " + quote(out_of->text()));
    }
  }
  const Yaml& source = node.is_scalar() ? node : node.at("source");
  program.path = problem.file.parent_path() / source.text();
  program.package = problem.package;
  if (problem.package && !problem.package->contains(program.path))
    source.fail(quote(source.text()) + " leads out of the " +
                (problem.package->unpacked ? "archive" : "package"));
  std::error_code ignored;
  if (!fs::is_regular_file(program.path, ignored)) {
    source.fail(
        fmt::format("there is no file {}; paths are relative to the problem file", quote(source.text())));
  }
  return program;
}

}  // namespace judge
