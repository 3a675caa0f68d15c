#include "reference.h"

int main() {
  const wires::Wiring wiring = wire_greedy::reference(wires::read_board());
  long long first = 0;
  for (size_t turn = 0; turn < wiring.size(); turn += 2) first += wiring[turn].cost();
  std::printf("%lld %lld\n", first, wires::cost_of(wiring) - first);
  wires::print_wires(wiring);
}
