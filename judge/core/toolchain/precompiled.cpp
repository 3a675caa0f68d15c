#include "judge/core/toolchain/precompiled.h"

#include <fcntl.h>

#include <algorithm>

#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

constexpr size_t kCompilesBeforeItPays = 4;
constexpr Size kMinCache = mib(512);

}  // namespace

Precompiled::Precompiled(const Compiler& compiler, Strings flags, Cache& cache, Notify notify)
    : compiler_(compiler),
      recipe_(compiler.language.precompile.value()),
      flags_(std::move(flags)),
      cache_(cache),
      notify_(std::move(notify)),
      key_(
          hash_of({compiler.toolchain.identity, Packer()(recipe_.header, recipe_.command, flags_).bytes()})) {
}

PrecompiledInputs Precompiled::inputs_for(const Sources& sources) {
  const auto includes_it = [&](const auto& file) { return contains(file.second, recipe_.header); };
  if (std::ranges::none_of(sources.files, includes_it)) return {};
  const std::scoped_lock lock(mutex_);
  if (!ready_ && !unusable_) {
    if (!cache_.get_file(Cache::Section::headers, key_)) {
      const std::string tally_key = hash_of({key_, "tally"});
      const std::string tally = cache_.get(Cache::Section::headers, tally_key).value_or(Blob()).text() + "|";
      // What a compiler keeps for itself, it would have made anyway.
      const bool pays =
          (tally.size() >= kCompilesBeforeItPays || !recipe_.keeps.empty()) && cache_.limit() >= kMinCache;
      cache_.put(Cache::Section::headers, tally_key, tally.size() >= kCompilesBeforeItPays ? "" : tally);
      if (pays) unusable_ = !build();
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

bool Precompiled::build() {
  const bool is_header = !recipe_.header.empty();
  if (is_header) notify_("precompiling " + recipe_.header + ", once, to speed up later compiles");
  const std::string source = is_header ? "all.h" : recipe_.extra.stem();
  const auto compile_with = [&](const std::string& extra) {
    return compiler_.run(compiler_.command_line(recipe_.command, source, flags_),
                         {{source, (is_header ? "#include <" + recipe_.header + ">\n" : "") + extra}}, {}, {},
                         recipe_.keeps.empty() ? "out" : recipe_.keeps);
  };
  Compilation result = recipe_.extra.empty() ? Compilation() : compile_with(read_file(recipe_.extra, mib(1)));
  if (!result.succeeded && is_header) result = compile_with("");
  if (result.built.empty() || (recipe_.keeps.empty() && result.built.size() != 1)) return false;
  std::string& bytes = result.built.begin()->second;
  if (!recipe_.keeps.empty()) bytes = Packer()(result.built).bytes();
  cache_.put_file(Cache::Section::headers, key_, std::move(bytes));
  return cache_.get_file(Cache::Section::headers, key_).has_value();
}

void Precompiled::stage(const fs::path& stored) {
  if (!recipe_.keeps.empty()) {
    const std::optional<Blob> packed =
        Blob::of_file(Fd(::open(stored.c_str(), O_RDONLY | O_CLOEXEC)).get(), SIZE_MAX);
    if (!packed) return;
    FileSet files;
    Unpacker{*packed}(files);
    ready_.emplace();
    for (auto& [name, bytes] : files) ready_->files[fs::path(recipe_.keeps) / name] = Blob(std::move(bytes));
    return;
  }
  staged_ = compiler_.workspace.new_folder("headers", Workspace::Access::sandbox_reads);
  fs::path file = staged_->path() / (recipe_.header.empty() ? "precompiled" : recipe_.header);
  if (!recipe_.header.empty()) {
    make_folders(file.parent_path(), 0755);
    // For a second #include, and for a source whose macros rule the precompiled one out.
    write_file(file, "#include_next <" + recipe_.header + ">\n");
    file += ".gch";
  }
  std::error_code error;
  fs::create_hard_link(stored, file, error);
  if (error) fs::copy_file(stored, file, error);
  if (!error) ready_ = {staged_->path(), expand(recipe_.use, {{"folder", staged_->path()}})};
}

}  // namespace judge
