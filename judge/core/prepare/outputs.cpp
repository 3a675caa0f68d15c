#include "judge/core/prepare/outputs.h"
#include <fmt/format.h>
#include <charconv>
#include "judge/core/support/archive.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

namespace {

// Returns the files below a folder, by relative path. Hidden files are skipped, and links to folders are not
// followed.
NamedFiles files_in(const fs::path& folder) {
  NamedFiles files;
  std::error_code error;
  size_t seen = 0;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (++seen > 3 * kMaxTests)
      throw UserError({folder}, fmt::format("it has more than {} files", 3 * kMaxTests));
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "__MACOSX") {
      entry.disable_recursion_pending();
    } else if (!is_folder(entry->path())) {
      files[entry->path().lexically_relative(folder)] = entry->path();
    }
  }
  if (error) throw UserError({folder}, "cannot read it: " + error.message());
  return files;
}

}  // namespace

OutputNames::OutputNames(const Problem& problem) {
  const auto add = [&](const fs::path& name, const PlannedTest& test) {
    const auto [entry, is_new] = by_stem_.try_emplace(lower_case(name.native()), &test);
    if (!is_new && entry->second != &test) entry->second = nullptr;
  };
  for (const PlannedTest& test : problem.tests) {
    if (!test.settings || test.settings->output_name.empty()) continue;
    tests_.push_back(&test);
    add(fs::path(test.settings->output_name).stem(), test);
    add(test.name, test);
    const auto* stored = std::get_if<StoredTest>(&test.source);
    if (stored != nullptr && problem.format == Format::judge) add(stored->input.stem(), test);
  }
}

const PlannedTest* OutputNames::test_of(const fs::path& file) const {
  if (!has_item({"", ".out", ".ans", ".txt", ".output"}, lower_case(file.extension().native())))
    return nullptr;
  std::string stem = lower_case(file.stem().native());
  // Editors on Windows add a second extension, as in "1.out.txt".
  if (stem.ends_with(".out") || stem.ends_with(".txt")) stem.resize(stem.rfind('.'));
  for (const std::string& name : {lower_case(file.parent_path().filename().native()) + "/" + stem, stem}) {
    if (const auto found = by_stem_.find(name); found != by_stem_.end()) return found->second;
  }
  // A name such as "output_7" gives the test's index, which counts from zero as in CMS.
  const size_t digits = stem.find_first_of("0123456789");
  if (digits == std::string::npos || !has_item({"output", "output_", "output-"}, stem.substr(0, digits)))
    return nullptr;
  size_t index = SIZE_MAX;
  const char* end = stem.data() + stem.size();
  const bool is_number = std::from_chars(stem.data() + digits, end, index).ptr == end;
  return is_number && index < tests_.size() ? tests_[index] : nullptr;
}

std::string OutputNames::expected() const {
  Strings names;
  for (const PlannedTest* test : tests_) names.push_back(test->settings->output_name);
  return abbreviated_list(names, 3);
}

Sources read_outputs(const LanguageTable& languages, const Problem& problem, const ProgramFile& submission) {
  std::optional<Workspace> unpacked;
  fs::path top = submission.path;
  if (is_zip(submission.path)) {
    unpacked.emplace();
    top = unpacked->path() / "outputs";
    make_folders(top, 0700);
    unpack_zip(submission.path, top, kMaxOutputsSize * 2);
  }
  const bool is_single_file = !is_folder(top);
  const OutputNames names(problem);
  Sources sources{.language = languages.find_named(kOutputs), .shown_name = submission.path.filename()};
  Variables file_by_test;
  Strings unmatched;
  Size total;
  for (const auto& [name, path] : is_single_file ? NamedFiles{{top.filename(), top}} : files_in(top)) {
    const PlannedTest* test = names.test_of(name);
    if (test == nullptr) {
      unmatched.push_back(name);
      continue;
    }
    if (submission.package && !unpacked) submission.package->require_inside(path);
    if (!is_single_file && !is_within(real_path(path), real_path(top)))
      throw UserError({submission.path}, quote(name) + " is a link that leads out of it");
    const auto [first, is_new] = file_by_test.try_emplace(test->name, name);
    if (!is_new)
      throw UserError({submission.path}, fmt::format("both {} and {} are outputs for {}",
                                                     quote(first->second), quote(name), test->name));
    std::string bytes = decode_unless_binary(read_file(path, kMaxOutputsSize));
    total.bytes += bytes.size();
    sources.data[test->settings->output_name] = std::move(bytes);
    if (total > kMaxOutputsSize)
      throw UserError({submission.path},
                      "together, the outputs exceed the limit of " + to_text(kMaxOutputsSize));
  }
  if (sources.data.empty())
    throw UserError({submission.path},
                    "no file here is named like an output; the task asks for " + names.expected());
  if (!unmatched.empty())
    sources.hints = {"these files are named after no test: " + abbreviated_list(unmatched, 5)};
  return sources;
}

}  // namespace judge
