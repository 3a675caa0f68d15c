#pragma once

#include <string>
#include <vector>

namespace judge::test {

// An entry of a zip file, which need not be honest.
struct ZipEntry {
  std::string name;
  std::string bytes;  // or where a link leads
  bool is_link = false;
  uint32_t stated_size = static_cast<uint32_t>(bytes.size());
};

// The bytes of a zip file, made without the product's library.
std::string zip_of(const std::vector<ZipEntry>& entries);

}  // namespace judge::test
