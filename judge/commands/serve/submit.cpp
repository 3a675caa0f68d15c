#include "judge/commands/serve/submit.h"

#include <fmt/core.h>

#include "judge/core/support/archive.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/source_scan.h"
#include "judge/service/store/entry_point.h"

namespace judge::serve {
namespace {

constexpr size_t kMaxSubmittedFiles = 200;

// Returns the uploaded files by name, after unpacking a single zip. Throws if a name, the size or the number
// of files is not acceptable.
FileSet files_in(const RequestContext& context, const std::vector<http::Part>& parts, Size max_size) {
  FileSet files;
  if (parts.size() == 1 && lower_case(parts.front().file_name).ends_with(".zip")) {
    const auto scratch = context.site.evaluator.workspace.new_folder("zip", Workspace::Access::judge_only);
    files = files_of_zip(parts.front().bytes, scratch->path(), max_size);
  } else {
    for (const http::Part& part : parts) {
      // Some clients send a file's whole path as its name.
      const std::string name = part.file_name.substr(part.file_name.find_last_of("/\\") + 1);
      if (!files.emplace(name, part.bytes).second) throw UserError("two files are called " + quote(name));
    }
  }
  size_t size = 0;
  for (const auto& [name, bytes] : files) {
    if (!std::ranges::all_of(split(name, '/'),
                             [](std::string_view part) { return is_plain_name(std::string(part)); }))
      throw UserError("a file cannot be called " + quote(name));
    size += bytes.size();
  }
  if (size > max_size.bytes) throw HttpError(413, "the submission is larger than " + to_text(max_size));
  if (files.size() > kMaxSubmittedFiles) throw UserError("the submission has more than 200 files");
  if (std::ranges::all_of(files, [](const auto& file) { return trim(file.second).empty(); }))
    throw UserError("the submission is empty; write a program, or choose a file");
  return files;
}

// Returns the offered language called `name`, or if that is empty, the first whose extension one of the files
// has. Throws UserError if there is none.
const Language& offered_language(const Site& site, const std::string& name, const FileSet& files) {
  for (const auto& [id, listed] : site.languages.listed_as) {
    if (!name.empty() && listed.id == name) return site.evaluator.languages.named(id);
  }
  Strings ids;
  for (const Language* language : site.languages.offered) {
    const auto has_extension = [&](const auto& file) { return language->matches_extension(file.first); };
    if (name.empty() ? std::ranges::any_of(files, has_extension) : language->has_name(name)) return *language;
    ids.push_back(language->id);
  }
  throw UserError(fmt::format("{}; the languages are {}",
                              name.empty() ? "the language cannot be told from the file names"
                                           : "there is no language " + quote(name),
                              join(ids, ", ")));
}

// Throws HttpError 413 if `size` more bytes would exceed the team's disk quota. There is a quota because the
// store keeps every submission.
void check_disk_quota(const contest::TeamEntry& team, uint64_t size) {
  constexpr Size kTeamQuota = mib(512);
  constexpr Size kSizeOfJudgement = kib(16);
  if (team.submitted_bytes + size + team.submissions.size() * kSizeOfJudgement.bytes > kTeamQuota.bytes)
    throw HttpError(
        413,
        fmt::format("your submissions have reached the {} that the server keeps for one team; tell the jury",
                    to_text(kTeamQuota)));
}

}  // namespace

Submission receive_program(const RequestContext& context, size_t problem, const std::string& language,
                           const std::vector<http::Part>& files, const std::string& entry_point) {
  const bool are_outputs = context.site.problems.at(problem)->problem().is_output_only();
  const FileSet named = files_in(context, files, context.site.problems.at(problem)->max_submission_size());
  Submission program{are_outputs ? context.site.evaluator.languages.find_named(kOutputs)
                                 : &offered_language(context.site, language, named),
                     {},
                     entry_point};
  for (const auto& [name, bytes] : named) program.files.push_back(SubmittedFile::in_memory(name, bytes));
  const auto is_entry = [&](const SubmittedFile& file) {
    return holds_entry_point(*program.language, file.name, named.at(file.name), entry_point);
  };
  const auto is_source = [&](const SubmittedFile& file) {
    return program.language->matches_extension(file.name);
  };
  // An entry point means nothing in C and C++, so there it is not checked.
  if (!entry_point.empty() && program.language->syntax != Syntax::c &&
      std::ranges::count_if(program.files, is_source) > 1 && std::ranges::none_of(program.files, is_entry))
    throw UserError("none of the submitted files has the entry point " + quote(entry_point));
  // The file that ranks highest on these criteria, in this order, is taken as the main file.
  const auto rank = [&](const SubmittedFile& file) {
    const fs::path& name = file.name;
    return std::tuple(is_source(file), !entry_point.empty() && name == entry_point, is_entry(file),
                      is_source(file) && has_main(decode_text(named.at(name)), program.language->syntax),
                      lower_case(name.stem().native()) == "main",
                      name.filename() == fs::path(files.front().file_name).filename());
  };
  if (program.files.size() > 1)
    std::swap(program.files.front(), *std::ranges::max_element(program.files, {}, rank));
  return program;
}

Submission program_in_form(const RequestContext& context, size_t problem) {
  std::vector<http::Part> files;
  std::ranges::copy_if(context.request.form, std::back_inserter(files),
                       [](const http::Part& part) { return !part.file_name.empty(); });
  const std::string language = context.request.field("language");
  if (files.empty()) {
    const Language* chosen = context.site.evaluator.languages.find_named(language);
    const bool has_ending = chosen != nullptr && !chosen->extensions.empty();
    files.push_back({"", "solution" + (has_ending ? chosen->extensions.front() : ""),
                     decode_text(context.request.field("source"))});
  }
  return receive_program(context, problem, language, files);
}

const contest::TeamEntry& ensure_own_team(const RequestContext& context) {
  const contest::Account& account = *context.viewer.account;
  if (context.contest().team(account.team) == nullptr)
    context.site.events.record(
        contest::Team{.id = account.team, .name = account.username, .is_hidden = true});
  return *context.contest().team(account.team);
}

contest::Time arrival_time(const RequestContext& context) {
  return std::chrono::floor<contest::Milliseconds>(context.request.arrived);
}

std::optional<std::string> substitute_api_id(const contest::Contest& contest, size_t number,
                                             size_t (contest::Contest::*number_of)(const std::string&)
                                                 const) {
  if ((contest.*number_of)(std::to_string(number)) == 0) return std::nullopt;
  return fmt::format("{}_{}", number, random_name().substr(0, 8));
}

const contest::SubmissionEntry& submit(const RequestContext& context, contest::SubmissionEvent submission,
                                       size_t problem, const Submission& program) {
  Site& site = context.site;
  if (!context.viewer.is_at_least(contest::Role::admin))
    context.check_rate_limit(submission.team, site.contest.settings.rate_limit, "submissions");
  try {
    // A program that the problem cannot accept is rejected now, before it can cost the team a penalty.
    std::ignore = site.problems.at(problem)->assignment.read(program);
  } catch (const ShortageError& error) {
    // A full temporary folder must not cost a team its submission time. The job waits until there is room.
    site.evaluator.notify(error.what());
  }
  submission.id = site.contest.submissions.size() + 1;
  if (!submission.api_id)
    submission.api_id = substitute_api_id(site.contest, submission.id, &contest::Contest::submission_number);
  submission.problem = site.contest.problems[problem];
  submission.language = program.language->id;
  FileSet contents;
  for (const SubmittedFile& file : program.files) {
    submission.files.emplace_back(file.name, file.hash);
    submission.size += file.size;
    contents[file.hash] = file.load();
  }
  if (!context.viewer.is_at_least(contest::Role::admin))
    check_disk_quota(*site.contest.team(submission.team), submission.size);
  site.events.record(std::move(submission), contents);
  site.judging.add(site.contest.submissions.back());
  return site.contest.submissions.back();
}

}  // namespace judge::serve
