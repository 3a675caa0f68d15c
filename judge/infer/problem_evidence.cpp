#include "judge/infer/problem_evidence.h"

#include <algorithm>

#include "judge/core/formats/test_names.h"
#include "judge/core/prepare/input_maker.h"
#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::infer {
namespace {

// More solutions would add little, as they all read the same input.
constexpr size_t kMaxSolutionsRead = 2;

// Returns nothing for a program that cannot be read. Whoever runs the program reports that.
std::optional<Hints> hints_of(const LanguageTable& languages, const ProgramFile& file) try {
  if (file.is_checktestdata())
    return checktestdata_hints(
        ctd::parse_program(decode_text(read_file(file.path, {ctd::kMaxProgramBytes})), file.path));
  const Sources sources = read_problem_program(languages, file, nullptr);
  const auto main = sources.files.find(sources.source);
  if (main == sources.files.end()) return std::nullopt;
  return program_hints(main->second, sources.language->syntax);
} catch (const UserError&) {
  return std::nullopt;
}

std::vector<ProgramFile> solutions_of(const Problem& problem, std::vector<ProgramFile> programs) {
  if (problem.reference) programs.push_back(*problem.reference);
  for (const KnownSolution& known : problem.solutions) {
    if (known.passes_every_test()) programs.push_back(known.file);
  }
  return programs;
}

std::vector<Hints> sources_of(const LanguageTable& languages, const Problem& problem,
                              const ExtraEvidence& extra) {
  std::vector<Hints> sources;
  for (const ProgramFile& validator : problem.validators) {
    std::optional<Hints> hints = validator.is_for_some_tests ? std::nullopt : hints_of(languages, validator);
    if (!hints) continue;
    if (hints->basis == Basis::program) hints->basis = Basis::validator;
    sources.push_back(std::move(*hints));
  }
  // In an interactive problem, the statement and the solutions are about the conversation, not about the
  // input.
  const bool reads_input = problem.interactor() == nullptr;
  const std::string& statement = extra.statement ? *extra.statement : problem.statement.text;
  if (!statement.empty() && (reads_input || extra.statement))
    sources.push_back(statement_hints(std::string_view(statement).substr(0, kMaxStatementSize.bytes)));
  const size_t before_solutions = sources.size();
  for (const ProgramFile& solution : solutions_of(problem, extra.programs)) {
    if (!reads_input || sources.size() == before_solutions + kMaxSolutionsRead) break;
    std::optional<Hints> hints = hints_of(languages, solution);
    if (hints && !hints->declarations.empty()) sources.push_back(std::move(*hints));
  }
  std::ranges::stable_sort(sources, {}, &Hints::basis);
  return sources;
}

}  // namespace

std::vector<Blob> stored_inputs(const Problem& problem, WhichInputs which) {
  std::vector<Blob> inputs;
  for (const std::vector<PlannedTest>* plans : {&problem.tests, &problem.unanswered}) {
    for (const PlannedTest& plan : *plans) {
      if (which == WhichInputs::samples && !plan.is_example && problem.format != Format::plain) continue;
      if (const auto* written = std::get_if<WrittenTest>(&plan.source))
        inputs.emplace_back(with_final_newline(written->input));
      const auto* stored = std::get_if<StoredTest>(&plan.source);
      // An unverified find came from guesses, so it cannot confirm them.
      if (stored == nullptr || contains(stored->input.filename().native(), kUnverifiedPrefix)) continue;
      const Blob bytes = map_file(stored->input, input::kMaxInputSize);
      refuse_lfs_pointer(stored->input, bytes);
      const std::string_view start = bytes.view().substr(0, Blob::kChunkSize);
      const bool is_plain =
          !contains(start, "\r") && !start.starts_with(kByteOrderMark) && !contains(start, {"\0", 1});
      inputs.push_back(is_plain ? bytes : Blob(decode_text(bytes)));
    }
  }
  return inputs;
}

Inference infer_input(Evaluator& evaluator, const Problem& problem, const PreparedProblem& prepared,
                      const ExtraEvidence& extra) {
  if (problem.function() != nullptr)
    throw UserError(
        {problem.file},
        "the input of a 'function' problem cannot be inferred; describe it with 'input' or --input");
  evaluator.progress("working out the input's description");
  Evidence evidence{stored_inputs(problem, WhichInputs::all),
                    sources_of(evaluator.languages, problem, extra)};
  evidence.tests.insert(evidence.tests.end(), extra.tests.begin(), extra.tests.end());
  if (!prepared.programs.validators.empty()) {
    evidence.is_valid = [&](const std::string& text) {
      bool is_valid = false;
      evaluator.cores.run_once(
          [&] { is_valid = !prepared.validation_error(input_for(*prepared.source, text)); });
      return is_valid;
    };
  }
  return Inference(std::move(evidence));
}

}  // namespace judge::infer
