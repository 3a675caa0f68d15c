#pragma once

// All that a contest is made of. An event about something that is there already replaces it.

#include <map>
#include <variant>
#include <vector>

#include "judge/commands/serve/contest/clock.h"
#include "judge/verdict.h"

namespace judge::contest {

struct Settings {
  std::string id = "contest";
  std::string name = "Practice";
  std::string formal_name;
  std::optional<Milliseconds> duration;          // none for practice or a course
  std::optional<Time> start;                     // none until it is known
  std::optional<Milliseconds> paused_countdown;  // what was left of it; only while there is no start
  std::optional<Time> thaw;  // when the scoreboard thaws by itself; ignored if before the end
  Milliseconds freeze{};     // before the end
  bool is_scored = false;    // as at the IOI, rather than the ICPC
  int64_t penalty = 20;      // in minutes
  bool allows_registration = false;
  size_t rate_limit = 30;                   // submissions of a team in a minute
  std::optional<Time> changed;              // when they replaced earlier settings
  std::map<std::string, std::string> file;  // what the package's own said when they were last read
};

struct Milestones {
  Time opened;  // when it was first served
  std::optional<Time> thawed;
  std::optional<Time> finalized;
  std::optional<std::string> cookie_key;  // signs cookies, to recognise a device that has signed in before
};

struct Team {
  std::string id;
  std::string name;
  std::string label;
  std::string display_name;
  std::string icpc_id;
  std::string organization;  // its id
  std::vector<std::string> groups;
  bool is_hidden = false;
  bool is_guest = false;  // ranked in its own groups, but not on the main scoreboard

  [[nodiscard]] const std::string& shown_name() const { return display_name.empty() ? name : display_name; }
};

// Or a group of teams.
struct Organization {
  std::string id;
  std::string name;
  std::string formal_name;
  std::string icpc_id;
};

// The Contest API's types of account. Each of the last three may do what the one before it may.
enum class Role { team, staff, analyst, judge, admin };
inline const std::vector<std::string> kRoles{"team", "staff", "analyst", "judge", "admin"};

struct Account {
  std::string username;
  std::string name;
  Role role = Role::team;
  std::string team;      // that it submits for; the jury's is hidden, and made on first need
  std::string password;  // an Argon2id hash, or as the package has it; empty if nobody can sign in
  bool is_packaged = false;
};

struct Session {
  std::string key;  // a hash of its token
  std::string username;
  std::string seal;  // a hash of its token and the password, so that a new password ends it
  Time expires;
};

// That a team has submitted something. The store has the files, and stored_submission() makes a Submission of
// them.
struct SubmissionEvent {
  size_t id = 0;  // these three kinds count from 1
  std::string team;
  std::string problem;
  std::string language;
  Time time;
  std::string entry_point;
  std::vector<std::pair<std::string, std::string>> files;  // names and hashes; the one to start is first
  std::optional<std::string> api_id;  // that an admin's PUT chose, or that avoids such a one; else it is `id`
  uint64_t size = 0;                  // of its files together
};

// That a verdict and a score were given to a submission. They stand as they were given, whatever becomes of
// the problem. The runs are only in the stored judgement.
struct ResultEvent {
  size_t submission = 0;
  size_t rejudge = 0;  // that it is a part of, or zero
  Verdict verdict = Verdict::judge_error;
  double score = 0;
  std::map<std::string, double> subtasks;    // that add up to the score, if any do; by name and worth
  std::optional<Milliseconds> max_run_time;  // empty if nothing was run
  Time started;
  Time ended;
  std::string
      version;  // the problem's fingerprint, and a sign for whether judging stopped at the first failure
  std::string stored;  // the id of the whole judgement
  std::string fault;   // why there is none
};

struct Clarification {
  size_t id = 0;
  std::string from;  // a team, or empty for the jury
  std::string to;    // a team, or empty for the jury or for everyone
  size_t reply_to = 0;
  std::string problem;
  std::string text;
  Time time;
  std::optional<std::string> api_id;  // as for a submission
};

// The id of a submission or a clarification in the Contest API.
template <typename Numbered>
std::string api_id_of(const Numbered& object) {
  return object.api_id.value_or(std::to_string(object.id));
}

// Its results count only once it is applied.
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
