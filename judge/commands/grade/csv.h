#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

// One row of a CSV file.
struct CsvRow {
  // The number of the line on which the row starts, counted from 1.
  int line = 0;
  // The row's cells, without any blank cells at the end.
  std::vector<std::string> cells;

  // Returns a cell's text, or an empty string if the row has no such column.
  [[nodiscard]] std::string_view operator[](size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
};

// The contents of a CSV file.
struct CsvTable {
  // The rows that have at least one cell that is not blank.
  std::vector<CsvRow> rows;
  // Whether the text ended inside a quoted cell. The last entry of `rows` is then the unfinished row.
  bool ends_in_quotes = false;
  // Whether parsing stopped early because the text has more cells than the caller allowed.
  bool is_truncated = false;
};

// Parses CSV text, and stops after `max_cells` cells. White space around each cell is removed, and no-break
// spaces become ordinary spaces.
CsvTable parse_csv(std::string_view text, char separator, size_t max_cells);

// Parses a number as a spreadsheet writes it in any locale, such as "100", "1,000.50" or "1.000,50". Returns
// nothing for other text, and for "1,000", which could mean one or a thousand.
std::optional<double> parse_cell_number(std::string_view text);

}  // namespace judge
