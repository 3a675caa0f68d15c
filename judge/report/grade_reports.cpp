#include "judge/report/grade_reports.h"

#include <fcntl.h>
#include <fmt/core.h>

#include "judge/report/json.h"
#include "judge/report/junit.h"
#include "judge/support/hash.h"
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
  Writer(const Gradebook& gradebook, const std::vector<Change>& changes, const fs::path& folder)
      : gradebook_(gradebook),
        feedback_folder_(folder / "feedback"),
        feedback_(gradebook),
        page_(gradebook, changes, feedback_),
        grades_(folder / "grades.json"),
        junit_(folder / "junit.xml"),
        scoreboard_(folder / "index.html") {
    append({grades_file_head(gradebook, changes), std::string(kJunitHead), page_.head()});
    std::error_code error;
    fs::create_directory(feedback_folder_, error);
    if (error)
      throw JudgeError(fmt::format("cannot create {}: {}", feedback_folder_.native(), error.message()));
  }

  // A few contestants at a time, so that memory does not grow with the class.
  void write(ThreadPool& threads) {
    const size_t count = gradebook_.intake().contestants.size();
    const size_t batch = std::max<size_t>(threads.count(), 64 / gradebook_.assignments().size());
    for (size_t first = 0; first < count; first += batch) {
      std::vector<Pieces> pieces(std::min(batch, count - first));
      threads.for_each(pieces.size(), [&](size_t index) { pieces[index] = render(first + index); });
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
    std::vector<std::optional<Judgement>> judgements;
    for (const Cell& cell : gradebook_.row(contestant)) {
      const std::string suite = gradebook_.intake().contestants[contestant].name + "/" +
                                gradebook_.assignments()[judgements.size()].problem().name;
      std::optional<Judgement>& judgement = judgements.emplace_back();
      if (!cell.submission) {
        pieces.junit += junit_skipped_suite(suite, cell.grade.verdict);
        continue;
      }
      judgement = gradebook_.judgement(*cell.submission);
      pieces.grades += grades_file_entry(gradebook_, *cell.submission, *judgement);
      pieces.junit += junit_suite(suite, *judgement);
      pieces.scoreboard += page_.entry(*cell.submission, *judgement);
    }
    write_if_different(feedback_folder_ / feedback_.file_name(contestant),
                       feedback_.page(contestant, judgements));
    return pieces;
  }

  // Those of contestants who are no longer in the download. Other files are not the judge's to remove.
  void remove_old_pages() const {
    std::set<std::string> current;
    for (size_t index = 0; index < gradebook_.intake().contestants.size(); ++index)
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

void write_reports(const Gradebook& gradebook, const std::vector<Change>& changes, Store& store,
                   ThreadPool& threads, const Notify& notify) {
  const fs::path path = store.folder() / "gradebook.csv";
  const std::string csv = gradebook_csv(gradebook);
  store.note_gradebook(hash_of({csv}));
  try {
    WholeFile sheet(path);
    sheet.write(csv);
    sheet.close();
    Writer writer(gradebook, changes, store.folder());
    writer.write(threads);
    keep_if_edited(path, store, notify);
    writer.commit();
    sheet.commit();
  } catch (const JudgeError& error) {
    throw JudgeError(fmt::format(
        "{}. The results are stored, and the same command writes the reports from them", error.what()));
  }
}

}  // namespace judge
