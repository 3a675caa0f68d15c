#include "judge/commands/grade/download.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "judge/commands/grade/gradescope_export.h"
#include "judge/commands/grade/lms_names.h"
#include "judge/core/formats/seed_file.h"
#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/archive.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/sources.h"
#include "judge/service/store/store.h"

namespace judge {
namespace {

constexpr int kMaxDepth = 30;

// Returns whether a file or folder is hidden, or is something that an editor, Python or the operating system
// leaves behind.
bool is_junk_name(const std::string& name) {
  return name.starts_with('.') || name.ends_with('~') || name == "__MACOSX" || name == "__pycache__" ||
         name == "Thumbs.db" || name == "desktop.ini" || name.starts_with("tempCodeRunnerFile.");
}

// Returns whether a folder was created by an IDE, a build tool or a package manager.
bool is_tool_folder(const fs::path& folder) {
  const std::string name = folder.filename();
  return has_item({"venv", "node_modules", "CMakeFiles", "obj", "target"}, name) ||
         name.starts_with("cmake-build-") || entry_exists(folder / "pyvenv.cfg");
}

bool is_zip_name(const fs::path& name) { return lower_case(name.extension().native()) == ".zip"; }

// Returns whether a name shows that a learning management system (Canvas, Moodle or Gradescope) created the
// file.
bool is_from_lms(const fs::path& name) {
  return name == kGradescopeMetadata || parse_canvas_name(name.native()) || parse_moodle_name(name.native());
}

// Returns the type of a file, without following a symbolic link.
fs::file_type type_of(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type();
}

// Walks through one download, and adds each file to a student's hand-in or to the unowned files.
class DownloadReader {
 public:
  DownloadReader(fs::path source, const fs::path& results, const ProblemNames& problems,
                 const LanguageTable& languages, const Workspace& workspace)
      : source_(std::move(source)), problems_(problems), languages_(languages) {
    download_.unpacked.push_back(workspace.new_folder("download", Workspace::Access::judge_only));
    excluded_paths_[real_path(results)] = "this is where the results go";
    for (size_t index = 0; index < problems.size(); ++index) {
      const Problem& problem = problems.problem(index);
      std::vector<fs::path> problem_paths{problem.folder(), problem.file, problem.folder() / "solutions",
                                          problem.folder() / "tests", seed_file_of(problem)};
      for (const ProgramFile& program : problem.programs()) problem_paths.push_back(program.path);
      for (const fs::path& path : problem_paths)
        excluded_paths_[real_path(path)] = "it belongs to the problem " + problem.name;
    }
  }

  // Reads the whole download as a single student's hand-in.
  Download read_as_one() && {
    add_tree(owners_[{"submission", ""}], {.path = open_source()}, EntryKind::folder);
    name_hand_ins();
    return std::move(download_);
  }

  // Reads the download as the work of a class, after descending through any folders that merely wrap the
  // class.
  Download read(const IsContestant& is_known) && {
    is_known_ = is_known;
    SubmittedFile top{.path = open_source()};
    Strings names = sorted_names(top.path);
    for (int depth = 0; depth < kMaxDepth; ++depth) {
      const std::optional<std::string> wrapper = find_wrapper_folder(top, names);
      if (!wrapper || (is_known && is_known(*wrapper))) break;
      for (const std::string& name : names) {
        if (name != *wrapper) add_loose(child_of(top, name));
      }
      top = child_of(top, *wrapper);
      download_.notices = {"the students' work is read from the folder " + quote(top.display_path)};
      names = sorted_names(top.path);
    }
    if (has_item(names, kGradescopeMetadata)) read_gradescope(top, names);
    read_top_folder(top, names);
    name_hand_ins();
    return std::move(download_);
  }

 private:
  // Returns the folder that has the download's files, after unpacking the download if it is a zip.
  fs::path open_source() {
    if (is_folder(source_)) return real_path(source_);
    if (!entry_exists(source_)) throw UserError({source_}, "there is no such folder or zip file");
    if (!is_zip(source_)) throw UserError({source_}, "expected a folder or a zip file of submissions");
    fs::path folder = new_folder();
    unpack_zip(source_, folder);
    return folder;
  }

