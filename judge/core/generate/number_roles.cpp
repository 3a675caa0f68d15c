#include "judge/core/generate/number_roles.h"

#include <algorithm>

namespace judge::input {
namespace {

// Whether its rounds are single lines, rather than cases with parts of their own.
bool is_flat(const Block& block) {
  return std::ranges::all_of(block, [](const Item& item) {
    if (const auto* one_of = item.as<OneOf>()) return std::ranges::all_of(one_of->branches, is_flat);
    const auto* field = item.as<Field>();
    return field != nullptr ? field->type->is_word() : item.as<Repeat>() == nullptr;
  });
}

class Casting {
 public:
  explicit Casting(const Description& description)
      : roles(description.names.size()), description_(description) {
    block(description.items, nullptr);
  }

  std::vector<NumberRole> roles;

 private:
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
    if (flat != nullptr) line(numbers, flat->index);
  }

  // Whether it is bounded by a size, or by another number of its line, or bounds one.
  [[nodiscard]] bool is_position(const Field& field, const std::vector<const Field*>& numbers) const {
    const auto bounds = [](const Field& bound, const Field& other) {
      const Number& number = *other.type->as<Number>();
      return number.low.uses(bound.slot) || number.high.uses(bound.slot);
    };
    Slots slots;
    field.type->as<Number>()->high.add_slots_to(slots);
    return std::ranges::any_of(slots,
                               [&](Slot slot) {
                                 return description_.is_scaled[slot] ||
                                        description_.names[slot].static_type.depth > 0;
                               }) ||
           std::ranges::any_of(
               numbers, [&](const Field* other) { return bounds(field, *other) || bounds(*other, field); });
  }

  void line(const std::vector<const Field*>& numbers, std::optional<Slot> index) {
    std::vector<Slot> positions;
    const Field* before = nullptr;
    for (const Field* field : numbers) {
      const Number& number = *field->type->as<Number>();
      NumberRole& role = roles[field->slot];
      if (index && number.high.uses(*index)) {
        role.kind = NumberRole::Kind::parent;
      } else if (is_position(*field, numbers)) {
        positions.push_back(field->slot);
        role = {NumberRole::Kind::position, positions.front(), static_cast<int>(positions.size()) - 1};
        if (role.rank == 1 && number.high.uses(role.leader))
          role.reversed = roles[role.leader].reversed = true;
      } else if (before != nullptr && roles[before->slot].kind == NumberRole::Kind::item &&
                 before->type->source == field->type->source) {
        roles[before->slot] = {NumberRole::Kind::coordinate, before->slot, 0};
        role = {NumberRole::Kind::coordinate, before->slot, 1};
      }
      before = field;
    }
  }

  const Description& description_;
};

}  // namespace

std::vector<NumberRole> roles_in(const Description& description) { return Casting(description).roles; }

}  // namespace judge::input
