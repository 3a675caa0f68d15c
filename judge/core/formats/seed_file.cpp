#include "judge/core/formats/seed_file.h"

#include <fcntl.h>
#include <fmt/core.h>

#include "judge/core/formats/load.h"
#include "judge/core/support/fd.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/yaml.h"

namespace judge {
namespace {

// A seed file has this value if the tests are generated without a secret.
constexpr const char* kNoSecret = "none";

// Returns whether a seed file may be written beside the problem. That is not so for an archive or a bundled
// problem, or if the seed came from a result store or the command line.
bool is_in_users_folder(const Problem& problem) {
  if (problem.seed_source == SeedSource::elsewhere || (problem.package && problem.package->unpacked))
    return false;
  return problem.folder() != real_path(bundled_problem_file(problem.name)).parent_path();
}

// Writes the file atomically, and returns whether the file then exists. Unless `replaces` is set, a file that
// another process has created is kept.
bool write_seed_file(const fs::path& file, const std::string& text, bool replaces) {
  const fs::path partial = file.parent_path() / (".judge-partial-" + random_name());
  const Fd opened(::open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!opened) return false;
  bool is_saved = write_all(opened.get(), text) && ::fsync(opened.get()) == 0;
  // link() never replaces a file, unlike rename(). Not every file system supports link(), so rename() is the
  // fallback.
  if (is_saved && (replaces || (::link(partial.c_str(), file.c_str()) != 0 && errno != EEXIST)))
    is_saved = ::rename(partial.c_str(), file.c_str()) == 0;
  ::unlink(partial.c_str());
  return is_saved;
}

}  // namespace

fs::path seed_file_of(const Problem& problem) { return fs::path(problem.file).replace_extension(".seed"); }

std::string seed_file_text(const Problem& problem) {
  std::string text =
      "# The judge generates the hidden tests from this secret. Keep it with the problem, and away from "
      "contestants.\n";
  text +=
      fmt::format("seed: '{}'\n", problem.seed.empty() ? kNoSecret : replace_all(problem.seed, "'", "''"));
  if (problem.generation_source == GenerationSource::elsewhere)
    text += fmt::format("generation: {}\n", problem.generation);
  return text;
}

SeedFile read_seed_file(const fs::path& file) {
  const Yaml root = parse_yaml(read_file(file, kib(4)), file);
  const Yaml* node = root.is_mapping() ? root.find("seed") : nullptr;
  const std::string seed(node != nullptr ? trim(node->text()) : "");
  if (seed.empty())
    root.fail(
        "expected 'seed:' and the secret of the hidden tests; restore this file, or delete it for a new one");
  root.allow_keys({"seed", "generation"});
  SeedFile contents{seed == kNoSecret ? "" : seed};
  if (const Yaml* generation = root.find("generation"))
    contents.generation = static_cast<int>(generation->integer(1, input::kLatestGeneration));
  return contents;
}

void load_seed_file(Problem& problem) {
  const fs::path file = seed_file_of(problem);
  if (!entry_exists(file)) return;
  if (problem.package) problem.package->require_inside(file);
  const SeedFile contents = read_seed_file(file);
  if (contents.generation) problem.keep_generation(*contents.generation);
  problem.seed = contents.seed;
  problem.seed_source = SeedSource::seed_file;
}

std::string new_seed() { return random_name() + random_name(); }

bool save_seed(Problem& problem, const std::string& seed) {
  const bool replaces = problem.seed_source == SeedSource::seed_file;
  const bool may_save = is_in_users_folder(problem);
  problem.seed = seed;
  problem.seed_source = SeedSource::elsewhere;
  if (!may_save || !write_seed_file(seed_file_of(problem), seed_file_text(problem), replaces)) return false;
  load_seed_file(problem);
  return true;
}

std::string saved_seed_notice(const Problem& problem) {
  return fmt::format(
      "{}: the secret behind its hidden tests is saved in {}; keep that file with the problem, and "
      "away from contestants",
      problem.name, seed_file_of(problem).native());
}

}  // namespace judge
