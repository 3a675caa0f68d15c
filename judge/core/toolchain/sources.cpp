#include "judge/core/toolchain/sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "judge/core/support/error.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/driver.h"
#include "judge/core/toolchain/python_scan.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

// Adds the headers or modules that the main source uses to `sources`, in the same layout as on disk. Returns
// the folder in that layout where the main source belongs.
fs::path add_local_files(const fs::path& main, const std::string& text, const IncludeRule& rule,
                         Sources& sources) {
  const bool is_c = sources.language->syntax == Syntax::c;
  LocalFiles found = find_local_files(main, text, sources.language->syntax, rule);
  if (found.refused && rule.allows_any_file) {
    sources.hints = {"a package's program cannot include a file from outside the package"};
  } else if (found.refused && rule.allows_outside_headers) {
    sources.hints = {
        "a solution can use headers and modules by a relative path, but none of the problem's; for other "
        "source files, or a library that the reference also uses, give the folder with -I and include "
        "<NAME>"};
  } else if (found.refused) {
    sources.hints = {fmt::format("a solution can {} in or below its own folder, and none of the problem's",
                                 is_c ? "include only header files" : "import only modules")};
  }
  // Find the deepest folder that contains everything whose relative position has to be kept.
  fs::path common_folder = main.parent_path();
  for (const fs::path& folder : found.used_include_folders) {
    while (is_c && !is_within(folder, common_folder)) common_folder = common_folder.parent_path();
  }
  for (const auto& file : found.texts) {
    while ((is_c || found.used_include_folders.empty()) && !is_within(file.first, common_folder))
      common_folder = common_folder.parent_path();
  }
  // C and C++ files go under src/, which keeps the user's headers apart from the judge's files.
  const auto staged = [&](const fs::path& path) {
    fs::path root = common_folder;
    for (const fs::path& folder : found.used_include_folders) {
      if (!is_c && is_within(path, folder)) root = folder;
    }
    return ((is_c ? "src" : "") / path.lexically_relative(root)).lexically_normal();
  };
  for (auto& [path, contents] : found.texts) {
    sources.files[staged(path)] = std::move(contents);
    sources.origins[staged(path)] = real_path(path);
  }
  if (!is_c || found.texts.empty()) return "";
  if (found.needs_main_folder) sources.flags = {"-idirafter", staged(main.parent_path())};
  for (const fs::path& folder : rule.folders) {
    if (found.used_include_folders.contains(folder)) sources.flags.push_back("-I" + staged(folder).native());
  }
  return staged(main.parent_path());
}

// Names the main source and adds it, with a driver if it needs one.
void add_main_source(Sources& sources, std::string text, const fs::path& folder,
                     const std::string& extension) {
  const Language& language = *sources.language;
  const bool is_known_extension = std::ranges::count(language.extensions, extension) > 0;
  std::string name = "solution" + (is_known_extension ? extension : language.extensions.front());
  while (sources.files.contains(folder / name)) name.insert(0, "_");
  sources.source = sources.main = folder / name;
  JavaOutline java;
  if (language.syntax == Syntax::java) {
    // Drop the import of JavaFX's Pair, because the driver defines its own Pair.
    if (sources.signature && sources.signature->is_leetcode_style())
      text = replace_all(text, "import javafx.util.Pair;", "");
    java = outline_java(text);
    constexpr size_t kMaxNameLength = 200;
    sources.source =
        (java.public_class.empty() ? "Main" : java.public_class.substr(0, kMaxNameLength)) + ".java";
    sources.main = java.main_class.empty() ? "Main" : java.main_class;
    // The imports are inserted without a line break, so that line numbers in messages stay right.
    if (sources.signature)
      text.insert(java.package_end, assumed_java_imports(*sources.signature, java.has_imports));
  }
  if (sources.signature && language.driver) {
    sources.files[language.driver->file] = driver_text(language, *sources.signature, sources.source, text);
    if (!language.driver->main.empty()) sources.main = language.driver->main;
  }
  sources.files[sources.source] = std::move(text);
  if (!java.package.empty()) sources.main = java.package + "." + sources.main;
}

}  // namespace

