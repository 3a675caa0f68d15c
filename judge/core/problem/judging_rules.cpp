#include "judge/core/problem/judging_rules.h"

#include <array>

namespace judge {

std::optional<Comparison> comparison_named(std::string_view name) {
  using enum Comparison::Mode;
  for (const auto& [word, mode] :
       {std::pair("tokens", tokens), {"lines", lines}, {"text", text}, {"exact", exact}}) {
    if (name == word) return Comparison{mode};
  }
  return std::nullopt;
}

const Signature* JudgingRules::function() const {
  const auto* function = std::get_if<task::Function>(&type);
  return function != nullptr ? &function->signature : nullptr;
}

const ProgramFile* JudgingRules::interactor() const {
  if (communication() != nullptr) return &communication()->manager;
  const auto* interactive = std::get_if<task::Interactive>(&type);
  return interactive != nullptr ? &interactive->interactor : nullptr;
}

std::string_view JudgingRules::type_name() const {
  constexpr std::array<std::string_view, std::variant_size_v<TaskType>> kNames{
      "batch", "function", "interactive", "multi-pass", "game", "communication", "output-only"};
  if (needs_grader && std::holds_alternative<task::Batch>(type)) return "grader";
  return kNames.at(type.index());
}

size_t JudgingRules::max_passes() const {
  if (const auto* interactive = std::get_if<task::Interactive>(&type)) return interactive->max_passes;
  const auto* multi_pass = std::get_if<task::MultiPass>(&type);
  return multi_pass != nullptr ? multi_pass->max_passes : 1;
}

}  // namespace judge
