#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct CsvRow {
  int line = 0;                    // where it starts
  std::vector<std::string> cells;  // up to the last that is not blank

  // Empty beyond its end.
  [[nodiscard]] std::string_view operator[](size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
};

struct CsvTable {
  std::vector<CsvRow> rows;  // without the blank ones
  bool ends_in_quotes = false;
  bool is_cut = false;  // at `max_cells`
};

// Cells lose the spaces around them.
CsvTable parse_csv(std::string_view text, char separator, size_t max_cells);

// "100", "1,000.50" or "1.000,50". Empty for "1,000", which could be one or a thousand.
std::optional<double> parse_cell_number(std::string_view text);

}  // namespace judge
