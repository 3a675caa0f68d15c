#include "judge/core/toolchain/program.h"

#include <sys/mman.h>

#include <algorithm>
#include <csignal>
#include <mutex>

#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"
#include "judge/core/support/text.h"
#include "judge/core/toolchain/executable.h"

namespace judge {
namespace {

constexpr const char* kServerName = "judge_fork_server";
constexpr std::string_view kCompilersFolder = "/proc/self/cwd/";  // in debugging information

std::optional<size_t> find_any(std::string_view text, const Strings& signs) {
  for (const std::string& sign : signs) {
    if (const size_t at = text.find(sign); at != std::string_view::npos) return at;
  }
  return std::nullopt;
}

bool kernel_would_grant(Size size) {
  void* memory = ::mmap(nullptr, size.bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return memory != MAP_FAILED && ::munmap(memory, size.bytes) == 0;
}

}  // namespace

Program::Program(const Sources& sources, const Toolchain& toolchain, Blob built, std::string key,
                 SandboxPool& sandboxes)
    : sandboxes_(sandboxes),
      folder_(sandboxes.workspace.new_folder("program", Workspace::Access::sandbox_reads)),
      built_(std::move(built)),
      scripts_(sources.language->files),
      main_(sources.main),
      language_(*sources.language),
      key_(std::move(key)),
      signature_(sources.signature),
      source_(sources.source),
      shown_name_(sources.shown_name),
      shown_paths_(sources.shown_paths),
      sanitized_(sources.sanitize),
      data_(sources.data.begin(), sources.data.end()) {
  if (sources.recursion == Recursion::stock) scripts_.erase(language_.lifts_recursion);
  if (language_.interpreted) {
    for (const auto& [name, bytes] : sources.files) scripts_[name] = bytes;
  }

  Variables variables = toolchain.variables;
  variables.insert({{"program", folder_->path()}, {"main", sources.main}});
  command_ = expand(language_.run, variables);
  Variables environment = sanitized_ ? language_.sanitize->environment : Variables();
  environment.insert(language_.environment.begin(), language_.environment.end());
  environment_ = expand(toolchain.environment(environment), variables);

  std::map<std::string, std::string_view> files;
  Unpacker{built_}(files);
  const auto started = files.find(fs::path(command_.front()).lexically_relative(folder_->path()));
  const auto executable = started == files.end() ? std::nullopt : inspect_executable(started->second);
  if (executable) image_ = executable->image;
  if (!executable || !executable->is_static) readable_ = toolchain.run_paths;
  readable_.push_back(folder_->path());

  stage_files();
}

void Program::stage_files() const {
  const auto stage = [&](const std::string& name, std::string_view bytes) {
    make_folders((folder_->path() / name).parent_path(), 0755);
    write_file(folder_->path() / name, bytes, 0755);
  };
  std::map<std::string, std::string_view> files;
  Unpacker{built_}(files);
  for (const auto& [name, bytes] : files) stage(name, bytes);
  built_.release();
  for (const auto& [name, bytes] : scripts_) stage(name, bytes);
  if (!language_.fork_server.empty()) stage(kServerName, read_file(language_.fork_server, mib(1)));
}

void Program::restore_if_removed() const {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (!names_in(folder_->path()).empty()) return;
  sandboxes_.forget(*this);
  make_folders(folder_->path(), 0755);
  stage_files();
}

RunRequest Program::request(const Limits& limits) const {
  constexpr uint64_t kMinHeapMib = 8;
  const uint64_t memory = limits.memory.mib();
  const uint64_t heap = std::max(kMinHeapMib, memory - std::min(memory, language_.runtime_memory.mib()));
  const Variables sizes{{"memory_mib", std::to_string(memory)},
                        {"heap_mib", std::to_string(heap)},
                        {"young_mib", std::to_string(std::max<uint64_t>(2, heap / 16))},
                        {"stack_kib", std::to_string(std::min(limits.memory, gib(1)).kib())}};
  return {expand(command_, sizes), expand(environment_, sizes), limits,
          signature_ ? Streams::output_on_fd3 : Streams::separate};
}

std::optional<RunRequest> Program::server_request(const Limits& limits) const {
  if (language_.fork_server.empty()) return std::nullopt;
  RunRequest server = request(limits);
  // It takes the script's place, and is given the script.
  if (server.arguments.back() != folder_->path() / main_) return std::nullopt;
  server.arguments.insert(server.arguments.end() - 1, folder_->path() / kServerName);
  return server;
}

std::string Program::fingerprint() const { return hash_of({built_, Packer()(scripts_).bytes()}); }

SandboxProfile Program::sandbox_profile(const Limits& limits) const {
  return {.readable = readable_, .scratch_size = limits.memory + mib(16)};
}

bool Program::failed_to_allocate(const RunOutcome& outcome) const {
  // When its global variables do not fit the machine, a program dies of SIGSEGV before it starts.
  if (outcome.usage.signal == SIGSEGV && image_ > gib(1) && !kernel_would_grant(image_)) return true;
  return find_any(outcome.diagnostics, language_.out_of_memory).has_value();
}

bool Program::thread_crashed(const RunOutcome& outcome) const {
  return find_any(outcome.diagnostics, language_.thread_failure).has_value();
}

bool Program::crashed(const RunOutcome& outcome) const {
  return find_any("\n" + outcome.diagnostics, language_.crash).has_value();
}

std::string_view Program::sanitizer_report(const RunOutcome& outcome) const {
  const std::string_view text = outcome.diagnostics;
  const std::optional<size_t> at = sanitized_ ? find_any(text, language_.sanitize->reports) : std::nullopt;
  return at ? text.substr(text.rfind('\n', *at) + 1) : "";
}

std::string Program::sanitizer_finding(const RunOutcome& outcome) const {
  const std::vector<std::string_view> lines = split_lines(sanitizer_report(outcome));
  const auto from = [](std::string_view line, std::string_view sign) { return line.substr(line.find(sign)); };
  std::string_view finding = lines.at(0);
  std::string place;
  for (const std::string_view line : lines) {
    // A frame is "#5 0x401a38 in main /proc/self/cwd/solution.cpp:4", or ends in a path from that folder.
    const std::string_view last = line.substr(line.rfind(' ') + 1);
    if (place.empty() && trim(line).starts_with('#') &&
        (last.starts_with(kCompilersFolder) || last.starts_with("src/") || last.starts_with(source_)))
      place = with_user_file_names(last) + ": ";
    if (contains(line, "SUMMARY: AddressSanitizer: ") && !contains(finding, "runtime error: ")) {
      finding = from(line, "AddressSanitizer: ");
      finding = finding.substr(0, finding.find(' ', finding.find(' ') + 1));
    }
  }
  if (finding.ends_with("ABRT")) finding = "aborted";
  for (const std::string_view line : split_lines(outcome.diagnostics)) {
    for (const char* sign : {"Assertion ", "terminate called "}) {
      if (finding == "aborted" && contains(line, sign)) finding = from(line, sign);
    }
  }
  if (contains(finding, "runtime error: ") && !place.empty()) finding = from(finding, "runtime error: ");
  return place + with_user_file_names(finding);
}

std::string Program::with_user_file_names(std::string_view raw) const {
  const std::string message = replace_all(raw, kCompilersFolder, "");
  const std::string folder = folder_->path().native() + "/";
  if (!shown_paths_.empty()) return with_paths(replace_all(message, folder, ""), shown_paths_);
  const std::string text = replace_all(replace_all(message, folder + source_, shown_name_), folder, "");
  return sanitized_ ? replace_all(text, source_ + ":", shown_name_ + ":") : text;
}

}  // namespace judge
