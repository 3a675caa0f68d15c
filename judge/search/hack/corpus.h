#pragma once

#include <mutex>

#include "judge/core/input/random.h"
#include "judge/search/hack/tracer.h"

namespace judge {

// Small inputs that each made the solution do something new, and changes to their values. Safe for several
// cores.
class Corpus {
 public:
  Corpus(const input::Description& description, std::vector<int64_t> constants)
      : description_(description), constants_(std::move(constants)) {}

  // Keeps the input if it takes a way in a new order of magnitude, or brings a comparison closer.
  void offer(const std::string& text, const Trace& trace);
  // Keeps it in any case, for a solution that cannot be traced.
  void add(const std::string& text, Trace trace = {});
  // A valid input that differs a little from one of those kept. Empty if none was found.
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
  std::map<uint64_t, uint64_t> magnitudes_;  // by way, a bit for each that its count has had
  std::map<uint64_t, int> distances_;        // by comparison, the fewest bits that its sides have been apart
};

}  // namespace judge
