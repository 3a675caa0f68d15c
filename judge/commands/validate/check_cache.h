#pragma once

#include "judge/commands/validate/validation.h"

namespace judge {

// Keeps in the cache what checks have established about one problem, for as long as nothing changes that they
// depend on. A check that finds a fault is made again each time.
class CheckCache {
 public:
  explicit CheckCache(Validation& validation);

  // Fills in the check, and its part of the report. False if it is not there.
  bool load(Check& check);
  void store(const Check& check);

 private:
  [[nodiscard]] std::string key_of(const Check& check) const;

  Validation& validation_;
  std::string key_;
};

}  // namespace judge
