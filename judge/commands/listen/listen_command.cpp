#include "judge/commands/cli/command.h"
#include "judge/commands/listen/listener.h"
#include "judge/commands/listen/problem_folder.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/json.h"

namespace judge::cli {
namespace {

// The extension posts to all of these without being set up.
const std::vector<uint16_t> kCompanionPorts{27121, 10043, 10045, 10042, 6174, 4244, 1327};

void receive(Context& context, const fs::path& top, std::string_view payload, const Config& config) {
  const ReceivedProblem problem = parse_companion(payload);
  const ProblemFolder folder = make_problem_folder(top, problem, config.templates);
  const std::string shown = printable_line(folder.path.native());
  for (const std::string& notice : problem.notices) context.status.note(fmt::format("{}: {}", shown, notice));
  if (context.json()) {
    std::vector<fs::path> files = folder.sources;
    files.insert(files.begin(), folder.path / "problem.yaml");
    return context.print(files_json(files));
  }
  if (!folder.is_new) return context.print(shown + ": it is there already, and stays as it is\n");
  std::string text = fmt::format("{}: {}, {}, {}\n", shown, pluralize(problem.samples.size(), "sample"),
                                 to_text(problem.limits.time), to_text(problem.limits.memory));
  for (const fs::path& source : folder.sources)
    text += indented(context.command_line({"run", source}, {}) + " --watch", 2);
  context.print(text);
}

Exit listen(Context& context) {
  const fs::path top = context.arguments.text("DIR").value_or(".");
  const std::optional<uint64_t> port = context.arguments.number("--port", 0, UINT16_MAX);
  const Config config = context.config(top);
  create_folder(top);
  Listener listener(
      port ? std::vector{static_cast<uint16_t>(*port)} : kCompanionPorts, kMaxPayloadSize,
      {[&](std::string_view payload) { receive(context, top, payload, config); },
       [&](const std::string& cause) { context.status.note("a request is refused: " + cause); }});
  const std::string ready = fmt::format(
      "Listening on http://127.0.0.1:{}/ for Competitive Companion; Ctrl-C stops.", listener.port());
  context.json() ? context.status.note(ready) : context.print(ready + "\n");
  if (config.templates.empty())
    context.status.note("to start each problem from a file of yours, give --template");
  listener.serve();
}

}  // namespace

Command listen_command() {
  return {"listen",
          {{"DIR", "Where to make their folders; by default here"},
           {"--port", "By default the first free one that the extension posts to; 0 for any", "N"},
           {"--template", "A source to copy into each folder", "FILE", Argument::Arity::any}},
          listen};
}

}  // namespace judge::cli
