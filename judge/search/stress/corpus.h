#pragma once

#include <map>
#include <mutex>

#include "judge/core/input/description.h"
#include "judge/core/input/random.h"
#include "judge/search/stress/trace.h"

namespace judge {

// Keeps the small inputs that made the solution do something new, and mutates them, as the corpus of a fuzzer
// does. It is thread-safe.
class Corpus {
 public:
  Corpus(const input::Description& description, std::vector<int64_t> constants)
      : description_(description), constants_(std::move(constants)) {}

  // Keeps the input if its trace is new. That means that the count of some edge has a new order of magnitude,
  // or that the two sides of some comparison are closer than ever before. Returns whether it was kept.
  bool offer(const std::string& text, const Trace& trace);
  // Keeps the input in any case. This is for a solution that cannot be traced.
  void add(const std::string& text, Trace trace = {});
  // Returns a valid input that differs a little from a kept one, or nothing if none was found.
  std::optional<std::string> mutate(input::Random& random) const;

 private:
  struct Entry {
    input::Value value;
    std::vector<Trace::Comparison> comparisons;
  };

  const input::Description& description_;
  std::vector<int64_t> constants_;
  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<const Entry>> entries_;
  // For each edge, bit k is set if some run took that edge from 2^k to 2^(k+1) - 1 times.
  std::map<uint64_t, uint64_t> magnitudes_;
  // For each comparison, the bit width of the smallest difference that its two sides have had.
  std::map<uint64_t, int> distances_;
};

}  // namespace judge
