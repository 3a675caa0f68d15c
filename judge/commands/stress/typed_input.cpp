#include "judge/commands/stress/typed_input.h"

#include <fmt/core.h>

#include "judge/core/input/parsers.h"
#include "judge/core/input/read.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/infer/problem_evidence.h"

namespace judge::cli {
namespace {

// Returns how the first sample that lies outside the description's bounds does so.
std::string check_samples(const input::Description& description, const std::vector<Blob>& samples) {
  std::string outside;
  for (const Blob& sample : samples) {
    try {
      read(description, sample, input::Spacing::relaxed);
    } catch (const input::InvalidInput& invalid) {
      const std::string mismatch =
          fmt::format("in line {} of the sample that starts with {}, {}", invalid.line,
                      quote(sample.view().substr(0, sample.view().find('\n'))), invalid.what());
      if (invalid.is_misshapen)
        throw UserError({kInput.name}, "the description does not fit the samples: " + mismatch);
      if (outside.empty()) outside = mismatch;
    }
  }
  return outside;
}

}  // namespace

TypedInput typed_input(Context& context, const Problem& problem, const fs::path& source, Cache& cache) {
  TypedInput typed{context.description(), context.arguments.text(kInput.name).value_or("")};
  if (problem.input || problem.function() != nullptr) return typed;
  const std::vector<Blob> samples = stored_inputs(problem, infer::WhichInputs::samples);
  // People reuse a file such as main.cpp for the next problem, so the first sample is part of the key.
  const std::string key = hash_of({"typed description", real_path(source).native(), problem.name,
                                   samples.empty() ? "" : samples[0].view()});
  if (context.arguments.has("--infer")) cache.erase(Cache::Section::answers, key);
  const std::optional<Blob> remembered = cache.get(Cache::Section::answers, key);
  if (!typed.description && remembered && !context.arguments.has("--statement")) {
    typed.text = remembered->text();
    typed.description = std::make_shared<const input::Description>(
        input::compile(input::parse_inline({typed.text, {kInput.name, 1, 1}})));
    context.status.note(
        fmt::format("using the --input that you gave last time, which --infer forgets: {}", typed.text));
  }
  if (!typed.description) return typed;
  typed.sample_outside = check_samples(*typed.description, samples);
  cache.put(Cache::Section::answers, key, typed.text);
  return typed;
}

}  // namespace judge::cli
