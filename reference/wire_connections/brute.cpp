#include "brute.h"

int main() {
  const wires::Wiring wiring = wire_connections::brute(wires::read_board());
  std::printf("%lld\n", wires::cost_of(wiring));
  wires::print_wires(wiring);
}
