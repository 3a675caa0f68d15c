#include "reference.h"

int main() {
  const auto [pieces, wiring] = onions::reference(wires::read_board());
  std::printf("%d\n", pieces);
  wires::print_wires(wiring);
}
