// Parses BAPCtools' generators.yaml. Tests must get the same names and seeds as from `bt generate`, so the
// odd rules for ordering, numbering and seeding in this file are all BAPCtools' own.
//
// A folder's rule has its children under `data`. If `data` is a mapping, each child is named by its key. If
// it is a list, BAPCtools puts a number before each key. Tests are numbered through the whole file, and
// folders are numbered within their parent.

#include "judge/core/formats/generator_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::icpc {
namespace {

constexpr int64_t kMaxCount = 1000;
constexpr int64_t kMaxRetries = 1000;
constexpr size_t kMaxCommandLength = 32'000;
// The keys that a folder's rule passes on to the rules inside it.
constexpr const char* kInheritedKeys = "solution random_salt retries";
// A mapping with any of these keys is the rule of a test, not of a folder. `input` is older BAPCtools' name
// for `generate`.
constexpr const char* kTestKeys =
    "generate input copy count match in ans out in.statement ans.statement in.download ans.download "
    "interaction yaml";

// The values of kInheritedKeys that apply to a rule.
struct InheritedRules {
  SolverRule solver;
  std::string salt;
  size_t attempts = 1;
};

bool is_test_rule(const Yaml& rule) {
  static const Strings kKeys = words_of(kTestKeys);
  return !rule.is_mapping() || std::ranges::any_of(rule.members, [](const YamlEntry& entry) {
    return has_item(kKeys, entry.key.scalar);
  });
}

// Returns the values that {count} takes, or an empty list if the rule has no `count`. That key is a list, a
// range such as 10..=12, or a number N, which means 1 to N.
std::vector<int64_t> counts_of(const Yaml& rule) {
  const Yaml* count = rule.is_mapping() ? value_of(&rule, "count") : nullptr;
  if (count == nullptr) return {};
  std::vector<int64_t> values;
  if (count->is_list()) {
    for (const Yaml& item : count->items()) values.push_back(item.integer(INT32_MIN, INT32_MAX));
    if (values.empty() || std::ssize(values) > kMaxCount)
      count->fail(fmt::format("expected from 1 to {} numbers", kMaxCount));
    return values;
  }
  int64_t first = 1;
  Yaml last = *count;
  constexpr std::string_view kRangeOperator = "..=";
  if (const size_t dots = count->text().find(kRangeOperator); dots != std::string::npos) {
    first =
        Yaml{.where = count->where, .scalar = count->scalar.substr(0, dots)}.integer(INT32_MIN, INT32_MAX);
    last.scalar.erase(0, dots + kRangeOperator.size());
  }
  values.resize(static_cast<size_t>(last.integer(first, first + kMaxCount - 1) - first + 1));
  std::iota(values.begin(), values.end(), first);
  return values;
}

// Returns the rules under a folder's `data`, in the order in which BAPCtools numbers them.
std::vector<const YamlEntry*> children_of(const Yaml& folder) {
  std::vector<const YamlEntry*> children;
  const Yaml* data = value_of(&folder, "data");
  if (data == nullptr) return children;
  if (data->is_list()) {
    for (const Yaml& item : data->items()) {
      if (item.entries().size() > 1 && is_test_rule(item))
        item.fail("expected one name with its rule; indent the keys of the rule further than the name");
      for (const YamlEntry& entry : item.entries()) children.push_back(&entry);
    }
    return children;
  }
  for (const YamlEntry& entry : data->entries()) children.push_back(&entry);
  std::ranges::sort(children, {}, [](const YamlEntry* entry) { return entry->key.scalar; });
  return children;
}

// Returns a folder's position in the order in which BAPCtools handles the folders directly in data/. A folder
// can include only the tests of earlier folders.
ptrdiff_t rank_among_top_folders(const YamlEntry* folder) {
  static const Strings kOrder =
      words_of("sample secret invalid_output invalid_answer invalid_input valid_output");
  const auto matches_folder = [&](const std::string& name) { return folder->key.scalar.starts_with(name); };
  return std::ranges::find_if(kOrder, matches_folder) - kOrder.begin();
}

bool numbers_its_children(const Yaml& folder) {
  const Yaml* data = value_of(&folder, "data");
  return data != nullptr && data->is_list();
}

// Counts the tests in and below the folder that get a number. The total decides how many digits the numbers
// have.
size_t count_numbered_tests(const Yaml& folder) {
  size_t total = 0;
  for (const YamlEntry* child : children_of(folder)) {
    if (!is_test_rule(child->value)) {
      total += count_numbered_tests(child->value);
    } else if (numbers_its_children(folder)) {
      total += std::max<size_t>(1, counts_of(child->value).size());
    }
  }
  return total;
}

// Returns a name such as "07-random", with the number padded to as many digits as `last` has.
std::string with_number(const std::string& key, size_t number, size_t last) {
  return fmt::format("{:0{}}{}{}", number, std::to_string(last).size(), key.empty() ? "" : "-", key);
}

// Splits a command into words in the same way as Python's shlex.split, which BAPCtools uses.
Strings split_command(const Yaml& node, std::string_view command) {
  Strings words;
  char open_quote = '\0';
  bool in_word = false;
  for (size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    const bool separates = is_space(c) && open_quote == '\0';
    if (!separates && !in_word) words.emplace_back();
    in_word = !separates;
    const char next = at + 1 < command.size() ? command[at + 1] : '\0';
    const bool next_can_be_escaped =
        open_quote == '\0' || (open_quote == '"' && (next == '"' || next == '\\'));
    if (c == '\\' && next != '\0' && next_can_be_escaped) {
      words.back() += command[++at];
    } else if (c == open_quote) {
      open_quote = '\0';
    } else if (open_quote == '\0' && (c == '"' || c == '\'')) {
      open_quote = c;
    } else if (!separates) {
      words.back() += c;
    }
  }
  if (open_quote != '\0') node.fail("a quote in this command is never closed");
  if (words.empty()) node.fail("expected a generator and its arguments");
  return words;
}

// Replaces each {seed:N} with {seed}. N serves only to make the command's text, and so its seed, differ from
// that of other commands.
std::string without_seed_numbers(std::string argument) {
  constexpr std::string_view kStart = "{seed:";
  for (size_t at = argument.find(kStart); at != std::string::npos; at = argument.find(kStart, at + 1)) {
    const size_t digits = at + kStart.size();
    const size_t end = argument.find_first_not_of("0123456789", digits);
    if (end != std::string::npos && end > digits && argument[end] == '}')
      argument.erase(digits - 1, end - digits + 1);
  }
  return argument;
}

// Returns the seed that BAPCtools gives to a command: the low 31 bits of a SHA-512 of the salt, the count and
// the command's text.
uint32_t seed_of(const std::string& salt, int64_t count, std::string_view command) {
  const std::string counter = count != 1 ? fmt::format(":{}", count - 1) : "";
  const std::string hash = sha512_hex_of(salt + counter + std::string(trim(command)));
  return static_cast<uint32_t>(std::stoul(hash.substr(hash.size() - 8), nullptr, 16) % kBapctoolsSeeds);
}

// Parses the rules of one generators.yaml, and numbers its tests in the order in which it meets them.
class RuleParser {
 public:
  RuleParser(const IcpcContext& context, const Yaml& root)
      : context_(context),
        files_(context.files),
        generators_(value_of(&root, "generators")),
        numbered_tests_(count_numbered_tests(root)) {}

