#pragma once

// Reads the user's settings for their own solutions. They come from config.yaml, and then from the
// .judge.yaml of each folder from the root down, with later files overriding earlier ones.
// docs/contestant/running.md lists the keys. All functions throw UserError.

#include "judge/core/support/yaml.h"
#include "judge/core/toolchain/sources.h"

namespace judge {

constexpr const char* kFolderConfig = ".judge.yaml";

// The combined settings of all config files and flags that apply to one folder.
struct Config {
  UserSetup setup;
  // Changes to the language table, one for each file that has the key `languages`.
  Strings preferred_languages;
  std::vector<Yaml> languages;
  // The sources that `judge listen` copies into each new problem's folder.
  std::vector<fs::path> templates;
  bool ignore_case = false;

  // The config files that were looked for, whether or not they exist.
  Strings files;
  Strings notices;
};

// Returns the settings for the solutions in this folder.
Config load_config(const fs::path& folder);

// Adds the keys of one config file, or of command-line flags in the same form. Paths are relative to
// `folder`. Unless `is_trusted` is set, any setting that could name a tool or a path outside that folder is
// ignored with a notice.
void add_config(const Yaml& root, const fs::path& folder, bool is_trusted, Config& config);

// Records that the user trusts a .judge.yaml. The trust ends when the file's contents change.
void trust_config(const fs::path& file);
void distrust_config(const fs::path& file);

}  // namespace judge
