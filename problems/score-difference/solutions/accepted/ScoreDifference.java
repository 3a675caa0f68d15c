// Dynamic programming over the set of pieces taken.
public class ScoreDifference {
  public int maximize(String[] board) {
    int[] pieces = Arrays.stream(String.join(" ", board).split(" ")).mapToInt(Integer::parseInt).toArray();
    int[] lead = new int[1 << 16];
    for (int taken = lead.length - 2; taken >= 0; taken--) {
      lead[taken] = Integer.MIN_VALUE;
      for (int square = 0; square < 16; square++) {
        if ((taken >> square & 1) == 0 && escapes(square, taken)) {
          lead[taken] = Math.max(lead[taken], pieces[square] - lead[taken | 1 << square]);
        }
      }
    }
    return lead[0];
  }

  private static final int[] STEPS = {-4, 4, -1, 1};

  private static boolean escapes(int square, int empty) {
    int row = square / 4;
    int column = square % 4;
    if (row == 0 || row == 3 || column == 0 || column == 3) return true;
    for (int step : STEPS) {
      int next = square + step;
      if ((empty >> next & 1) != 0 && escapes(next, empty ^ 1 << next)) return true;
    }
    return false;
  }
}
