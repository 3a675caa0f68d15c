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

bool is_litter(const std::string& name) {
  return name.starts_with('.') || name.ends_with('~') || name == "__MACOSX" || name == "__pycache__" ||
         name == "Thumbs.db" || name == "desktop.ini" || name.starts_with("tempCodeRunnerFile.");
}

// What an IDE or a build leaves in a project.
bool is_tool_folder(const fs::path& folder) {
  const std::string name = folder.filename();
  return has_item({"venv", "node_modules", "CMakeFiles", "obj", "target"}, name) ||
         name.starts_with("cmake-build-") || entry_exists(folder / "pyvenv.cfg");
}

bool is_zip_name(const fs::path& name) { return lower_case(name.extension().native()) == ".zip"; }

bool is_from_lms(const fs::path& name) {
  return name == kGradescopeMetadata || parse_canvas_name(name.native()) || parse_moodle_name(name.native());
}

fs::file_type type_of(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type();
}

class Reader {
 public:
  Reader(fs::path source, const fs::path& results, const ProblemNames& problems,
         const LanguageTable& languages, const Workspace& workspace)
      : source_(std::move(source)), problems_(problems), languages_(languages) {
    download_.unpacked.push_back(workspace.new_folder("download", Workspace::Access::judge_only));
    foreign_[real_path(results)] = "this is where the results go";
    for (size_t index = 0; index < problems.size(); ++index) {
      const Problem& problem = problems.problem(index);
      std::vector<fs::path> own{problem.folder(), problem.file, problem.folder() / "solutions",
                                problem.folder() / "tests", seed_file_of(problem)};
      for (const ProgramFile& program : problem.programs()) own.push_back(program.path);
      for (const fs::path& path : own)
        foreign_[real_path(path)] = "it belongs to the problem " + problem.name;
    }
  }

  Download read_as_one() && {
    add(owners_[{"submission", ""}], {.path = open()}, Kind::folder, 0, false);
    name_hand_ins();
    return std::move(download_);
  }

  Download read(const IsContestant& is_known) && {
    is_known_ = is_known;
    SubmittedFile top{.path = open()};
    Strings names = list(top.path);
    for (int depth = 0; depth < kMaxDepth; ++depth) {
      const std::optional<std::string> wrapper = wrapper_among(top, names);
      if (!wrapper || (is_known && is_known(*wrapper))) break;
      for (const std::string& name : names) {
        if (name != *wrapper) add_loose(child_of(top, name));
      }
      top = child_of(top, *wrapper);
      download_.notices = {"the contestants are taken from the folder " + quote(top.shown)};
      names = list(top.path);
    }
    if (has_item(names, kGradescopeMetadata)) read_gradescope(top, names);
    read_top(top, names);
    name_hand_ins();
    return std::move(download_);
  }

 private:
  fs::path open() {
    if (is_folder(source_)) return real_path(source_);
    if (!entry_exists(source_)) throw UserError({source_}, "there is no such folder or zip file");
    if (!is_zip(source_)) throw UserError({source_}, "expected a folder or a zip file of submissions");
    fs::path folder = new_folder();
    unpack_zip(source_, folder);
    return folder;
  }

  fs::path new_folder() {
    fs::path folder = download_.unpacked.front()->path() / std::to_string(folders_++);
    make_folders(folder, 0700);
    return folder;
  }

  static Strings list(const fs::path& folder) {
    throw_if_interrupted();
    std::optional<Strings> names = list_folder(AT_FDCWD, folder.c_str());
    if (!names) throw UserError({folder}, with_errno("cannot read it"));
    std::sort(names->begin(), names->end());
    return std::move(*names);
  }

