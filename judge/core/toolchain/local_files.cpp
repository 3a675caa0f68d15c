#include "judge/core/toolchain/local_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "judge/core/support/error.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/python_scan.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

constexpr std::array<std::string_view, 11> kHeaderExtensions{".h",   ".hh",  ".hpp", ".hxx", ".h++", ".inc",
                                                             ".ipp", ".tcc", ".tpp", ".inl", ".H"};

bool is_regular(const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored);
}

// Returns whether the file is a header. A file without an extension is judged by its contents, because it
// could also be a test's answer, or a compiled program called `queue`.
bool looks_like_header(const fs::path& file) {
  if (file.has_extension()) return is_header(file);
  std::string start(kib(16).bytes, ' ');
  std::ifstream(file).read(start.data(), std::ssize(start));
  const auto has_marker = [&](const char* marker) { return contains(start, marker); };
  return start.find('\0') == std::string::npos && !start.starts_with("#!") &&
         std::ranges::any_of(std::array{"#include", "#define", "#if", "#pragma", ";"}, has_marker);
}

// Follows includes or imports from the main source, and reads each file that the rule allows.
class LocalFileFinder {
 public:
  LocalFileFinder(const fs::path& main, Syntax syntax, const IncludeRule& rule)
      : main_(main), main_folder_(main.parent_path()), syntax_(syntax), rule_(rule) {}

  LocalFiles find(const std::string& text) && {
    pending_.emplace_back(main_, &text);
    while (!pending_.empty()) {
      const auto [file, contents] = pending_.back();
      pending_.pop_back();
      if (syntax_ == Syntax::c) add_headers(file, *contents);
      if (syntax_ == Syntax::python) add_modules(file.parent_path(), *contents);
    }
    return std::move(found_);
  }

 private:
  // Adds the headers that a file includes.
  void add_headers(const fs::path& file, const std::string& text) {
    const auto record = [&](const std::string& written, const std::optional<fs::path>& header) {
      if (header) found_.includes[file][written] = header->lexically_normal();
    };
    for (const std::string& name : quoted_includes(text))
      record('"' + name + '"', add_quoted_header(file.parent_path(), name));
    for (const std::string& name : angled_includes(text)) record('<' + name + '>', add_angled_header(name));
  }

  // A quoted name is looked for in `folder`, which is that of the including file, then in the rule's folders,
  // and then beside the main source. Returns the header if it was added.
  std::optional<fs::path> add_quoted_header(const fs::path& folder, const fs::path& name) {
    if (name.is_absolute() && !rule_.allows_absolute_paths) {
      found_.refused |= rule_.allows_outside_headers;
      return std::nullopt;
    }
    if (is_regular(folder / name) || rule_.virtual_headers.contains((folder / name).lexically_normal()))
      return add(folder / name) ? std::optional(folder / name) : std::nullopt;
    if (std::optional<fs::path> header = add_from_folders(name)) return header;
    return add_from_main_folder(name);
  }

  // A name in angle brackets is looked for in the rule's folders, and then beside the main source.
  std::optional<fs::path> add_angled_header(const fs::path& name) {
    if (name.is_absolute() && !rule_.allows_absolute_paths) return std::nullopt;
    if (std::optional<fs::path> header = add_from_folders(name)) return header;
    if (!is_regular(main_folder_ / name) || !looks_like_header(main_folder_ / name)) return std::nullopt;
    return add_from_main_folder(name);
  }

  std::optional<fs::path> add_from_main_folder(const fs::path& name) {
    if (!add(main_folder_ / name)) return std::nullopt;
    found_.needs_main_folder = true;
    return main_folder_ / name;
  }

  // Adds the file from the first of the rule's folders that has it, and returns its path.
  std::optional<fs::path> add_from_folders(const fs::path& name) {
    const auto found =
        std::ranges::find_if(rule_.folders, [&](const fs::path& folder) { return add(folder / name); });
    if (found == rule_.folders.end()) return std::nullopt;
    found_.used_include_folders.insert(*found);
    return *found / name;
  }

