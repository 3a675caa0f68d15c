#include "reference.h"

int main() { return score_difference::answer_with(score_difference::reference); }
