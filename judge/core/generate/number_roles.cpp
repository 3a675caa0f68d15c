#include "judge/core/generate/number_roles.h"

#include <algorithm>

namespace judge::input {
namespace {

// Returns whether a block has only single words, as a query does, and no lists or repeats, as a test case
// does.
bool is_flat(const Block& block) {
  return std::ranges::all_of(block, [](const Item& item) {
    if (const auto* one_of = item.as<OneOf>()) return std::ranges::all_of(one_of->branches, is_flat);
    const auto* field = item.as<Field>();
    return field != nullptr ? field->type->is_word() : item.as<Repeat>() == nullptr;
  });
}

// Guesses what each number of the input means, such as the end of a range, a coordinate or a vertex's parent.
class RoleFinder {
 public:
  explicit RoleFinder(const Description& description)
      : roles(description.names.size()), description_(description) {
    block(description.items, nullptr);
  }

  std::vector<NumberRole> roles;

 private:
  // `flat` is the enclosing repeat if its body is flat (see is_flat()), and otherwise null.
  void block(const Block& items, const Repeat* flat) {
    std::vector<const Field*> numbers;
    for (const Item& item : items) {
      if (const auto* repeat = item.as<Repeat>())
        block(repeat->body, is_flat(repeat->body) ? repeat : nullptr);
      if (const auto* one_of = item.as<OneOf>()) {
        for (const Block& branch : one_of->branches) block(branch, flat);
      }
      const auto* field = item.as<Field>();
      if (field == nullptr || flat == nullptr) continue;
      roles[field->slot].kind = NumberRole::Kind::item;
      if (field->type->as<Number>() != nullptr && !description_.is_size[field->slot])
        numbers.push_back(field);
    }
    if (flat != nullptr) assign_roles(numbers, flat->index);
  }

  // Returns whether the field looks like an index into something, as its upper bound uses a size or a list.
  [[nodiscard]] bool is_index(const Field& field) const {
    Slots slots;
    field.type->as<Number>()->high.add_slots_to(slots);
    return std::ranges::any_of(slots, [&](Slot slot) {
      return description_.is_scaled[slot] || description_.names[slot].static_type.depth > 0;
    });
  }

  // Returns whether the field is an index, or bounds or is bounded by another of the `numbers` in its block.
  [[nodiscard]] bool is_position(const Field& field, const std::vector<const Field*>& numbers) const {
    const auto is_bound_of = [](const Field& bound, const Field& other) {
      const Number& number = *other.type->as<Number>();
      return number.low.uses(bound.slot) || number.high.uses(bound.slot);
    };
    const auto is_related = [&](const Field* other) {
      return is_bound_of(field, *other) || is_bound_of(*other, field);
    };
    return is_index(field) || std::ranges::any_of(numbers, is_related);
  }

  // Assigns roles to the numbers of one flat block. `index` is the slot of the repeat's index, if it has one.
  void assign_roles(const std::vector<const Field*>& numbers, std::optional<Slot> index) {
    std::vector<Slot> positions;
    const Field* previous = nullptr;
    for (const Field* field : numbers) {
      const Number& number = *field->type->as<Number>();
      NumberRole& role = roles[field->slot];
      if (index && number.high.uses(*index)) {
        role.kind = NumberRole::Kind::parent;
      } else if (is_position(*field, numbers)) {
        positions.push_back(field->slot);
        role = {NumberRole::Kind::position, positions.front(), static_cast<int>(positions.size()) - 1};
        role.is_index = is_index(*field) || roles[role.leader].is_index;
        if (role.rank == 1 && number.high.uses(role.leader))
          role.reversed = roles[role.leader].reversed = true;
      } else if (previous != nullptr && roles[previous->slot].kind == NumberRole::Kind::item &&
                 previous->type->source == field->type->source) {
        roles[previous->slot] = {NumberRole::Kind::coordinate, previous->slot, 0};
        role = {NumberRole::Kind::coordinate, previous->slot, 1};
      }
      previous = field;
    }
  }

  const Description& description_;
};

}  // namespace

std::vector<NumberRole> roles_in(const Description& description) { return RoleFinder(description).roles; }

std::vector<std::string> parameter_names(const Description& description) {
  const std::vector<NumberRole> roles = roles_in(description);
  std::vector<std::string> names;
  for (Slot slot = 0; slot < roles.size(); ++slot) {
    const Type* type = description.types[slot].get();
    if (type != nullptr && type->as<Number>() != nullptr && !description.is_size[slot] &&
        roles[slot].kind == NumberRole::Kind::parameter)
      names.push_back(description.names[slot].text);
  }
  return names;
}

}  // namespace judge::input
