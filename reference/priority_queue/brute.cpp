#include "brute.h"

int main() { priority_queue::answer_with(priority_queue::brute); }
