#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/core/input/where.h"

namespace judge::input {

// A name that a description declares: a field, a variable, an index, or the `it` of a condition.
struct Name {
  std::string text;
  StaticType static_type;
  // The last name that was visible where this name was declared. Following these links lists a whole scope.
  std::optional<Slot> previous;
  // The upper bound of a number field if that bound is a constant, and otherwise 0.
  Int128 upper_bound = 0;
  // Whether anything in the description refers to the name.
  bool is_used = false;
};

// The names that are visible at one point of a description.
class Scope {
 public:
  // `names` holds every name declared so far, indexed by slot, and declare() appends to it. `last` is the
  // most recent name that is visible.
  explicit Scope(std::vector<Name>& names, std::optional<Slot> last = std::nullopt)
      : names_(&names), last_(last) {}

  // Declares a name and returns its slot. Throws UserError if the name is malformed, reserved or already
  // visible.
  Slot declare(const std::string& name, StaticType static_type, const Location& where);
  // Returns the slot of a name, and marks the name as used. Throws UserError if the name is not visible.
  [[nodiscard]] Slot find(const std::string& name, const Location& where) const;
  [[nodiscard]] std::optional<Slot> lookup(const std::string& name) const;
  // Declares the name `it` for a list's condition. It hides any earlier value called `it`.
  Slot declare_item(StaticType static_type);
  // Allows prev() and other() in this scope. Each new use of them is recorded in `aliases`.
  void allow_aliases(std::vector<Alias>& aliases) { aliases_ = &aliases; }
  // Returns the slot for `prev(name)`, or for `other(name)` if `is_other` is true, and creates it on first
  // use. Throws UserError unless allow_aliases() was called.
  [[nodiscard]] Slot alias(Slot name, bool is_other, const Location& where) const;
  // Returns the scope as it was just after `last` was declared.
  [[nodiscard]] Scope up_to(Slot last) const { return Scope(*names_, last); }
  [[nodiscard]] Int128 upper_bound_of(Slot slot) const { return names_->at(slot).upper_bound; }
  [[nodiscard]] StaticType static_type_of(Slot slot) const { return names_->at(slot).static_type; }

 private:
  std::vector<Name>* names_;
  std::optional<Slot> last_;
  std::vector<Alias>* aliases_ = nullptr;
};

}  // namespace judge::input
