#include "judge/core/generate/generation1/generation1.h"

#include <array>

#include "judge/core/generate/fallback_draws.h"
#include "judge/core/generate/graph_shapes.h"

namespace judge::input {
namespace {

class FirstGeneration final : public Distribution {
 public:
  FirstGeneration(const Description& description, const Style& style, Random& random)
      : description_(description),
        style_(style),
        random_(random),
        plain_(description, style, random, *this) {}

  int64_t size(Bounds bounds, bool counts_cases) override { return plain_.size(bounds, counts_cases); }
  int64_t scalar(Bounds bounds) override { return plain_.scalar(bounds); }
  Picker picker(const Type&, Bounds, int64_t) override { return plain_.picker(); }
  Picker positional_picker(const Type&, int64_t) override { return plain_.picker(); }
  Picker weight_picker(const Type&, Bounds, const Edges&) override { return plain_.picker(); }
  void arrange_list(SortKeys& keys, bool may_repeat) override { plain_.arrange_list(keys, may_repeat); }
  void arrange_shuffle(SortKeys& keys) override { plain_.arrange_shuffle(keys); }
  std::vector<bool> walls(int64_t, int64_t) override { return {}; }
  size_t branch(const OneOf& one_of) override { return plain_.branch(one_of); }
  SumSharing sum_sharing() override { return plain_.sum_sharing(); }
  std::optional<Edges> edges(const GraphRequest& order) override {
    const Graph& graph = order.graph;
    if (!graph.no_loops && !graph.strong && !graph.from && !graph.to) return std::nullopt;
    ShapeChooser choices(description_, style_, random_.next());
    return shaped_graph(order, choices, slot, random_).edges;
  }

 private:
  const Description& description_;
  const Style& style_;
  Random& random_;
  FallbackDraws plain_;
};

}  // namespace

Style first_generation_large_style(size_t number) {
  using Sizes = Style::Sizes;
  using Values = Style::Values;
  static const std::array<Style, kFirstGenerationLargeTests> styles{
      {{Sizes::largest, Values::uniform},
       {.sizes = Sizes::largest, .values = Values::highest, .few_cases = true},
       {Sizes::largest, Values::lowest},
       {.sizes = Sizes::largest, .values = Values::mixed, .few_cases = true},
       {Sizes::corners, Values::mixed},
       {Sizes::corners, Values::mixed}}};
  Style style = styles.at(number);
  style.generation = 1;
  return style;
}

std::unique_ptr<Distribution> first_generation(const Description& description, const Style& style,
                                               Random& random) {
  return std::make_unique<FirstGeneration>(description, style, random);
}

}  // namespace judge::input