  [[nodiscard]] SubmittedFile child_of(const SubmittedFile& folder, const std::string& name) const {
    SubmittedFile child{folder.path / name, folder.name / name, fs::path(folder.shown) / name};
    const auto foreign = foreign_.find(child.path);
    const fs::file_type type = type_of(child.path);
    const bool holds_results = type == fs::file_type::directory && entry_exists(child.path / kLockFile);
    child.is_junk = is_litter(name) || foreign != foreign_.end() || holds_results;
    if (child.is_junk) {
      child.skip_reason = foreign != foreign_.end() ? foreign->second
                          : holds_results           ? "it holds the results of an earlier run"
                                                    : "it is hidden, or an editor or the system left it";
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

  // A lone folder holds the class, unless it looks like one contestant's work. A roster may lie beside it.
  [[nodiscard]] std::optional<std::string> wrapper_among(const SubmittedFile& top, Strings names) const {
    const auto is_work = [&](const fs::path& path) {
      return is_folder(path) || is_source(path) || is_zip_name(path) || is_from_lms(path.filename());
    };
    std::erase_if(names, [&](const std::string& name) {
      return child_of(top, name).is_junk || !is_work(top.path / name);
    });
    if (names.size() != 1 || type_of(top.path / names.front()) != fs::file_type::directory ||
        parse_moodle_name(names.front()))
      return std::nullopt;
    size_t files = 0;
    size_t folders = 0;
    bool is_project = false;
    for (const fs::path name : visible_names(top.path / names.front())) {
      const fs::path path = top.path / names.front() / name;
      if (is_from_lms(name)) return names.front();
      if (!is_work(path) || is_litter(name) || is_tool_folder(path)) continue;
      const std::string stem = is_folder(path) ? name : name.stem();
      const bool usual =
          has_item({"main", "solution", "src", "include", "lib", "test", "tests"}, lower_case(stem));
      if (problems_.find(stem) || usual) {
        is_project = true;
      } else {
        ++(is_folder(path) || is_zip_name(name) ? folders : files);
      }
    }
    // A file named after the problem may also be the one that the class started from.
    const bool holds_class =
        is_project ? folders > 1 || (files > 2 && problems_.size() == 1) : folders > 0 || files > 1;
    return holds_class ? std::optional(names.front()) : std::nullopt;
  }

  void read_top(const SubmittedFile& top, const Strings& names) {
    // One team_1_2_final.c among ordinary names does not make a download Canvas's.
    int canvas_lead = 0;
    for (const std::string& name : names) {
      if (parse_canvas_name(name)) ++canvas_lead;
      if (!parse_canvas_name(name) && !is_litter(name) && is_source(name)) --canvas_lead;
    }
    std::vector<SubmittedFile> others;
    for (const std::string& name : names) {
      SubmittedFile entry = child_of(top, name);
      entry.name = name;
      const bool folder = type_of(entry.path) == fs::file_type::directory;
      std::optional<LmsName> lms = parse_moodle_name(name);
      if (!lms && !folder && canvas_lead >= 0) lms = parse_canvas_name(name, is_known_);
      if (entry.is_junk) {
        download_.unowned_files.push_back(std::move(entry));
      } else if (lms) {
        add_from_lms(*lms, std::move(entry));
      } else if (folder || is_zip_name(name)) {
        HandIn& owner = owner_called(folder ? name : entry.name.stem().native(), names);
        entry.name.clear();
        add(owner, std::move(entry), folder ? Kind::folder : Kind::zip, 0, false);
      } else if (is_source(name) && problems_.size() == 1) {
        HandIn& owner = owner_called(entry.name.stem(), names);
        keep(owner, std::move(entry));
      } else {
        others.push_back(std::move(entry));
      }
    }
    for (SubmittedFile& entry : others) add_loose(std::move(entry));
  }

  // Takes what the metadata lists out of `names`. Each member of a group gets a hand-in with the group's
  // files.
  void read_gradescope(const SubmittedFile& top, Strings& names) {
    const SubmittedFile metadata = child_of(top, kGradescopeMetadata);
    const std::string shown = source_ / metadata.shown;
    if (!metadata.skip_reason.empty()) throw UserError({shown}, metadata.skip_reason);
    auto submissions = parse_gradescope_metadata(read_file(metadata.path, kMaxGradescopeMetadata), shown);
    std::erase_if(submissions, [](const auto& entry) { return entry.second.submitters.empty(); });
    for (const auto& [name, submission] : submissions) {
      if (!is_plain_name(name)) throw UserError({shown}, quote(name) + " is not the name of a submission");
      HandIn shared{.lms = Lms::gradescope,
                    .serial = std::strtoull(name.c_str() + (name.rfind('_') + 1), nullptr, 10)};
      if (submission.time) shared.time = on_local_clock(*submission.time);
      SubmittedFile entry = child_of(top, name);
      if (!entry_exists(entry.path)) entry.skip_reason = "Gradescope lists it, but it is not in the download";
      const Kind kind = kind_of(entry);
      entry.name = kind == Kind::folder ? "" : name;
      add(shared, std::move(entry), kind, 0, false);
      for (const GradescopeSubmission::Submitter& submitter : submission.submitters)
        add_submitter(submitter, shared);
    }
    std::erase_if(names, [&](const std::string& name) {
      return name == kGradescopeMetadata || submissions.contains(name);
    });
  }

  void add_submitter(const GradescopeSubmission::Submitter& submitter, HandIn hand_in) {
    std::pair key(submitter.name, submitter.sid.empty() ? submitter.email : submitter.sid);
    if (key.first.empty()) key.first = key.second;
    // Namesakes may have typed the same id, such as "none".
    if (owners_.contains(key) && owners_.at(key).email != submitter.email) key.second = submitter.email;
    hand_in.email = submitter.email;
    count(hand_in.files.size());
    HandIn& owner = owners_[key];
    // Of two submissions by one student, the later counts.
    if (hand_in.serial >= owner.serial) std::swap(owner, hand_in);
    for (SubmittedFile& file : hand_in.files) {
      file.skip_reason = "Gradescope has a later submission by " + submitter.name;
      download_.unowned_files.push_back(std::move(file));
    }
  }

  // "ann (1)" is a second copy of ann's, if there is a first.
  HandIn& owner_called(std::string name, const Strings& names) {
    const std::string first(trim(name.substr(0, name.rfind('('))));
    const auto is_first = [&](const fs::path& other) { return other == first || other.stem() == first; };
    if (name.ends_with(')') && stem_without_copy_suffix(name) != name && std::ranges::any_of(names, is_first))
      name = first;
    return owners_[{name, ""}];
  }

  void add_from_lms(const LmsName& lms, SubmittedFile entry) {
    HandIn& owner = owners_[{lms.student, lms.id}];
    owner.late |= lms.late;
    owner.lms = lms.lms;
    owner.serial = std::max(owner.serial, lms.serial);
    // A name such as ".." must not lead anywhere.
    entry.name = is_litter(lms.file) ? "_" + lms.file : lms.file;
    if (!lms.is_upload) entry.skip_reason = "it is a text entry or a link, not an uploaded file";
    const Kind kind = kind_of(entry);
    add(owner, std::move(entry), kind, 0, false);
  }

  // A file at the top that is not a submission by itself.
  void add_loose(SubmittedFile entry) {
    const auto owner = owners_.find({entry.name.stem(), ""});
    if (owner != owners_.end() && !is_source(entry.name)) return keep(owner->second, std::move(entry));
    // Such as ann.rar. Her work is then unclear, and not missing.
    if (!entry.is_junk && is_known_ && is_known_(entry.name.stem())) {
      HandIn& known = owners_[{entry.name.stem(), ""}];
      return keep(known, std::move(entry));
    }
    if (entry.skip_reason.empty()) {
      entry.skip_reason = is_source(entry.name)
                              ? "with several problems, a file has to be STUDENT/PROBLEM.ext"
                          : is_header(entry.name) ? "it is a header, and it does not say whose"
                                                  : "it is not a source file";
    }
    download_.unowned_files.push_back(std::move(entry));
  }

  enum class Kind { file, folder, zip };

  static Kind kind_of(const SubmittedFile& entry) {
    return type_of(entry.path) == fs::file_type::directory ? Kind::folder
           : is_zip_name(entry.name)                       ? Kind::zip
                                                           : Kind::file;
  }

  void count(size_t more = 1) {
    if ((files_ += more) > kMaxDownloadFiles)
      throw UserError({source_}, fmt::format("it holds more than {} files", kMaxDownloadFiles));
  }

  void keep(HandIn& owner, SubmittedFile entry) {
    count();
    if (entry.name.empty()) entry.name = entry.path.filename();
    owner.files.push_back(std::move(entry));
  }

  void add(HandIn& owner, SubmittedFile entry, Kind kind, int depth, bool in_zip) {
    if (entry.skip_reason.empty() && depth > kMaxDepth)
      entry.skip_reason = fmt::format("folders nest more than {} deep", kMaxDepth);
    if (entry.skip_reason.empty() && kind == Kind::zip && in_zip)
      entry.skip_reason = "it is a zip inside a contestant's zip";
    if (!entry.skip_reason.empty() || kind == Kind::file) return keep(owner, std::move(entry));
    count();
    SubmittedFile folder = entry;
    Strings names;
    try {
      if (kind == Kind::zip) {
        folder.path = new_folder();
        folder.name.replace_extension();
        const Size room{kMaxArchiveSize.bytes - unzipped_.bytes};
        unzipped_ = unzipped_ + unpack_zip(entry.path, folder.path, std::min(kMaxInnerZipSize, room));
      }
      names = list(folder.path);
    } catch (const UserError& error) {
      if (kind == Kind::zip) remove_folder(folder.path);
      entry.skip_reason = without_path(error, {entry.path});
      return keep(owner, std::move(entry));
    }
    for (const std::string& name : names) {
      SubmittedFile child = child_of(folder, name);
      const Kind child_kind = kind_of(child);
      if (child_kind == Kind::folder && !problems_.find(name) && is_tool_folder(child.path)) {
        child.skip_reason = "it holds a build's files, or installed packages";
        child.is_junk = true;
      }
      add(owner, std::move(child), child_kind, depth + 1, in_zip || kind == Kind::zip);
    }
  }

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
  std::map<fs::path, std::string> foreign_;                       // with the reason
  std::map<std::pair<std::string, std::string>, HandIn> owners_;  // by name and id
  Download download_;
  size_t folders_ = 0;
  size_t files_ = 0;
  Size unzipped_;
};

}  // namespace

Download read_download(const fs::path& source, const fs::path& results, const ProblemNames& problems,
                       const LanguageTable& languages, const Workspace& workspace,
                       const IsContestant& is_known, bool is_one_hand_in) {
  Reader reader(source, results, problems, languages, workspace);
  return is_one_hand_in ? std::move(reader).read_as_one() : std::move(reader).read(is_known);
}

Strings distinct_names(const std::vector<std::pair<std::string, std::string>>& people) {
  std::map<std::string, size_t> bearers;
  for (const auto& person : people) ++bearers[person.first];
  std::set<std::string> taken;
  std::map<std::string, int> copies;
  Strings names;
  for (const auto& [name, id] : people) {
    const std::string label = bearers[name] > 1 && !id.empty() ? fmt::format("{} ({})", name, id) : name;
    std::string& chosen = names.emplace_back(label);
    while (!taken.insert(chosen).second) chosen = fmt::format("{} #{}", label, 2 + copies[label]++);
  }
  return names;
}

bool comes_before(const std::string& a, const std::string& b) {
  const int order = ::strverscmp(lower_case(a).c_str(), lower_case(b).c_str());
  return order != 0 ? order < 0 : a < b;
}

}  // namespace judge
