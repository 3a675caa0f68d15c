#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace judge::input {

// A reach says how far up a range to go, on a logarithmic scale: at 500, sizes up to 10^6 come out near 10^3.
constexpr int kFullReach = 1000;

constexpr int kLatestGeneration = 2;

// What kind of input to generate. A constraint overrides it where it has to.
struct Style {
  enum class Sizes { scaled, smallest, largest, corners };
  enum class Values { mixed, uniform, lowest, highest };

  Sizes sizes = Sizes::scaled;
  Values values = Values::mixed;
  int reach = kFullReach;        // of scaled sizes
  uint64_t growth = UINT64_MAX;  // the most that a scaled size exceeds its minimum by
  int value_reach = kFullReach;  // of other numbers, away from zero
  bool few_cases = false;        // spend a repeat's `sum` on few large rounds

  int generation = kLatestGeneration;
  // The rest is for generation 2. The options to take, by "topic" or by "name.topic"; the seed decides the
  // others. With "a|b", the first value that the topic bears on takes a, and the later ones b.
  std::map<std::string, std::string> choices;
  std::vector<int64_t> constants;  // for the options "constants" and "twins" of numbers

  // Equal only for equal styles.
  [[nodiscard]] std::string key() const;
};

// All that it takes to make one input again.
struct Recipe {
  Style style;
  uint64_t seed = 0;
};

// How many tests a problem gets that does not plan its own.
size_t default_test_count(int generation);

// The style of the test at `index` of `count` generated together: boundaries, and between them growing sizes.
Style planned_style(size_t index, size_t count, int generation);

// Generation 2's inputs of the largest size. Between them, the first kPresetCount have every telling shape.
constexpr size_t kPresetCount = 24;
Style preset_style(size_t number);

}  // namespace judge::input
