// A bare class, as TopCoder takes it: memoised search over the set of pieces taken.
class ScoreDifference {
 public:
  int maximize(const vector<string>& board) {
    for (const string& row : board) {
      istringstream numbers(row);
      for (int piece = 0; numbers >> piece;) pieces_.push_back(piece);
    }
    return lead(0);
  }

 private:
  static bool escapes(int square, int empty) {
    const int row = square / 4;
    const int column = square % 4;
    if (row == 0 || row == 3 || column == 0 || column == 3) return true;
    for (const int next : {square - 4, square + 4, square - 1, square + 1}) {
      if ((empty >> next & 1) != 0 && escapes(next, empty ^ 1 << next)) return true;
    }
    return false;
  }

  int lead(int taken) {
    if (taken == 0xFFFF) return 0;
    optional<int>& best = known_[taken];
    if (best) return *best;
    best = INT_MIN;
    for (int square = 0; square < 16; ++square) {
      if ((taken >> square & 1) == 0 && escapes(square, taken)) {
        best = max(*best, pieces_[square] - lead(taken | 1 << square));
      }
    }
    return *best;
  }

  vector<int> pieces_;
  array<optional<int>, 1 << 16> known_;
};
