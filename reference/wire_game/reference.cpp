#include "reference.h"

int main() { std::printf("%d\n", wire_game::reference(wires::read_board())); }
