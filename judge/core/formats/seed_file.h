#pragma once

// Keeps the secret seed of a problem whose problem file states none. The seed is saved in a file beside the
// problem, like a lock file, so that every command on every machine generates the same tests.

#include "judge/core/problem/problem.h"

namespace judge {

// Returns the path of the problem's seed file, such as problem.seed for problem.yaml.
fs::path seed_file_of(const Problem& problem);

// The contents of a seed file.
struct SeedFile {
  // The secret seed, or an empty string if the tests are generated without a secret.
  std::string seed;
  // The version of the test generator, if a class or contest has fixed it.
  std::optional<int> generation;
};

// Returns the contents of a seed file that reproduces the problem's current tests.
std::string seed_file_text(const Problem& problem);
// Throws UserError if the file cannot be read or is malformed.
SeedFile read_seed_file(const fs::path& file);

// Gives the problem the seed and generation in its seed file, if that file exists. Throws UserError.
void load_seed_file(Problem& problem);

std::string new_seed();

// Gives the problem this seed, and saves it, replacing any seed file that was loaded. If another process has
// just created the seed file, the problem gets that file's seed instead. Returns false if the seed cannot be
// saved, which is so for a bundled problem, a zip, and a folder that cannot be written.
bool save_seed(Problem& problem, const std::string& seed);

// Returns a notice that tells the user what to do with the seed file that was just written.
std::string saved_seed_notice(const Problem& problem);

}  // namespace judge
