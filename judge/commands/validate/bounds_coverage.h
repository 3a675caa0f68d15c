#pragma once

#include <map>

#include "judge/core/input/narrowing.h"

namespace judge::input {

// An extreme that the input's description allows, and that some test should therefore reach: one end of a
// range, an option of a choice, or a sum limit.
struct DeclaredBound {
  Location where;
  // The bound in words, such as "n = 10^5".
  std::string goal;
  // A narrowing (the `with:` of a generated test) that reaches the bound, such as "n: max". It is empty if
  // there is none.
  std::string with;
  bool reached = false;
  // If the bound was not reached, the value that came closest to it. It is empty if no value was seen.
  std::string nearest;
};

// Records which of a description's bounds a set of inputs reaches. The constructor walks the description and
// registers each bound under the address of the expression that declares it. add() then walks the description
// and an input together, evaluating each bound for that input, since a bound may depend on earlier values.
// The description must outlive this object.
class BoundsCoverage {
 public:
  // If a narrowing is given, the ends of its ranges are tracked instead of the description's bounds.
  explicit BoundsCoverage(const Description& description, Narrowing narrowing = {});

  // Records one input, which must have been parsed by read().
  void add(const Value& input);

  // Returns the bounds in the order in which the problem file declares them.
  [[nodiscard]] std::vector<DeclaredBound> bounds() const;

 private:
  struct Tracked {
    DeclaredBound bound;
    int decimals = 0;
    // The smallest distance from the bound to any value seen so far. Zero means that the bound was reached.
    std::optional<Int128> distance;
    int64_t nearest = 0;
  };

  void declare(const Block& block);
  void declare(const Type& type, const std::string& subject, const std::string& name);
  void declare(const Count& count, const std::string& subject, const Location& where);
  void track(const void* key, DeclaredBound bound, int decimals = 0);

  void visit(const Block& block, const Value& record);
  void visit(const Repeat& repeat, const Value& iterations);
  void visit(const Type& type, const Value& value);
  void visit(const Count& count, int64_t size);
  void visit_narrowed(const Type& type, Bounds declared, int64_t value);
  void record_distance(const void* key, int64_t value, Int128 distance);
  void record_end(const Expression& end, int64_t value);

  const Description& description_;
  Narrowing narrowing_;
  Environment environment_;
  std::vector<Tracked> tracked_;
  // The indices into `tracked_`, sorted by where the bounds are declared in the file.
  std::vector<size_t> order_;
  // Maps the address of the expression or sum limit that declares a bound to its index in `tracked_`.
  std::map<const void*, size_t> index_;
};

}  // namespace judge::input
