#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/core/input/where.h"

namespace judge::input {

struct Name {
  std::string text;
  StaticType static_type;
  std::optional<Slot> previous;  // the last name that is visible where this one is declared
  Int128 upper_bound = 0;        // its upper bound, if that is a fixed number
};

// The names that are visible at one point of a description.
class Scope {
 public:
  // `names` holds every name so far, by slot; declare() adds to it.
  explicit Scope(std::vector<Name>& names, std::optional<Slot> last = std::nullopt)
      : names_(&names), last_(last) {}

  // Throws UserError if the name is malformed, reserved or already visible.
  Slot declare(const std::string& name, StaticType shape, const Location& where);
  // Throws UserError if the name is not visible.
  [[nodiscard]] Slot find(const std::string& name, const Location& where) const;
  [[nodiscard]] std::optional<Slot> lookup(const std::string& name) const;
  // Declares `it`, which hides any other value of that name.
  Slot declare_item(StaticType shape);
  void allow_aliases(std::vector<Alias>& aliases) { aliases_ = &aliases; }
  // The slot for the value that a name has in another round. Throws UserError unless that is allowed here.
  [[nodiscard]] Slot alias(Slot name, bool is_other, const Location& where) const;
  [[nodiscard]] Scope up_to(Slot last) const { return Scope(*names_, last); }
  [[nodiscard]] Int128 upper_bound_of(Slot slot) const { return names_->at(slot).upper_bound; }
  [[nodiscard]] StaticType static_type_of(Slot slot) const { return names_->at(slot).static_type; }

 private:
  std::vector<Name>* names_;
  std::optional<Slot> last_;
  std::vector<Alias>* aliases_ = nullptr;
};

}  // namespace judge::input
