#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace wires {

// The dots' colours, 'W' and 'B', equally many of each.
using Board = std::string;

// Positions count from 1.
struct Wire {
  size_t left = 0;
  size_t right = 0;

  [[nodiscard]] long long cost() const { return static_cast<long long>(right - left); }
  friend bool operator==(const Wire&, const Wire&) = default;
};
using Wiring = std::vector<Wire>;

inline long long cost_of(const Wiring& wiring) {
  long long total = 0;
  for (const Wire& wire : wiring) total += wire.cost();
  return total;
}

// Takes every W and B that the file has left.
inline Board read_board(std::FILE* file = stdin) {
  Board board;
  for (int c = std::fgetc(file); c != EOF; c = std::fgetc(file)) {
    if (c == 'W' || c == 'B') board += static_cast<char>(c);
  }
  return board;
}

inline void print_wires(const Wiring& wiring) {
  for (const Wire& wire : wiring) std::printf("%zu %zu\n", wire.left, wire.right);
}

// Why the wire cannot be added to a board on which used dots are '.'; empty if it can.
inline std::string fault_of(const Board& board, long long left, long long right) {
  if (left < 1 || left >= right || right > static_cast<long long>(board.size())) {
    return "the ends must be positions i < j from 1 to " + std::to_string(board.size());
  }
  const char a = board[static_cast<size_t>(left - 1)];
  const char b = board[static_cast<size_t>(right - 1)];
  if (a == '.' || b == '.') return "dot " + std::to_string(a == '.' ? left : right) + " is already used";
  return a == b ? "both dots have the same colour" : "";
}

inline void use(Board& board, const Wire& wire) { board[wire.left - 1] = board[wire.right - 1] = '.'; }

// Every wire that can be added, by left end and then by right.
inline Wiring legal_wires(const Board& board) {
  Wiring all;
  for (size_t left = 1; left <= board.size(); ++left) {
    for (size_t right = left + 1; right <= board.size(); ++right) {
      if (board[left - 1] + board[right - 1] == 'W' + 'B') all.push_back({left, right});
    }
  }
  return all;
}

}  // namespace wires
