#pragma once

#include "judge/core/generate/distribution.h"
#include "judge/core/generate/fallback_draws.h"
#include "judge/core/generate/number_roles.h"
#include "judge/core/generate/number_shapes.h"
#include "judge/core/generate/shape_chooser.h"

namespace judge::input {

// The Distribution of versions 2 and 3 of the test generator. It gives each value a shape of the kind that a
// jury would write by hand (see shape_chooser.h). After a constraint has failed, it mostly uses FallbackDraws
// instead.
class SecondGeneration final : public Distribution {
 public:
  SecondGeneration(const Description& description, const Style& style, Random& random);

  int64_t size(Bounds bounds, SizeKind kind) override;
  int64_t scalar(Bounds bounds) override;
  Picker picker(const Type& element, Bounds bounds, int64_t count) override;
  Picker positional_picker(const Type& list, int64_t count) override;
  Picker weight_picker(const Type& weight, Bounds bounds, const Edges& edges) override;
  void arrange_list(SortKeys& keys, Duplicates duplicates) override;
  void arrange_shuffle(SortKeys& keys) override;
  std::vector<bool> walls(int64_t rows, int64_t columns) override;
  std::optional<SortKeys> spelling(const Choice& letters, Bounds lengths, int64_t preferred_length) override;
  size_t branch(const OneOf& one_of) override;
  SumSharing sum_sharing() override;
  std::optional<Edges> edges(const GraphRequest& request) override;

  [[nodiscard]] std::vector<ShapeChoice> shapes_used() const { return chooser_.shapes_used; }

 private:
  // The state that one name keeps across the iterations of a repeat, so that its values follow one shape.
  struct Series {
    // The ActiveRepeat::serial of the repeat that this state belongs to.
    uint64_t repeat_serial = UINT64_MAX;
    Picker picker;
    // The shape of the query or point that this name is the first number of, if any.
    ChosenShape<QueryShape> query{};
    ChosenShape<PointShape> point{};
    // Whether the query's positions are mapped to the vertices of the latest tree, through `tree_order_`.
    bool follows_tree = false;
    // For a size, an identifier of the iteration in which it was last drawn, and the value that it got.
    std::optional<std::pair<uint64_t, int64_t>> size;
    // The number kept for drawing the second of a pair: a query's first end, or a point's y coordinate.
    int64_t pending = 0;
  };

  // Which of its bounds a parent's number is counted from: the root is at that end of the range.
  enum class RootAt { low, high };

  int64_t shaped_size(Bounds bounds, SizeKind kind);
  int64_t shaped_scalar(Bounds bounds);
  // Returns the value that the style pins the current name to, or else `drawn`.
  [[nodiscard]] int64_t pinned(int64_t drawn, Bounds bounds) const {
    return pins_[slot] && relaxation == 0 ? bounds.clamp(*pins_[slot]) : drawn;
  }
  // Chooses a shape from the menu, and returns a picker for a series of `count` numbers in that shape.
  Picker series(const ShapeMenu<NumberShape>& menu, int64_t count);
  // Chooses a tree shape, and returns a picker for the parents of `count` vertices of such a tree.
  Picker parents(int64_t count, RootAt root);
  // Resets a name's state and chooses its shapes, when it is first drawn in a repeat.
  void start(Series& state, const NumberRole& role);
  // Draws one number of a query. `leader` is the state of the query's first number.
  int64_t position(Bounds bounds, const NumberRole& role, Series& leader);
  // Adds a number to `earlier_`.
  void remember(int64_t number);

  const Description& description_;
  Style style_;
  Random& random_;
  FallbackDraws fallback_;
  ShapeChooser chooser_;
  uint64_t salt_;
  std::vector<NumberRole> roles_;
  // The state of each name, indexed by slot.
  std::vector<Series> series_;
  // The value that the style asks for, if any, indexed by slot.
  std::vector<std::optional<int64_t>> pins_;
  // A sample of the numbers drawn so far, for the shape "related".
  std::vector<int64_t> earlier_;
  // The vertices of the latest tree, ordered from one end of a longest path to the other. They are computed
  // by `compute_tree_order_` when a query first needs them.
  std::vector<int64_t> tree_order_;
  std::function<std::vector<int64_t>()> compute_tree_order_;
  // For each `one_of`, the serial of the repeat that it was last drawn in, and the branching shape chosen for
  // it.
  std::map<const OneOf*, std::pair<uint64_t, ChosenShape<int>>> branching_;
};

// Returns every shape category that a style can name.
std::vector<const ShapeCategory*> all_shape_categories();

}  // namespace judge::input
