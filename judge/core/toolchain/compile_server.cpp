#include "judge/core/toolchain/compile_server.h"

#include <algorithm>

#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"

namespace judge {

void CompileServer::start() {
  const KeptCompiler& kept = compiler_.language.kept_compiler.value();
  const std::string script = kept.script.filename();
  RunRequest request = compiler_.request(compiler_.command_line(kept.run, script, {}), {});
  request.limits.cpu = request.limits.wall = std::chrono::hours(24 * 365);
  request.streams = Streams::separate;
  requests_ = {};
  replies_ = {};
  received_.clear();
  sandbox_.emplace(compiler_.isolation, compiler_.workspace, compiler_.sandbox_profile(request.limits));
  sandbox_->start(request, std::array{requests_.reader.get(), replies_.writer.get()},
                  {{script, read_file(kept.script, mib(1))}});
  replies_.writer.reset();
  // The server sends a first reply unasked, to say that it has read its script.
  is_reply_pending_ = true;
}

// Reads one reply, which is the compiler's message, a zero byte, and the exit status as a digit. Returns
// nullopt if the reply is late or too long, or if the status is neither 0 nor 1.
std::optional<Compilation> CompileServer::read_reply() {
  const auto is_complete = [&] { return received_.size() >= 2 && received_[received_.size() - 2] == '\0'; };
  for (const Stopwatch watch; !is_complete();) {
    if (watch.elapsed() > compiler_.language.compile_time || received_.size() > mib(1).bytes)
      return std::nullopt;
    if (!wait_unless_interrupted(replies_.reader.get(), std::chrono::seconds(1))) continue;
    std::array<char, 4096> chunk{};
    // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): the server takes one build at a time.
    const ssize_t count = ::read(replies_.reader.get(), chunk.data(), chunk.size());
    if (count <= 0) return std::nullopt;
    received_.append(chunk.data(), static_cast<size_t>(count));
  }
  is_reply_pending_ = false;
  const std::string reply = std::exchange(received_, "");
  if (reply.back() != '0' && reply.back() != '1') return std::nullopt;
  return Compilation{
      .succeeded = reply.back() == '0',
      .message = replace_all(reply.substr(0, reply.size() - 2), sandbox_->scratch_path().native() + "/", "")};
}

std::optional<Compilation> CompileServer::compile(const Strings& command, const FileSet& files) {
  const std::string request = join(command, "\t") + "\n";
  const auto has_separator = [](const std::string& word) {
    return word.find_first_of("\t\r\n") != std::string::npos;
  };
  if (request.size() > PIPE_BUF || std::ranges::any_of(command, has_separator)) return std::nullopt;
  const std::scoped_lock lock(mutex_);
  if (!sandbox_) start();
  std::optional<Compilation> result;
  if (!is_reply_pending_ || read_reply()) {
    BlobSet scratch(files.begin(), files.end());
    scratch.try_emplace("out/");
    sandbox_->prepare_scratch(scratch);
    is_reply_pending_ = write_all(requests_.writer.get(), request);
    result = read_reply();
  }
  std::optional<FileSet> built = result ? sandbox_->collect("out", kMaxBuildSize) : std::nullopt;
  if (!built) {
    sandbox_.reset();
    return std::nullopt;
  }
  result->built = std::move(*built);
  return result;
}

}  // namespace judge
