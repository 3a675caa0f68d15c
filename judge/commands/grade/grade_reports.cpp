#include "judge/commands/grade/grade_reports.h"

#include <fcntl.h>
#include <fmt/core.h>

#include "judge/core/support/archive.h"
#include "judge/core/support/atomic_file_writer.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/shown_paths.h"
#include "judge/core/support/unicode.h"
#include "judge/render/json.h"
#include "judge/render/junit.h"

namespace judge {
namespace {

// For the reports that show hidden tests, or the sources of several contestants.
constexpr mode_t kOwnerOnly = 0600;

std::optional<std::string> start_of(const fs::path& file, size_t most) {
  const Fd opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  return opened ? read_up_to(opened.get(), most) : std::nullopt;
}

// A page that keeps its date shows that it need not be sent out again.
void write_if_different(const fs::path& path, std::string_view bytes) {
  if (start_of(path, bytes.size() + 1) == bytes) return;
  AtomicFileWriter file(path);
  file.write(bytes);
  file.commit();
}

// One contestant's part of each report.
struct Pieces {
  std::vector<Json> grades;
  std::string junit;
  std::string scoreboard;
};

class Writer {
 public:
  Writer(const ReportData& graded, const fs::path& folder)
      : gradebook_(graded.gradebook),
        feedback_folder_(folder / "feedback"),
        feedback_(graded),
        page_(graded, feedback_),
        grades_(folder / "grades.json", kOwnerOnly),
        junit_(folder / "junit.xml", kOwnerOnly),
        scoreboard_(folder / "index.html", kOwnerOnly) {
    begin_grades_file(graded, grades_writer_);
    append({{}, std::string(kJunitHead), page_.head()});
    std::error_code error;
    fs::create_directory(feedback_folder_, error);
    if (error)
      throw JudgeError(fmt::format("cannot create {}: {}", feedback_folder_.native(), error.message()));
  }

  // A few contestants at a time, so that memory does not grow with the class.
  void write(Scheduler& threads) {
    const size_t count = gradebook_.rows().size();
    const size_t batch = std::max<size_t>(threads.thread_count(), 64 / gradebook_.assignments().size());
    for (size_t first = 0; first < count; first += batch) {
      std::vector<Pieces> pieces(std::min(batch, count - first));
      threads.for_each(pieces.size(), [&](size_t index) { pieces[index] = render(first + index); });
      for (const Pieces& each : pieces) append(each);
    }
    grades_writer_.close().close();
    append({{}, std::string(kJunitTail), page_.tail()});
    grades_.write("\n");
    for (AtomicFileWriter* file : {&grades_, &junit_, &scoreboard_}) file->close();
  }

  // After write().
  [[nodiscard]] std::string moodle_feedback() const {
    const fs::path partial = feedback_folder_.parent_path() / ".feedback.zip.partial";
    ZipWriter zip(partial);
    std::map<std::string, std::vector<const GradebookRow*>> groups;  // by their ids
    for (size_t index = 0; const GradebookRow& row : gradebook_.rows()) {
      const fs::path page = feedback_folder_ / feedback_.file_name(index++);
      const RosterEntry* student = row.contestant.roster_entry;
      if (!row.contestant.moodle_group_id.empty()) groups[row.contestant.moodle_group_id].push_back(&row);
      if (student != nullptr && !gradebook_.contestants.has_moodle_teams)
        zip.add(moodle_feedback_name(student->name, student->id), read_file(page, gib(1)), 0644);
    }
    for (const auto& [id, members] : groups)
      zip.add(moodle_feedback_name(members.front()->contestant.group, id), feedback_.group_page(members),
              0644);
    zip.close();
    std::string bytes = read_file(partial, kMaxArchiveSize);
    ::unlink(partial.c_str());
    return bytes;
  }

  void commit() {
    for (AtomicFileWriter* file : {&grades_, &junit_, &scoreboard_}) file->commit();
    remove_old_pages();
  }

 private:
  void append(const Pieces& pieces) {
    for (const Json& entry : pieces.grades) grades_writer_.add(entry);
    grades_.write(without_hidden_prefixes(grades_writer_.take()));
    junit_.write(without_hidden_prefixes(pieces.junit));
    scoreboard_.write(without_hidden_prefixes(pieces.scoreboard));
  }

