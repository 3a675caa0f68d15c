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

// A file without an extension may as well be an answer, or a compiled program called `queue`.
bool reads_as_header(const fs::path& file) {
  if (file.has_extension()) return is_header(file);
  std::string start(kib(16).bytes, ' ');
  std::ifstream(file).read(start.data(), std::ssize(start));
  const auto has = [&](const char* sign) { return contains(start, sign); };
  return start.find('\0') == std::string::npos && !start.starts_with("#!") &&
         std::ranges::any_of(std::array{"#include", "#define", "#if", "#pragma", ";"}, has);
}

class LocalFinder {
 public:
  LocalFinder(const fs::path& main, Syntax syntax, const IncludeRule& rule)
      : main_(main), top_(main.parent_path()), syntax_(syntax), rule_(rule) {}

  LocalFiles find(const std::string& text) && {
    for (pending_.emplace_back(main_, &text); !pending_.empty();) {
      const auto [file, contents] = pending_.back();
      pending_.pop_back();
      if (syntax_ == Syntax::c) add_headers(file.parent_path(), *contents);
      if (syntax_ == Syntax::python) add_modules(file.parent_path(), *contents);
    }
    return std::move(found_);
  }

 private:
  void add_headers(const fs::path& folder, const std::string& text) {
    for (const fs::path name : quoted_includes(text)) {
      if (name.is_absolute()) {
        found_.refused |= rule_.allows_outside_headers;
        continue;
      }
      const bool is_beside =
          is_regular(folder / name) || rule_.virtual_headers.contains((folder / name).lexically_normal());
      if (!is_beside && add_from_folders(name)) continue;
      if (add((is_beside ? folder : top_) / name) && !is_beside) found_.needs_main_folder = true;
    }
    for (const fs::path name : angled_includes(text)) {
      if (name.is_absolute() || add_from_folders(name)) continue;
      if (is_regular(top_ / name) && reads_as_header(top_ / name) && add(top_ / name))
        found_.needs_main_folder = true;
    }
  }

  bool add_from_folders(const fs::path& name) {
    const auto found =
        std::ranges::find_if(rule_.folders, [&](const fs::path& folder) { return add(folder / name); });
    if (found != rule_.folders.end()) found_.used_include_folders.insert(*found);
    return found != rule_.folders.end();
  }

  [[nodiscard]] bool is_in_folders(const fs::path& file) const {
    return std::ranges::any_of(rule_.folders,
                               [&](const fs::path& folder) { return is_within(file, folder); });
  }

  void add_modules(const fs::path& folder, const std::string& text) {
    for (const std::string& name : python_imports(text)) {
      const size_t dots = name.find_first_not_of('.');
      fs::path module = dots == 0 ? top_ : folder;
      for (size_t level = 1; level < dots; ++level) module = module.parent_path();
      const fs::path inner = replace_all(name.substr(dots), ".", "/");
      module /= inner;
      const bool is_near = (is_within(module, top_) || is_in_folders(module)) &&
                           (add(module / "__init__.py") || (module.concat(".py") != main_ && add(module)));
      if (!is_near && dots == 0 && !add_from_folders(inner / "__init__.py"))
        add_from_folders(inner.native() + ".py");
    }
  }

  [[nodiscard]] bool is_allowed(const fs::path& file) const {
    const fs::path real = real_path(file);
    if (!is_within(real, rule_.boundary) && (rule_.library.empty() || !is_within(real, rule_.library)))
      return false;
    if (rule_.allows_any_file) return true;
    if (!rule_.allows_outside_headers && (!is_within(file, top_) || real != file)) return false;
    for (fs::path above = real; above != above.root_path(); above = above.parent_path()) {
      if (rule_.forbidden.contains(above)) return false;
      if (!is_within(top_, above) && entry_exists(above / "problem.yaml")) return false;
    }
    if (syntax_ == Syntax::python) return real.extension() == ".py";
    // Libraries of contest code often call their headers .cpp.
    return reads_as_header(real) || (is_in_folders(file) && real.parent_path() != top_ &&
                                     has_item({".cpp", ".cc", ".c"}, real.extension().native()));
  }

  // Whether it is now among the files.
  bool add(const fs::path& path) {
    const fs::path file = path.lexically_normal();
    if (const auto made = rule_.virtual_headers.find(file); made != rule_.virtual_headers.end())
      found_.texts.insert(*made);
    if (found_.texts.contains(file)) return true;
    if (rule_.boundary == main_ || !is_regular(file)) return false;
    if (!is_allowed(file)) {
      found_.refused = true;
      return false;
    }
    const std::string& text = found_.texts[file] = decode_text(read_file(file, kMaxSourceSize));
    total_.bytes += text.size();
    if (found_.texts.size() > kMaxSourceFiles || total_ > kMaxSourceTotalSize) {
      throw UserError({main_}, fmt::format("it includes more than {} files or {}", kMaxSourceFiles,
                                           to_text(kMaxSourceTotalSize)));
    }
    pending_.emplace_back(file, &text);
    return true;
  }

  fs::path main_;
  fs::path top_;
  Syntax syntax_;
  const IncludeRule& rule_;
  LocalFiles found_;
  std::vector<std::pair<fs::path, const std::string*>> pending_;
  Size total_;
};

}  // namespace

bool is_header(const fs::path& file) {
  return std::ranges::count(kHeaderExtensions, file.extension().native()) > 0;
}

LocalFiles find_local_files(const fs::path& main, const std::string& text, Syntax syntax,
                            const IncludeRule& rule) {
  return LocalFinder(main, syntax, rule).find(text);
}

}  // namespace judge
