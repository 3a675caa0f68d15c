#include "judge/core/formats/icpc_data.h"

#include <algorithm>

#include "judge/core/formats/test_names.h"
#include "judge/core/support/text.h"

namespace judge::icpc {
namespace {

// Reads the tree of data/ from the disk.
class DataFolderReader {
 public:
  explicit DataFolderReader(PackageFiles& files) : files_(files) {}

  DataFolder read_top() {
    DataFolder top;
    for (const std::string& name : files_.names("data")) {
      const bool is_a_folder = files_.folder(fs::path("data") / name).has_value();
      if (is_a_folder && (name == "sample" || name == "secret" || is_self_test_folder(name))) {
        top.folders[name] = read(fs::path("data") / name);
      } else if (name.ends_with(".in") || (is_a_folder && !is_for_other_tools(name))) {
        ignored_paths.push_back("data/" + name);
      }
    }
    return top;
  }

  // The paths that look like tests, but that the format does not treat as tests.
  Strings ignored_paths;

 private:
  // Returns whether BAPCtools uses the folder to test its other programs. Solutions are not judged on such a
  // folder.
  static bool is_for_other_tools(const std::string& folder) {
    return has_item({"invalid_answer", "invalid_answers", "testing_tool_test"}, folder);
  }

  DataFolder read(const fs::path& folder) {
    DataFolder data;
    const Strings names = files_.all_names(folder);
    Strings leftovers;
    for (const std::string& name : names) {
      const fs::path path = files_.top / folder / name;
      const std::string stem = path.stem();
      const bool has_input = std::ranges::binary_search(names, stem + ".in");
      const auto extension = std::ranges::find_if(
          test_extensions(), [&](const std::string& end) { return name.ends_with(end); });
      if (!path.has_extension()) reject_broken_link(path);
      if (name.starts_with('-')) {
        if (is_folder(path) || path.extension() == ".in") ignored_paths.push_back(folder / name);
      } else if (is_folder(path) && path.extension() == ".files" && has_input) {
        data.entries[stem].extra_files = path;
      } else if (is_folder(path)) {
        data.folders[name] = read(folder / name);
      } else if (name == "testdata.yaml" || name == "test_group.yaml") {
        // This file holds the folder's settings, and is not the .yaml file of a test.
        continue;
      } else if (extension != test_extensions().end() && (*extension != ".out" || has_input)) {
        data.entries[name.substr(0, name.size() - extension->size())].files[*extension] = {path};
      } else if (!has_input || lower_case(path.extension().native()) == ".in") {
        leftovers.push_back(name);
      }
    }
    add_ignored_paths(folder, leftovers);
    return data;
  }

  // Records those of the leftover files in a folder that look like inputs under another naming scheme.
  void add_ignored_paths(const fs::path& folder, const Strings& names) {
    const TestFiles found = pair_test_files(names);
    for (const std::string& name : found.without_answer) ignored_paths.push_back(folder / name);
    for (const std::string& name : found.ambiguous) ignored_paths.push_back(folder / name);
    for (const TestFiles::Pair& pair : found.pairs) ignored_paths.push_back(folder / pair.input);
  }

  PackageFiles& files_;
};

}  // namespace

const Strings& test_extensions() {
  static const Strings kExtensions =
      words_of(".in .ans .out .in.statement .ans.statement .in.download .ans.download .interaction .yaml");
  return kExtensions;
}

const TestFile* DataEntry::file(const std::string& extension) const {
  const auto found = files.find(extension);
  return found != files.end() ? &found->second : nullptr;
}

bool is_self_test_folder(const std::string& folder) {
  return has_item({"invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs", "valid_output",
                   "valid_outputs"},
                  folder);
}

DataFolder read_data_folder(const IcpcContext& context) {
  DataFolderReader reader(context.files);
  DataFolder data = reader.read_top();
  if (!reader.ignored_paths.empty()) {
    context.problem.notices.push_back(
        "the format does not allow tests with these names or locations, so they are not run: " +
        abbreviated_list(reader.ignored_paths, 5));
  }
  return data;
}

}  // namespace judge::icpc