  [[nodiscard]] Pieces render(size_t index) const {
    const GradebookRow& row = gradebook_.rows()[index];
    Pieces pieces;
    std::vector<std::optional<Judgement>> judgements;
    for (const GradeCell& cell : row.cells) {
      const std::string suite =
          row.contestant.name + "/" + gradebook_.assignments()[judgements.size()].problem().name;
      std::optional<Judgement>& counted = judgements.emplace_back();
      for (const GradedAttempt& attempt : cell.attempts) {
        Judgement judgement = gradebook_.results.judgement(attempt.submission);
        if (&gradebook_.owner_of(gradebook_.intake().submissions[attempt.submission].hand_in) == &row)
          pieces.scoreboard += page_.entry(attempt.submission, judgement);
        if (attempt.submission == cell.submission) counted = std::move(judgement);
      }
      if (counted) pieces.grades.push_back(grades_file_entry(gradebook_, row, cell, *counted));
      pieces.junit += counted ? junit_suite(suite, *counted) : junit_skipped_suite(suite, cell.grade.verdict);
    }
    write_if_different(feedback_folder_ / feedback_.file_name(index), feedback_.page(row, judgements));
    return pieces;
  }

  // Those of contestants who are no longer in the download. Other files are not the judge's to remove.
  void remove_old_pages() const {
    std::set<std::string> current;
    for (size_t index = 0; index < gradebook_.rows().size(); ++index)
      current.insert(feedback_.file_name(index));
    for (const std::string& name : visible_names(feedback_folder_)) {
      const fs::path file = feedback_folder_ / name;
      if (!current.contains(name) && name.ends_with(".html") &&
          FeedbackPages::is_page(start_of(file, kib(1).bytes).value_or("")))
        ::unlink(file.c_str());
    }
  }

  const Gradebook& gradebook_;
  fs::path feedback_folder_;
  FeedbackPages feedback_;
  TeacherPage page_;
  AtomicFileWriter grades_;
  AtomicFileWriter junit_;
  AtomicFileWriter scoreboard_;
  JsonWriter grades_writer_{JsonStyle::indented};
};

// Reports that a teacher might edit, or have made by hand under the same name.
class GuardedFiles {
 public:
  GuardedFiles(Store& store, const Notify& notify) : store_(store), notify_(notify) {}

  void write(const std::string& name, std::string_view bytes, mode_t permissions = 0666) {
    store_.note_report(hash_of({bytes}));
    AtomicFileWriter& file = files_.try_emplace(name, store_.folder() / name, permissions).first->second;
    file.write(bytes);
    file.close();
  }

  void commit() {
    for (const char* name : {"gradebook.csv", "upload.csv", "feedback.zip", "similarity.html"}) {
      const fs::path path = store_.folder() / name;
      const std::optional<std::string> old = start_of(path, kMaxArchiveSize.bytes);
      const bool is_own = old && store_.wrote_report(hash_of({*old}));
      if (files_.contains(name)) {
        if (old && !is_own) move_aside(path);
        files_.at(name).commit();
      } else if (is_own) {
        ::unlink(path.c_str());
      }
    }
  }

 private:
  void move_aside(const fs::path& path) const {
    fs::path kept;
    for (int copy = 1; kept.empty() || entry_exists(kept); ++copy)
      kept = path.parent_path() /
             fmt::format("{}-kept-{}{}", path.stem().native(), copy, path.extension().native());
    check(::rename(path.c_str(), kept.c_str()), "cannot write " + kept.native());
    notify_(fmt::format("{} was changed by something else, so it is kept as {}", path.native(),
                        kept.filename().native()));
  }

  Store& store_;
  const Notify& notify_;
  std::map<std::string, AtomicFileWriter> files_;
};

}  // namespace

bool has_moodle_feedback(const ReportData& graded) {
  if (graded.roster == nullptr || graded.roster->lms != Lms::moodle) return false;
  const Contestants& contestants = graded.gradebook.contestants;
  return !contestants.has_moodle_teams || std::ranges::any_of(contestants.all, [](const Contestant& each) {
    return !each.moodle_group_id.empty();
  });
}

void write_reports(const ReportData& graded, Store& store, Scheduler& threads, const Notify& notify) {
  try {
    GuardedFiles files(store, notify);
    files.write("gradebook.csv", gradebook_csv(graded.gradebook));
    if (graded.roster != nullptr) files.write("upload.csv", upload_csv(graded, notify));
    if (!graded.similarity.empty()) files.write("similarity.html", similarity_html(graded), kOwnerOnly);
    Writer writer(graded, store.folder());
    writer.write(threads);
    if (has_moodle_feedback(graded)) {
      files.write("feedback.zip", writer.moodle_feedback());
    } else if (graded.roster != nullptr && graded.roster->lms == Lms::moodle) {
      notify(
          "there is no feedback.zip: Moodle takes a group's feedback by the group's id, and no download gave "
          "one");
    }
    files.commit();
    writer.commit();
  } catch (const JudgeError& error) {
    throw JudgeError(fmt::format(
        "{}. The results are stored, and the same command writes the reports from them", error.what()));
  }
}

}  // namespace judge