  // Creates an empty temporary folder to unpack a zip into.
  fs::path new_folder() {
    fs::path folder = download_.unpacked.front()->path() / std::to_string(folder_count_++);
    make_folders(folder, 0700);
    return folder;
  }

  static Strings sorted_names(const fs::path& folder) {
    throw_if_interrupted();
    std::optional<Strings> names = list_folder(AT_FDCWD, folder.c_str());
    if (!names) throw UserError({folder}, with_errno("cannot read it"));
    std::sort(names->begin(), names->end());
    return std::move(*names);
  }

  // Describes one entry of a folder. If the entry must not be read, its `skip_reason` says why.
  [[nodiscard]] SubmittedFile child_of(const SubmittedFile& folder, const std::string& name) const {
    SubmittedFile child{folder.path / name, folder.name / name, fs::path(folder.display_path) / name};
    const auto excluded = excluded_paths_.find(child.path);
    const fs::file_type type = type_of(child.path);
    const bool holds_results = type == fs::file_type::directory && entry_exists(child.path / kLockFile);
    child.is_junk = is_junk_name(name) || excluded != excluded_paths_.end() || holds_results;
    if (excluded != excluded_paths_.end()) {
      child.skip_reason = excluded->second;
    } else if (holds_results) {
      child.skip_reason = "it holds the results of an earlier run";
    } else if (child.is_junk) {
      child.skip_reason = "it is hidden, or an editor or the system left it";
    } else if (type == fs::file_type::symlink) {
      child.skip_reason = "it is a link, and links are not followed";
    } else if (type != fs::file_type::regular && type != fs::file_type::directory) {
      child.skip_reason = "it is not a regular file";
    }
    return child;
  }

  [[nodiscard]] bool is_source(const fs::path& name) const {
    return languages_.find_for_file(name) != nullptr;
  }

  // Returns the name of the only folder among `names`, if that folder wraps the whole class, as "Week 1/"
  // does in "Week 1/ann/sum.c". Returns nothing if the folder looks like one student's work. Files that are
  // nobody's work, such as a roster, may lie beside a wrapper.
  [[nodiscard]] std::optional<std::string> find_wrapper_folder(const SubmittedFile& top,
                                                               Strings names) const {
    const auto is_work = [&](const fs::path& path) {
      return is_folder(path) || is_source(path) || is_zip_name(path) || is_from_lms(path.filename());
    };
    std::erase_if(names, [&](const std::string& name) {
      return child_of(top, name).is_junk || !is_work(top.path / name);
    });
    if (names.size() != 1 || type_of(top.path / names.front()) != fs::file_type::directory ||
        parse_moodle_name(names.front()))
      return std::nullopt;
    // Count the entries that could each be a different student's work. An entry that is named after a
    // problem, or like a part of a project, suggests that the folder is one student's.
    size_t files = 0;
    size_t folders = 0;
    bool is_project = false;
    for (const fs::path name : visible_names(top.path / names.front())) {
      const fs::path path = top.path / names.front() / name;
      if (is_from_lms(name)) return names.front();
      if (!is_work(path) || is_junk_name(name) || is_tool_folder(path)) continue;
      const std::string stem = is_folder(path) ? name : name.stem();
      const bool is_project_name =
          has_item({"main", "solution", "src", "include", "lib", "test", "tests"}, lower_case(stem));
      if (problems_.find(stem) || is_project_name) {
        is_project = true;
      } else if (is_folder(path) || is_zip_name(name)) {
        ++folders;
      } else {
        ++files;
      }
    }
    // A file that is named after the problem may also be the class's starter code, so enough other entries
    // outweigh it.
    const bool holds_class =
        is_project ? folders > 1 || (files > 2 && problems_.size() == 1) : folders > 0 || files > 1;
    return holds_class ? std::optional(names.front()) : std::nullopt;
  }

