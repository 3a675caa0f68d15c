#include "judge/core/toolchain/executable.h"

#include <elf.h>

#include <cstring>

namespace judge {

std::optional<Executable> inspect_executable(std::string_view bytes) {
  Elf64_Ehdr header{};
  if (bytes.size() < sizeof header || !bytes.starts_with(ELFMAG) || bytes[EI_CLASS] != ELFCLASS64) {
    return std::nullopt;
  }
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.e_phoff > bytes.size() || header.e_phnum * sizeof(Elf64_Phdr) > bytes.size() - header.e_phoff) {
    return std::nullopt;
  }
  Executable executable;
  for (size_t index = 0; index < header.e_phnum; ++index) {
    Elf64_Phdr segment{};
    std::memcpy(&segment, bytes.data() + header.e_phoff + index * sizeof segment, sizeof segment);
    if (segment.p_type == PT_INTERP) executable.is_static = false;
    if (segment.p_type == PT_LOAD) executable.image.bytes += segment.p_memsz;
  }
  return executable;
}

}  // namespace judge
