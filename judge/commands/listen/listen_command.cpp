#include "judge/commands/cli/command.h"
#include "judge/commands/listen/listener.h"
#include "judge/commands/listen/problem_folder.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/json.h"

namespace judge::cli {
namespace {

// Competitive Companion posts to all of these ports by default.
const std::vector<uint16_t> kCompanionPorts{27121, 10043, 10045, 10042, 6174, 4244, 1327};

// Creates the folder of a problem that the extension has sent, and tells the user what to run next.
void receive(Context& context, const fs::path& root_folder, std::string_view payload, const Config& config) {
  const ReceivedProblem problem = parse_companion(payload);
  const ProblemFolder folder = make_problem_folder(root_folder, problem, config.templates);
  const std::string shown = printable_line(folder.path.native());
  for (const std::string& notice : problem.notices) context.status.note(fmt::format("{}: {}", shown, notice));
  if (context.json()) {
    std::vector<fs::path> files = folder.sources;
    files.insert(files.begin(), folder.path / "problem.yaml");
    return context.print(files_json(files));
  }
  if (!folder.is_new) return context.print(shown + ": this problem already exists, so nothing was changed\n");
  std::string text = fmt::format("{}: {}, {}, {}\n", shown, pluralize(problem.samples.size(), "sample"),
                                 to_text(problem.limits.time), to_text(problem.limits.memory));
  for (const fs::path& source : folder.sources)
    text += indented(context.command_line({"run", source}, {}) + " --watch", 2);
  context.print(text);
}

Exit listen(Context& context) {
  const fs::path root_folder = context.arguments.text("DIR").value_or(".");
  const std::optional<uint64_t> port = context.arguments.number("--port", 0, UINT16_MAX);
  const Config config = context.config(root_folder);
  create_folder(root_folder);
  Listener listener(port ? std::vector{static_cast<uint16_t>(*port)} : kCompanionPorts, kMaxPayloadSize,
                    {[&](std::string_view payload) { receive(context, root_folder, payload, config); },
                     [&](const std::string& cause) { context.status.note("rejected a request: " + cause); }});
  const std::string ready = fmt::format(
      "Listening on http://127.0.0.1:{}/ for Competitive Companion; Ctrl-C stops.", listener.port());
  if (context.json()) {
    context.status.note(ready);
  } else {
    context.print(ready + "\n");
  }
  if (config.templates.empty())
    context.status.note("to start each problem from a file of yours, give --template");
  listener.serve();
}

}  // namespace

Command listen_command() {
  return {"listen",
          {{"DIR", "Where to create the problems' folders; by default the current folder"},
           {"--port", "The port; by default the first free one that the extension posts to; 0 for any", "N"},
           {"--template", "A source to copy into each folder", "FILE", Argument::Arity::any}},
          listen};
}

}  // namespace judge::cli
