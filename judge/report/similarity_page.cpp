#include "judge/report/grade_reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/report/html.h"
#include "judge/support/text.h"

namespace judge {
namespace {

using Passages = std::vector<SharedPassage>;

// One side of a pair. Each passage has a colour, and its start links to the other side.
std::string side_html(const ComparedText& source, const Passages& passages,
                      std::pair<size_t, size_t> SharedPassage::*side, const std::string& own_id,
                      const std::string& other_id) {
  constexpr size_t kColours = 4;
  std::vector<size_t> passage_at(source.text.size(), SIZE_MAX);
  for (size_t index = 0; index < passages.size(); ++index) {
    const auto [begin, end] = passages[index].*side;
    std::fill(passage_at.begin() + static_cast<ptrdiff_t>(begin),
              passage_at.begin() + static_cast<ptrdiff_t>(end), index);
  }
  std::string markup = "<div class=\"lines\" tabindex=\"0\">";
  std::set<size_t> begun;
  size_t number = 0;
  for (const std::string_view line : split_lines(source.text)) {
    const auto offset = static_cast<size_t>(line.data() - source.text.data());
    if (source.starts.contains(offset)) {
      markup += "<h4>" + html_text(source.starts.at(offset)) + "</h4>";
      number = 0;
    }
    markup += fmt::format("<div data-line=\"{}\">", ++number);
    const size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    markup += line.substr(0, indent);
    for (size_t at = indent, end = at; at < line.size(); at = end) {
      const size_t passage = passage_at[offset + at];
      while (end < line.size() && passage_at[offset + end] == passage) ++end;
      const std::string text = html_text(line.substr(at, end - at));
      markup += passage == SIZE_MAX ? text
                : begun.insert(passage).second
                    ? fmt::format(R"(<a class="p{0}" id="{1}{2}" href="#{3}{2}">{4}</a>)", passage % kColours,
                                  own_id, passage, other_id, text)
                    : fmt::format(R"(<span class="p{}">{}</span>)", passage % kColours, text);
    }
    markup += "</div>";
  }
  return markup + "</div>";
}

std::string pair_html(const Gradebook& gradebook, const SimilarityIndex& index, const SimilarPair& pair,
                      const std::string& id, bool is_open) {
  const Submission& first = gradebook.intake().submissions[pair.first];
  const Submission& second = gradebook.intake().submissions[pair.second];
  const auto name_of = [&](const Submission& submission) {
    const Contestant& owner = gradebook.owner_of(submission.hand_in).contestant;
    return "<bdi>" + html_text(owner.group.empty() ? owner.name : owner.group) + "</bdi>";
  };
  const ComparedText left = compared_text(first);
  const ComparedText right = compared_text(second);
  const Passages passages =
      index.passages(winnow(hash_runs(left.text, *first.language)),
                     winnow(hash_runs(right.text, *second.language)), pair.counts_common_code);
  return fmt::format(
      "<details{}><summary><span class=\"badge CE\">{:.0f}%</span> {} and {} <small>{}</small></summary>\n"
      "<div class=\"pair\"><div><h3>{}</h3>{}</div><div><h3>{}</h3>{}</div></div></details>\n",
      is_open ? " open" : "", 100 * pair.score, name_of(first), name_of(second),
      counted(passages.size(), "shared passage"), name_of(first),
      side_html(left, passages, &SharedPassage::first, id + "a", id + "b"), name_of(second),
      side_html(right, passages, &SharedPassage::second, id + "b", id + "a"));
}

}  // namespace

std::string similarity_html(const Graded& graded) {
  std::string body;
  for (size_t problem = 0; const ProblemSimilarity& found : graded.similarity) {
    body += fmt::format("<h2>{} <small>{} compared</small></h2>\n",
                        html_text(graded.gradebook.assignments()[problem].problem().title),
                        counted(found.compared, "submission"));
    if (found.pairs.empty()) body += "<p>No two are alike.</p>\n";
    if (const std::string copies = common_copies_text(found, SIZE_MAX); !copies.empty())
      body += "<p>" + html_text(copies) + ".</p>\n";
    for (size_t rank = 0; rank < found.pairs.size(); ++rank)
      body += pair_html(graded.gradebook, found.index, found.pairs[rank],
                        fmt::format("p{}-{}", problem, rank), rank == 0);
    ++problem;
  }
  return fill(page_file("similarity.html"),
              {{"policy", content_policy("")}, {"style", page_file("style.css")}, {"body", body}});
}

}  // namespace judge
