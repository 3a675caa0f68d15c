// Works out what the statement shows of an ICPC package's samples. The format lets files such as
// .in.statement, .out and .interaction override the .in and .ans files that a sample is judged with.

#include <fmt/core.h>

#include "judge/core/formats/icpc_data.h"
#include "judge/core/formats/interaction_text.h"

namespace judge::icpc {
namespace {

constexpr Size kMaxDisplayedFile = mib(8);

}  // namespace

std::shared_ptr<const ExampleDisplay> read_display(const IcpcContext& context, const std::string& name,
                                                   const DataEntry& entry) {
  // Returns the text of the first of these files that the sample has.
  const auto first_of = [&](std::initializer_list<const char*> extensions) -> std::optional<std::string> {
    for (const char* extension : extensions) {
      const TestFile* file = entry.file(extension);
      if (file == nullptr) continue;
      if (file->text) return file->text;
      if (!context.files.file(file->path))
        throw UserError({file->path}, fmt::format("this should be a file of the sample {}", name));
      return context.files.text(file->path, kMaxDisplayedFile);
    }
    return std::nullopt;
  };
  ExampleDisplay display{.input = first_of({".in.statement"}),
                         .output = first_of({".ans.statement", ".out"}),
                         .interaction = first_of({".interaction"}),
                         .download_input = first_of({".in.download"}),
                         .download_output = first_of({".ans.download", ".out"})};
  if (display.interaction) {
    const TestFile& file = entry.files.at(".interaction");
    try {
      check_interaction(*display.interaction, file.text ? file.text_start : Location{file.path, 1},
                        !file.text);
    } catch (const UserError& error) {
      // The interaction is only displayed, so solutions can be judged even if it is malformed.
      context.problem.validation_errors.emplace_back(error.what());
    }
  }
  // An answer that is only data for the output validator must not be shown to contestants.
  if (!context.answers_are_outputs && !context.problem.is_conversation() && !display.output)
    display.output = "";
  if (!display.input && !display.output && !display.interaction && !display.download_input &&
      !display.download_output)
    return nullptr;
  return std::make_shared<const ExampleDisplay>(std::move(display));
}

}  // namespace judge::icpc
