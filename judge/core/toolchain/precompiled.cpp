#include "judge/core/toolchain/precompiled.h"

#include <fcntl.h>

#include <algorithm>

#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

constexpr size_t kCompilesToBreakEven = 4;
// Nothing is precompiled automatically for a cache with a lower size limit than this.
constexpr Size kMinCacheLimit = mib(512);

}  // namespace

Precompiled::Precompiled(const Compiler& compiler, Strings flags, Cache& cache, Notify notify)
    : compiler_(compiler),
      settings_(compiler.language.precompile.value()),
      flags_(std::move(flags)),
      cache_(cache),
      notify_(std::move(notify)),
      key_(hash_of(
          {compiler.toolchain.identity, Packer()(settings_.header, settings_.command, flags_).bytes()})) {}

PrecompiledInputs Precompiled::inputs_for(const Sources& sources) {
  const auto includes_header = [&](const auto& file) { return contains(file.second, settings_.header); };
  if (std::ranges::none_of(sources.files, includes_header)) return {};
  const std::scoped_lock lock(mutex_);
  if (!ready_ && !unusable_) {
    if (!cache_.get_file(Cache::Section::headers, key_)) {
      // The cached tally has one character for each compilation that could have used the precompiled file.
      const std::string tally_key = hash_of({key_, "tally"});
      const std::string tally = cache_.get(Cache::Section::headers, tally_key).value_or(Blob()).text() + "|";
      // A compiler's own cache folder is made at the first use, because the compiler would do that work
      // anyway.
      const bool is_worth_making = (tally.size() >= kCompilesToBreakEven || !settings_.keeps.empty()) &&
                                   cache_.limit() >= kMinCacheLimit;
      cache_.put(Cache::Section::headers, tally_key, tally.size() >= kCompilesToBreakEven ? "" : tally);
      if (is_worth_making) unusable_ = !build();
    }
    if (const std::optional<fs::path> stored = cache_.get_file(Cache::Section::headers, key_)) stage(*stored);
  }
  return ready_ && !unusable_ ? *ready_ : PrecompiledInputs();
}

bool Precompiled::make() {
  const std::scoped_lock lock(mutex_);
  return cache_.get_file(Cache::Section::headers, key_) || build();
}

void Precompiled::discard() {
  const std::scoped_lock lock(mutex_);
  unusable_ = true;
  cache_.erase(Cache::Section::headers, key_);
}

// Runs the precompile command and stores its result in the cache. Returns whether that worked.
bool Precompiled::build() {
  const bool is_header = !settings_.header.empty();
  if (is_header) notify_("precompiling " + settings_.header + ", once, to speed up later compiles");
  const std::string source = is_header ? "all.h" : settings_.extra.stem();
  const auto compile_with = [&](const std::string& extra) {
    const std::string include_line = is_header ? "#include <" + settings_.header + ">\n" : "";
    const std::string output_folder = settings_.keeps.empty() ? "out" : settings_.keeps;
    return compiler_.run(compiler_.command_line(settings_.command, source, flags_),
                         {{source, include_line + extra}}, {}, {}, output_folder);
  };
  Compilation result =
      settings_.extra.empty() ? Compilation() : compile_with(read_file(settings_.extra, mib(1)));
  if (!result.succeeded && is_header) result = compile_with("");
  if (result.built.empty() || (settings_.keeps.empty() && result.built.size() != 1)) return false;
  std::string& bytes = result.built.begin()->second;
  if (!settings_.keeps.empty()) bytes = Packer()(result.built).bytes();
  cache_.put_file(Cache::Section::headers, key_, std::move(bytes));
  return cache_.get_file(Cache::Section::headers, key_).has_value();
}

// Puts the cached file where a sandboxed compiler can use it, and sets `ready_` if that works.
void Precompiled::stage(const fs::path& stored) {
  if (!settings_.keeps.empty()) {
    const std::optional<Blob> packed =
        Blob::of_file(Fd(::open(stored.c_str(), O_RDONLY | O_CLOEXEC)).get(), SIZE_MAX);
    if (!packed) return;
    FileSet files;
    Unpacker{*packed}(files);
    ready_.emplace();
    for (auto& [name, bytes] : files)
      ready_->files[fs::path(settings_.keeps) / name] = Blob(std::move(bytes));
    return;
  }
  staged_ = compiler_.workspace.new_folder("headers", Workspace::Access::sandbox_reads);
  fs::path file = staged_->path() / (settings_.header.empty() ? "precompiled" : settings_.header);
  if (!settings_.header.empty()) {
    make_folders(file.parent_path(), 0755);
    // This stub forwards to the real header when the compiler cannot use the .gch file: on a second #include,
    // or after the source has defined macros that conflict with it.
    write_file(file, "#include_next <" + settings_.header + ">\n");
    file += ".gch";
  }
  std::error_code error;
  fs::create_hard_link(stored, file, error);
  if (error) fs::copy_file(stored, file, error);
  if (!error) ready_ = {staged_->path(), expand(settings_.use, {{"folder", staged_->path()}})};
}

}  // namespace judge
