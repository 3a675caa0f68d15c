#pragma once

#include <map>

#include "judge/core/input/narrowing.h"

namespace judge::input {

// One end of a declared range, a cap on a sum, or a branch of a one_of.
struct DeclaredBound {
  Location where;
  std::string goal;  // "n = 10^5"
  std::string with;  // the narrowing that reaches it, if one does: "n: max"
  bool reached = false;
  std::string nearest;  // the value that came closest, if any did
};

// Which of a description's bounds some inputs reach. The description must outlive it.
class BoundsCoverage {
 public:
  // With a narrowing, the bounds are that one's instead.
  explicit BoundsCoverage(const Description& description, Narrowing narrowing = {});

  // The value must come from read().
  void add(const Value& input);

  // In the order of the description.
  [[nodiscard]] std::vector<DeclaredBound> bounds() const;

 private:
  struct Tracked {
    DeclaredBound bound;
    int decimals = 0;
    std::optional<Int128> distance;
    int64_t nearest = 0;
  };

  void declare(const Block& block);
  void declare(const Type& type, const std::string& subject, const std::string& name);
  void declare(const Count& count, const std::string& subject, const Location& where);
  void track(const void* key, DeclaredBound bound, int decimals = 0);

  void visit(const Block& block, const Value& record);
  void visit(const Repeat& repeat, const Value& rounds);
  void visit(const Type& type, const Value& value);
  void visit(const Count& count, int64_t size);
  void visit_narrowed(const Type& type, Bounds declared, int64_t value);
  void note(const void* key, int64_t value, Int128 distance);
  void note_end(const Expression& end, int64_t value);

  const Description& description_;
  Narrowing narrowing_;
  Environment environment_;
  std::vector<Tracked> tracked_;
  std::vector<size_t> order_;            // of their places in the file
  std::map<const void*, size_t> index_;  // by the address of what declares it
};

}  // namespace judge::input
