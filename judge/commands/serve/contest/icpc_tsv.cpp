#include "judge/commands/serve/contest/icpc_tsv.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/csv.h"
#include "judge/commands/serve/contest/events.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::contest {
namespace {

const std::map<std::string, std::vector<std::string>> kTsvColumns{
    {"accounts", {"type", "name", "username", "password"}},
    {"groups", {"id", "name"}},
    {"teams",
     {"id", "icpc_id", "group_ids", "name", "organization_formal_name", "organization_name", "country",
      "organization_id"}}};

// Returns whether the row is the version line that starts such a file, as in "accounts 1" or "File_Version
// 2".
bool is_version_row(const CsvRow& row) {
  const std::string first = lower_case(row[0]);
  return row.cells.size() == 2 && (row[1] == "1" || row[1] == "2") &&
         (first == "file_version" || kTsvColumns.contains(first));
}

// Removes the quotes that a spreadsheet puts around a whole cell. The ICPC's format itself has no quoting, so
// any other quote is part of the text.
std::string unquoted(std::string_view cell) {
  if (cell.size() < 2 || !cell.starts_with('"') || !cell.ends_with('"')) return std::string(cell);
  const std::string_view inside = cell.substr(1, cell.size() - 2);
  return contains(replace_all(inside, "\"\"", ""), "\"") ? std::string(cell)
                                                         : replace_all(inside, "\"\"", "\"");
}

// Splits the text into rows and cells, without empty rows. Stops, and sets `is_truncated`, after `max_cells`
// cells.
CsvTable split_at_tabs(std::string_view text, size_t max_cells) {
  CsvTable table;
  size_t cells = 0;
  for (int number = 0; const std::string_view line : split_lines(text)) {
    CsvRow row{++number};
    cells += static_cast<size_t>(std::ranges::count(line, '\t')) + 1;
    table.is_truncated = cells > max_cells;
    if (table.is_truncated) break;
    for (const std::string_view cell : split(line, '\t')) row.cells.push_back(unquoted(trim(cell)));
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) table.rows.push_back(std::move(row));
  }
  return table;
}

// Parses a TSV file, also if a spreadsheet has saved it with commas or semicolons in place of tabs.
CsvTable tsv_table(std::string_view bytes) {
  constexpr size_t kMaxCells = 400'000;
  std::string text = decode_text(bytes);
  if (find_invalid_utf8(text)) text = from_windows_1252(text);
  const std::string_view first_line = trim(text).substr(0, trim(text).find('\n'));
  const size_t at = contains(first_line, "\t") ? std::string_view::npos : first_line.find_first_of(",;");
  return at != std::string_view::npos ? parse_csv(text, first_line[at], kMaxCells)
                                      : split_at_tabs(text, kMaxCells);
}

// Returns the first number in a username, without leading zeros: "team-007" gives "7". Returns "" if there is
// none.
std::string team_number_in(std::string_view username) {
  const size_t start = std::min(username.find_first_of("0123456789"), username.size());
  std::string_view digits = username.substr(start, username.find_first_not_of("0123456789", start) - start);
  while (digits.size() > 1 && digits.front() == '0') digits.remove_prefix(1);
  return std::string(digits);
}

}  // namespace

std::vector<Yaml> parse_icpc_tsv(const std::string& kind, std::string_view bytes, const std::string& file) {
  const CsvTable table = tsv_table(bytes);
  if (table.is_truncated) throw UserError({file}, "it has more than 400,000 cells");
  if (table.ends_in_quotes)
    throw UserError({file, table.rows.back().line}, "a quote in this row is never closed");
  const std::vector<std::string>& columns = kTsvColumns.at(kind);
  const size_t min_cells = kind == "teams" ? 4 : columns.size();
  std::vector<Yaml> entries;
  for (const CsvRow& row : table.rows) {
    if (entries.empty() && is_version_row(row)) continue;
    const Location where{file, row.line};
    Yaml& entry = entries.emplace_back(Yaml{.kind = Yaml::Kind::mapping, .where = where});
    // An account's password may be left out.
    if (row.cells.size() < min_cells - (kind == "accounts" ? 1 : 0))
      entry.fail(
          fmt::format("a row of {}.tsv needs these cells, with tabs between them: {}", kind,
                      join({columns.begin(), columns.begin() + static_cast<ptrdiff_t>(min_cells)}, ", ")));
    const auto add = [&](const std::string& key, std::string_view text) {
      // PC^2 writes "null" for an unknown value. Names and accounts are marked as quoted, so that "null" is
      // ordinary text in them.
      entry.members.push_back(
          {{.where = where, .scalar = key},
           {.where = where, .scalar = std::string(text), .quoted = kind == "accounts" || key == "name"}});
    };
    for (size_t column = 0; column < columns.size(); ++column) add(columns[column], row[column]);
    if (kind == "accounts" && lower_case(row[0]) == "team") add("team_number", team_number_in(row[2]));
  }
  return entries;
}

std::optional<std::string> icpc_tsv_kind(std::string_view bytes) {
  const std::vector<CsvRow> rows = tsv_table(bytes).rows;
  if (rows.empty()) return std::nullopt;
  const bool has_version = is_version_row(rows.front());
  if (has_version && kTsvColumns.contains(lower_case(rows.front()[0]))) return lower_case(rows.front()[0]);
  const auto is_account = [](const CsvRow& row) {
    return row.cells.size() >= 4 && has_item(kRoles, lower_case(row[0]));
  };
  if (!has_version) {
    // A row that starts with "team" is an account only if its third cell has a digit, as teams' usernames do.
    const bool may_be_header = rows.front()[0] != lower_case(rows.front()[0]) ||
                               (rows.front()[0] == "team" && team_number_in(rows.front()[2]).empty());
    if (may_be_header || !std::ranges::all_of(rows, is_account)) return std::nullopt;
    return "accounts";
  }
  if (rows.size() == 1 || !is_digit(rows[1][0].empty() ? ' ' : rows[1][0].front())) return "accounts";
  return rows[1].cells.size() > 2 ? "teams" : "groups";
}

}  // namespace judge::contest
