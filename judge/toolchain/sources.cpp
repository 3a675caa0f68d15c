#include "judge/toolchain/sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "judge/support/error.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"
#include "judge/toolchain/source_scan.h"

namespace judge {
namespace {

constexpr std::array<std::string_view, 11> kHeaderExtensions{".h",   ".hh",  ".hpp", ".hxx", ".h++", ".inc",
                                                             ".ipp", ".tcc", ".tpp", ".inl", ".H"};

bool may_include(const fs::path& file, const fs::path& folder, const IncludeRule& rule) {
  if (!is_within(real_path(file), rule.boundary)) return false;
  if (rule.anywhere) return true;
  for (fs::path above = file.parent_path(); above != folder && is_within(above, folder);
       above = above.parent_path()) {
    std::error_code ignored;
    if (fs::exists(above / "problem.yaml", ignored)) return false;
  }
  const auto holds_file = [&](const fs::path& forbidden) { return is_within(file, forbidden); };
  return is_within(file, folder) && real_path(file) == file && is_header(file) &&
         std::ranges::none_of(rule.forbidden, holds_file);
}

// The headers that the source reaches, by absolute path.
std::map<fs::path, std::string> find_headers(const fs::path& main, const std::string& text,
                                             const IncludeRule& rule, Words& hints) {
  std::map<fs::path, std::string> headers;
  std::vector<std::pair<fs::path, const std::string*>> pending{{main, &text}};
  Size total;
  while (!pending.empty()) {
    const auto [includer, contents] = pending.back();
    pending.pop_back();
    for (const fs::path name : quoted_includes(*contents)) {
      const fs::path file = (includer.parent_path() / name).lexically_normal();
      std::error_code ignored;
      if (name.is_absolute() || headers.contains(file) || !fs::is_regular_file(file, ignored)) continue;
      if (!may_include(file, main.parent_path(), rule)) {
        hints = {rule.anywhere ? "a package's program cannot include a file from outside the package"
                               : "a solution can include only header files in or below its own folder, and "
                                 "none of the problem's"};
        continue;
      }
      const std::string& header = headers[file] = decode_text(read_file(file, kLargestSource));
      total.bytes += header.size();
      if (headers.size() > kMostSourceFiles || total > kLargestSourceTotal) {
        throw UserError({main}, fmt::format("it includes more than {} files or {}", kMostSourceFiles,
                                            to_text(kLargestSourceTotal)));
      }
      pending.emplace_back(file, &header);
    }
  }
  return headers;
}

// Lays the headers out as they are on disk, and returns the main source's folder among them.
fs::path add_headers(const fs::path& main, const std::string& text, const IncludeRule& rule,
                     Sources& sources) {
  std::map<fs::path, std::string> headers = find_headers(main, text, rule, sources.hints);
  fs::path top = main.parent_path();
  for (const auto& header : headers) {
    while (!is_within(header.first, top)) top = top.parent_path();
  }
  // The extra level keeps the user's names apart from the judge's.
  const auto staged = [&](const fs::path& path) {
    return ("src" / path.lexically_relative(top)).lexically_normal();
  };
  for (auto& [path, contents] : headers) {
    sources.files[staged(path)] = std::move(contents);
    sources.origins[staged(path)] = real_path(path);
  }
  return headers.empty() ? "" : staged(main.parent_path());
}

void add_driver(Sources& sources, const Driver& driver, const Signature& signature,
                const std::string& package) {
  Words types;
  Words readers;
  for (const Parameter& parameter : signature.parameters) {
    types.push_back(parameter.type.driver_name());
    readers.push_back("read" + types.back() + "()");
  }
  std::string text = read_file(driver.template_file, kLargestSource);
  for (const auto& [name, value] : Variables{{"class", signature.class_name},
                                             {"method", signature.method},
                                             {"parameters", join(types, " ")},
                                             {"arguments", join(readers, ", ")},
                                             {"returns", signature.returns.driver_name()},
                                             {"package", package.empty() ? "" : "package " + package + ";"},
                                             {"source", sources.source}}) {
    text = replace_all(text, fmt::format("@{}@", name), value);
  }
  sources.files[driver.file] = std::move(text);
  if (!driver.main.empty()) sources.main = driver.main;
}

// Names the main source and adds it, with a driver if it needs one.
void add_main_source(Sources& sources, std::string text, const fs::path& folder,
                     const std::string& extension) {
  const Language& language = *sources.language;
  const bool known = std::ranges::count(language.extensions, extension) > 0;
  sources.source = sources.main = folder / ("solution" + (known ? extension : language.extensions.front()));
  JavaOutline java;
  if (language.syntax == Syntax::java) {
    java = outline_java(text);
    constexpr size_t kLongestName = 200;
    sources.source =
        (java.public_class.empty() ? "Main" : java.public_class.substr(0, kLongestName)) + ".java";
    sources.main = java.main_class.empty() ? "Main" : java.main_class;
    // On the same line, so that line numbers hold.
    if (sources.signature && !java.has_imports) {
      text.insert(java.package_end, "import java.util.*; import java.io.*; import java.math.*; ");
    }
  }
  sources.files[sources.source] = std::move(text);
  if (sources.signature && language.driver)
    add_driver(sources, *language.driver, *sources.signature, java.package);
  if (!java.package.empty()) sources.main = java.package + "." + sources.main;
}

}  // namespace

bool is_header(const fs::path& file) {
  return std::ranges::count(kHeaderExtensions, file.extension().native()) > 0;
}

Sources gather_sources(const fs::path& path, const Language& language, const Signature* signature,
                       const IncludeRule& rule) {
  std::string text = decode_text(read_file(path, kLargestSource));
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
  const fs::path folder = language.syntax == Syntax::c ? add_headers(main, text, rule, sources) : "";
  if (signature && language.driver && !sources.signature) {
    sources.hints.push_back(fmt::format(
        "it has no class {} with a method {} of {}, so it is taken for an ordinary program",
        signature->class_name, signature->method, counted(signature->parameters.size(), "parameter")));
  }
  add_main_source(sources, std::move(text), folder, path.extension());
  sources.origins[sources.source] = real_path(path);
  return sources;
}

Sources sources_from_text(std::string_view text, const Language& language) {
  Sources sources{.language = &language};
  add_main_source(sources, std::string(text), "", "");
  sources.shown_name = sources.source;
  return sources;
}

}  // namespace judge