  // Parses a folder's rule and all the rules inside it. The rule for data/ itself has an empty name.
  FolderRule parse_folder(const Yaml& rule, RuleName name, const InheritedRules& from_parent) {
    context_.check_keys(
        rule, fmt::format("data include test_group.yaml testdata.yaml generators {}", kInheritedKeys),
        "type version visualizer parallel gitignore_generated");
    reject_misspelt_keys(rule, kTestKeys, "generators");
    FolderRule folder{std::move(name)};
    InheritedRules inherited = inherit(rule, from_parent);
    if (folder.name.empty()) inherited.solver.is_for_some_tests = false;
    for (const char* key : {"testdata.yaml", "test_group.yaml"}) {
      if (rule.find(key) != nullptr) folder.settings = settings_in(value_of(&rule, key));
    }
    if (const Yaml* includes = value_of(&rule, "include"))
      folder.includes = includes->is_list() ? includes->items() : std::vector{*includes};

    const bool numbered = numbers_its_children(rule);
    std::vector<const YamlEntry*> children = children_of(rule);
    if (folder.name.empty()) std::ranges::stable_sort(children, {}, rank_among_top_folders);
    const auto folder_count = static_cast<size_t>(
        std::ranges::count_if(children, [](const YamlEntry* child) { return !is_test_rule(child->value); }));
    for (const YamlEntry* child : children) {
      RuleName child_name = name_of(child->key, numbered);
      if (is_test_rule(child->value)) {
        add_tests(child->value, child_name, inherited, folder);
        continue;
      }
      if (numbered) child_name.name = with_number(child_name.key, folder.folders.size() + 1, folder_count);
      folder.folders.push_back(parse_folder(child->value, std::move(child_name), inherited));
    }
    return folder;
  }

