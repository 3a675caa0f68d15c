#pragma once

#include "judge/commands/validate/validation.h"

namespace judge {

// Caches the results of slow checks for one problem. The cache key covers everything that the checks depend
// on, such as the tests, the programs and the options. A check with findings is not cached, except for
// `bounds`.
class CheckCache {
 public:
  explicit CheckCache(Validation& validation);

  // Fills in the check and its part of the report from the cache. Returns false if the check is not cached.
  bool load(Check& check);
  void store(const Check& check);

 private:
  [[nodiscard]] std::string key_of(const Check& check) const;

  Validation& validation_;
  std::string key_;
};

}  // namespace judge
