#include "judge/commands/grade/grade_reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/render/html/page.h"

namespace judge {
namespace {

using Passages = std::vector<SharedPassage>;

// One side of a pair. Each passage has a colour, and its start links to the other side.
Json side_lines(const ComparedText& source, const Passages& passages,
                std::pair<size_t, size_t> SharedPassage::*side, const std::string& own_id,
                const std::string& other_id) {
  constexpr size_t kColours = 4;
  std::vector<size_t> passage_at(source.text.size(), SIZE_MAX);
  for (size_t index = 0; index < passages.size(); ++index) {
    const auto [begin, end] = passages[index].*side;
    std::fill(passage_at.begin() + static_cast<ptrdiff_t>(begin),
              passage_at.begin() + static_cast<ptrdiff_t>(end), index);
  }
  Json lines = Json::array();
  std::set<size_t> begun;
  size_t number = 0;
  for (const std::string_view line : split_lines(source.text)) {
    const auto offset = static_cast<size_t>(line.data() - source.text.data());
    const bool starts_file = source.starts.contains(offset);
    number = starts_file ? 1 : number + 1;
    const size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    Json parts = Json::array({Json{{"text", line.substr(0, indent)}}});
    for (size_t at = indent, end = at; at < line.size(); at = end) {
      const size_t passage = passage_at[offset + at];
      while (end < line.size() && passage_at[offset + end] == passage) ++end;
      Json& part = parts.emplace_back(Json{{"text", line.substr(at, end - at)}});
      if (passage == SIZE_MAX) continue;
      part["colour"] = passage % kColours;
      if (begun.insert(passage).second)
        part.update(
            {{"id", own_id + std::to_string(passage)}, {"other_id", other_id + std::to_string(passage)}});
    }
    lines.push_back(
        {{"file", starts_file ? source.starts.at(offset) : ""}, {"n", number}, {"parts", std::move(parts)}});
  }
  return lines;
}

Json pair_data(const Gradebook& gradebook, const SimilarityIndex& index, const SimilarPair& pair,
               const std::string& id, bool is_open) {
  const ClassSubmission& first = gradebook.intake().submissions[pair.first];
  const ClassSubmission& second = gradebook.intake().submissions[pair.second];
  const auto name_of = [&](const ClassSubmission& submission) {
    const Contestant& owner = gradebook.owner_of(submission.hand_in).contestant;
    return owner.group.empty() ? owner.name : owner.group;
  };
  const ComparedText left = compared_text(first);
  const ComparedText right = compared_text(second);
  const Passages passages =
      index.passages(winnow(hash_k_grams(left.text, *first.language)),
                     winnow(hash_k_grams(right.text, *second.language)), pair.counts_common_code);
  const Json sides =
      Json::array({Json{{"owner", name_of(first)},
                        {"lines", side_lines(left, passages, &SharedPassage::first, id + "a", id + "b")}},
                   Json{{"owner", name_of(second)},
                        {"lines", side_lines(right, passages, &SharedPassage::second, id + "b", id + "a")}}});
  return {{"is_open", is_open},
          {"percent", fmt::format("{:.0f}", 100 * pair.score)},
          {"first", name_of(first)},
          {"second", name_of(second)},
          {"shared", pluralize(passages.size(), "shared passage")},
          {"sides", sides}};
}

}  // namespace

std::string similarity_html(const ReportData& graded) {
  Json problems = Json::array();
  for (const ProblemSimilarity& found : graded.similarity) {
    const size_t problem = problems.size();
    Json pairs = Json::array();
    for (const SimilarPair& pair : found.pairs)
      pairs.push_back(pair_data(graded.gradebook, found.index, pair,
                                fmt::format("p{}-{}", problem, pairs.size()), pairs.empty()));
    problems.push_back({{"problem_title", graded.gradebook.assignments()[problem].problem().title},
                        {"compared", pluralize(found.compared, "submission")},
                        {"copies", common_copies_text(found, SIZE_MAX)},
                        {"pairs", std::move(pairs)}});
  }
  return standalone_page("similarity", "Similar submissions", {{"problems", std::move(problems)}});
}

}  // namespace judge
