#pragma once

// BAPCtools' generators/generators.yaml, parsed into a tree of rules. It also takes the forms that older
// versions of BAPCtools wrote, as published contests still have them.

#include "judge/core/formats/icpc_data.h"

namespace judge::icpc {

// What the rules of tests and folders have in common.
struct RuleName {
  std::string key;        // as generators.yaml has it, and as `include` names it
  std::string name;       // with the number that BAPCtools gives it
  bool numbered = false;  // so other versions of BAPCtools give it another number
};

struct TestRule : RuleName {
  DataEntry entry;
  bool must_be_stored = false;  // the rule is empty, and only lists a test of data/
};

struct FolderRule : RuleName {
  std::optional<const Yaml*> settings;  // as in DataFolder
  std::vector<Yaml> includes;           // keys of earlier rules
  std::vector<TestRule> tests;
  std::vector<FolderRule> folders;
};

// Throws UserError.
FolderRule parse_generator_rules(const IcpcContext& reading, const Yaml& root);

}  // namespace judge::icpc
