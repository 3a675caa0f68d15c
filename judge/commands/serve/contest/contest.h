#pragma once

// The contest model: everything that is known about a contest at one moment. It does not depend on the store
// or on HTTP, and is not thread-safe. Practice sites and courses use the same model, usually without a
// duration.
//
// Events. A Contest is changed by applying an Event (events.h), such as new settings, a team, a submission or
// a result. The server's EventRecorder appends each event to the journal in the store before it calls
// apply(), so a crash cannot undo an event that anyone has seen.
//
// Replay. The journal is the only saved form of a Contest. At start-up the server applies the organizations,
// teams and accounts of the contest package, and then every event in the journal, in order. The outcome must
// be the same as before the restart, so apply() never reads the system clock. Time moves only by advance().
//
// Derived data. The rest is computed from the events and the time, and is never stored: the ContestState,
// whether a submission counts or is frozen, both scoreboards, the indices for filtering submissions, and the
// change counters. An admin can therefore move the start, the end or the freeze at any time, and the
// standings are recomputed. The test-by-test progress of a submission is not an event either, and is lost at
// a restart.
//
// To add a kind of event, add its struct to the Event variant in events.h, give it a type name and a list of
// members in journal.cpp, and write an apply_event() overload that updates whatever is derived from it. The
// model does not decide who may see what; Viewer does.

#include <boost/core/noncopyable.hpp>
#include <deque>
#include <functional>
#include <set>
#include <unordered_map>

#include "judge/commands/serve/contest/scoreboard.h"
#include "judge/judgement.h"

namespace judge::contest {

// The phases that a contest has reached, as in the Contest API's state object. Each member is the time when
// that phase began, or is empty if it has not.
struct ContestState {
  std::optional<Time> started;
  std::optional<Time> frozen;
  std::optional<Time> ended;
  std::optional<Time> thawed;
  std::optional<Time> finalized;

  friend bool operator==(const ContestState&, const ContestState&) = default;
  [[nodiscard]] bool is_frozen() const { return frozen && !thawed; }
  // Returns the time since which nothing can change: the results are final, and any freeze has been thawed.
  [[nodiscard]] std::optional<Time> end_of_updates() const {
    return is_frozen() || !finalized ? std::nullopt : std::max(finalized, thawed);
  }
};

// A team, with what the contest has derived about it.
struct TeamEntry : Team {
  // The team's position in Contest::teams, and its number on the scoreboards.
  size_t index = 0;
  // The ids of the team's submissions to problems that are still served, in ascending order.
  std::vector<size_t> submissions;
  uint64_t submitted_bytes = 0;
  // Counts the changes to data that only this team and the jury see.
  uint64_t changes = 0;
};

// A result that counts, or that counted until a later result replaced it. Ids count from 1.
struct PublishedResult : ResultEvent {
  size_t id = 0;
};

// A submission, with its current result and the positions of its team and problem in the contest.
struct SubmissionEntry : SubmissionEvent {
  size_t team_index = 0;
  // The position in Contest::problems, or SIZE_MAX if the problem is no longer served.
  size_t problem_index = 0;
  // The result that counts, or null if the submission has not been judged.
  const PublishedResult* result = nullptr;
  // The results of the tests so far. It is set from the end of compilation until the submission is judged.
  std::optional<std::vector<TestResult>> progress;

  // Returns whether the submission still lacks a verdict. A judge error does not count as one.
  [[nodiscard]] bool is_pending() const {
    return result == nullptr || result->verdict == Verdict::judge_error;
  }
};

// A clarification, with the ids of the replies to it.
struct ClarificationEntry : Clarification {
  std::vector<size_t> replies;

  [[nodiscard]] bool is_unanswered() const { return !from.empty() && replies.empty(); }
};

// Tells a listener which object of the contest has changed. `index` is the object's position in the contest's
// list of that kind. Of::everything means that any object, or who may see it, can have changed.
struct ContestChange {
  enum class Of { everything, state, organization, team, submission, result, clarification };

  Of what;
  size_t index = 0;
};

// The current state of a contest, built by applying its events in order.
class Contest : boost::noncopyable {
 public:
  Contest(std::vector<std::string> problem_ids, bool as_course, ContestRules contest_rules = {});

  // Applies an event. Throws JudgeError if the event does not follow from the earlier ones, such as a result
  // for an unknown submission.
  void apply(Event event);
  // Moves `now` forward to `time`, which may start, freeze, end or thaw the contest. Time never moves back.
  void advance(Time time);
  // Records the result of the next test of a submission that is being judged. Without a `run`, it records
  // that the tests are starting.
  void report_progress(size_t submission, std::optional<TestResult> run);
  // Marks everything as changed. Call it after a change that is not an event, such as reloading a problem.
  void announce_change();

  // These lookups return null if there is no match. Usernames match in any letter case.
  [[nodiscard]] const TeamEntry* team(const std::string& id) const;
  [[nodiscard]] const Organization* organization(const std::string& id) const;
  [[nodiscard]] const Account* account(std::string_view username) const;
  // Returns the position of a problem in `problems`, or SIZE_MAX if there is no such problem.
  [[nodiscard]] size_t problem_index(const std::string& id) const;