  // Assigns each entry of the download's top folder to a student, by the layout that the entry's name
  // suggests.
  void read_top_folder(const SubmittedFile& top, const Strings& names) {
    // A name such as team_1_2_final.c looks like a Canvas name by chance. Names are therefore read as Canvas
    // names only if those are at least as many as the ordinary source files.
    int canvas_lead = 0;
    for (const std::string& name : names) {
      if (parse_canvas_name(name)) {
        ++canvas_lead;
      } else if (!is_junk_name(name) && is_source(name)) {
        --canvas_lead;
      }
    }
    std::vector<SubmittedFile> loose_files;
    for (const std::string& name : names) {
      SubmittedFile entry = child_of(top, name);
      entry.name = name;
      const bool is_directory = type_of(entry.path) == fs::file_type::directory;
      std::optional<LmsName> lms_name = parse_moodle_name(name);
      if (!lms_name && !is_directory && canvas_lead >= 0) lms_name = parse_canvas_name(name, is_known_);
      if (entry.is_junk) {
        download_.unowned_files.push_back(std::move(entry));
      } else if (lms_name) {
        add_from_lms(*lms_name, std::move(entry));
      } else if (is_directory || is_zip_name(name)) {
        HandIn& owner = hand_in_named(is_directory ? name : entry.name.stem().native(), names);
        entry.name.clear();
        add_tree(owner, std::move(entry), is_directory ? EntryKind::folder : EntryKind::zip);
      } else if (is_source(name) && problems_.size() == 1) {
        HandIn& owner = hand_in_named(entry.name.stem(), names);
        add_file(owner, std::move(entry));
      } else {
        loose_files.push_back(std::move(entry));
      }
    }
    for (SubmittedFile& entry : loose_files) add_loose(std::move(entry));
  }

  // Reads the submissions that Gradescope's metadata file lists, and removes them and that file from `names`.
  // Each member of a group gets a hand-in with the group's files.
  void read_gradescope(const SubmittedFile& top, Strings& names) {
    const SubmittedFile metadata = child_of(top, kGradescopeMetadata);
    const std::string shown = source_ / metadata.display_path;
    if (!metadata.skip_reason.empty()) throw UserError({shown}, metadata.skip_reason);
    auto submissions = parse_gradescope_metadata(read_file(metadata.path, kMaxGradescopeMetadata), shown);
    std::erase_if(submissions, [](const auto& entry) { return entry.second.submitters.empty(); });
    for (const auto& [name, submission] : submissions) {
      if (!is_plain_name(name)) throw UserError({shown}, quote(name) + " is not the name of a submission");
      // The folder is called submission_N, and N increases with each submission.
      HandIn shared{.lms = Lms::gradescope,
                    .serial = std::strtoull(name.c_str() + (name.rfind('_') + 1), nullptr, 10)};
      if (submission.time) shared.time = on_local_clock(*submission.time);
      SubmittedFile entry = child_of(top, name);
      if (!entry_exists(entry.path)) entry.skip_reason = "Gradescope lists it, but it is not in the download";
      const EntryKind kind = kind_of(entry);
      entry.name = kind == EntryKind::folder ? "" : name;
      add_tree(shared, std::move(entry), kind);
      for (const GradescopeSubmission::Submitter& submitter : submission.submitters)
        add_submitter(submitter, shared);
    }
    std::erase_if(names, [&](const std::string& name) {
      return name == kGradescopeMetadata || submissions.contains(name);
    });
  }

  // Makes a Gradescope submission the hand-in of one of its submitters.
  void add_submitter(const GradescopeSubmission::Submitter& submitter, HandIn hand_in) {
    std::pair key(submitter.name, submitter.sid.empty() ? submitter.email : submitter.sid);
    if (key.first.empty()) key.first = key.second;
    // Two students with the same name may also have typed the same id, such as "none". Their e-mail addresses
    // then tell them apart.
    if (owners_.contains(key) && owners_.at(key).email != submitter.email) key.second = submitter.email;
    hand_in.email = submitter.email;
    count_files(hand_in.files.size());
    HandIn& owner = owners_[key];
    // Of two submissions by one student, the later counts. After this swap, `hand_in` holds the earlier
    // submission, if there is one.
    if (hand_in.serial >= owner.serial) std::swap(owner, hand_in);
    for (SubmittedFile& file : hand_in.files) {
      file.skip_reason = "Gradescope has a later submission by " + submitter.name;
      download_.unowned_files.push_back(std::move(file));
    }
  }

