#pragma once

// The events that a contest is built from. Each is stored in the journal and then applied to the Contest. An
// event about something that already exists, such as a team, replaces it.

#include <map>
#include <variant>
#include <vector>

#include "judge/commands/serve/contest/clock.h"
#include "judge/verdict.h"

namespace judge::contest {

// The settings that contest.yaml or an admin can change.
struct Settings {
  std::string id = "contest";
  std::string name = "Practice";
  std::string formal_name;
  // The length of the contest. It is empty for a practice site or a course.
  std::optional<Milliseconds> duration;
  // The start time, which is empty until it has been decided.
  std::optional<Time> start;
  // The time that was left when the countdown to the start was paused. It is set only while `start` is empty.
  std::optional<Milliseconds> paused_countdown;
  // When the scoreboard thaws automatically. A time before the end of the contest is ignored.
  std::optional<Time> thaw;
  // How long before the end the scoreboard freezes. Zero means that it never does.
  Milliseconds freeze{};
  // Whether teams are ranked by points, as at the IOI, and not by solved problems, as at the ICPC.
  bool is_scored = false;
  // The penalty for each rejected submission to a problem that is later solved, in minutes.
  int64_t penalty = 20;
  bool allows_registration = false;
  // The maximum number of submissions that a team may make in a minute.
  size_t rate_limit = 30;
  // When these settings replaced earlier ones.
  std::optional<Time> changed;
  // The values in contest.yaml when it was last read, by key. They show which keys have been edited since.
  std::map<std::string, std::string> file;
};

// Facts about the contest's history that cannot be derived from its settings.
struct Milestones {
  // When the contest was first served.
  Time opened;
  // When an admin thawed the scoreboard, and finalized the results.
  std::optional<Time> thawed;
  std::optional<Time> finalized;
  // The secret that signs cookies, so that a device that has signed in before can be recognised.
  std::optional<std::string> cookie_key;
};

// A team, which is what submits and is ranked. In a course, each student is a team.
struct Team {
  std::string id;
  std::string name;
  std::string label;
  std::string display_name;
  std::string icpc_id;
  // The id of the team's organization, or empty.
  std::string organization;
  // The ids of the groups that the team belongs to.
  std::vector<std::string> groups;
  // Whether only the team itself and the jury can see the team. A hidden team is not ranked.
  bool is_hidden = false;
  // Whether the team is ranked only in its own groups, and not on the main scoreboard.
  bool is_guest = false;

  [[nodiscard]] const std::string& shown_name() const { return display_name.empty() ? name : display_name; }
};

// A university or other body that teams belong to. The same struct also describes a group of teams.
struct Organization {
  std::string id;
  std::string name;
  std::string formal_name;
  std::string icpc_id;
};

// The Contest API's account types. Analysts, judges and admins make up the jury, and each of those roles has
// all the rights of the role before it.
enum class Role { team, staff, analyst, judge, admin };
// The names of the roles, in the order of Role.
inline const std::vector<std::string> kRoles{"team", "staff", "analyst", "judge", "admin"};

// A username and password with which someone signs in.
struct Account {
  std::string username;
  std::string name;
  Role role = Role::team;
  // The id of the team that the account submits for. A jury account's team is hidden, and is created when it
  // is first needed.
  std::string team;
  // An Argon2id hash, or the password as the contest package gives it. If it is empty, the account is locked.
  std::string password;
  // Whether the account comes from the contest package's files, and so cannot be changed on the site.
  bool is_packaged = false;
};

// A browser's sign-in, or an API token. The secret token itself is never stored.
struct Session {
  // The hash under which the session is looked up. For a browser, it is the hash of the cookie's token.
  std::string key;
  std::string username;
  // A hash of the token and the account's password, so that changing the password ends the session.
  std::string seal;
  Time expires;
};

// Records that a team has submitted a solution. The files' contents are in the store, and stored_submission()
// turns the event into a Submission.
struct SubmissionEvent {
  // The submission's number. Submissions are numbered from 1, in the order in which they are recorded.
  size_t id = 0;
  std::string team;
  std::string problem;
  std::string language;
  Time time;
  std::string entry_point;
  // The name and the content hash of each file. The file with the entry point comes first.
  std::vector<std::pair<std::string, std::string>> files;
  // The id in the Contest API, if that is not simply `id`. Either an admin's PUT request chose it, or it was
  // generated because such a request had taken the number.
  std::optional<std::string> api_id;
  // The total size of the files, in bytes.
  uint64_t size = 0;
};

// Records the verdict and score of a submission. They stay as they are even if the problem changes later. The
// results of the single tests are only in the stored judgement.
struct ResultEvent {
  size_t submission = 0;
  // The id of the rejudge that produced this result, or zero for a first judging.
  size_t rejudge = 0;
  Verdict verdict = Verdict::judge_error;
  double score = 0;
  // The points for each subtask, if the problem has subtasks. A key has the subtask's name and its maximum,
  // as in "small of 30".
  std::map<std::string, double> subtasks;
  // The longest CPU time of any test. It is empty if no test was run.
  std::optional<Milliseconds> max_run_time;
  Time started;
  Time ended;
  // The version of the problem that was used: its fingerprint, followed by '-' if judging stops at the first
  // failed test, or else by '+'.
  std::string version;
  // The id of the full Judgement in the store, or empty if judging produced none.
  std::string stored;
  // The reason for a judge error.
  std::string fault;
};

// A team's question, or the jury's answer or announcement. Ids count from 1.
struct Clarification {
  size_t id = 0;
  // The id of the team that asks, or empty if the jury is the sender.
  std::string from;
  // The id of the team that the jury writes to. It is empty in a question, and in a message to everyone.
  std::string to;
  // The id of the clarification that this one answers, or zero.
  size_t reply_to = 0;
  std::string problem;
  std::string text;
  Time time;
  // The id in the Contest API, if that is not simply `id`. See SubmissionEvent::api_id.
  std::optional<std::string> api_id;
};

// Returns the id that a submission or a clarification has in the Contest API.
template <typename Numbered>
std::string api_id_of(const Numbered& object) {
  return object.api_id.value_or(std::to_string(object.id));
}

// A request to judge some submissions again. The new results count only once the jury applies the rejudge.
struct Rejudge {
  enum class State { open, applied, cancelled };

  size_t id = 0;
  State state = State::open;
  std::string description;
  std::vector<size_t> submissions;
};

using Event = std::variant<Settings, Milestones, Team, Organization, Account, Session, SubmissionEvent,
                           ResultEvent, Clarification, Rejudge>;

}  // namespace judge::contest
