#pragma once

// What a contest's events add up to at one moment. It knows no store and no HTTP, and is for one thread.

#include <boost/core/noncopyable.hpp>
#include <deque>
#include <functional>
#include <set>
#include <unordered_map>

#include "judge/commands/serve/contest/scoreboard.h"
#include "judge/judgement.h"

namespace judge::contest {

// When each thing happened, if it has.
struct ContestState {
  std::optional<Time> started;
  std::optional<Time> frozen;
  std::optional<Time> ended;
  std::optional<Time> thawed;
  std::optional<Time> finalized;

  friend bool operator==(const ContestState&, const ContestState&) = default;
  [[nodiscard]] bool is_frozen() const { return frozen && !thawed; }
  [[nodiscard]] std::optional<Time> end_of_updates() const {
    return is_frozen() || !finalized ? std::nullopt : std::max(finalized, thawed);
  }
};

struct TeamEntry : Team {
  size_t index = 0;
  std::vector<size_t> submissions;
  uint64_t submitted_bytes = 0;
  uint64_t changes = 0;  // of what only it and the jury see
};

// A result that counts, or did until a rejudge.
struct PublishedResult : ResultEvent {
  size_t id = 0;
};

struct SubmissionEntry : SubmissionEvent {
  size_t team_index = 0;
  size_t problem_index = 0;  // SIZE_MAX if the problem is no longer served
  const PublishedResult* result = nullptr;
  std::optional<std::vector<TestResult>> progress;  // once it has compiled, until it is judged

  [[nodiscard]] bool is_pending() const {
    return result == nullptr || result->verdict == Verdict::judge_error;
  }
};

struct ClarificationEntry : Clarification {
  std::vector<size_t> replies;

  [[nodiscard]] bool is_unanswered() const { return !from.empty() && replies.empty(); }
};

struct ContestChange {
  enum class Of { everything, state, organization, team, submission, result, clarification };

  Of what;
  size_t index = 0;
};

class Contest : boost::noncopyable {
 public:
  Contest(std::vector<std::string> problem_ids, bool as_course, ContestRules its_rules = {});

  // Throws JudgeError for one that refers to nothing.
  void apply(Event event);
  void advance(Time time);
  // Its next run, or with none, that its runs begin.
  void report_progress(size_t submission, std::optional<TestResult> run);
  // After a problem has been reloaded.
  void announce_change();

  // Null if there is none.
  [[nodiscard]] const TeamEntry* team(const std::string& id) const;
  [[nodiscard]] const Organization* organization(const std::string& id) const;
  [[nodiscard]] const Account* account(std::string_view username) const;  // in any letter case
  // SIZE_MAX if there is none.
  [[nodiscard]] size_t problem_index(const std::string& id) const;

  // The number of the submission or clarification with this id in the Contest API. Zero if there is none.
  [[nodiscard]] size_t submission_number(const std::string& api_id) const;
  [[nodiscard]] size_t clarification_number(const std::string& api_id) const;

  // The ids of those with this "problem", "language" or "verdict". That is a code, or "pending" for none.
  [[nodiscard]] const std::set<size_t>& submissions_with(const std::string& property,
                                                         const std::string& value) const;
  [[nodiscard]] const std::set<size_t>& unjudged() const { return submissions_with("verdict", "pending"); }
  [[nodiscard]] const std::set<size_t>& failed() const { return submissions_with("verdict", "JE"); }

  [[nodiscard]] Milliseconds since_start(Time time) const {
    return time - (settings.duration ? settings.start : std::nullopt).value_or(milestones.opened);
  }
  // Whether it came in while the contest ran. Later ones are practice.
  [[nodiscard]] bool counts(const SubmissionEntry& submission) const;
  [[nodiscard]] bool is_frozen(const SubmissionEntry& submission) const;
  // With all its results, and its practice too.
  [[nodiscard]] ScoreboardCell own_cell(const TeamEntry& team, size_t problem) const;

  // These are for reading.
  const std::vector<std::string> problems;
  const bool is_course;
  const ContestRules rules;
  Settings settings;
  Milestones milestones;
  Time now;
  ContestState state;
  std::deque<Organization> organizations;
  std::deque<TeamEntry> teams;
  std::map<std::string, Account> accounts;  // by username, in lower case
  std::unordered_map<std::string, Session> sessions;
  std::deque<SubmissionEntry> submissions;
  std::deque<PublishedResult> results;
  std::deque<ClarificationEntry> clarifications;
  std::vector<std::map<std::string, size_t>> versions_judged;  // by problem: how many results each has
  Rejudge rejudge{.state = Rejudge::State::cancelled};         // the latest
  std::map<size_t, ResultEvent> rejudged;                      // its results so far, by submission
  Scoreboard public_board;
  Scoreboard jury_board;
  // They grow with what everyone sees but the scoreboard, and with everything.
  uint64_t public_changes = 0;
  uint64_t changes = 0;
  // How many changes have hidden something that was visible. Replaying the journal gives the same count.
  uint64_t withdrawals = 0;

  std::function<void(ContestChange)> on_change = [](ContestChange) {};

 private:
  void take(Settings event);
  void take(const Milestones& event);
  void take(Team event);
  void take(Organization event);
  void take(Account event);
  void take(Session event);
  void take(SubmissionEvent event);
  void take(ResultEvent event);
  void take(Clarification event);
  void take(Rejudge event);
  void publish(ResultEvent result);
  void update_cell(const TeamEntry& team, size_t problem);
  void update_everything();
  [[nodiscard]] ContestState state_now() const;
  // For each submission: 0 if it is not on the record, 1 if its result is frozen, and 2 if that is public.
  [[nodiscard]] std::vector<int> exposures() const;

  std::map<std::pair<std::string, std::string>, std::set<size_t>> by_property_;
  std::unordered_map<std::string, size_t> team_indices_;
  std::unordered_map<std::string, size_t> organization_indices_;
  // Only those that are not known by their numbers.
  std::unordered_map<std::string, size_t> submission_api_ids_;
  std::unordered_map<std::string, size_t> clarification_api_ids_;
};

}  // namespace judge::contest
