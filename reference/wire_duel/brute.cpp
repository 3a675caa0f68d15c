#include "brute.h"

int main() { wire_duel::play(wire_duel::brute); }
