#include "judge/core/toolchain/language.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Each overload of assign() reads a YAML value into a field of one type.
void assign(std::string& field, const Yaml& value) { field = value.text(); }
void assign(Strings& field, const Yaml& value) { field = value.texts(); }
void assign(bool& field, const Yaml& value) { field = value.boolean(); }
void assign(Size& field, const Yaml& value) { field = value.size({}, gib(64)); }
void assign(Duration& field, const Yaml& value) {
  field = value.duration(std::chrono::milliseconds(100), std::chrono::hours(1));
}
void assign(Variables& field, const Yaml& value) {
  for (const YamlEntry& entry : value.entries()) field[entry.key.text()] = entry.value.text();
}
void assign(Syntax& field, const Yaml& value) {
  const std::string& name = value.one_of("syntax", {"c", "java", "python", "haskell", "kotlin", "other"});
  field = Syntax::other;
  if (name == "c") field = Syntax::c;
  if (name == "java") field = Syntax::java;
  if (name == "python") field = Syntax::python;
  if (name == "haskell") field = Syntax::haskell;
  if (name == "kotlin") field = Syntax::kotlin;
}
void assign(Fallback& field, const Yaml& value);
void assign(std::vector<Fallback>& field, const Yaml& value);
// A path is relative to the YAML file that it is in, and `false` clears it.
void assign(fs::path& field, const Yaml& value) {
  field = value.text() == "false" ? fs::path() : fs::path(value.where.file).parent_path() / value.text();
}
void assign(std::optional<Shortcut>& field, const Yaml& value);
void assign(std::optional<Precompile>& field, const Yaml& value);
void assign(std::optional<Driver>& field, const Yaml& value);
void assign(std::optional<KeptCompiler>& field, const Yaml& value);
void assign(std::optional<Sanitize>& field, const Yaml& value);

// Reads the keys of a YAML mapping into fields, as in `reader("key", field)("other", other_field)`. A missing
// key leaves its field unchanged. reject_other_keys() then throws UserError for any key that was not named.
class FieldReader {
 public:
  explicit FieldReader(const Yaml& mapping, Strings other_keys = {})
      : mapping_(mapping), keys_(std::move(other_keys)) {}

  template <typename Field>
  FieldReader& operator()(const char* key, Field& field) {
    keys_.emplace_back(key);
    if (const Yaml* value = mapping_.find(key)) assign(field, *value);
    return *this;
  }
  void reject_other_keys() const { mapping_.allow_keys(keys_); }

 private:
  const Yaml& mapping_;
  Strings keys_;
};

void assign(Fallback& field, const Yaml& value) {
  FieldReader{value}("add", field.add)("remove", field.remove).reject_other_keys();
}

void assign(std::vector<Fallback>& field, const Yaml& value) {
  field.clear();
  for (const Yaml& item : value.items()) {
    Fallback& fallback = field.emplace_back();
    FieldReader{item}("when", fallback.when)("add", fallback.add)("remove", fallback.remove)
        .reject_other_keys();
  }
}

void assign(std::optional<Shortcut>& field, const Yaml& value) {
  field.reset();
  if (value.scalar == "false") return;
  Shortcut& shortcut = field.emplace(Shortcut{value.at("needs").text()});
  FieldReader(value, {"needs"})("add", shortcut.add)("unless", shortcut.unless)("compile", shortcut.compile)
      .reject_other_keys();
}

void assign(std::optional<Precompile>& field, const Yaml& value) {
  field.reset();
  if (value.scalar == "false") return;
  field = Precompile{.command = value.at("command").texts()};
  FieldReader fields(value, {"command"});
  fields("header", field->header)("extra", field->extra)("use", field->use)("keeps", field->keeps)
      .reject_other_keys();
  if (field->header.empty() && field->extra.empty())
    value.fail("'precompile' needs a 'header' or an 'extra' file to compile");
}

void assign(std::optional<KeptCompiler>& field, const Yaml& value) {
  field.reset();
  if (value.scalar == "false") return;
  field = KeptCompiler{.run = value.at("run").texts()};
  assign(field->script, value.at("script"));
  value.allow_keys({"script", "run"});
}

