#include "judge/core/toolchain/source_collector.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "judge/core/support/error.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

// Keeps the user's names apart from the judge's, and from a compiler's flags.
constexpr std::string_view kFolder = "src/";

std::string staged(const std::string& name) { return std::string(kFolder) + name; }

std::string qualified(const JavaOutline& java, const std::string& name) {
  return java.package.empty() ? name : java.package + "." + name;
}

// Narrows the names to those that pass, if any does.
void prefer(Strings& names, const std::function<bool(const std::string&)>& passes) {
  if (std::ranges::any_of(names, passes)) std::erase_if(names, std::not_fn(passes));
}

}  // namespace

void SourceCollector::check_within(const fs::path& path) const {
  const fs::path real = real_path(path);
  if (!is_within(real, boundary_) && !(is_header(real) && real.parent_path() == library_))
    throw UserError({path}, "this link leads out of " + shortest_path(boundary_).native());
}

void SourceCollector::add_file(const std::string& name, const fs::path& file) {
  refuse_broken_link(file);
  check_within(file);
  add_text(name, decode_unless_binary(read_file(file, kMaxSourceTotalSize)), real_path(file));
}

void SourceCollector::add_text(const std::string& name, std::string text, const fs::path& origin) {
  if ((total_.bytes += text.size()) > kMaxSourceTotalSize.bytes || files_.size() >= kMaxSourceFiles) {
    throw UserError({name_}, fmt::format("the program has more than {} files or {}", kMaxSourceFiles,
                                         to_text(kMaxSourceTotalSize)));
  }
  files_[name] = std::move(text);
  origins_[name] = origin;
}

void SourceCollector::add_folder(const fs::path& folder, const fs::path& under) {
  check_within(folder);
  for (const std::string& name : visible_names(folder)) {
    if (++entries_seen_ > 2 * kMaxSourceFiles)
      throw UserError({name_}, fmt::format("the program has more than {} files", kMaxSourceFiles));
    if (name == "__pycache__" || name == "__MACOSX" || name.ends_with('~')) continue;
    is_folder(folder / name) ? add_folder(folder / name, under / name)
                             : add_file(under / name, folder / name);
  }
}

const Language& SourceCollector::language(const LanguageTable& table, const std::string& entry) const {
  if (const Language* told = table.find_for_file(entry)) return *told;
  std::map<std::string, const Language*> found;
  for (const auto& file : files_) {
    if (const Language* language = table.find_for_file(file.first)) found[language->id] = language;
  }
  if (found.contains("cpp")) found.erase("c");
  if (found.size() == 1) return *found.begin()->second;
  throw UserError({name_}, found.empty() ? fmt::format("the judge has no language for any of its files ({})",
                                                       files_.empty() ? "it is empty"
                                                                      : abbreviated_list(keys_of(files_), 3))
                                         : "it mixes languages: " + join(keys_of(found), ", "));
}

std::string SourceCollector::main_among(const Strings& units, const Language& language,
                                        const std::string& entry) const {
  const auto is_entry = [&](const std::string& name) {
    const std::string stem = lower_case(fs::path(name).stem().native());
    const std::string last = lower_case(entry.substr(entry.rfind('.') + 1));
    if (name == entry) return true;
    if (language.syntax != Syntax::java) return stem == last || stem + "kt" == last;
    const JavaOutline java = outline_java(files_.at(name));
    return qualified(java, java.main_class) == entry;
  };
  const bool scanned = language.syntax == Syntax::c || language.syntax == Syntax::java;
  Strings names = units;
  if (!entry.empty()) {
    std::erase_if(names, std::not_fn(is_entry));
    if (names.empty()) throw UserError({name_}, "it has no entry point " + quote(entry));
  }
  if (scanned)
    prefer(names, [&](const std::string& name) { return has_main(files_.at(name), language.syntax); });
  for (const char* usual : {"__main__", "main"})
    prefer(names, [&](const fs::path& name) { return lower_case(name.stem().native()) == usual; });
  prefer(names, [&](const fs::path& name) {
    return name.stem() != "__init__" && std::ranges::none_of(units, [&](const std::string& other) {
             return other != name && mentions(files_.at(other), name.stem());
           });
  });
  prefer(names, [&](const std::string& name) { return name == default_start_; });
  // Where all files are compiled together, the compiler finds the start.
  if (names.size() > 1 && !language.links_files())
    throw UserError({name_}, "it is not clear which file to start: " + abbreviated_list(names, 5));
  return names.front();
}

Sources SourceCollector::sources(const Language& language, const std::string& entry) const {
  Sources sources{.language = &language, .shown_name = name_.filename()};
  Strings units;
  for (const auto& [name, bytes] : files_) {
    sources.files[staged(name)] = bytes;
    const bool is_unit = language.matches_extension(name) || (language.id == "cpp" && name.ends_with(".c"));
    if (is_unit) units.push_back(name);
    if (is_unit || is_header(name)) {
      sources.origins[staged(name)] = origins_.at(name);
    } else if (!language.internal) {
      sources.data[name] = bytes;
    }
  }
  if (language.internal) return sources;
  if (units.empty()) throw UserError({name_}, fmt::format("it has no {} file", language.name));
  sources.shown_name = main_among(units, language, entry);
  sources.source = sources.main = staged(sources.shown_name);
  for (const std::string& unit : units) {
    std::string name = staged(unit);
    if (language.syntax == Syntax::java) {
      const JavaOutline java = outline_java(files_.at(unit));
      const std::string proper = fs::path(name).replace_filename(java.public_class + ".java");
      if (!java.public_class.empty() && !sources.files.contains(proper))
        sources.files[proper] = sources.files.extract(std::exchange(name, proper)).mapped();
      if (unit == sources.shown_name) {
        sources.source = name;
        sources.main = qualified(java, java.main_class.empty() ? "Main" : java.main_class);
      }
    }
    // A source that another includes would be compiled twice.
    const auto includes_it = [&](const std::string& other) {
      return has_item(quoted_includes(files_.at(other)),
                      fs::path(unit).lexically_relative(fs::path(other).parent_path()).native());
    };
    if (language.syntax != Syntax::c || std::ranges::none_of(units, includes_it))
      sources.units.push_back(name);
  }
  adapt_to_text(sources);
  return sources;
}

}  // namespace judge
