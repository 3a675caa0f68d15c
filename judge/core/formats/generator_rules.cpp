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
constexpr const char* kInheritedKeys = "solution random_salt retries";
// These make a mapping the rule of a test, and not of a folder. `input` is the old name of `generate`.
constexpr const char* kTestKeys =
    "generate input copy count match in ans out in.statement ans.statement in.download ans.download "
    "interaction "
    "yaml";

// What a folder hands down to its tests.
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

// The values that {count} takes; empty if the rule has no `count`.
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
  if (const size_t dots = count->text().find("..="); dots != std::string::npos) {
    first =
        Yaml{.where = count->where, .scalar = count->scalar.substr(0, dots)}.integer(INT32_MIN, INT32_MAX);
    last.scalar.erase(0, dots + 3);
  }
  values.resize(static_cast<size_t>(last.integer(first, first + kMaxCount - 1) - first + 1));
  std::iota(values.begin(), values.end(), first);
  return values;
}

// The rules under a folder's `data`, in the order in which BAPCtools numbers them.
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

// A folder can include the tests of those that come before it in this order.
ptrdiff_t rank_among_top_folders(const YamlEntry* folder) {
  static const Strings kOrder =
      words_of("sample secret invalid_output invalid_answer invalid_input valid_output");
  const auto is_its_name = [&](const std::string& name) { return folder->key.scalar.starts_with(name); };
  return std::ranges::find_if(kOrder, is_its_name) - kOrder.begin();
}

bool numbers_its_children(const Yaml& folder) {
  const Yaml* data = value_of(&folder, "data");
  return data != nullptr && data->is_list();
}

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

std::string with_number(const std::string& key, size_t number, size_t last) {
  return fmt::format("{:0{}}{}{}", number, std::to_string(last).size(), key.empty() ? "" : "-", key);
}

// As Python's shlex.split does it.
Strings split_command(const Yaml& place, std::string_view command) {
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
  if (open_quote != '\0') place.fail("a quote in this command is never closed");
  if (words.empty()) place.fail("expected a generator and its arguments");
  return words;
}

// The number in {seed:7} only makes the command, and so its seed, differ from others.
std::string without_seed_numbers(std::string argument) {
  constexpr std::string_view kStart = "{seed:";
  for (size_t at = 0; (at = argument.find(kStart, at)) != std::string::npos; ++at) {
    const size_t digits = at + kStart.size();
    const size_t end = argument.find_first_not_of("0123456789", digits);
    if (end != std::string::npos && end > digits && argument[end] == '}')
      argument.erase(digits - 1, end - digits + 1);
  }
  return argument;
}

// The low 31 bits of a SHA-512, so that a generator gets the very seed that BAPCtools gives it.
uint32_t seed_of(const std::string& salt, int64_t count, std::string_view command) {
  const std::string counter = count != 1 ? fmt::format(":{}", count - 1) : "";
  const std::string hash = sha512_hex_of(salt + counter + std::string(trim(command)));
  return static_cast<uint32_t>(std::stoul(hash.substr(hash.size() - 8), nullptr, 16) % kBapctoolsSeeds);
}

class RuleParser {
 public:
  RuleParser(const IcpcContext& reading, const Yaml& root)
      : reading_(reading),
        files_(reading.files),
        generators_(value_of(&root, "generators")),
        numbered_tests_(count_numbered_tests(root)) {}