 private:
  // Reads a rule's key. The key may be empty only if the rule gets a number.
  static RuleName name_of(const Yaml& key, bool numbered) {
    const std::string text = is_null(key) ? "" : key.scalar;
    const bool is_valid = text.empty() ? numbered : is_plain_name(text);
    if (!is_valid) key.fail(quote(text) + " cannot be the name of a test or a folder");
    return {text, text, numbered};
  }

  // Returns the inherited `rules`, overridden by any of kInheritedKeys that this rule has.
  [[nodiscard]] InheritedRules inherit(const Yaml& rule, InheritedRules rules) const {
    if (const Yaml* salt = value_of(&rule, "random_salt")) rules.salt = salt->text();
    if (const Yaml* retries = value_of(&rule, "retries"))
      rules.attempts = static_cast<size_t>(retries->integer(1, kMaxRetries));
    const Yaml* solution = rule.find("solution");
    if (solution == nullptr) return rules;
    rules.solver = {.is_stated = true, .is_for_some_tests = true};
    if (is_null(*solution) || trim(solution->text()).empty()) return rules;
    const Strings words = split_command(*solution, solution->text());
    if (words.size() > 1 || !words.front().starts_with('/'))
      solution->fail(
          "expected a path from the top of the problem, such as /submissions/accepted/solution.cpp");
    rules.solver.program =
        std::make_shared<const ProgramFile>(program_at(files_.top / fs::path(words.front()).relative_path()));
    return rules;
  }

  // Returns the program at this path. A path that leads out of the package is an error only when the program
  // is built, which is not necessary if its tests are stored.
  [[nodiscard]] ProgramFile program_at(const fs::path& path) const {
    ProgramFile program{.path = path, .protocol = Protocol::icpc, .package = files_.package};
    if (has_item({".sh", ".bash"}, path.extension().native())) program.language = kExecutable;
    if (files_.package->contains(path)) mark_python_2(context_, program);
    return program;
  }

  [[nodiscard]] fs::path in_generators(const Yaml& node, const fs::path& path) const {
    if (path.is_absolute()) node.fail(quote(path.native()) + " has to be a path from the folder generators/");
    return files_.top / "generators" / path;
  }

  // Returns the generator that a command names. The top-level key `generators` may list its files, with the
  // entry point first. Otherwise it is the file or folder of that name in generators/.
  const ProgramFile& generator_named(const Yaml& node, const std::string& name) {
    if (const auto known = programs_.find(name); known != programs_.end()) return known->second;
    const Yaml* parts = value_of(generators_, name);
    const Strings paths = parts != nullptr ? parts->texts() : Strings();
    if (paths.empty()) return programs_[name] = program_at(in_generators(node, name));
    ProgramFile program = program_at(in_generators(*parts, paths.front()));
    program.entry = program.path.filename();
    program.path = in_generators(node, name);
    for (const fs::path path : paths) program.listed_files[path.filename()] = in_generators(*parts, path);
    return programs_[name] = std::move(program);
  }

  // Parses a generator's command, and fills in the package's constants, {count} and {name}.
  ScriptedTest parse_command(const Yaml& node, std::optional<int64_t> count,
                             const InheritedRules& inherited) {
    std::string command = files_.package->with_constants(node.text());
    if (command.size() > kMaxCommandLength)
      node.fail(fmt::format("this command takes more than {} bytes", kMaxCommandLength));
    if (count) command = replace_all(command, "{count}", std::to_string(*count));
    const Strings words = split_command(node, command);
    ScriptedTest test{.generator = generator_named(node, words.front()), .seeded = false};
    for (const std::string& word : std::span(words).subspan(1))
      test.arguments.push_back(without_seed_numbers(replace_all(word, "{name}", kBapctoolsTestName)));
    test.bapctools = BapctoolsRun{seed_of(inherited.salt, count.value_or(1), command), inherited.attempts};
    return test;
  }

  // Gives the entry each file in generators/ that has this base name and a test's extension.
  void copy_files(const Yaml& node, const std::string& base, DataEntry& entry) const {
    for (const std::string& extension : test_extensions()) {
      if (const std::optional<fs::path> file = files_.file(in_generators(node, base + extension)))
        entry.files[extension] = {*file};
    }
  }

  // Returns the settings that a rule states, either as a mapping or as a string of YAML. Returns null if
  // `value` is null.
  const Yaml* settings_in(const Yaml* value) {
    if (value == nullptr) return nullptr;
    return files_.keep_with_constants(value->is_scalar() ? parse_yaml(value->text(), value->where.file)
                                                         : *value);
  }

