#include "judge/serve/submit.h"

#include <fmt/core.h>

#include "judge/support/archive.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"
#include "judge/toolchain/source_scan.h"

namespace judge::serve {
namespace {

FileSet files_in(const Call& call, const std::vector<http::Part>& parts, Size most) {
  FileSet files;
  if (parts.size() == 1 && lower_case(parts.front().file_name).ends_with(".zip")) {
    const auto scratch = call.site.evaluator.workspace.new_folder("zip", Workspace::Access::judge_only);
    files = files_of_zip(parts.front().bytes, scratch->path(), most);
  } else {
    for (const http::Part& part : parts) {
      // Some clients send the whole path.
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
  if (size > most.bytes) throw Refusal(413, "it is larger than " + to_text(most));
  if (files.size() > kMostSubmittedFiles) throw UserError("it has more than 200 files");
  if (std::ranges::all_of(files, [](const auto& file) { return trim(file.second).empty(); }))
    throw UserError("there is nothing in it; write a program, or choose a file");
  return files;
}

const Language& offered_language(const Site& site, const std::string& name, const FileSet& files) {
  for (const auto& [id, listed] : site.listed_as) {
    if (!name.empty() && listed.id == name) return site.evaluator.languages.named(id);
  }
  Words ids;
  for (const Language* language : site.languages) {
    const auto takes = [&](const auto& file) { return language->takes(file.first); };
    if (name.empty() ? std::ranges::any_of(files, takes) : language->is_called(name)) return *language;
    ids.push_back(language->id);
  }
  throw UserError(fmt::format(
      "{}; the languages are {}",
      name.empty() ? "its language is not known" : "there is no language " + quote(name), join(ids, ", ")));
}

}  // namespace

SubmittedProgram receive_program(const Call& call, size_t problem, const std::string& language,
                                 const std::vector<http::Part>& files, const std::string& entry_point) {
  const bool are_outputs = call.site.problem(problem)->problem().is_output_only();
  const FileSet named = files_in(call, files, call.site.problem(problem)->max_submission_size());
  SubmittedProgram program{are_outputs ? call.site.evaluator.languages.find_named(kOutputs)
                                       : &offered_language(call.site, language, named),
                           {named.begin(), named.end()}};
  program.entry_point = entry_point;
  const auto is_entry = [&](const std::pair<std::string, std::string>& file) {
    return holds_entry_point(*program.language, file.first, file.second, entry_point);
  };
  const auto is_source = [&](const auto& file) { return program.language->takes(file.first); };
  // C and C++ have no use for one.
  if (!entry_point.empty() && program.language->syntax != Syntax::c &&
      std::ranges::count_if(program.files, is_source) > 1 && std::ranges::none_of(program.files, is_entry))
    throw UserError("none of its files has the entry point " + quote(entry_point));
  const auto rank = [&](const std::pair<std::string, std::string>& file) {
    const fs::path name = file.first;
    return std::tuple(is_source(file), !entry_point.empty() && name == entry_point, is_entry(file),
                      is_source(file) && has_main(decode_text(file.second), program.language->syntax),
                      lower_case(name.stem().native()) == "main",
                      name.filename() == fs::path(files.front().file_name).filename());
  };
  if (program.files.size() > 1)
    std::swap(program.files.front(), *std::ranges::max_element(program.files, {}, rank));
  return program;
}

SubmittedProgram program_in_form(const Call& call, size_t problem) {
  std::vector<http::Part> files;
  std::ranges::copy_if(call.request.form, std::back_inserter(files),
                       [](const http::Part& part) { return !part.file_name.empty(); });
  const std::string language = call.request.field("language");
  if (files.empty()) {
    const Language* chosen = call.site.evaluator.languages.find_named(language);
    const bool has_ending = chosen != nullptr && !chosen->extensions.empty();
    files.push_back({"", "solution" + (has_ending ? chosen->extensions.front() : ""),
                     decode_text(call.request.field("source"))});
  }
  return receive_program(call, problem, language, files);
}

const contest::TeamEntry& own_team(const Call& call) {
  const contest::Account& account = *call.viewer.account;
  if (call.contest().team(account.team) == nullptr)
    call.site.record(contest::Team{.id = account.team, .name = account.username, .is_hidden = true});
  return *call.contest().team(account.team);
}

contest::Time arrival_of(const Call& call) {
  return std::chrono::floor<contest::Milliseconds>(call.request.arrived);
}

std::optional<std::string> free_api_id(const contest::Contest& contest, size_t number,
                                       size_t (contest::Contest::*number_of)(const std::string&) const) {
  if ((contest.*number_of)(std::to_string(number)) == 0) return std::nullopt;
  return fmt::format("{}_{}", number, random_name().substr(0, 8));
}

const contest::SubmissionEntry& submit(const Call& call, contest::Submission submission, size_t problem,
                                       const SubmittedProgram& program) {
  Site& site = call.site;
  if (!call.viewer.is_at_least(contest::Role::admin))
    call.limit(submission.team, site.contest.settings.rate_limit, "submissions");
  // What the problem cannot take is refused now, at no cost to the team.
  task_for(site.evaluator.workspace, site.problem(problem)->assignment, program);
  submission.id = site.contest.submissions.size() + 1;
  if (!submission.api_id)
    submission.api_id = free_api_id(site.contest, submission.id, &contest::Contest::submission_number);
  submission.problem = site.contest.problems[problem];
  submission.language = program.language->id;
  FileSet contents;
  for (const auto& [name, bytes] : program.files)
    contents[submission.files.emplace_back(name, hash_of({bytes})).second] = bytes;
  site.record(std::move(submission), contents);
  site.judging->add(site.contest.submissions.back());
  return site.contest.submissions.back();
}

}  // namespace judge::serve
