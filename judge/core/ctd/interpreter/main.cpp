// judge-checktestdata PROGRAM < INPUT
//
// Validates an input with a checktestdata program. The judge runs this in the sandbox like any other ICPC
// input validator, so a program that loops or grows without end costs nothing but its own limits.

#include <fcntl.h>

#include <iostream>

#include "judge/core/ctd/interpreter/interpreter.h"
#include "judge/core/support/error.h"
#include "judge/core/support/fd.h"

namespace {

constexpr int kValid = 42;
constexpr int kInvalid = 43;

std::string read_all(int descriptor) {
  std::optional<std::string> text = judge::read_up_to(descriptor, SIZE_MAX);
  if (!text) judge::throw_system_error("cannot read");
  return std::move(*text);
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 2) throw judge::UserError("usage: judge-checktestdata PROGRAM < INPUT");
  const judge::Fd file(judge::check(::open(arguments[1], O_RDONLY), arguments[1]));
  const judge::ctd::Program program = judge::ctd::parse_program(read_all(file.get()), arguments[1]);
  const std::optional<std::string> mismatch = judge::ctd::find_mismatch(program, read_all(STDIN_FILENO));
  if (mismatch) std::cerr << *mismatch << '\n';
  return mismatch ? kInvalid : kValid;
} catch (const std::exception& error) {
  // The language table lists this prefix under `crash`, so that the judge blames the program and not the
  // input.
  std::cerr << "checktestdata error: " << error.what() << '\n';
  return 1;
}
