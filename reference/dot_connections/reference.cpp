#include "reference.h"

#include "../common/io.h"

int main() { std::printf("%lld\n", dot_connections::reference(io::read_numbers(2 * io::read_number()))); }
