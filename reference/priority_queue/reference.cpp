#include "reference.h"

int main() { priority_queue::answer_with(priority_queue::reference); }
