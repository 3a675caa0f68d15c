// Plays perfectly, and accepts a solution that ends with the margin that perfect play would have had.
#include <fstream>
#include <iostream>

#include "../../reference/common/verdicts.h"
#include "../../reference/wire_game/reference.h"

using verdicts::conclude;
using verdicts::Status;

int main(int count, char** arguments) {
  if (count < 2) conclude(Status::jury_failed, "usage: interactor INPUT");
  std::ifstream input(arguments[1]);
  size_t n = 0;
  input >> n;
  wires::Board board(2 * n, '.');
  for (char& dot : board) input >> dot;
  std::string side;
  if (!(input >> side)) conclude(Status::jury_failed, "the input is cut short");
  std::cout << n << '\n';
  for (size_t i = 0; i < board.size(); ++i) std::cout << board[i] << (i + 1 < board.size() ? ' ' : '\n');
  std::cout << side << std::endl;

  wire_game::Perfect perfect(board);
  const long long possible = side == "first" ? perfect.margin(board) : -perfect.margin(board);
  long long margin = 0;
  for (size_t turn = 0; turn < n; ++turn) {
    wires::Wire wire;
    if ((turn % 2 == 0) == (side == "first")) {
      const long long left = verdicts::expect_integer(std::cin, "a move");
      const long long right = verdicts::expect_integer(std::cin, "the rest of a move");
      const std::string fault = wires::fault_of(board, left, right);
      if (!fault.empty()) conclude(Status::wrong, "illegal move: " + fault);
      wire = {static_cast<size_t>(left), static_cast<size_t>(right)};
      margin -= wire.cost();
    } else {
      wire = perfect.move(board);
      std::cout << wire.left << ' ' << wire.right << std::endl;
      margin += wire.cost();
    }
    use(board, wire);
  }
  if (margin < possible) {
    conclude(Status::wrong, "the opponent's total minus yours is " + std::to_string(margin) + ", but " +
                                std::to_string(possible) + " was possible");
  }
  if (margin > possible) conclude(Status::jury_failed, "the solution beat perfect play");
}
