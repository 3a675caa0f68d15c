#include "judge/report/grade_reports.h"

#include <fcntl.h>
#include <fmt/core.h>

#include "judge/report/grade_json.h"
#include "judge/report/gradebook.h"
#include "judge/report/junit.h"
#include "judge/report/scoreboard_page.h"
#include "judge/support/hash.h"
#include "judge/support/parallel.h"
#include "judge/support/shown_paths.h"
#include "judge/support/whole_file.h"

namespace judge {
namespace {

std::optional<std::string> start_of(const fs::path& file, size_t most) {
  const Fd opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  return opened ? read_up_to(opened.get(), most) : std::nullopt;
}

// A page that keeps its date shows that it need not be sent out again.
void write_if_different(const fs::path& path, std::string_view bytes) {
  if (start_of(path, bytes.size() + 1) == bytes) return;
  WholeFile file(path);
  file.write(bytes);
  file.commit();
}

// One contestant's part of each report.
struct Pieces {
  std::string grades;
  std::string junit;
  std::string scoreboard;
};

class Writer {
 public:
  Writer(const Cohort& cohort, const std::vector<Change>& changes, const fs::path& folder)
      : cohort_(cohort),
        feedback_folder_(folder / "feedback"),
        feedback_(cohort),
        page_(cohort, changes, feedback_),
        grades_(folder / "grades.json"),
        junit_(folder / "junit.xml"),
        scoreboard_(folder / "index.html") {
    append({grades_file_head(cohort, changes), std::string(kJunitHead), page_.head()});
    std::error_code error;
    fs::create_directory(feedback_folder_, error);
    if (error)
      throw JudgeError(fmt::format("cannot create {}: {}", feedback_folder_.native(), error.message()));
  }

  // A few contestants at a time, so that memory does not grow with the class.
  void write(size_t threads) {
    const size_t count = cohort_.intake().contestants.size();
    const size_t batch = std::max<size_t>(threads, 64 / cohort_.exams().size());
    for (size_t first = 0; first < count; first += batch) {
      std::vector<Pieces> pieces(std::min(batch, count - first));
      parallel_for(threads, pieces.size(),
                   [&](size_t /*worker*/, size_t index) { pieces[index] = render(first + index); });
      for (const Pieces& each : pieces) append(each);
    }
    append({std::string(kGradesFileTail), std::string(kJunitTail), page_.tail()});
    for (WholeFile* file : {&grades_, &junit_, &scoreboard_}) file->close();
  }

  void commit() {
    for (WholeFile* file : {&grades_, &junit_, &scoreboard_}) file->commit();
    remove_old_pages();
  }

 private:
  void append(const Pieces& pieces) {
    grades_.write(with_shown_paths(pieces.grades));
    junit_.write(with_shown_paths(pieces.junit));
    scoreboard_.write(with_shown_paths(pieces.scoreboard));
  }

  [[nodiscard]] Pieces render(size_t contestant) const {
    Pieces pieces;
    std::vector<std::optional<Detail>> details;
    for (const Cell& cell : cohort_.row(contestant)) {
      const std::string suite = cohort_.intake().contestants[contestant].name + "/" +
                                cohort_.exams()[details.size()].problem().name;
      std::optional<Detail>& detail = details.emplace_back();
      if (!cell.submission) {
        pieces.junit += junit_skipped_suite(suite, cell.mention.verdict);
        continue;
      }
      detail = cohort_.detail(*cell.submission);
      pieces.grades += grades_file_entry(cohort_, *cell.submission, *detail);
      pieces.junit += junit_suite(suite, detail->result);
      pieces.scoreboard += page_.entry(*cell.submission, *detail);
    }
    write_if_different(feedback_folder_ / feedback_.file_name(contestant),
                       feedback_.page(contestant, details));
    return pieces;
  }

  // Those of contestants who are no longer in the download. Other files are not the judge's to remove.
  void remove_old_pages() const {
    std::set<std::string> current;
    for (size_t index = 0; index < cohort_.intake().contestants.size(); ++index)
      current.insert(feedback_.file_name(index));
    for (const std::string& name : visible_names(feedback_folder_)) {
      const fs::path file = feedback_folder_ / name;
      if (!current.contains(name) && name.ends_with(".html") &&
          FeedbackPages::is_page(start_of(file, kib(1).bytes).value_or("")))
        ::unlink(file.c_str());
    }
  }

  const Cohort& cohort_;
  fs::path feedback_folder_;
  FeedbackPages feedback_;
  ScoreboardPage page_;
  WholeFile grades_;
  WholeFile junit_;
  WholeFile scoreboard_;
};

void keep_if_edited(const fs::path& gradebook, const Store& store, const Notify& notify) {
  const std::optional<std::string> old = start_of(gradebook, gib(1).bytes);
  if (!old || store.wrote_gradebook(hash_of({*old}))) return;
  fs::path kept;
  for (int copy = 1; kept.empty() || is_there(kept); ++copy)
    kept = gradebook.parent_path() / fmt::format("gradebook-kept-{}.csv", copy);
  check(::rename(gradebook.c_str(), kept.c_str()), "cannot write " + kept.native());
  notify(fmt::format("{} was changed by something else, so it is kept as {}", gradebook.native(),
                     kept.filename().native()));
}

}  // namespace

void write_reports(const Cohort& cohort, const std::vector<Change>& changes, Store& store, size_t threads,
                   const Notify& notify) {
  const fs::path path = store.folder() / "gradebook.csv";
  const std::string csv = gradebook_csv(cohort);
  store.note_gradebook(hash_of({csv}));
  try {
    WholeFile gradebook(path);
    gradebook.write(csv);
    gradebook.close();
    Writer writer(cohort, changes, store.folder());
    writer.write(threads);
    keep_if_edited(path, store, notify);
    writer.commit();
    gradebook.commit();
  } catch (const JudgeError& error) {
    throw JudgeError(fmt::format(
        "{}. The results are stored, and the same command writes the reports from them", error.what()));
  }
}

}  // namespace judge
