#include "brute.h"

#include "../common/io.h"

int main() { std::printf("%lld\n", dot_connections::brute(io::read_numbers(2 * io::read_number()))); }
