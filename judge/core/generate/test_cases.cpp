#include "judge/core/generate/test_cases.h"

#include <algorithm>

#include "judge/core/input/linear.h"
#include "judge/core/input/read.h"
#include "judge/core/input/write.h"

namespace judge::input {

std::optional<Slot> case_count_slot(const Description& description) {
  const Block& items = description.items;
  const auto* count = items.front().as<Field>();
  const auto* cases = items.back().as<Repeat>();
  if (items.size() != 2 || count == nullptr || cases == nullptr || !cases->count ||
      !cases->count->high.uses(count->slot))
    return std::nullopt;
  const auto has_size = [](const Item& item) {
    const auto* field = item.as<Field>();
    return item.as<Repeat>() != nullptr || (field != nullptr && field->type->static_type().depth > 0 &&
                                            field->type->as<Compound>() == nullptr);
  };
  return std::ranges::any_of(cases->body, has_size) ? std::optional(count->slot) : std::nullopt;
}

std::optional<std::string> with_last_items(const Description& description, const Value& input,
                                           std::vector<Value> items) try {
  const Block& block = description.items;
  const auto* repeat = block.back().as<Repeat>();
  const auto* field = block.back().as<Field>();
  const Sequence* list = field != nullptr ? field->type->as<Sequence>() : nullptr;
  if (repeat == nullptr && list == nullptr) return std::nullopt;
  const std::optional<Count> count = repeat != nullptr ? repeat->count : list->size;
  std::vector<Value> record(input.items().begin(), input.items().end());
  for (size_t index = 0; count && !count->chosen && index + 1 < block.size(); ++index) {
    const auto* size = block[index].as<Field>();
    // The count may be an expression such as n - 1, so its number moves by the difference.
    if (size != nullptr && count->high.uses(size->slot) && size->type->as<Number>() != nullptr)
      record[index] =
          Value(clamped(Int128{record[index].number()} + std::ssize(items) - record.back().size()));
  }
  record.back() = Value(std::move(items));
  std::string text = write(block, Value(std::move(record)));
  read(description, text);
  return text;
} catch (const InvalidInput&) {
  return std::nullopt;
}

std::optional<std::string> without_iterations(const Description& description, std::string_view text,
                                              const std::vector<bool>& keeps) {
  if (description.items.back().as<Repeat>() == nullptr || std::ranges::count(keeps, true) == 0)
    return std::nullopt;
  const Value whole = read(description, text);
  const std::span<const Value> iterations = whole.items().back().items();
  if (iterations.size() != keeps.size()) return std::nullopt;
  std::vector<Value> kept;
  for (size_t index = 0; index < keeps.size(); ++index) {
    if (keeps[index]) kept.push_back(iterations[index]);
  }
  return with_last_items(description, whole, std::move(kept));
}

}  // namespace judge::input
