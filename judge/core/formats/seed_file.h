#pragma once

// The secret seed of a problem file that states none. It is saved beside the problem, as a lock file is, so
// that every command on every machine generates the same tests.

#include "judge/core/problem/problem.h"

namespace judge {

// problem.seed for problem.yaml.
fs::path seed_file_of(const Problem& problem);

struct SeedFile {
  std::string seed;               // empty for tests that have no secret
  std::optional<int> generation;  // of a class or contest that keeps an earlier one
};

// The seed file with which the problem's present tests are made again.
std::string seed_file_text(const Problem& problem);
// Throws UserError.
SeedFile read_seed_file(const fs::path& file);

// Gives the problem the seed of its seed file, if it has one. Throws UserError.
void load_seed_file(Problem& problem);

std::string new_seed();

// Gives the problem this seed, and saves it in place of the seed file that was loaded, if any. If another
// process has just saved a first one, the problem gets that instead. Returns false if the seed cannot be
// saved: for a bundled problem, a zip, or a folder that cannot be written.
bool save_seed(Problem& problem, const std::string& seed);

// Tells the owner of a seed file that was just written what to do with it.
std::string saved_seed_notice(const Problem& problem);

}  // namespace judge
