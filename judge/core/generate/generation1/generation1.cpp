#include "judge/core/generate/generation1/generation1.h"

#include <array>

#include "judge/core/generate/fallback_draws.h"
#include "judge/core/generate/graph_shapes.h"

namespace judge::input {
namespace {

// The Distribution of generation 1, which has no named shapes and leaves nearly every choice to
// FallbackDraws.
class FirstGeneration final : public Distribution {
 public:
  FirstGeneration(const Description& description, const Style& style, Random& random)
      : description_(description),
        style_(style),
        random_(random),
        fallback_(description, style, random, *this) {}

  int64_t size(Bounds bounds, SizeKind kind) override { return fallback_.size(bounds, kind); }
  int64_t scalar(Bounds bounds) override { return fallback_.scalar(bounds); }
  Picker picker(const Type&, Bounds, int64_t) override { return fallback_.picker(); }
  Picker positional_picker(const Type&, int64_t) override { return fallback_.picker(); }
  Picker weight_picker(const Type&, Bounds, const Edges&) override { return fallback_.picker(); }
  void arrange_list(SortKeys& keys, Duplicates duplicates) override {
    fallback_.arrange_list(keys, duplicates);
  }
  void arrange_shuffle(SortKeys& keys) override { fallback_.arrange_shuffle(keys); }
  std::vector<bool> walls(int64_t, int64_t) override { return {}; }
  std::optional<SortKeys> spelling(const Choice&, Bounds, int64_t) override { return std::nullopt; }
  size_t branch(const OneOf& one_of) override { return fallback_.branch(one_of); }
  SumSharing sum_sharing() override { return fallback_.sum_sharing(); }
  std::optional<Edges> edges(const GraphRequest& request) override {
    const Graph& graph = request.graph;
    // A graph with only basic flags is left to first_generation_graph(). The other flags need shaped_graph().
    if (!graph.no_loops && !graph.strong && !graph.from && !graph.to) return std::nullopt;
    ShapeChooser chooser(description_, style_, random_.next());
    return shaped_graph(request, chooser, slot, random_).edges;
  }

 private:
  const Description& description_;
  const Style& style_;
  Random& random_;
  FallbackDraws fallback_;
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
