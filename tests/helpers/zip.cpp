#include "tests/helpers/zip.h"

#include <sys/stat.h>

namespace judge::test {
namespace {

std::string little(uint64_t value, size_t width) {
  std::string bytes;
  for (size_t i = 0; i < width; ++i, value >>= 8U) bytes += static_cast<char>(value & 0xFFU);
  return bytes;
}

uint32_t checksum_of(const std::string& bytes) {
  uint32_t sum = ~0U;
  for (const char byte : bytes) {
    sum ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) sum = (sum >> 1U) ^ ((sum & 1U) != 0 ? 0xEDB88320U : 0);
  }
  return ~sum;
}

}  // namespace

std::string zip_of(const std::vector<ZipEntry>& entries) {
  constexpr uint64_t kUtf8Names = 0x800;
  constexpr uint64_t kMadeOnUnix = 0x314;
  std::string body;
  std::string directory;
  for (const ZipEntry& entry : entries) {
    const std::string header = little(20, 2) + little(kUtf8Names, 2) + little(0, 6) +
                               little(checksum_of(entry.bytes), 4) + little(entry.bytes.size(), 4) +
                               little(entry.stated_size, 4) + little(entry.name.size(), 2) + little(0, 2);
    const uint64_t mode = (entry.is_link ? S_IFLNK : S_IFREG) | 0644U;
    directory.append("PK\1\2").append(little(kMadeOnUnix, 2)).append(header).append(little(0, 6));
    directory.append(little(mode << 16U, 4)).append(little(body.size(), 4)).append(entry.name);
    body.append("PK\3\4").append(header).append(entry.name).append(entry.bytes);
  }
  return body + directory + "PK\5\6" + little(0, 4) + little(entries.size(), 2) + little(entries.size(), 2) +
         little(directory.size(), 4) + little(body.size(), 4) + little(0, 2);
}

}  // namespace judge::test
