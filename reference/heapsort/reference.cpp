#include "reference.h"

#include "../common/io.h"

int main() {
  const long long n = io::read_number();
  const auto k = static_cast<size_t>(io::read_number());
  io::print_line(heapsort::reference(io::read_numbers(n), k));
}
