#include "judge/core/toolchain/driver.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/toolchain/local_files.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

using Tokens = std::vector<std::string_view>;

// How many of the outer arrays of each parameter a Java method takes as lists.
std::vector<int> list_depths(const Tokens& tokens, const Signature& signature) {
  for (size_t at = 1; at + 1 < tokens.size(); ++at) {
    if (tokens[at] != signature.method || tokens[at + 1] != "(") continue;
    std::vector<int> depths{0};
    int open = 0;
    for (at += 2; at + 1 < tokens.size() && tokens[at] != ")"; ++at) {
      if (tokens[at] == "," && open == 0) depths.push_back(0);
      open += tokens[at] == "<" ? 1 : tokens[at] == ">" ? -1 : 0;
      depths.back() = std::max(depths.back(), open);
    }
    if (depths.size() == signature.parameters.size() && at + 1 < tokens.size() &&
        (tokens[at + 1] == "{" || tokens[at + 1] == "throws"))
      return depths;
  }
  return std::vector<int>(signature.parameters.size());
}

// Or takes it from elsewhere.
bool defines_class(const Tokens& tokens, std::string_view name) {
  for (size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (tokens[at + 1] != name) continue;
    const bool has_body = tokens[at + 2] == "{" || tokens[at + 2] == ":" || tokens[at + 2] == "<";
    if (tokens[at] == "struct" ? has_body
                               : tokens[at] == "class" || tokens[at] == "record" || tokens[at] == ".")
      return true;
  }
  return false;
}

// Keeps the lines from "@if NAME@" to the next such line or "@end@" only if the name is among these.
std::string with_sections(std::string_view text, const Strings& names) {
  std::string kept;
  bool keeps = true;
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with("@if ") || line == "@end@") {
      keeps = line == "@end@" || has_item(names, line.substr(4, line.size() - 5));
    } else if (keeps) {
      kept.append(line).push_back('\n');
    }
  }
  return kept;
}

Strings sections_for(const Signature& signature, const Tokens& tokens) {
  Strings names{signature.changes ? "void" : "value"};
  if (signature.uses(MethodType::Base::list_node)) names.emplace_back("ListNode");
  if (signature.uses(MethodType::Base::tree_node)) names.emplace_back("TreeNode");
  for (const std::string name : {"ListNode", "TreeNode", "Pair"}) {
    const bool is_assumed = signature.is_leetcode_style() && std::ranges::count(tokens, name) > 0;
    if ((is_assumed || has_item(names, name)) && !defines_class(tokens, name)) names.push_back("no " + name);
  }
  return names;
}

}  // namespace

std::string driver_text(const Language& language, const Signature& signature, const std::string& source,
                        std::string_view text) {
  const bool is_java = language.syntax == Syntax::java;
  const std::string code = blank_comments_and_literals(text, language.syntax);
  const Tokens tokens = tokens_of(code);
  const auto spelled = [&](MethodType type) {
    return language.syntax == Syntax::c ? type.in_cpp()
           : is_java                    ? replace_all(type.in_java(), "String", "java.lang.String")
                                        : type.name();
  };
  const std::vector<int> depths = list_depths(tokens, signature);
  Strings types;
  Strings readers;
  Strings arguments;
  for (const auto& [name, type] : signature.parameters) {
    const size_t index = types.size();
    const int lists = std::min(depths[index], type.depth);
    types.push_back(spelled(type));
    readers.push_back(fmt::format("read({}.class, {})", types.back(), lists));
    arguments.push_back(
        fmt::format("({}) arguments[{}]", lists > 0 ? "java.util.ArrayList" : types.back(), index));
  }
  const std::string package = is_java ? outline_java(text).package : "";
  std::string driver = with_sections(read_file(language.driver.value().template_file, kMaxSourceSize),
                                     sections_for(signature, tokens));
  for (const auto& [name, value] :
       Variables{{"class", signature.class_name},
                 {"method", signature.method},
                 {"parameters", join(types, ", ")},
                 {"readers", join(readers, ", ")},
                 {"arguments", join(arguments, ", ")},
                 {"returns", spelled(signature.returns)},
                 {"changes", signature.changes ? std::to_string(*signature.changes) : ""},
                 {"arrays", signature.python_lists ? "lists" : "tuples"},
                 {"package", package.empty() ? "" : "package " + package + ";"},
                 {"source", source}}) {
    driver = replace_all(driver, fmt::format("@{}@", name), value);
  }
  return driver;
}

std::string assumed_java_imports(const Signature& signature, bool has_imports) {
  std::string imports;
  if (!has_imports || signature.is_leetcode_style())
    imports = "import java.util.*; import java.io.*; import java.math.*; ";
  if (signature.is_leetcode_style())
    imports +=
        "import java.util.function.*; import java.util.stream.*; import java.util.concurrent.*; "
        "import java.util.concurrent.atomic.*; ";
  return imports;
}

}  // namespace judge