  // Return the number (the `id` member) of the submission or clarification that has this id in the Contest
  // API, or zero if there is none.
  [[nodiscard]] size_t submission_number(const std::string& api_id) const;
  [[nodiscard]] size_t clarification_number(const std::string& api_id) const;

  // Returns the ids of the submissions whose `property` ("problem", "language" or "verdict") has this value.
  // A verdict's value is its code, such as "WA", or "pending" for a submission without a result.
  [[nodiscard]] const std::set<size_t>& submissions_with(const std::string& property,
                                                         const std::string& value) const;
  [[nodiscard]] const std::set<size_t>& unjudged() const { return submissions_with("verdict", "pending"); }
  [[nodiscard]] const std::set<size_t>& failed() const { return submissions_with("verdict", "JE"); }

  // Returns the contest time of `time`. Without a duration or a start, it is counted from when the site was
  // first served.
  [[nodiscard]] Milliseconds since_start(Time time) const {
    return time - (settings.duration ? settings.start : std::nullopt).value_or(milestones.opened);
  }
  // Returns whether the submission counts for the standings: its problem is still served, and it arrived
  // while the contest ran. Any other submission is practice.
  [[nodiscard]] bool counts(const SubmissionEntry& submission) const;
  // Returns whether the scoreboard freeze hides the submission's result from the public.
  [[nodiscard]] bool is_frozen(const SubmissionEntry& submission) const;
  // Returns a team's cell for a problem as the team itself sees it: with frozen results, and with practice
  // submissions.
  [[nodiscard]] ScoreboardCell unfrozen_cell(const TeamEntry& team, size_t problem) const;

  // The data members are public for reading only. Change them through apply() and advance().
  //
  // The ids of the problems that are served, in order.
  const std::vector<std::string> problems;
  const bool is_course;
  const ContestRules rules;
  Settings settings;
  Milestones milestones;
  Time now;
  ContestState state;
  std::deque<Organization> organizations;
  std::deque<TeamEntry> teams;
  // The accounts, keyed by username in lower case.
  std::map<std::string, Account> accounts;
  // The sessions and API tokens, keyed by Session::key.
  std::unordered_map<std::string, Session> sessions;
  // Submissions, results and clarifications have ids that count from 1, so id N is at index N - 1.
  std::deque<SubmissionEntry> submissions;
  std::deque<PublishedResult> results;
  std::deque<ClarificationEntry> clarifications;
  // For each problem, how many current results were judged under each version (see ResultEvent::version).
  std::vector<std::map<std::string, size_t>> versions_judged;
  // The latest rejudge. At most one is open at a time.
  Rejudge rejudge{.state = Rejudge::State::cancelled};
  // The results that the open rejudge has produced so far, keyed by submission id.
  std::map<size_t, ResultEvent> rejudged;
  // The public scoreboard shows frozen results as pending, and the jury's shows every result.
  Scoreboard public_board;
  Scoreboard jury_board;
  // Counts the changes to what everyone sees, apart from the scoreboard, which has its own version.
  uint64_t public_changes = 0;
  // Counts all changes, including those that only the jury sees.
  uint64_t changes = 0;
  // Counts the changes that have hidden something that was visible, which expires the event feed's tokens.
  // Replaying the journal gives the same count.
  uint64_t withdrawals = 0;

  // The listener that is told of each change that the event feed has to report.
  std::function<void(ContestChange)> on_change = [](ContestChange) {};

 private:
  // How much the public can see of a submission, from least to most.
  enum class Exposure { hidden, result_frozen, result_public };

  void apply_event(Settings event);
  void apply_event(const Milestones& event);
  void apply_event(Team event);
  void apply_event(Organization event);
  void apply_event(Account event);
  void apply_event(Session event);
  void apply_event(SubmissionEvent event);
  void apply_event(ResultEvent event);
  void apply_event(Clarification event);
  void apply_event(Rejudge event);
  // Makes `result` the current result of its submission, and updates the indices and scoreboards.
  void publish(ResultEvent result);
  void update_cell(const TeamEntry& team, size_t problem);
  void update_everything();
  [[nodiscard]] ContestState state_now() const;
  // Returns the exposure of each submission, in order of id.
  [[nodiscard]] std::vector<Exposure> exposures() const;

  // The index behind submissions_with().
  std::map<std::pair<std::string, std::string>, std::set<size_t>> by_property_;
  std::unordered_map<std::string, size_t> team_indices_;
  std::unordered_map<std::string, size_t> organization_indices_;
  // The numbers of submissions and clarifications, keyed by API id. An object is listed only if it has an
  // explicit `api_id`.
  std::unordered_map<std::string, size_t> submission_api_ids_;
  std::unordered_map<std::string, size_t> clarification_api_ids_;
};

}  // namespace judge::contest