  [[nodiscard]] bool is_in_folders(const fs::path& file) const {
    return std::ranges::any_of(rule_.folders,
                               [&](const fs::path& folder) { return is_within(file, folder); });
  }

  // Adds the Python modules and packages that a file in `folder` imports.
  void add_modules(const fs::path& folder, const std::string& text) {
    for (const std::string& name : python_imports(text)) {
      // A name with leading dots is relative: one dot means `folder`, and each further dot goes up a level.
      const size_t dots = name.find_first_not_of('.');
      fs::path module = dots == 0 ? main_folder_ : folder;
      for (size_t level = 1; level < dots; ++level) module = module.parent_path();
      const fs::path relative_path = replace_all(name.substr(dots), ".", "/");
      module /= relative_path;
      const bool is_found_locally =
          (is_within(module, main_folder_) || is_in_folders(module)) && add_package_or_module(module);
      if (!is_found_locally && dots == 0 && !add_from_folders(relative_path / "__init__.py"))
        add_from_folders(relative_path.native() + ".py");
    }
  }

  // Adds the package PATH/__init__.py, or else the module PATH.py. Returns whether either was added.
  bool add_package_or_module(const fs::path& path) {
    if (add(path / "__init__.py")) return true;
    const fs::path file = path.native() + ".py";
    return file != main_ && add(file);
  }

  // Returns whether the rule lets the program include this file.
  [[nodiscard]] bool is_allowed(const fs::path& file) const {
    const fs::path real = real_path(file);
    if (!is_within(real, rule_.boundary) && (rule_.library.empty() || !is_within(real, rule_.library)))
      return false;
    if (rule_.allows_any_file) return true;
    if (!rule_.allows_outside_headers && (!is_within(file, main_folder_) || real != file)) return false;
    for (fs::path ancestor = real; ancestor != ancestor.root_path(); ancestor = ancestor.parent_path()) {
      if (rule_.forbidden.contains(ancestor)) return false;
      // A folder that holds a problem is off limits, unless the main source is inside that folder too.
      if (!is_within(main_folder_, ancestor) && entry_exists(ancestor / "problem.yaml")) return false;
    }
    if (syntax_ == Syntax::python) return real.extension() == ".py";
    // Libraries of contest code often give their headers the extension .cpp.
    return looks_like_header(real) || (is_in_folders(file) && real.parent_path() != main_folder_ &&
                                       has_item({".cpp", ".cc", ".c"}, real.extension().native()));
  }

  // Reads the file if it exists and is allowed, and queues it to be scanned. Returns whether the file is now
  // among those found.
  bool add(const fs::path& path) {
    const fs::path file = path.lexically_normal();
    if (const auto virtual_header = rule_.virtual_headers.find(file);
        virtual_header != rule_.virtual_headers.end())
      found_.texts.insert(*virtual_header);
    if (found_.texts.contains(file)) return true;
    if (rule_.boundary == main_ || !is_regular(file)) return false;
    if (!is_allowed(file)) {
      found_.refused = true;
      return false;
    }
    const std::string& text =
        found_.texts.emplace(file, decode_text(read_file(file, kMaxSourceSize))).first->second;
    total_.bytes += text.size();
    if (found_.texts.size() > kMaxSourceFiles || total_ > kMaxSourceTotalSize) {
      throw UserError({main_}, fmt::format("it includes more than {} files or {}", kMaxSourceFiles,
                                           to_text(kMaxSourceTotalSize)));
    }
    pending_.emplace_back(file, &text);
    return true;
  }

  fs::path main_;
  fs::path main_folder_;
  Syntax syntax_;
  const IncludeRule& rule_;
  LocalFiles found_;
  // The files whose includes have yet to be scanned, each with its text.
  std::vector<std::pair<fs::path, const std::string*>> pending_;
  Size total_;
};

}  // namespace

bool is_header(const fs::path& file) {
  return std::ranges::count(kHeaderExtensions, file.extension().native()) > 0;
}

LocalFiles find_local_files(const fs::path& main, const std::string& text, Syntax syntax,
                            const IncludeRule& rule) {
  return LocalFileFinder(main, syntax, rule).find(text);
}

}  // namespace judge
