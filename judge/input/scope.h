#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/input/expression.h"

namespace judge::input {

struct Name {
  std::string text;
  Shape shape;
  std::optional<Slot> previous;  // the last name that is visible where this one is declared
};

// The names that are visible at one point of a description.
class Scope {
 public:
  // `names` holds every name so far, by slot; declare() adds to it.
  explicit Scope(std::vector<Name>& names, std::optional<Slot> last = std::nullopt)
      : names_(&names), last_(last) {}

  // Throws UserError if the name is malformed, reserved or already visible.
  Slot declare(const std::string& name, Shape shape, const Location& where);
  // Throws UserError if the name is not visible.
  [[nodiscard]] Slot find(const std::string& name, const Location& where) const;
  [[nodiscard]] Shape shape_of(Slot slot) const { return names_->at(slot).shape; }

 private:
  std::vector<Name>* names_;
  std::optional<Slot> last_;
};

}  // namespace judge::input
