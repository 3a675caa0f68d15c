#pragma once

#include "judge/core/problem/problem.h"
#include "judge/core/toolchain/builder.h"

namespace judge {

struct Picture {
  std::string name;  // that is safe in any file system and in TeX, and that no other of the statement's has
  std::string bytes;
  double zoom = 1;  // at which it was drawn from an SVG
};

// Called only for a picture that has to be converted, since that takes a sandbox. It may throw UserError.
using BuilderSource = std::function<Builder&()>;

// The pictures that a statement refers to. Only files within the problem's folder are read.
class Pictures {
 public:
  // TeX and browsers take different formats.
  enum class Target { page, tex };

  // The problem must outlive it.
  Pictures(const Problem& problem, Target target, BuilderSource builder)
      : problem_(problem), target_(target), builder_(std::move(builder)) {}

  // Null, and a notice, if it is not there or cannot be shown. Throws UserError if they are too large.
  const Picture* find(const std::string& address);
  // Those that were found.
  [[nodiscard]] FileSet files() const;

  Strings notices;

 private:
  [[nodiscard]] Picture read(const std::string& address) const;

  const Problem& problem_;
  Target target_;
  BuilderSource builder_;
  std::map<std::string, Picture> by_address_;
  Size total_;
};

}  // namespace judge
