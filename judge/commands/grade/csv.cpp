#include "judge/commands/grade/csv.h"

#include <csv.h>

#include <memory>

#include "judge/core/support/text.h"
#include "judge/core/support/units.h"

namespace judge {
namespace {

// The state that libcsv passes to its callbacks while it parses a table.
struct CsvState {
  CsvTable table;
  CsvRow row;
  size_t cells_left = 0;
};

// Adds a cell to the current row. libcsv calls this at the end of each cell, with a CsvState as `pointer`.
void end_cell(void* bytes, size_t length, void* pointer) {
  auto& state = *static_cast<CsvState*>(pointer);
  if (state.cells_left == 0) {
    state.table.is_truncated = true;
    return;
  }
  --state.cells_left;
  const std::string text =
      length > 0 ? replace_all({static_cast<const char*>(bytes), length}, "\u00a0", " ") : "";
  state.row.cells.emplace_back(trim(text));
}

// Adds the current row to the table, unless it is blank. libcsv calls this at the end of each row.
void end_row(int, void* pointer) {
  auto& state = *static_cast<CsvState*>(pointer);
  CsvRow row = std::exchange(state.row, {});
  while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  if (!row.cells.empty()) state.table.rows.push_back(std::move(row));
}

}  // namespace

CsvTable parse_csv(std::string_view text, char separator, size_t max_cells) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_blk_size(&parser, text.size() + 1);
  CsvState state{.cells_left = max_cells};
  // The parser is fed one line at a time, so that each row can record the line on which it starts.
  for (int line = 1; !text.empty() && !state.table.is_truncated; ++line) {
    const size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    if (state.row.line == 0) state.row.line = line;
    if (csv_parse(&parser, text.data(), length, end_cell, end_row, &state) != length) throw std::bad_alloc();
    text.remove_prefix(length);
  }
  // Stray quotes were tolerated so far. Strict mode makes csv_fini() report a quoted cell that is never
  // closed.
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  state.table.ends_in_quotes = csv_fini(&parser, end_cell, end_row, &state) != 0;
  if (state.table.ends_in_quotes) state.table.rows.push_back(std::move(state.row));
  return std::move(state.table);
}

std::optional<double> parse_cell_number(std::string_view text) {
  const size_t decimal_mark = text.find_last_of(".,");
  if (decimal_mark == std::string_view::npos) return parse_decimal(replace_all(text, " ", ""));
  std::string whole(text.substr(0, decimal_mark));
  const std::string_view decimals = text.substr(decimal_mark + 1);
  // The last point or comma may also be a thousands separator, as in "1,000" or "1,000,000".
  const bool is_mark_repeated = contains(whole, text.substr(decimal_mark, 1));
  const bool may_be_thousands = decimals.size() == 3 && whole.size() <= 3 && whole != "0" && !whole.empty();
  if (is_mark_repeated || may_be_thousands) return std::nullopt;
  std::erase_if(whole, [](char c) { return contains(".,' ", {&c, 1}); });
  return parse_decimal(whole + "." + std::string(decimals));
}

}  // namespace judge
