#include "judge/support/on_demand.h"

#include <dlfcn.h>

#include "judge/support/error.h"

namespace judge {

void* find_function(const char* library, const char* name) {
  void* loaded = ::dlopen(library, RTLD_LAZY);
  void* function = loaded != nullptr ? ::dlsym(loaded, name) : nullptr;
  if (function == nullptr)
    throw JudgeError(std::string("a library that this needs is missing: ") + ::dlerror());
  return function;
}

}  // namespace judge
