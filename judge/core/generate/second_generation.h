#pragma once

#include "judge/core/generate/distribution.h"
#include "judge/core/generate/fallback_draws.h"
#include "judge/core/generate/number_roles.h"
#include "judge/core/generate/number_shapes.h"
#include "judge/core/generate/shape_chooser.h"

namespace judge::input {

// Draws what juries write by hand. Where that has failed a constraint, it falls back on plain draws.
class SecondGeneration final : public Distribution {
 public:
  SecondGeneration(const Description& description, const Style& style, Random& random);

  int64_t size(Bounds bounds, bool counts_cases) override;
  int64_t scalar(Bounds bounds) override;
  Picker picker(const Type& element, Bounds bounds, int64_t count) override;
  Picker positional_picker(const Type& list, int64_t count) override;
  Picker weight_picker(const Type& weight, Bounds bounds, const Edges& edges) override;
  void arrange_list(SortKeys& keys, bool may_repeat) override;
  void arrange_shuffle(SortKeys& keys) override;
  std::vector<bool> walls(int64_t rows, int64_t columns) override;
  size_t branch(const OneOf& one_of) override;
  SumSharing sum_sharing() override;
  std::optional<Edges> edges(const GraphRequest& order) override;

  [[nodiscard]] std::vector<ShapeChoice> made_choices() const { return choices_.made; }

 private:
  // What a name keeps over the rounds of one repeat.
  struct Series {
    uint64_t loop = UINT64_MAX;
    Picker picker;
    ChosenShape<QueryShape> query{};
    ChosenShape<PointShape> point{};
    bool follows_tree = false;
    std::optional<std::pair<uint64_t, int64_t>> size;  // that it was given, and in which round
    int64_t pending = 0;                               // for the next number of the line
  };

  Picker series(const ShapeMenu<NumberShape>& menu, int64_t count);
  Picker parents(int64_t count, bool from_above);
  void start(Series& own, const NumberRole& role);
  int64_t position(Bounds bounds, const NumberRole& role, Series& leader);
  void remember(int64_t number);

  const Description& description_;
  Style style_;
  Random& random_;
  FallbackDraws plain_;
  ShapeChooser choices_;
  uint64_t salt_;
  std::vector<NumberRole> roles_;
  std::vector<Series> series_;
  std::vector<int64_t> earlier_;
  // Of the latest tree, once a query needs it.
  std::vector<int64_t> by_depth_;
  std::function<std::vector<int64_t>()> find_by_depth_;
  std::map<const OneOf*, std::pair<uint64_t, ChosenShape<int>>> branching_;
};

// Every topic that a style can fix.
std::vector<const ShapeCategory*> all_shape_categories();

}  // namespace judge::input