  // Adds the files whose text is in the rule, such as `in: 1 2`. Then adds the files that the rule links to
  // another file of the test, such as `in.download: {link: in}`.
  void add_written_files(const Yaml& rule, DataEntry& entry) {
    for (const std::string& extension : test_extensions()) {
      const Yaml* value = value_of(&rule, extension.substr(1));
      if (value == nullptr) continue;
      if (extension == ".yaml") {
        entry.settings = settings_in(value);
      } else if (!value->is_mapping()) {
        entry.files[extension] = {value->where.file, with_final_newline(value->text()), value->text_start()};
      }
    }
    for (const auto& [key, value] : rule.entries()) {
      if (!value.is_mapping() || key.scalar == "yaml" || !has_item(test_extensions(), "." + key.scalar))
        continue;
      const std::string role = key.scalar.substr(0, key.scalar.find('.'));
      const std::string target =
          "." + value.at("link").one_of("file", {role, role + ".statement", role + ".download"});
      // A link to an input or answer that has yet to be generated is ignored.
      if (const TestFile* file = entry.file(target)) entry.files["." + key.scalar] = *file;
    }
  }

  // Parses a test's rule, which is a mapping, a command, or empty. `count` is the value for {count}.
  DataEntry parse_test(const Yaml& rule, std::optional<int64_t> count, const InheritedRules& from_parent) {
    const InheritedRules inherited = rule.is_mapping() ? inherit(rule, from_parent) : from_parent;
    DataEntry entry{.rule = rule.where, .solver = inherited.solver};
    const Yaml* command = is_null(rule) ? nullptr : &rule;
    if (rule.is_mapping()) command = value_of(&rule, rule.find("generate") != nullptr ? "generate" : "input");
    // In older BAPCtools, a path that ends in .in stands for a test to copy.
    if (command != nullptr && command->text().ends_with(".in") && words_of(command->text()).size() == 1) {
      copy_files(*command, fs::path(command->text()).replace_extension(), entry);
    } else if (command != nullptr) {
      entry.generator = parse_command(*command, count, inherited);
    }
    if (!rule.is_mapping()) return entry;
    if (const Yaml* copy = value_of(&rule, "copy")) copy_files(*copy, copy->text(), entry);
    add_written_files(rule, entry);
    if (entry.files.contains(".in")) entry.generator.reset();
    return entry;
  }

  // Adds the tests of one rule to the folder: one test, or one for each value of its `count`.
  void add_tests(const Yaml& rule, const RuleName& name, const InheritedRules& inherited,
                 FolderRule& folder) {
    if (rule.is_mapping())
      context_.check_keys(rule, fmt::format("{} {}", kTestKeys, kInheritedKeys), "type visualizer hint desc");
    const auto add = [&](std::optional<int64_t> count, const std::string& suffix) {
      ++test_count_;
      if (test_count_ > kMaxTests) rule.fail(fmt::format("there are more than {} tests", kMaxTests));
      TestRule& test = folder.tests.emplace_back(TestRule{name, parse_test(rule, count, inherited)});
      if (name.numbered) test.name = with_number(name.key, ++last_number_, numbered_tests_);
      test.name += suffix;
    };
    const std::vector<int64_t> counts = counts_of(rule);
    if (counts.empty()) return add(std::nullopt, "");
    const auto [min_count, max_count] = std::ranges::minmax(counts);
    // BAPCtools pads the counts with zeros only if they are consecutive.
    const bool is_a_range = max_count - min_count + 1 == std::ssize(counts);
    const size_t width =
        is_a_range ? std::max(std::to_string(min_count).size(), std::to_string(max_count).size()) : 1;
    for (const int64_t count : counts) add(count, fmt::format("-{:0{}}", count, width));
  }

  const IcpcContext& context_;
  PackageFiles& files_;
  // The value of the top-level key `generators`, or null.
  const Yaml* generators_;
  // The generators that have been looked up so far, by name.
  std::map<std::string, ProgramFile> programs_;
  // The number of tests in the whole file that get a number.
  size_t numbered_tests_;
  size_t last_number_ = 0;
  size_t test_count_ = 0;
};

}  // namespace

FolderRule parse_generator_rules(const IcpcContext& context, const Yaml& root) {
  if (is_test_rule(root) || numbers_its_children(root))
    root.fail("expected a mapping whose 'data' maps 'sample' and 'secret' to their tests");
  if (const Yaml* data = value_of(&root, "data")) {
    context.check_keys(
        *data, "sample secret",
        "invalid_input invalid_inputs invalid_output invalid_outputs valid_output valid_outputs "
        "invalid_answer invalid_answers testing_tool_test fuzz bad");
  }
  return RuleParser(context, root).parse_folder(root, {}, {});
}

}  // namespace judge::icpc