  FolderRule parse_folder(const Yaml& rule, RuleName name, const InheritedRules& above) {
    reading_.check_keys(
        rule, fmt::format("data include test_group.yaml testdata.yaml generators {}", kInheritedKeys),
        "type version visualizer parallel gitignore_generated");
    refuse_misspelt_keys(rule, kTestKeys, "generators");
    FolderRule folder{std::move(name)};
    InheritedRules inherited = inherit(rule, above);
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
  static RuleName name_of(const Yaml& key, bool numbered) {
    const std::string text = is_null(key) ? "" : key.scalar;
    if (text.empty() ? !numbered : !is_plain_name(text))
      key.fail(quote(text) + " cannot be the name of a test or a folder");
    return {text, text, numbered};
  }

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

  // Where the path leads is checked only if the program has to be built.
  [[nodiscard]] ProgramFile program_at(const fs::path& path) const {
    ProgramFile program{.path = path, .protocol = Protocol::icpc, .package = files_.package};
    if (has_item({".sh", ".bash"}, path.extension().native())) program.language = kExecutable;
    if (files_.package->contains(path)) mark_python_2(reading_, program);
    return program;
  }

  [[nodiscard]] fs::path in_generators(const Yaml& place, const fs::path& path) const {
    if (path.is_absolute())
      place.fail(quote(path.native()) + " has to be a path from the folder generators/");
    return files_.top / "generators" / path;
  }

  const ProgramFile& generator_named(const Yaml& place, const std::string& name) {
    if (const auto known = programs_.find(name); known != programs_.end()) return known->second;
    const Yaml* parts = value_of(generators_, name);
    const Strings paths = parts != nullptr ? parts->texts() : Strings();
    if (paths.empty()) return programs_[name] = program_at(in_generators(place, name));
    ProgramFile program = program_at(in_generators(*parts, paths.front()));
    program.entry = program.path.filename();
    program.path = in_generators(place, name);
    for (const fs::path path : paths) program.listed_files[path.filename()] = in_generators(*parts, path);
    return programs_[name] = std::move(program);
  }

  ScriptedTest parse_command(const Yaml& place, std::optional<int64_t> count,
                             const InheritedRules& inherited) {
    std::string command = files_.package->with_constants(place.text());
    if (command.size() > kMaxCommandLength)
      place.fail(fmt::format("this command takes more than {} bytes", kMaxCommandLength));
    if (count) command = replace_all(command, "{count}", std::to_string(*count));
    const Strings words = split_command(place, command);
    ScriptedTest test{.generator = generator_named(place, words.front()), .seeded = false};
    for (const std::string& word : std::span(words).subspan(1))
      test.arguments.push_back(without_seed_numbers(replace_all(word, "{name}", kBapctoolsTestName)));
    test.bapctools = BapctoolsRun{seed_of(inherited.salt, count.value_or(1), command), inherited.attempts};
    return test;
  }

  void copy_files(const Yaml& place, const std::string& base, DataEntry& entry) const {
    for (const std::string& extension : test_extensions()) {
      if (const std::optional<fs::path> file = files_.file(in_generators(place, base + extension)))
        entry.files[extension] = {*file};
    }
  }

  const Yaml* settings_in(const Yaml* value) {
    if (value == nullptr) return nullptr;
    return files_.keep_with_constants(value->is_scalar() ? parse_yaml(value->text(), value->where.file)
                                                         : *value);
  }

  // Files whose text the rule states, or that it links to another file of the test.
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
      const std::string side = key.scalar.substr(0, key.scalar.find('.'));
      const std::string target =
          "." + value.at("link").one_of("file", {side, side + ".statement", side + ".download"});
      // A link to an input or an answer that is yet to be made overrides nothing.
      if (const TestFile* file = entry.file(target)) entry.files["." + key.scalar] = *file;
    }
  }

  DataEntry parse_test(const Yaml& rule, std::optional<int64_t> count, const InheritedRules& above) {
    const InheritedRules inherited = rule.is_mapping() ? inherit(rule, above) : above;
    DataEntry entry{.rule = rule.where, .solver = inherited.solver};
    const Yaml* command = is_null(rule) ? nullptr : &rule;
    if (rule.is_mapping()) command = value_of(&rule, rule.find("generate") != nullptr ? "generate" : "input");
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

  void add_tests(const Yaml& rule, const RuleName& name, const InheritedRules& inherited,
                 FolderRule& folder) {
    if (rule.is_mapping())
      reading_.check_keys(rule, fmt::format("{} {}", kTestKeys, kInheritedKeys), "type visualizer hint desc");
    const auto add = [&](std::optional<int64_t> count, const std::string& suffix) {
      if (++test_count_ > kMaxTests) rule.fail(fmt::format("there are more than {} tests", kMaxTests));
      TestRule& test =
          folder.tests.emplace_back(TestRule{name, parse_test(rule, count, inherited), is_null(rule)});
      if (name.numbered) test.name = with_number(name.key, ++last_number_, numbered_tests_);
      test.name += suffix;
    };
    const std::vector<int64_t> counts = counts_of(rule);
    if (counts.empty()) return add(std::nullopt, "");
    const auto [least, most] = std::ranges::minmax(counts);
    const bool is_a_range = most - least + 1 == std::ssize(counts);
    const size_t width = is_a_range ? std::max(std::to_string(least).size(), std::to_string(most).size()) : 1;
    for (const int64_t count : counts) add(count, fmt::format("-{:0{}}", count, width));
  }

  const IcpcContext& reading_;
  PackageFiles& files_;
  const Yaml* generators_;
  std::map<std::string, ProgramFile> programs_;
  size_t numbered_tests_;
  size_t last_number_ = 0;
  size_t test_count_ = 0;
};

}  // namespace

FolderRule parse_generator_rules(const IcpcContext& reading, const Yaml& root) {
  if (is_test_rule(root) || numbers_its_children(root))
    root.fail("expected a mapping whose 'data' maps 'sample' and 'secret' to their tests");
  if (const Yaml* data = value_of(&root, "data")) {
    reading.check_keys(
        *data, "sample secret",
        "invalid_input invalid_inputs invalid_output invalid_outputs valid_output valid_outputs "
        "invalid_answer invalid_answers testing_tool_test fuzz bad");
  }
  return RuleParser(reading, root).parse_folder(root, {}, {});
}

}  // namespace judge::icpc
