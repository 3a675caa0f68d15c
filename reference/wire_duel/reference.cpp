#include "reference.h"

int main() { wire_duel::play(wire_duel::reference); }
