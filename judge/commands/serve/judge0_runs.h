#pragma once

// What Judge0 calls submissions: a program, an input and perhaps an answer, with no problem or contest.

#include <deque>

#include "judge/commands/serve/contest/clock.h"
#include "judge/commands/serve/judge0_request.h"
#include "judge/service/service.h"

namespace judge::serve {

struct Judge0Result {
  int status = 1;  // in Judge0's numbers
  std::string output;
  std::string diagnostics;
  std::string compiler_output;
  std::string message;
  std::optional<Usage> usage;
  std::optional<contest::Time> finished;
};

// Judge0's names for the statuses from 1 on.
inline const Strings kJudge0Statuses{"In Queue",
                                     "Processing",
                                     "Accepted",
                                     "Wrong Answer",
                                     "Time Limit Exceeded",
                                     "Compilation Error",
                                     "Runtime Error (SIGSEGV)",
                                     "Runtime Error (SIGXFSZ)",
                                     "Runtime Error (SIGFPE)",
                                     "Runtime Error (SIGABRT)",
                                     "Runtime Error (NZEC)",
                                     "Runtime Error (Other)",
                                     "Internal Error",
                                     "Exec Format Error"};

// Throws UserError if its zip of additional files cannot be read.
Job judge0_job(const Workspace& workspace, const Judge0Request& request);
// A failure of the judge's is a status too.
Judge0Result judge0_result(const Judge0Request& request, const JobOutcome& outcome);

// They are kept only in memory, and the oldest finished ones make room for new ones.
class Judge0Runs {
 public:
  static constexpr size_t kMaxWaiting = 500;

  struct Run {
    std::string token;
    Judge0Request request;
    contest::Time created;
    Judge0Result result;
  };

  // Null if too much waits already.
  std::shared_ptr<const Run> add(Judge0Request request);
  void mark_as_started(const std::string& token);
  void finish(const std::string& token, Judge0Result result);
  // Null if there is none.
  [[nodiscard]] const Run* find(const std::string& token) const;

  [[nodiscard]] size_t waiting() const { return runs_.size() - finished_.size(); }

 private:
  void make_room();

  std::map<std::string, std::shared_ptr<Run>> runs_;
  std::deque<std::string> finished_;  // the oldest first
  size_t bytes_ = 0;
};

}  // namespace judge::serve
