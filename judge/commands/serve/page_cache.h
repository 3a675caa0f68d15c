#pragma once

#include <functional>

#include "judge/core/support/blob.h"

namespace judge::serve {

// Responses and parts of them that are costly to make. For the server's thread.
class PageCache {
 public:
  // What `make` gives, kept for as long as the version is the same.
  Blob get(const std::string& key, uint64_t version, const std::function<std::string()>& make) {
    if (const auto found = entries_.find(key); found != entries_.end() && found->second.first == version)
      return found->second.second;
    Blob made = make();
    entries_[key] = {version, made};
    return made;
  }

 private:
  std::map<std::string, std::pair<uint64_t, Blob>> entries_;
};

}  // namespace judge::serve
