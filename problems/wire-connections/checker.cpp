// Accepts any full wiring that costs what it claims, if that is as little as the answer's.
#include <fstream>

#include "../../reference/common/verdicts.h"
#include "../../reference/common/wires.h"

using verdicts::conclude;
using verdicts::expect_integer;
using verdicts::Status;

int main(int count, char** arguments) {
  std::FILE* input = count > 3 ? std::fopen(arguments[1], "r") : nullptr;
  if (input == nullptr) conclude(Status::jury_failed, "usage: checker INPUT OUTPUT ANSWER");
  wires::Board board = wires::read_board(input);
  std::fclose(input);
  long long least = 0;
  if (!(std::ifstream(arguments[3]) >> least)) conclude(Status::jury_failed, "the answer has no total");

  std::ifstream output(arguments[2]);
  const long long claimed = expect_integer(output, "the total");
  long long total = 0;
  for (size_t number = 1; number <= board.size() / 2; ++number) {
    const std::string name = "wire " + std::to_string(number);
    const long long left = expect_integer(output, name);
    const long long right = expect_integer(output, "the other end of " + name);
    const std::string fault = wires::fault_of(board, left, right);
    if (!fault.empty()) conclude(Status::wrong, (name + ": ").append(fault));
    wires::use(board, {static_cast<size_t>(left), static_cast<size_t>(right)});
    total += right - left;
  }
  if (std::string extra; output >> extra)
    conclude(Status::malformed, "there is more output after the last wire");
  const std::string costs = "the wires cost " + std::to_string(total);
  if (total != claimed) conclude(Status::wrong, costs + ", not the " + std::to_string(claimed) + " claimed");
  if (total > least) conclude(Status::wrong, costs + ", but " + std::to_string(least) + " is possible");
  if (total < least) conclude(Status::jury_failed, costs + ", which beats the answer");
}
