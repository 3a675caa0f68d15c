#include "reference.h"

#include "../common/io.h"

int main() {
  const auto [top_down, bottom_up] = heap_construction::reference(io::read_numbers(io::read_number()));
  io::print_line(top_down);
  io::print_line(bottom_up);
}
