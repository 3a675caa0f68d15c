#pragma once

#include <functional>

#include "judge/core/support/blob.h"

namespace judge::serve {

// A cache of responses, and of parts of pages, that are expensive to build. Use it only on the server's
// thread.
class PageCache {
 public:
  // Returns the text that is cached under `key` if it has this version. Otherwise calls `make`, and caches
  // its result.
  Blob get(const std::string& key, uint64_t version, const std::function<std::string()>& make) {
    if (const auto found = entries_.find(key); found != entries_.end() && found->second.first == version)
      return found->second.second;
    Blob text = make();
    entries_[key] = {version, text};
    return text;
  }

 private:
  std::map<std::string, std::pair<uint64_t, Blob>> entries_;
};

}  // namespace judge::serve
