#include "judge/commands/grade/grade_reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/render/html/page.h"

namespace judge {
namespace {

using Passages = std::vector<SharedPassage>;

// Returns the template data for the lines of one source in a similar pair. `side` selects this source's range
// in each passage. Each passage gets a colour, and its start links to the same passage in the other source,
// by HTML ids that begin with the two prefixes.
Json side_lines(const ComparedText& source, const Passages& passages,
                std::pair<size_t, size_t> SharedPassage::*side, const std::string& id_prefix,
                const std::string& other_id_prefix) {
  constexpr size_t kColours = 4;
  // The index of the passage that covers each byte of the source, or SIZE_MAX if none does.
  std::vector<size_t> passage_at(source.text.size(), SIZE_MAX);
  for (size_t index = 0; index < passages.size(); ++index) {
    const auto [begin, end] = passages[index].*side;
    std::fill(passage_at.begin() + static_cast<ptrdiff_t>(begin),
              passage_at.begin() + static_cast<ptrdiff_t>(end), index);
  }
  Json lines = Json::array();
  std::set<size_t> linked_passages;
  size_t number = 0;
  for (const std::string_view line : split_lines(source.text)) {
    const auto offset = static_cast<size_t>(line.data() - source.text.data());
    const bool starts_file = source.file_starts.contains(offset);
    number = starts_file ? 1 : number + 1;
    const size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    Json parts = Json::array({Json{{"text", line.substr(0, indent)}}});
    // Cut the rest of the line into parts that each lie in one passage, or in none.
    for (size_t at = indent, end = at; at < line.size(); at = end) {
      const size_t passage = passage_at[offset + at];
      while (end < line.size() && passage_at[offset + end] == passage) ++end;
      Json& part = parts.emplace_back(Json{{"text", line.substr(at, end - at)}});
      if (passage == SIZE_MAX) continue;
      part["colour"] = passage % kColours;
      if (linked_passages.insert(passage).second)
        part.update({{"id", id_prefix + std::to_string(passage)},
                     {"other_id", other_id_prefix + std::to_string(passage)}});
    }
    lines.push_back({{"file", starts_file ? source.file_starts.at(offset) : ""},
                     {"n", number},
                     {"parts", std::move(parts)}});
  }
  return lines;
}

// Returns the template data for one similar pair. `id` makes the pair's HTML ids unique, and `is_open` says
// whether the pair is expanded when the page loads.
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

std::string similarity_html(const ReportData& report) {
  Json problems = Json::array();
  for (const ProblemSimilarity& similarity : report.similarity) {
    const size_t problem = problems.size();
    Json pairs = Json::array();
    for (const SimilarPair& pair : similarity.pairs)
      pairs.push_back(pair_data(report.gradebook, similarity.index, pair,
                                fmt::format("p{}-{}", problem, pairs.size()), pairs.empty()));
    problems.push_back({{"problem_title", report.gradebook.assignments()[problem].problem().title},
                        {"compared", pluralize(similarity.compared, "submission")},
                        {"copies", common_copies_text(similarity, SIZE_MAX)},
                        {"pairs", std::move(pairs)}});
  }
  return standalone_page("similarity", "Similar submissions", {{"problems", std::move(problems)}});
}

}  // namespace judge
