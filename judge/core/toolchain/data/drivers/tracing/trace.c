// Linked into a solution that `judge hack` studies. The compiler calls these functions at every block and
// comparison. At the exit they write feedback/trace, in records of three 64-bit words:
//   a way from one block to the next, times four; how often it was taken; zero
//   a comparison, times four, plus one; and its two sides, where they came closest
//   two; a key of a hash table, as trace_keys.h reports it; zero

#include <fcntl.h>
#include <stdint.h>
#include <unistd.h>

enum { kWays = 1 << 14, kComparisons = 1 << 10, kKeys = 1 << 12 };

static uint64_t taken[kWays];
static uint64_t previous;
static struct {
  uint64_t nearness;  // zero if it was not reached
  int64_t sides[2];
} compared[kComparisons];
static int64_t keys[kKeys];
static uint64_t key_count;

// The same in every run, wherever the program is loaded.
static uint64_t place_of(const void* address) { return ((uintptr_t)address - (uintptr_t)&previous) * 0x9e3779b97f4a7c15U >> 40; }

void __sanitizer_cov_trace_pc(void) {
  const uint64_t place = place_of(__builtin_return_address(0));
  ++taken[(place ^ previous) % kWays];
  previous = place / 2;
}

static void compare(const void* address, int64_t a, int64_t b) {
  const uint64_t index = place_of(address) % kComparisons;
  const uint64_t nearness = ~(a < b ? (uint64_t)b - (uint64_t)a : (uint64_t)a - (uint64_t)b);
  if (nearness <= compared[index].nearness) return;
  compared[index].nearness = nearness;
  compared[index].sides[0] = a;
  compared[index].sides[1] = b;
}

#define TRACE_COMPARISONS(name, Type) \
  void __sanitizer_cov_trace_##name(Type a, Type b) { compare(__builtin_return_address(0), (int64_t)a, (int64_t)b); }
TRACE_COMPARISONS(cmp1, int8_t)
TRACE_COMPARISONS(cmp2, int16_t)
TRACE_COMPARISONS(cmp4, int32_t)
TRACE_COMPARISONS(cmp8, int64_t)
TRACE_COMPARISONS(const_cmp1, int8_t)
TRACE_COMPARISONS(const_cmp2, int16_t)
TRACE_COMPARISONS(const_cmp4, int32_t)
TRACE_COMPARISONS(const_cmp8, int64_t)
void __sanitizer_cov_trace_cmpf(float a, float b) { (void)a, (void)b; }
void __sanitizer_cov_trace_cmpd(double a, double b) { (void)a, (void)b; }

// The cases follow their number and their width.
void __sanitizer_cov_trace_switch(int64_t value, const int64_t* cases) {
  for (int64_t i = 0; i < cases[0] && i < 16; ++i) compare((const char*)__builtin_return_address(0) + i, value, cases[2 + i]);
}

void judge_trace_key(long long key) {
  if (key_count < kKeys) keys[key_count++] = key;
}

__attribute__((destructor)) static void write_trace(void) {
  static uint64_t records[3 * (kWays + kComparisons + kKeys)];
  uint64_t* next = records;
  for (uint64_t i = 0; i < kWays; ++i) {
    if (taken[i] == 0) continue;
    next[0] = 4 * i, next[1] = taken[i];
    next += 3;
  }
  for (uint64_t i = 0; i < kComparisons; ++i) {
    if (compared[i].nearness == 0) continue;
    next[0] = 4 * i + 1, next[1] = (uint64_t)compared[i].sides[0], next[2] = (uint64_t)compared[i].sides[1];
    next += 3;
  }
  for (uint64_t i = 0; i < key_count; ++i) {
    next[0] = 2, next[1] = (uint64_t)keys[i];
    next += 3;
  }
  const int file = open("feedback/trace", O_WRONLY | O_CREAT, 0600);
  if (file < 0 || write(file, records, (size_t)(next - records) * sizeof *next) < 0) return;
  close(file);
}
