#include "brute.h"

int main() { std::printf("%d\n", wire_game::brute(wires::read_board())); }
