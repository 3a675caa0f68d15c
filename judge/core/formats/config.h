#pragma once

// The user's settings for their own solutions: config.yaml, and over it the .judge.yaml of each folder on the
// way down. docs/own-setup.md has the keys. All of these throw UserError.

#include "judge/core/support/yaml.h"
#include "judge/core/toolchain/sources.h"

namespace judge {

constexpr const char* kFolderConfig = ".judge.yaml";

struct Config {
  UserSetup setup;
  Strings preferred_languages;  // for the extensions that they share with others
  std::vector<Yaml> languages;
  std::vector<fs::path> templates;
  bool ignore_case = false;

  Strings files;  // that were looked for
  Strings notices;
};

// For what lies in this folder.
Config load_config(const fs::path& folder);

// Adds the keys of one file, or flags in the same form. Its paths are from `folder`. If it is not trusted,
// what would name a tool or a path outside that folder is left out.
void add_config(const Yaml& root, const fs::path& folder, bool is_trusted, Config& config);

// For as long as its contents stay the same.
void trust_config(const fs::path& file);
void distrust_config(const fs::path& file);

}  // namespace judge
