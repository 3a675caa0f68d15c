#include <gtest/gtest.h>

#include "reference/dot_connections/brute.h"
#include "reference/dot_connections/reference.h"
#include "reference/onions/brute.h"
#include "reference/wire_connections/brute.h"
#include "reference/wire_connections/reference.h"
#include "reference/wire_duel/brute.h"
#include "reference/wire_duel/reference.h"
#include "reference/wire_greedy/brute.h"
#include "reference/wire_greedy/reference.h"

namespace wires {
namespace {

std::vector<Board> all_boards(size_t n) {
  std::vector<Board> boards;
  Board board = Board(n, 'B') + Board(n, 'W');
  do {
    boards.push_back(board);
  } while (std::next_permutation(board.begin(), board.end()));
  return boards;
}

std::string text_of(const Wiring& wiring) {
  std::string text;
  for (const Wire& wire : wiring)
    text.append(text.empty() ? "" : " ")
        .append(std::to_string(wire.left))
        .append("-")
        .append(std::to_string(wire.right));
  return text;
}

TEST(Wires, TheKnownValues) {
  struct Known {
    Board board;
    long long least;
    int pieces;
    std::string greedy;
    std::array<long long, 2> totals;
    int game;
  };
  for (const Known& known : std::vector<Known>{{"WWBWBB", 7, 1, "2-3 4-5 1-6", {6, 1}, -3},
                                               {"WWWWBBBB", 16, 1, "4-5 3-6 2-7 1-8", {6, 10}, 4},
                                               {"WBWWBBWB", 6, 3, "1-2 4-5 6-7 3-8", {2, 6}, 4},
                                               {"WBWBBWWB", 4, 4, "1-2 3-4 5-6 7-8", {2, 2}, 2},
                                               {"WWBWBBWB", 8, 2, "2-3 4-5 6-7 1-8", {2, 8}, 4},
                                               {"WWBBWWBB", 8, 2, "2-3 4-5 6-7 1-8", {2, 8}, 4}}) {
    SCOPED_TRACE(known.board);
    EXPECT_EQ(cost_of(wire_connections::reference(known.board)), known.least);
    EXPECT_EQ(onions::reference(known.board).first, known.pieces);
    const Wiring greedy = wire_greedy::reference(known.board);
    EXPECT_EQ(text_of(greedy), known.greedy);
    std::array<long long, 2> totals{};
    for (size_t turn = 0; turn < greedy.size(); ++turn) totals.at(turn % 2) += greedy[turn].cost();
    EXPECT_EQ(totals, known.totals);
    EXPECT_EQ(wire_game::reference(known.board), known.game);
  }
  EXPECT_EQ(text_of(onions::reference("WBWBBWWB").second), "1-2 3-4 5-6 7-8");
}

TEST(Wires, EachReferenceAgreesWithItsBruteForceOnEveryBoardUpToFive) {
  for (size_t n = 1; n <= 5; ++n) {
    for (const Board& board : all_boards(n)) {
      SCOPED_TRACE(board);
      const Wiring cheapest = wire_connections::reference(board);
      ASSERT_EQ(cost_of(cheapest), cost_of(wire_connections::brute(board)));
      Board left = board;
      for (const Wire& wire : cheapest) {
        ASSERT_EQ(fault_of(left, static_cast<long long>(wire.left), static_cast<long long>(wire.right)), "");
        use(left, wire);
      }
      ASSERT_EQ(left, Board(2 * n, '.'));
      ASSERT_EQ(onions::reference(board), onions::brute(board));
      ASSERT_EQ(wire_greedy::reference(board), wire_greedy::brute(board));
      ASSERT_EQ(wire_game::reference(board), wire_game::brute(board));
    }
  }
}

TEST(Wires, TheDuelsReferenceAndBruteForcePlayToTheValueOfTheGame) {
  for (size_t n = 1; n <= 5; ++n) {
    for (const Board& board : all_boards(n)) {
      const std::array<wire_duel::Strategy, 2> players{wire_duel::reference(board), wire_duel::brute(board)};
      // At five the brute force only replies: its opening move would repeat the search of the test above.
      for (size_t first = 0; first < (n < 5 ? 2 : 1); ++first) {
        Board position = board;
        long long margin = 0;
        for (size_t turn = 0; turn < n; ++turn) {
          const Wire wire = players.at((first + turn) % 2)(position);
          margin += turn % 2 == 0 ? -wire.cost() : wire.cost();
          use(position, wire);
        }
        ASSERT_EQ(margin, wire_game::reference(board)) << board;
      }
    }
  }
}

TEST(Wires, GreedyIsFirstWorseThanTheLeastTotalAtThree) {
  for (size_t n = 1; n <= 3; ++n) {
    const std::vector<Board> boards = all_boards(n);
    const auto is_worse = [](const Board& board) {
      return cost_of(wire_greedy::reference(board)) > cost_of(wire_connections::reference(board));
    };
    EXPECT_EQ(std::any_of(boards.begin(), boards.end(), is_worse), n == 3);
  }
}

TEST(DotConnections, AgreesWithTheKnownValueAndItsBruteForce) {
  EXPECT_EQ(dot_connections::reference({1, 2, 2, 3, 1, 3}), 7);
  std::vector<int> labels;
  for (int n = 1; n <= 5; ++n) {
    labels.insert(labels.end(), {n, n});
    do {
      ASSERT_EQ(dot_connections::reference(labels), dot_connections::brute(labels));
    } while (std::next_permutation(labels.begin(), labels.end()));
  }
}

}  // namespace
}  // namespace wires
