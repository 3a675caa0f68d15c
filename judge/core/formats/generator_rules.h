#pragma once

// Parses generators/generators.yaml into a tree of rules. That file belongs to BAPCtools, a tool for
// preparing ICPC packages, and says how to make each test and folder in data/. The forms that older versions
// of BAPCtools wrote are accepted too, because published contests still have them.

#include "judge/core/formats/icpc_data.h"

namespace judge::icpc {

// The name of a rule, which is for a test or for a folder.
struct RuleName {
  // The rule's key in generators.yaml, such as "random". This is the name that `include` uses.
  std::string key;
  // The name in data/, with any number that BAPCtools puts before the key, such as "07-random".
  std::string name;
  // Whether `name` starts with such a number. Other versions of BAPCtools may choose a different number.
  bool numbered = false;
};

// The rule that makes one test.
struct TestRule : RuleName {
  DataEntry entry;
};

// The rule for a folder of tests, with the rules for its contents.
struct FolderRule : RuleName {
  // The settings that replace the folder's test_group.yaml (see DataFolder::settings).
  std::optional<const Yaml*> settings;
  // The keys of earlier rules whose tests this folder includes.
  std::vector<Yaml> includes;
  std::vector<TestRule> tests;
  std::vector<FolderRule> folders;
};

// Returns the rule for data/ itself. Throws UserError.
FolderRule parse_generator_rules(const IcpcContext& context, const Yaml& root);

}  // namespace judge::icpc
