#include "judge/core/formats/config.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "judge/core/formats/load.h"
#include "judge/core/formats/package_files.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

constexpr Size kMaxConfigSize = kib(256);

// The kind of entry that the paths under a key must name.
enum class PathKind { file, folder };

// Where a config file is. The user's config.yaml is always trusted, while a .judge.yaml may have come with
// somebody else's repository.
enum class ConfigKind { user, folder };

// Returns the path of the file that records the user's trust in a .judge.yaml. The record holds the hash of
// the trusted contents.
fs::path trust_record(const fs::path& file) {
  return config_folder() / "trusted" / hash_of({(real_path(file.parent_path()) / file.filename()).native()});
}

// Returns the items of a list, or a single value as a list of one. A null or empty node has no items.
std::vector<Yaml> scalars_of(const Yaml* node) {
  if (node == nullptr) return {};
  return node->is_list() || node->text().empty() ? node->items() : std::vector{*node};
}

// Returns the value for the compiler's -std flag. A bare year such as 17 means GNU C++, except that 89 and 99
// mean C.
std::string read_standard(const Yaml& node) {
  std::string name = lower_case(node.text());
  if (name.size() == 2 && is_digit(name.front()))
    name.insert(0, name == "89" || name == "99" ? "c" : "gnu++");
  for (const std::string_view family : {"c++", "gnu++", "c", "gnu"}) {
    if (name.starts_with(family) && name.size() == family.size() + 2 && is_digit(name[family.size()]) &&
        is_word_character(name.back()))
      return name;
  }
  node.fail("expected a standard such as c++17, gnu++23 or c11, found " + quote(node.text()));
}

const std::string& read_macro(const Yaml& node) {
  if (!is_identifier(node.text().substr(0, node.text().find_first_of("=("))) || contains(node.text(), "\n"))
    node.fail("expected NAME or NAME=VALUE, found " + quote(node.text()));
  return node.text();
}

// Returns whether a compiler flag only controls warnings, optimisation or debug information, so that an
// untrusted file may set it.
bool is_harmless(const std::string& flag) {
  const auto is_plain = [](char c) { return is_word_character(c) || c == '-' || c == '='; };
  return (flag.starts_with("-W") || flag.starts_with("-O") || flag == "-w" || flag == "-g" ||
          flag == "-pedantic") &&
         std::ranges::all_of(flag, is_plain);
}

}  // namespace

void add_config(const Yaml& root, const fs::path& folder, bool is_trusted, Config& config) {
  root.allow_keys(
      {"include", "define", "undefine", "std", "flags", "language", "languages", "template", "ignore_case"});
  // Returns whether a setting may be applied, and adds a notice if it may not.
  const auto allows = [&](const Yaml& node, bool is_safe, std::string_view what) {
    if (!is_safe && !is_trusted) {
      config.notices.push_back(fmt::format("{}: {} is ignored until you allow it with: judge trust {}",
                                           node.where.text(), what,
                                           shell_quote(shortest_path(folder).native())));
    }
    return is_safe || is_trusted;
  };
  const auto paths_in = [&](const char* key, PathKind kind) {
    const bool are_folders = kind == PathKind::folder;
    std::vector<fs::path> paths;
    for (const Yaml& node : scalars_of(root.find(key))) {
      const std::string& text = node.text();
      const fs::path path =
          real_path(text.starts_with("~/") ? home_folder() / text.substr(2) : folder / text);
      if (!allows(node, is_within(path, folder), quote(text))) continue;
      if (!entry_exists(path) || is_folder(path) != are_folders)
        node.fail(fmt::format("there is no {} {}", are_folders ? "folder" : "file", quote(text)));
      paths.push_back(path);
    }
    return paths;
  };

  UserSetup& setup = config.setup;
  const std::vector<fs::path> folders = paths_in("include", PathKind::folder);
  setup.folders.insert(setup.folders.begin(), folders.begin(), folders.end());
  if (std::vector<fs::path> files = paths_in("template", PathKind::file); !files.empty())
    config.templates = std::move(files);
  for (const auto& [key, flag] : {std::pair("define", "-D"), {"undefine", "-U"}}) {
    for (const Yaml& macro : scalars_of(root.find(key))) setup.flags.push_back(flag + read_macro(macro));
  }
  for (const Yaml& node : scalars_of(root.find("flags"))) {
    for (const std::string& flag : words_of(node.text())) {
      if (allows(node, is_harmless(flag), quote(flag))) setup.flags.push_back(flag);
    }
  }
  if (const Yaml* standard = root.find("std")) setup.standard = read_standard(*standard);
  for (const Yaml& name : scalars_of(root.find("language")))
    config.preferred_languages.push_back(name.text());
  // The language table names the tools to run, so changing it is never safe.
  const Yaml* table = root.find("languages");
  if (table != nullptr && allows(*table, /*is_safe=*/false, "'languages'"))
    config.languages.push_back(*table);
  if (const Yaml* ignore_case = root.find("ignore_case")) config.ignore_case = ignore_case->boolean();
}

Config load_config(const fs::path& folder) {
  Config config;
  const auto add = [&](const fs::path& file, ConfigKind kind) {
    const bool is_user_config = kind == ConfigKind::user;
    config.files.push_back(file);
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) return;
    const std::string shown = shortest_path(file);
    if (!is_user_config && status.st_uid != ::geteuid() && !entry_exists(trust_record(file))) {
      config.notices.push_back(shown + " is not read, because it belongs to another user");
      return;
    }
    const std::string text = read_file(shown, kMaxConfigSize);
    const bool is_trusted = is_user_config || (entry_exists(trust_record(file)) &&
                                               read_file(trust_record(file), kib(1)) == hash_of({text}));
    add_config(parse_yaml(text, shown), real_path(file.parent_path()), is_trusted, config);
  };
  add(config_folder() / "config.yaml", ConfigKind::user);
  fs::path ancestor;
  for (const fs::path& name : real_path(folder.empty() ? "." : folder)) {
    ancestor /= name;
    // A package is not trusted, so no config file in or below it is read.
    if (has_package_layout(ancestor)) break;
    add(ancestor / kFolderConfig, ConfigKind::folder);
  }
  return config;
}

void trust_config(const fs::path& file) {
  const std::string text = read_file(file, kMaxConfigSize);
  // Reading the file reports any error in it before it becomes trusted.
  Config unused;
  add_config(parse_yaml(text, file), real_path(file.parent_path()), /*is_trusted=*/true, unused);
  create_folder(trust_record(file).parent_path());
  replace_file(trust_record(file), hash_of({text}));
}

void distrust_config(const fs::path& file) { fs::remove(trust_record(file)); }

}  // namespace judge
