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

// Returns whether the description accepts the sample once its line breaks are moved. Such a description still
// serves programs that read word by word.
bool fits_but_for_line_breaks(const input::Description& description, std::string sample) {
  constexpr size_t kMaxBytesRead = 10'000'000;
  for (size_t bytes_read = 0; bytes_read < kMaxBytesRead; bytes_read += sample.size() + 1000) {
    try {
      read(description, sample, input::Spacing::relaxed);
      return true;
    } catch (const input::InvalidInput& invalid) {
      size_t at = 0;
      for (int line = 1; line < invalid.line; ++line) at = sample.find('\n', at) + 1;
      at += static_cast<size_t>(invalid.column) - 1;
      // The reader stops at a value outside the bounds, so the rest has to be taken on trust.
      if (!invalid.is_misshapen) return true;
      if (at == 0 || at >= sample.size()) return false;
      const bool ends_early = sample[at] == '\n';
      if (!ends_early && sample[at - 1] != ' ') return false;
      sample[ends_early ? at : at - 1] = ends_early ? ' ' : '\n';
    }
  }
  return false;
}

// Notes how the samples differ from the description, or throws UserError if they do too much.
void check_samples(TypedInput& typed, const std::vector<Blob>& samples) {
  const input::Description& description = *typed.description;
  for (const Blob& sample : samples) {
    try {
      read(description, sample, input::Spacing::relaxed);
    } catch (const input::InvalidInput& invalid) {
      const std::string mismatch =
          fmt::format("in line {} of the sample that starts with {}, {}", invalid.line,
                      quote(sample.view().substr(0, sample.view().find('\n'))), invalid.what());
      if (invalid.is_misshapen && !fits_but_for_line_breaks(description, sample.text()))
        throw UserError({kInput.name}, "the description does not fit the samples: " + mismatch);
      if (typed.sample_outside.empty() || invalid.is_misshapen) typed.sample_outside = mismatch;
      typed.breaks_lines_elsewhere |= invalid.is_misshapen;
    }
  }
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
  check_samples(typed, samples);
  cache.put(Cache::Section::answers, key, typed.text);
  return typed;
}

}  // namespace judge::cli
