#include "judge/commands/serve/contest/rules.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/serve/contest/settings.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::contest {
namespace {

// Returns the verdict that the specification reports instead, in a contest that has no type for `verdict`.
Verdict coarser_verdict(Verdict verdict) {
  if (verdict == Verdict::memory_limit) return Verdict::runtime_error;
  return verdict == Verdict::output_limit ? Verdict::wrong_answer : verdict;
}

// Returns the verdict that the judge gives in the situation that one of the specification's type ids
// describes. For example, a presentation error (PE) is a wrong answer.
std::optional<Verdict> verdict_for_type(const std::string& id) {
  static const std::map<Verdict, std::vector<std::string>> kFinerTypes{
      {Verdict::accepted, {"AC", "APE"}},
      {Verdict::wrong_answer, {"WA", "PE", "EO", "IO", "NO"}},
      {Verdict::time_limit, {"TLE", "WTL", "ILE", "TCO", "TWA", "TPE", "TEO", "TIO", "TNO"}},
      {Verdict::memory_limit, {"MLE"}},
      {Verdict::output_limit, {"OLE"}},
      {Verdict::runtime_error, {"RTE", "SV", "IF", "RCO", "RWA", "RPE", "REO", "RIO", "RNO"}},
      {Verdict::compile_error, {"CE", "CTL"}}};
  for (const auto& [verdict, ids] : kFinerTypes) {
    if (has_item(ids, id)) return verdict;
  }
  return std::nullopt;
}

JudgementType default_type(Verdict verdict) {
  return {std::string(code_of(verdict)), std::string(name_of(verdict)),
          verdict != Verdict::accepted && verdict < Verdict::compile_error, verdict == Verdict::accepted};
}

// Reads one entry of judgement-types.json, and fills in the defaults for the keys that it lacks.
JudgementType listed_type(const Yaml& entry) {
  std::string id = api_id(required_value(entry, "id"));
  for (char& c : id) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  const std::optional<Verdict> verdict = verdict_for_type(id);
  JudgementType type = default_type(verdict.value_or(Verdict::judge_error));
  if (type.id != id) type.name = type.id = id;
  if (const Yaml* name = value_of(entry, "name")) type.name = plain_name(*name);
  if (const Yaml* penalty = value_of(entry, "penalty")) type.has_penalty = penalty->boolean();
  if (const Yaml* solved = value_of(entry, "solved")) type.is_solved = solved->boolean();
  type.simplified = text_at(entry, "simplified_judgement_type_id");
  return type;
}

}  // namespace

JudgementTypes::JudgementTypes(const std::vector<Yaml>& entries) {
  constexpr size_t kMaxTypes = 200;
  for (const Yaml& entry : entries) {
    JudgementType type = listed_type(entry);
    if (find(type.id) != nullptr) entry.fail("there is already a judgement type " + quote(type.id));
    if (all_.size() == kMaxTypes) entry.fail("there are more than 200 judgement types");
    all_.push_back(std::move(type));
  }
  add_missing(entries);
  for (const Yaml& entry : entries) check(entry);
}

// Adds the default type for each verdict that has no type yet, either of its own or of its coarser verdict.
void JudgementTypes::add_missing(const std::vector<Yaml>& entries) {
  std::vector<JudgementType> missing;
  for (int value = 0; value < static_cast<int>(Verdict::skipped); ++value) {
    const auto verdict = static_cast<Verdict>(value);
    if (find(code_of(verdict)) != nullptr || find(code_of(coarser_verdict(verdict))) != nullptr) continue;
    if (const JudgementType* rejected = find("RE"); rejected != nullptr && default_type(verdict).has_penalty)
      entries.at(static_cast<size_t>(rejected - all_.data()))
          .fail(fmt::format(
              "the judge cannot report {0} only as 'RE', since it shows teams the verdict of each "
              "test; add the judgement type {0}",
              code_of(verdict)));
    missing.push_back(default_type(verdict));
  }
  all_.insert(all_.end(), missing.begin(), missing.end());
}

// Throws UserError if an entry asks for something that the judge cannot do.
void JudgementTypes::check(const Yaml& entry) const {
  const JudgementType type = listed_type(entry);
  if (!type.simplified.empty() && find(type.simplified) == nullptr)
    entry.fail("'simplified_judgement_type_id' names no judgement type: " + quote(type.simplified));
  const std::optional<Verdict> verdict = verdict_for_type(type.id);
  if (!verdict) return;
  if (type.is_solved != (verdict == Verdict::accepted))
    entry.fail(
        fmt::format("'solved: {}' is not supported for the judgement type {}", type.is_solved, type.id));
  if (type.is_solved && type.has_penalty)
    entry.fail("'penalty: true' is not supported for the judgement type " + type.id);
  if (const JudgementType& reported = of(*verdict);
      value_of(entry, "penalty") != nullptr && reported.has_penalty != type.has_penalty)
    entry.fail(
        fmt::format("the judge does not tell {} from {}, so both judgement types need the same 'penalty'",
                    type.id, reported.id));
}

const JudgementTypes& JudgementTypes::standard() {
  static const JudgementTypes kStandard{std::vector<Yaml>()};
  return kStandard;
}

const JudgementType* JudgementTypes::find(std::string_view id) const {
  const auto found = std::ranges::find(all_, id, &JudgementType::id);
  return found != all_.end() ? &*found : nullptr;
}

Verdict JudgementTypes::reported_as(Verdict verdict) const {
  return find(code_of(verdict)) != nullptr ? verdict : coarser_verdict(verdict);
}

const JudgementType& JudgementTypes::of(Verdict verdict) const {
  return *find(code_of(reported_as(verdict)));
}

const JudgementType& JudgementTypes::simplified(Verdict verdict) const {
  const JudgementType& type = of(verdict);
  const JudgementType* simpler = find(type.simplified);
  return simpler != nullptr ? *simpler : type;
}

}  // namespace judge::contest
