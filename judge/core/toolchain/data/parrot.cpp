// Says what the file "speech" holds, and quits. `judge validate` plays it against interactors.

#include <cstdio>

int main() {
  std::FILE* speech = std::fopen("speech", "rb");
  if (speech == nullptr) return 1;
  for (int c = std::fgetc(speech); c != EOF; c = std::fgetc(speech)) std::putchar(c);
  return std::fclose(speech);
}
