#include "judge/toolchain/precompiled_header.h"

#include <algorithm>

#include "judge/support/hash.h"
#include "judge/support/pack.h"
#include "judge/support/text.h"

namespace judge {
namespace {

constexpr size_t kCompilesBeforeItPays = 4;
constexpr Size kLeastCache = mib(512);
constexpr const char* kSource = "all.h";

}  // namespace

PrecompiledHeader::PrecompiledHeader(const Compiler& compiler, const Precompile& recipe, Cache& cache,
                                     Notify notify)
    : compiler_(compiler),
      recipe_(recipe),
      cache_(cache),
      notify_(std::move(notify)),
      key_(hash_of({compiler.toolchain.identity,
                    Packer()(recipe.header, recipe.command, compiler.language.flags).bytes()})) {}

fs::path PrecompiledHeader::folder_for(const Sources& sources) {
  const auto includes_it = [&](const auto& file) { return contains(file.second, recipe_.header); };
  if (std::ranges::none_of(sources.files, includes_it)) return {};

  const std::scoped_lock lock(mutex_);
  if (!staged_ && !unusable_) {
    if (!cache_.get_file(Cache::Shelf::headers, key_)) {
      const std::string tally_key = hash_of({key_, "tally"});
      const std::string tally = cache_.get(Cache::Shelf::headers, tally_key).value_or(Blob()).text() + "|";
      const bool pays = tally.size() >= kCompilesBeforeItPays && cache_.limit() >= kLeastCache;
      cache_.put(Cache::Shelf::headers, tally_key, tally.size() >= kCompilesBeforeItPays ? "" : tally);
      if (pays) unusable_ = !build();
    }
    if (const std::optional<fs::path> stored = cache_.get_file(Cache::Shelf::headers, key_)) stage(*stored);
  }
  return staged_ && !unusable_ ? staged_->path() : fs::path();
}

bool PrecompiledHeader::make() {
  const std::scoped_lock lock(mutex_);
  return cache_.get_file(Cache::Shelf::headers, key_) || build();
}

void PrecompiledHeader::discard() {
  const std::scoped_lock lock(mutex_);
  unusable_ = true;
  cache_.erase(Cache::Shelf::headers, key_);
}

bool PrecompiledHeader::build() {
  notify_("precompiling " + recipe_.header + ", once, to speed up later compiles");
  const auto compile_with = [&](const std::string& extra) {
    return compiler_.run(compiler_.command_line(recipe_.command, kSource, compiler_.language.flags),
                         {{kSource, "#include <" + recipe_.header + ">\n" + extra}});
  };
  Compilation result = recipe_.extra.empty() ? Compilation() : compile_with(read_file(recipe_.extra, mib(1)));
  if (!result.succeeded) result = compile_with("");
  if (!result.succeeded || result.built.size() != 1) return false;
  cache_.put_file(Cache::Shelf::headers, key_, std::move(result.built.begin()->second));
  return cache_.get_file(Cache::Shelf::headers, key_).has_value();
}

void PrecompiledHeader::stage(const fs::path& stored) {
  auto folder = compiler_.workspace.new_folder("headers", Workspace::Access::sandbox_reads);
  const fs::path header = folder->path() / recipe_.header;
  make_folders(header.parent_path(), 0755);
  // For a second #include, and for a source whose macros rule the precompiled one out.
  write_file(header, "#include_next <" + recipe_.header + ">\n");
  const fs::path precompiled = fs::path(header) += ".gch";
  std::error_code error;
  fs::create_hard_link(stored, precompiled, error);
  if (error) fs::copy_file(stored, precompiled, error);
  if (!error) staged_ = std::move(folder);
}

}  // namespace judge