  // Returns the hand-in for a student's name, creating it if necessary. "ann (1)" counts as a second copy of
  // the work of "ann" if `names`, the entries of the top folder, also has "ann".
  HandIn& hand_in_named(std::string name, const Strings& names) {
    const std::string original(trim(name.substr(0, name.rfind('('))));
    const auto is_original = [&](const fs::path& other) {
      return other == original || other.stem() == original;
    };
    if (name.ends_with(')') && stem_without_copy_suffix(name) != name &&
        std::ranges::any_of(names, is_original))
      name = original;
    return owners_[{name, ""}];
  }

  // Adds a file or folder that Canvas or Moodle has named to the hand-in of the student in its name.
  void add_from_lms(const LmsName& lms, SubmittedFile entry) {
    HandIn& owner = owners_[{lms.student, lms.id}];
    if (lms.late) owner.late = true;
    owner.lms = lms.lms;
    owner.serial = std::max(owner.serial, lms.serial);
    // The student chose the file's name, so a name such as ".." gets a prefix that keeps it inside the
    // hand-in's folder.
    entry.name = is_junk_name(lms.file) ? "_" + lms.file : lms.file;
    if (!lms.is_upload) entry.skip_reason = "it is a text entry or a link, not an uploaded file";
    const EntryKind kind = kind_of(entry);
    add_tree(owner, std::move(entry), kind);
  }

  // Adds a file from the top folder that is not a submission by itself. The file goes to the student whom it
  // is named after, or else to the unowned files.
  void add_loose(SubmittedFile entry) {
    const auto owner = owners_.find({entry.name.stem(), ""});
    if (owner != owners_.end() && !is_source(entry.name)) return add_file(owner->second, std::move(entry));
    // A file such as ann.rar goes to a known student "ann", whose work is then reported as unclear instead of
    // missing.
    if (!entry.is_junk && is_known_ && is_known_(entry.name.stem())) {
      HandIn& known = owners_[{entry.name.stem(), ""}];
      return add_file(known, std::move(entry));
    }
    if (entry.skip_reason.empty()) entry.skip_reason = why_unowned(entry.name);
    download_.unowned_files.push_back(std::move(entry));
  }

  // Returns why a loose file in the top folder is not graded.
  [[nodiscard]] std::string why_unowned(const fs::path& name) const {
    if (is_source(name)) return "with several problems, a file has to be STUDENT/PROBLEM.ext";
    if (is_header(name)) return "it is a header that is not in any student's folder";
    return "it is not a source file";
  }

  enum class EntryKind { file, folder, zip };

  static EntryKind kind_of(const SubmittedFile& entry) {
    if (type_of(entry.path) == fs::file_type::directory) return EntryKind::folder;
    return is_zip_name(entry.name) ? EntryKind::zip : EntryKind::file;
  }

  // Counts files and folders towards the download's limit. Throws UserError if the limit is exceeded.
  void count_files(size_t added = 1) {
    file_count_ += added;
    if (file_count_ > kMaxDownloadFiles)
      throw UserError({source_}, fmt::format("it holds more than {} files", kMaxDownloadFiles));
  }

  void add_file(HandIn& owner, SubmittedFile entry) {
    count_files();
    if (entry.name.empty()) entry.name = entry.path.filename();
    owner.files.push_back(std::move(entry));
  }

