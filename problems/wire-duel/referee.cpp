// Referees a game between two wire-duel solutions, telling each what the interactor would.
#include <array>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "../../reference/common/verdicts.h"
#include "../../reference/common/wires.h"

namespace {

constexpr size_t kCell = 3;
constexpr int kMostLinesForAMove = 10;  // all but the last of them blank

// The dots, and under them a line for each wire, drawn in its owner's style.
void draw(const wires::Board& dots, const wires::Wiring& wiring) {
  std::cout << "draw ";
  for (size_t position = 1; position <= dots.size(); ++position) std::cout << std::setw(kCell) << position;
  std::cout << "\ndraw ";
  for (const char dot : dots) std::cout << std::setw(kCell) << dot;
  std::cout << '\n';
  std::array<long long, 2> totals{};
  for (size_t turn = 0; turn < wiring.size(); ++turn) {
    const auto [left, right] = wiring[turn];
    totals.at(turn % 2) += wiring[turn].cost();
    std::cout << "draw " << std::string(kCell * left - 1, ' ') << '+'
              << std::string(kCell * (right - left) - 1, turn % 2 == 0 ? '-' : '=') << "+\n";
  }
  if (!wiring.empty())
    std::cout << "draw first (-) has paid " << totals[0] << ", second (=) " << totals[1] << '\n';
}

// Returns why the line is not a legal move, or else sets `wire`.
std::string parse_move(const std::string& line, const wires::Board& board, wires::Wire& wire) {
  std::istringstream words(line);
  std::array<std::string, 3> word;
  words >> word[0] >> word[1] >> word[2];
  const std::optional<long long> left = verdicts::as_integer(word[0]);
  const std::optional<long long> right = verdicts::as_integer(word[1]);
  if (!left || !right || !word[2].empty()) return "a move is two numbers on a line";
  wire = {static_cast<size_t>(*left), static_cast<size_t>(*right)};
  return wires::fault_of(board, *left, *right);
}

}  // namespace

int main(int count, char** arguments) {
  std::FILE* input = count > 1 ? std::fopen(arguments[1], "r") : nullptr;
  if (input == nullptr) return 1;
  const wires::Board dots = wires::read_board(input);
  std::fclose(input);
  for (const int player : {1, 2}) {
    std::cout << "send " << player << ' ' << dots.size() / 2 << "\nsend " << player;
    for (const char dot : dots) std::cout << ' ' << dot;
    std::cout << "\nsend " << player << (player == 1 ? " first\n" : " second\n");
  }
  wires::Board board = dots;
  wires::Wiring wiring;
  draw(dots, wiring);
  long long margin = 0;
  for (int player = 1; 2 * wiring.size() < dots.size(); player = 3 - player) {
    std::string line;
    for (int read = 0; read < kMostLinesForAMove && line.find_first_not_of(" \t") == std::string::npos;
         ++read) {
      std::cout << "read " << player << std::endl;
      if (!std::getline(std::cin, line)) return 1;
    }
    wires::Wire wire;
    if (const std::string fault = parse_move(line, board, wire); !fault.empty()) {
      std::cout << "illegal " << player << " played '" << line.substr(0, 30) << "', but " << fault
                << std::endl;
      return 0;
    }
    use(board, wire);
    wiring.push_back(wire);
    margin += player == 1 ? -wire.cost() : wire.cost();
    std::cout << "move " << player << ' ' << wire.left << ' ' << wire.right << '\n';
    std::cout << "send " << 3 - player << ' ' << wire.left << ' ' << wire.right << '\n';
    draw(dots, wiring);
  }
  std::cout << "result " << margin << std::endl;
}
