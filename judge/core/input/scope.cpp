#include "judge/core/input/scope.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::input {

Slot Scope::declare(const std::string& name, StaticType static_type, const Location& where) {
  constexpr size_t kMaxNames = 1000;
  if (!is_identifier(name)) {
    throw UserError(where,
                    quote(name) + " is not a name: use letters, digits and '_', and start with a letter");
  }
  if (contains(" repeat each index sum until distinct one_of require ", " " + name + " ")) {
    throw UserError(where, fmt::format("'{}' is reserved, and cannot name a value", name));
  }
  if (names_->size() >= kMaxNames)
    throw UserError(where, fmt::format("there are more than {} names", kMaxNames));
  if (lookup(name)) throw UserError(where, fmt::format("the name '{}' is already in use", name));
  names_->push_back({name, static_type, last_});
  return last_.emplace(names_->size() - 1);
}

Slot Scope::declare_item(StaticType static_type) {
  names_->push_back({"it", static_type, last_});
  return last_.emplace(names_->size() - 1);
}

Slot Scope::alias(Slot name, bool is_other, const Location& where) const {
  if (aliases_ == nullptr)
    throw UserError(where, "prev(...) and other(...) can only be used in the 'where' of a list or repeat");
  for (const Alias& alias : *aliases_) {
    if (alias.name == name && alias.is_other == is_other) return alias.slot;
  }
  names_->push_back({"", static_type_of(name)});
  return aliases_->emplace_back(Alias{name, names_->size() - 1, is_other}).slot;
}

std::optional<Slot> Scope::lookup(const std::string& name) const {
  std::optional<Slot> slot = last_;
  while (slot && names_->at(*slot).text != name) slot = names_->at(*slot).previous;
  return slot;
}

Slot Scope::find(const std::string& name, const Location& where) const {
  if (const std::optional<Slot> slot = lookup(name)) {
    names_->at(*slot).is_used = true;
    return *slot;
  }
  std::vector<std::string> visible;
  for (std::optional<Slot> slot = last_; slot; slot = names_->at(*slot).previous)
    visible.insert(visible.begin(), names_->at(*slot).text);
  const bool declared_elsewhere =
      std::any_of(names_->begin(), names_->end(), [&](const Name& n) { return n.text == name; });
  const std::string help = declared_elsewhere || visible.empty()
                               ? "a name is visible from where it is read to the end of its block"
                               : suggestion(name, visible);
  throw UserError(where, fmt::format("unknown name '{}'; {}", name, help));
}

}  // namespace judge::input