  // Adds a file to a hand-in, or all the files below a folder or in a zip. A folder or zip that cannot be
  // opened is added as one skipped file. `in_zip` says that the entry is already inside a student's zip.
  void add_tree(HandIn& owner, SubmittedFile entry, EntryKind kind, int depth = 0, bool in_zip = false) {
    if (entry.skip_reason.empty() && depth > kMaxDepth)
      entry.skip_reason = fmt::format("folders nest more than {} deep", kMaxDepth);
    if (entry.skip_reason.empty() && kind == EntryKind::zip && in_zip)
      entry.skip_reason = "it is a zip inside a contestant's zip";
    if (!entry.skip_reason.empty() || kind == EntryKind::file) return add_file(owner, std::move(entry));
    count_files();
    SubmittedFile folder = entry;
    Strings names;
    try {
      if (kind == EntryKind::zip) {
        folder.path = new_folder();
        folder.name.replace_extension();
        const Size room{kMaxArchiveSize.bytes - unzipped_size_.bytes};
        unzipped_size_ =
            unzipped_size_ + unpack_zip(entry.path, folder.path, std::min(kMaxInnerZipSize, room));
      }
      names = sorted_names(folder.path);
    } catch (const UserError& error) {
      if (kind == EntryKind::zip) remove_folder(folder.path);
      entry.skip_reason = without_path(error, {entry.path});
      return add_file(owner, std::move(entry));
    }
    for (const std::string& name : names) {
      SubmittedFile child = child_of(folder, name);
      const EntryKind child_kind = kind_of(child);
      if (child_kind == EntryKind::folder && !problems_.find(name) && is_tool_folder(child.path)) {
        child.skip_reason = "it holds a build's files, or installed packages";
        child.is_junk = true;
      }
      add_tree(owner, std::move(child), child_kind, depth + 1, in_zip || kind == EntryKind::zip);
    }
  }

  // Moves the hand-ins into the result, gives each a unique printable name, and sorts them by that name.
  void name_hand_ins() {
    std::vector<std::pair<std::string, std::string>> people;
    for (auto& [key, hand_in] : owners_) {
      hand_in.student = find_invalid_utf8(key.first) ? printable_line(key.first) : key.first;
      hand_in.id = printable_line(key.second);
      people.emplace_back(hand_in.student, hand_in.id);
      download_.hand_ins.push_back(std::move(hand_in));
    }
    for (size_t index = 0; std::string & name : distinct_names(people))
      download_.hand_ins[index++].name = std::move(name);
    std::ranges::sort(download_.hand_ins,
                      [](const HandIn& a, const HandIn& b) { return comes_before(a.name, b.name); });
  }

  fs::path source_;
  const ProblemNames& problems_;
  const LanguageTable& languages_;
  IsContestant is_known_;
  // The paths that are not students' work, such as the output folder and the problems' files, each with the
  // reason to report.
  std::map<fs::path, std::string> excluded_paths_;
  // The hand-ins that have been found so far, by the student's name and id.
  std::map<std::pair<std::string, std::string>, HandIn> owners_;
  Download download_;
  size_t folder_count_ = 0;
  size_t file_count_ = 0;
  // The total unpacked size of the zips inside the download.
  Size unzipped_size_;
};

}  // namespace

Download read_download(const fs::path& source, const fs::path& results, const ProblemNames& problems,
                       const LanguageTable& languages, const Workspace& workspace,
                       const IsContestant& is_known, bool is_one_hand_in) {
  DownloadReader reader(source, results, problems, languages, workspace);
  return is_one_hand_in ? std::move(reader).read_as_one() : std::move(reader).read(is_known);
}

Strings distinct_names(const std::vector<std::pair<std::string, std::string>>& people) {
  std::map<std::string, size_t> name_counts;
  for (const auto& person : people) ++name_counts[person.first];
  std::set<std::string> taken;
  std::map<std::string, int> copies;
  Strings names;
  for (const auto& [name, id] : people) {
    const std::string label = name_counts[name] > 1 && !id.empty() ? fmt::format("{} ({})", name, id) : name;
    std::string unique = label;
    while (taken.contains(unique)) {
      ++copies[label];
      unique = fmt::format("{} #{}", label, copies[label] + 1);
    }
    taken.insert(unique);
    names.push_back(std::move(unique));
  }
  return names;
}

bool comes_before(const std::string& a, const std::string& b) {
  const int order = ::strverscmp(lower_case(a).c_str(), lower_case(b).c_str());
  return order != 0 ? order < 0 : a < b;
}

}  // namespace judge