void assign(std::optional<Driver>& field, const Yaml& value) {
  Driver& driver = field.emplace();
  FieldReader fields(value, {"template", "file"});
  fields("main", driver.main)("compile", driver.compile)("fallbacks", driver.fallbacks).reject_other_keys();
  driver.template_file = fs::path(value.where.file).parent_path() / value.at("template").text();
  driver.file = value.at("file").text();
}

void assign(std::optional<Sanitize>& field, const Yaml& value) {
  Sanitize& sanitize = field.emplace();
  FieldReader fields(value);
  fields("add", sanitize.add)("remove", sanitize.remove);
  fields("environment", sanitize.environment)("reports", sanitize.reports).reject_other_keys();
}

// Applies the keys of a language's YAML mapping to `language`, which may already have values, and checks the
// result.
void read_language(const Yaml& node, Language& language) {
  // A speed-up that was set for another tool or compile command may not suit the new one, so drop it.
  if (node.find("compile") != nullptr || node.find("tool") != nullptr) {
    language.kept_compiler.reset();
    if (language.precompile && language.precompile->header.empty()) language.precompile.reset();
  }
  if (node.find("compile") != nullptr && language.shortcut && !language.shortcut->compile.empty())
    language.shortcut.reset();
  FieldReader fields(node, {"like", "located"});
  fields("name", language.name)("aliases", language.aliases)("extensions", language.extensions);
  fields("package", language.package)("syntax", language.syntax)("sample", language.sample);
  fields("comments", language.comments)("quotes", language.quotes);
  fields("tool", language.tool)("locate", language.locate)("version", language.version);
  fields("paths", language.paths)("flags", language.flags)("cms_flags", language.cms_flags);
  fields("compile", language.compile)("fallbacks", language.fallbacks);
  fields("compile_environment", language.compile_environment)("compile_time", language.compile_time);
  fields("compile_memory", language.compile_memory)("precompile", language.precompile);
  fields("driver", language.driver);
  fields("interpreted", language.interpreted)("files", language.files)("run", language.run);
  fields("environment", language.environment)("runtime_memory", language.runtime_memory);
  fields("sanitize", language.sanitize)("thread_failure", language.thread_failure)("crash", language.crash);
  fields("shortcut", language.shortcut)("fork_server", language.fork_server);
  fields("lifts_recursion", language.lifts_recursion);
  fields("runtime", language.runtime)("internal", language.internal)("lists_headers", language.lists_headers);
  fields("warnings", language.warnings)("kept_compiler", language.kept_compiler);
  fields("out_of_memory", language.out_of_memory).reject_other_keys();
  if (const Yaml* located = node.find("located")) {
    FieldReader{*located}("after", language.located_after)("add", language.located_add).reject_other_keys();
  }

  if (language.tool.empty() || language.run.empty() || (language.extensions.empty() && !language.internal)) {
    node.fail("a language needs 'extensions', 'tool' and 'run'");
  }
  for (const char* key : {"compile", "run"}) {
    const Yaml* command = node.find(key);
    if (command != nullptr && command->is_scalar() && contains(command->scalar, " ")) {
      command->fail("a command is a list of words, such as [\"{tool}\", -O2, \"{source}\"]");
    }
  }
  for (std::string& extension : language.extensions) {
    if (!extension.starts_with('.')) extension.insert(0, ".");
  }
  if (language.compile.empty()) language.interpreted = true;
  if (language.name.empty()) language.name = language.id;
}

// Appends the patterns in `paths` to `user_paths`, unless they come from the built-in table or lie in the
// toolchain's {prefix}.
void record_user_paths(const Yaml* paths, Strings& user_paths) {
  if (paths == nullptr || paths->where.file == built_in_languages()) return;
  std::ranges::copy_if(paths->texts(), std::back_inserter(user_paths),
                       [](const std::string& path) { return !contains(path, "{prefix}"); });
}

}  // namespace

fs::path built_in_languages() { return share_folder() / "data/languages.yaml"; }

Strings LanguageTable::ids() const {
  Strings ids;
  for (const Language& language : languages) {
    if (!language.internal) ids.push_back(language.id);
  }
  return ids;
}

