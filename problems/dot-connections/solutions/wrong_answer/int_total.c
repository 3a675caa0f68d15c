// Keeps the total in 32 bits.
#include <stdio.h>

int first[200001];

int main(void) {
  int n, label;
  unsigned total = 0;
  scanf("%d", &n);
  for (int position = 1; position <= 2 * n; position++) {
    scanf("%d", &label);
    if (first[label]) total += position - first[label];
    first[label] = position;
  }
  printf("%d\n", (int)total);
}
