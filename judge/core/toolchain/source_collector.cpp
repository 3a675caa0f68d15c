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

// The user's files are put in this folder, so that their names cannot clash with the judge's files or be read
// as compiler flags.
constexpr std::string_view kSourceFolder = "src/";

std::string staged(const std::string& name) { return std::string(kSourceFolder) + name; }

std::string qualified(const JavaOutline& java, const std::string& name) {
  return java.package.empty() ? name : java.package + "." + name;
}

// Keeps only the names that satisfy the predicate, unless that would leave none.
void prefer(Strings& names, const std::function<bool(const std::string&)>& predicate) {
  if (std::ranges::any_of(names, predicate)) std::erase_if(names, std::not_fn(predicate));
}

}  // namespace

void SourceCollector::require_within_boundary(const fs::path& path) const {
  const fs::path real = real_path(path);
  if (!is_within(real, boundary_) && !(is_header(real) && real.parent_path() == library_))
    throw UserError({path}, "this link leads out of " + shortest_path(boundary_).native());
}

void SourceCollector::add_file(const std::string& name, const fs::path& file) {
  reject_broken_link(file);
  require_within_boundary(file);
  add_text(name, decode_unless_binary(read_file(file, kMaxSourceTotalSize)), real_path(file));
}

void SourceCollector::add_text(const std::string& name, std::string text, const fs::path& origin) {
  total_.bytes += text.size();
  if (total_ > kMaxSourceTotalSize || files_.size() >= kMaxSourceFiles) {
    throw UserError({name_}, fmt::format("the program has more than {} files or {}", kMaxSourceFiles,
                                         to_text(kMaxSourceTotalSize)));
  }
  files_[name] = std::move(text);
  origins_[name] = origin;
}

void SourceCollector::add_folder(const fs::path& folder, const fs::path& prefix) {
  require_within_boundary(folder);
  for (const std::string& name : visible_names(folder)) {
    if (++entries_seen_ > 2 * kMaxSourceFiles)
      throw UserError({name_}, fmt::format("the program has more than {} files", kMaxSourceFiles));
    if (name == "__pycache__" || name == "__MACOSX" || name.ends_with('~')) continue;
    if (is_folder(folder / name)) {
      add_folder(folder / name, prefix / name);
    } else {
      add_file(prefix / name, folder / name);
    }
  }
}

const Language& SourceCollector::language(const LanguageTable& table, const std::string& entry) const {
  if (const Language* by_entry = table.find_for_file(entry)) return *by_entry;
  std::map<std::string, const Language*> found;
  for (const auto& file : files_) {
    if (const Language* language = table.find_for_file(file.first)) found[language->id] = language;
  }
  if (found.contains("cpp")) found.erase("c");
  if (found.size() == 1) return *found.begin()->second;
  if (!found.empty()) throw UserError({name_}, "it mixes languages: " + join(keys_of(found), ", "));
  const std::string contents = files_.empty() ? "it is empty" : abbreviated_list(keys_of(files_), 3);
  throw UserError({name_}, fmt::format("the judge has no language for any of its files ({})", contents));
}

// Returns the source to start, from among those that match `entry`. In order, it prefers a file with a main
// function, a file called __main__ or main, a file that no other source mentions, and the default entry.
std::string SourceCollector::choose_main_source(const Strings& units, const Language& language,
                                                const std::string& entry) const {
  const auto is_entry = [&](const std::string& name) {
    const std::string stem = lower_case(fs::path(name).stem().native());
    const std::string entry_last_part = lower_case(entry.substr(entry.rfind('.') + 1));
    if (name == entry) return true;
    if (language.syntax != Syntax::java) return stem == entry_last_part || stem + "kt" == entry_last_part;
    const JavaOutline java = outline_java(files_.at(name));
    return qualified(java, java.main_class) == entry;
  };
  const bool can_detect_main = language.syntax == Syntax::c || language.syntax == Syntax::java;
  Strings names = units;
  if (!entry.empty()) {
    std::erase_if(names, std::not_fn(is_entry));
    if (names.empty()) throw UserError({name_}, "it has no entry point " + quote(entry));
  }
  if (can_detect_main)
    prefer(names, [&](const std::string& name) { return has_main(files_.at(name), language.syntax); });
  for (const char* usual_stem : {"__main__", "main"})
    prefer(names, [&](const fs::path& name) { return lower_case(name.stem().native()) == usual_stem; });
  prefer(names, [&](const fs::path& name) {
    return name.stem() != "__init__" && std::ranges::none_of(units, [&](const std::string& other) {
             return other != name && mentions(files_.at(other), name.stem());
           });
  });
  prefer(names, [&](const std::string& name) { return name == default_entry_; });
  // If all the files are compiled together, the compiler finds the entry point, so any of them will do.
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
  sources.shown_name = choose_main_source(units, language, entry);
  sources.source = sources.main = staged(sources.shown_name);
  for (const std::string& unit : units) {
    std::string name = staged(unit);
    if (language.syntax == Syntax::java) {
      const JavaOutline java = outline_java(files_.at(unit));
      const std::string required_name = fs::path(name).replace_filename(java.public_class + ".java");
      // Java requires a file to be named after its public class.
      if (!java.public_class.empty() && !sources.files.contains(required_name)) {
        sources.files[required_name] = sources.files.extract(name).mapped();
        name = required_name;
      }
      if (unit == sources.shown_name) {
        sources.source = name;
        sources.main = qualified(java, java.main_class.empty() ? "Main" : java.main_class);
      }
    }
    // A C or C++ source that another source includes is not compiled separately, or it would be compiled
    // twice.
    const auto includes_unit = [&](const std::string& other) {
      return has_item(quoted_includes(files_.at(other)),
                      fs::path(unit).lexically_relative(fs::path(other).parent_path()).native());
    };
    if (language.syntax != Syntax::c || std::ranges::none_of(units, includes_unit))
      sources.units.push_back(name);
  }
  adapt_to_text(sources);
  return sources;
}

}  // namespace judge
