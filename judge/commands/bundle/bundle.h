#pragma once

// Joins a C or C++ source and its local headers into one file.

#include "judge/core/toolchain/local_files.h"

namespace judge::cli {

constexpr Size kMaxBundleSize = kMaxSourceSize;

struct Bundle {
  std::string text;
  // The canonical paths of the headers that were copied in, in the order of their first use.
  std::vector<fs::path> headers;
  // A message for each #include that stays although it may not be a system header.
  Strings notes;
};

// `folders` are the canonical include folders. Throws UserError if a file cannot be read, if headers include
// each other without end, or if the result would exceed kMaxBundleSize.
Bundle bundle_source(const fs::path& source, const std::vector<fs::path>& folders);

}  // namespace judge::cli
