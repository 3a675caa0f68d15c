#include "judge/commands/grade/csv.h"

#include <csv.h>

#include <memory>

#include "judge/core/support/text.h"
#include "judge/core/support/units.h"

namespace judge {
namespace {

struct CsvState {
  CsvTable table;
  CsvRow row;
  size_t cells_left = 0;
};

void end_cell(void* bytes, size_t length, void* pointer) {
  auto& state = *static_cast<CsvState*>(pointer);
  if ((state.table.is_cut |= state.cells_left-- == 0)) return;
  const std::string text =
      length > 0 ? replace_all({static_cast<const char*>(bytes), length}, "\u00a0", " ") : "";
  state.row.cells.emplace_back(trim(text));
}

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
  for (int line = 1; !text.empty() && !state.table.is_cut; ++line) {
    const size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    if (state.row.line == 0) state.row.line = line;
    if (csv_parse(&parser, text.data(), length, end_cell, end_row, &state) != length) throw std::bad_alloc();
    text.remove_prefix(length);
  }
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  state.table.ends_in_quotes = csv_fini(&parser, end_cell, end_row, &state) != 0;
  if (state.table.ends_in_quotes) state.table.rows.push_back(std::move(state.row));
  return std::move(state.table);
}

std::optional<double> parse_cell_number(std::string_view text) {
  const size_t mark = text.find_last_of(".,");
  if (mark == std::string_view::npos) return parse_decimal(replace_all(text, " ", ""));
  std::string whole(text.substr(0, mark));
  const std::string_view decimals = text.substr(mark + 1);
  if (contains(whole, text.substr(mark, 1)) ||
      (decimals.size() == 3 && whole.size() <= 3 && whole != "0" && !whole.empty()))
    return std::nullopt;
  std::erase_if(whole, [](char c) { return contains(".,' ", {&c, 1}); });
  return parse_decimal(whole + "." + std::string(decimals));
}

}  // namespace judge
