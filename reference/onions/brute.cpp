#include "brute.h"

int main() {
  const auto [pieces, wiring] = onions::brute(wires::read_board());
  std::printf("%d\n", pieces);
  wires::print_wires(wiring);
}