void adapt_to_text(Sources& sources) {
  const Language& language = *sources.language;
  for (auto& [name, text] : sources.files) {
    if (language.syntax == Syntax::python && language.matches_extension(name))
      text = as_python_reads(std::move(text));
  }
  std::string& text = sources.files.at(sources.source);
  if (language.syntax == Syntax::haskell) {
    const std::string module = haskell_module(text);
    if (!module.empty() && module != "Main") sources.flags = {"-main-is", module};
  } else if (language.syntax == Syntax::kotlin) {
    // Only a top-level main gets into the jar's manifest, so add one that calls the object's main.
    if (const std::string call = kotlin_member_main(text); !call.empty())
      text += "\nfun main(args: Array<String>) { " + call + " }\n";
  }
}

Sources gather_sources(const fs::path& path, const Language& language, const Signature* signature,
                       const IncludeRule& rule) {
  std::string text = decode_text(read_file(path, kMaxSourceSize));
  Sources sources{.language = &language, .shown_name = path.filename()};
  if (signature && language.driver) {
    if (std::string kept = without_cut_blocks(text); implements(kept, language.syntax, *signature)) {
      text = std::move(kept);
      sources.signature = *signature;
      if (has_main(text, language.syntax))
        sources.fallback = std::make_shared<Sources>(gather_sources(path, language, nullptr, rule));
    }
  }
  const fs::path main = real_path(path.parent_path()) / path.filename();
  const fs::path folder = add_local_files(main, text, rule, sources);
  if (signature && language.driver && !sources.signature) {
    sources.hints.push_back(fmt::format(
        "it has no class {} with a method {} of {}, so it is taken for an ordinary program",
        signature->class_name, signature->method, pluralize(signature->parameters.size(), "parameter")));
  }
  add_main_source(sources, std::move(text), folder, path.extension());
  sources.origins[sources.source] = real_path(path);
  adapt_to_text(sources);
  return sources;
}

Sources sources_from_text(std::string_view text, const Language& language) {
  Sources sources{.language = &language};
  add_main_source(sources, std::string(text), "", "");
  sources.shown_name = sources.source;
  adapt_to_text(sources);
  return sources;
}

void apply_setup(const UserSetup& setup, const fs::path& path, Sources& sources) {
  sources.is_user_solution = true;
  for (const auto& [name, origin] : sources.origins) sources.shown_paths[name] = shortest_path(origin);
  // The main source is shown by the path that the user typed, unless a grader has replaced it as the main
  // source.
  if (!is_folder(path) && sources.origins.contains(sources.source))
    sources.shown_paths[sources.source] = path;
  if (sources.language->syntax != Syntax::c) return;
  // This entry covers a header that is included by a path through the parent folder, such as
  // src/a/../lib/debug.h.
  if (const fs::path folder = fs::path(sources.source).parent_path(); !folder.empty() && !is_folder(path))
    sources.shown_paths[folder / "../"] = path.parent_path() / "../";
  // The driver needs C++17, so an older standard is ignored for a class-and-method solution.
  const auto standard_ends_with = [&](const char* year) { return setup.standard.ends_with(year); };
  const bool is_too_old_for_driver =
      sources.signature &&
      std::ranges::any_of(std::array{"98", "03", "0x", "11", "1y", "14"}, standard_ends_with);
  const bool is_cpp_standard = contains(setup.standard, "++");
  const bool is_cpp_source = sources.language->matches_extension("a.cpp");
  if (!setup.standard.empty() && !is_too_old_for_driver && is_cpp_standard == is_cpp_source)
    sources.flags.push_back("-std=" + setup.standard);
  sources.flags.insert(sources.flags.end(), setup.flags.begin(), setup.flags.end());
}

std::string replace_shown_paths(std::string_view message, const Variables& shown_paths) {
  std::string text;
  for (size_t at = 0, end = 0; at < message.size(); at = end) {
    end = std::max(at + 1, std::min(message.find_first_of(" \t\n\"'(:", at), message.size()));
    const std::string_view word = message.substr(at, end - at);
    // Look up the whole word, or only its start up to the first "../" if it has one.
    const size_t parent_marker = word.find("../");
    const std::string start(parent_marker == std::string_view::npos ? word
                                                                    : word.substr(0, parent_marker + 3));
    const auto shown = shown_paths.find(start);
    text.append(shown != shown_paths.end() ? shown->second : start).append(word.substr(start.size()));
  }
  return text;
}

}  // namespace judge