LanguageTable LanguageTable::load(const std::vector<Yaml>& overrides) {
  LanguageTable table;
  table.extend(built_in_languages());
  std::error_code ignored;
  const fs::path user_file = config_folder() / "languages.yaml";
  if (fs::exists(user_file, ignored)) table.extend(user_file);
  for (const Yaml& mapping : overrides) table.add_languages(mapping);
  return table;
}

void LanguageTable::extend(const fs::path& file) {
  const Yaml root = load_yaml(file);
  root.allow_keys({"format", "system", "languages"});
  if (const Yaml* format = root.find("format")) std::ignore = format->one_of("format", {"1"});
  if (const Yaml* system = root.find("system")) {
    FieldReader{*system}("run", run_paths)("compile", compile_paths).reject_other_keys();
    for (const char* key : {"run", "compile"}) record_user_paths(system->find(key), user_paths);
  }
  if (const Yaml* mapping = root.find("languages")) add_languages(*mapping);
}

void LanguageTable::add_languages(const Yaml& mapping) {
  for (const auto& [key, node] : mapping.entries()) {
    const auto has_this_id = [&id = key.text()](const Language& language) { return language.id == id; };
    const auto existing = std::ranges::find_if(languages, has_this_id);
    Language language = existing != languages.end() ? *existing : Language{};
    if (const Yaml* like = node.find("like")) {
      language = named(like->one_of("language", ids()));
      language.aliases.clear();
      language.name.clear();
    }
    language.id = key.text();
    read_language(node, language);
    record_user_paths(node.find("paths"), language.user_paths);
    if (const Yaml* runtime = node.find("runtime")) {
      if (runtime->text() == language.id || !named(runtime->one_of("language", ids())).runtime.empty())
        runtime->fail("'runtime' must name another language, which must not have a 'runtime' itself");
    }
    if (existing != languages.end()) {
      *existing = std::move(language);
    } else {
      languages.push_back(std::move(language));
    }
  }
}

bool Language::has_name(std::string_view other_name) const {
  return id == other_name || id == lower_case(other_name) || has_item(aliases, lower_case(other_name));
}

bool Language::links_files() const { return !interpreted && has_item(compile, "{sources}"); }

bool Language::matches_extension(const fs::path& file) const {
  return has_item(extensions, file.extension().native()) ||
         has_item(extensions, lower_case(file.extension().native()));
}

const Language* LanguageTable::find_named(std::string_view name) const {
  for (const Language& language : languages) {
    if (language.has_name(name)) return &language;
  }
  return nullptr;
}

const Language& LanguageTable::named(std::string_view name) const {
  if (const Language* language = find_named(name); language != nullptr && !language->internal)
    return *language;
  throw UserError(fmt::format("unknown language {}; {}", quote(name), suggestion(name, ids())));
}

const Language* LanguageTable::find_for_file(const fs::path& source) const {
  // An exact match comes first, because .C is C++ while .c is C.
  const std::string exact_extension = source.extension();
  for (const std::string& extension : {exact_extension, lower_case(exact_extension)}) {
    for (const Language& language : languages) {
      if (!language.internal && has_item(language.extensions, extension)) return &language;
    }
  }
  return nullptr;
}

const Language& LanguageTable::for_file(const fs::path& source) const {
  if (const Language* language = find_for_file(source)) return *language;
  throw UserError({source}, fmt::format("the file's extension does not tell its language, which can be: {}",
                                        join(ids(), ", ")));
}

std::string expand(std::string_view text, const Variables& variables) {
  std::string result;
  for (size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
    const size_t close = text.find('}', open);
    if (close == std::string_view::npos) break;
    const auto found = variables.find(std::string(text.substr(open + 1, close - open - 1)));
    const bool known = found != variables.end();
    result.append(text.substr(0, open)).append(known ? found->second : "{");
    text.remove_prefix((known ? close : open) + 1);
  }
  return result.append(text);
}

Strings expand(const Strings& words, const Variables& variables, const Strings& flags) {
  Strings result;
  for (const std::string& word : words) {
    if (word != "{flags}") {
      result.push_back(expand(word, variables));
      continue;
    }
    for (const std::string& flag : flags) result.push_back(expand(flag, variables));
  }
  return result;
}

}  // namespace judge
