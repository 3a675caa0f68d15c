#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace judge::input {

// A reach says how far up a range to go, on a logarithmic scale from 0 to kFullReach. At a reach of 500, a
// size that may be up to 10^6 comes out near 10^3.
constexpr int kFullReach = 1000;

// A generation is a version of the generator's random draws. Old generations are kept, so that a problem file
// can get the same tests from every release. Generation 3 draws a style just as generation 2 does, and
// differs only in the styles that it chooses for a problem's tests.
constexpr int kLatestGeneration = 3;

// The kind of input to generate. The description's constraints override the style where they must.
struct Style {
  // How sizes are drawn: up to `reach` and mostly near it, all at their minimum, all at their maximum, each
  // at a random one of its two bounds, or uniformly up to `reach`.
  enum class Sizes { scaled, smallest, largest, corners, uniform };
  // How other values are drawn: in varied shapes, uniformly, all at their minimum, or all at their maximum.
  enum class Values { mixed, uniform, lowest, highest };

  Sizes sizes = Sizes::scaled;
  Values values = Values::mixed;
  // How far up their ranges sizes go, on a logarithmic scale (see kFullReach).
  int reach = kFullReach;
  // The maximum amount by which a scaled size exceeds its lower bound.
  uint64_t growth = UINT64_MAX;
  // How far from zero numbers other than sizes go, on the same scale as `reach`.
  int value_reach = kFullReach;
  // The same as an absolute distance. The narrower of the two limits applies.
  uint64_t value_radius = UINT64_MAX;
  // Whether to spend a repeat's sum limit on a few large iterations rather than on many small ones.
  bool few_cases = false;

  int generation = kLatestGeneration;
  // The shapes to use in generation 2, keyed by category ("tree") or by a value's name and category
  // ("g.tree"). The seed decides all other shapes. With "a|b", the first value that the category applies to
  // gets shape a, and later values get shape b.
  std::map<std::string, std::string> choices;
  // The numbers that the number shapes "constants" and "twins" work from.
  std::vector<int64_t> constants;
  // If there are words here, strings and grids are made of them where their letters allow. See spelling.h.
  std::vector<std::string> words;
  // The values that single numbers should have, by name. Each is clamped to its bounds.
  std::map<std::string, int64_t> pins;
  // Unless it is 0, the number of cases that an input with several cases should have. See test_cases.h.
  int64_t case_count = 0;
  // Whether a sum limit is shared by no more cases than can all have the largest size.
  bool full_cases = false;

  // Returns a cache key, which is equal only for equal styles.
  [[nodiscard]] std::string key() const;
};

// Everything that is needed, besides the description, to generate one input again.
struct Recipe {
  Style style;
  uint64_t seed = 0;
};

// Returns the number of tests for a problem that does not list any.
size_t default_test_count(int generation);

// Returns the style of test number `index` out of `count` that are generated together. The first tests are
// the smallest, the last are the largest, and sizes grow in between.
Style planned_style(size_t index, size_t count, int generation);

// Returns a style with the same sizes and structure, but with other values. Each number gives one variation,
// whatever the sizes. This is for finding an input with a certain answer, or one that a validator accepts.
Style with_varied_values(Style style, uint64_t variation);

// A preset is a fixed style for generation 2's largest tests. Together, the presets cover the shapes that
// most often expose wrong solutions.
constexpr size_t kPresetCount = 24;
// Returns the preset with this number. From kPresetCount onward, it returns a largest style that fixes no
// shapes.
Style preset_style(size_t number);

}  // namespace judge::input
