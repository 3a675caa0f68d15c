import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.StreamTokenizer;

public class Grader {
  public static void main(String[] arguments) throws IOException {
    StreamTokenizer in = new StreamTokenizer(new java.io.InputStreamReader(new BufferedInputStream(System.in)));
    in.nextToken();
    int[] a = new int[(int) in.nval];
    for (int i = 0; i < a.length; i++) {
      in.nextToken();
      a[i] = (int) in.nval;
    }
    System.out.println(Solution.bestRun(a));
  }
}
