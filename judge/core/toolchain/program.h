#pragma once

#include <memory>

#include "judge/core/toolchain/sandbox_pool.h"
#include "judge/core/toolchain/sources.h"
#include "judge/core/toolchain/toolchain.h"

namespace judge {

// A built program. For as long as this object lives, it is staged where sandboxes can
// read it.
class Program : boost::noncopyable {
 public:
  // `built` is what the compiler left, as a packed FileSet.
  Program(const Sources& sources, const Toolchain& toolchain, Blob built, std::string key,
          SandboxPool& sandboxes);
  ~Program() { sandboxes_.forget(*this); }

  [[nodiscard]] SandboxPool& sandboxes() const { return sandboxes_; }

  // Stages its files again if they have been removed from the temporary folder.
  void restore_if_removed() const;

  // How to start it under these limits, which its runtime is told about.
  [[nodiscard]] RunRequest request(const Limits& limits) const;
  // The same for its language's fork server, if there is one.
  [[nodiscard]] std::optional<RunRequest> server_request(const Limits& limits) const;
  [[nodiscard]] SandboxProfile sandbox_profile(const Limits& limits) const;

  // Whether a failed run failed for want of memory that it never got to touch.
  [[nodiscard]] bool failed_to_allocate(const RunOutcome& outcome) const;

  // Whether a thread died of an exception, which in Java leaves the exit status at zero.
  [[nodiscard]] bool thread_crashed(const RunOutcome& outcome) const;
  // Whether its runtime reported an uncaught error, whose exit status could be taken for a verdict.
  [[nodiscard]] bool crashed(const RunOutcome& outcome) const;
  // The diagnostics from where a sanitizer's report starts; empty if there is none.
  [[nodiscard]] std::string_view sanitizer_report(const RunOutcome& outcome) const;

  // What that report says in a line, with the place in the user's sources.
  [[nodiscard]] std::string sanitizer_finding(const RunOutcome& outcome) const;
  // A message of the compiler or runtime, with the user's file name in place of the judge's.
  [[nodiscard]] std::string with_user_file_names(std::string_view raw) const;

  // Equal for programs that behave the same.
  [[nodiscard]] const std::string& key() const { return key_; }
  // Equal for programs that were built to the same bytes.
  [[nodiscard]] std::string fingerprint() const;
  [[nodiscard]] const std::optional<Signature>& signature() const { return signature_; }

  // What the user calls its main source.
  [[nodiscard]] const std::string& shown_name() const { return shown_name_; }
  [[nodiscard]] const Language& language() const { return language_; }
  // The files that it expects in its working folder.
  [[nodiscard]] const BlobSet& data() const { return data_; }

 private:
  void stage_files() const;

  SandboxPool& sandboxes_;
  std::unique_ptr<TemporaryFolder> folder_;
  Blob built_;
  FileSet scripts_;  // staged beside what was built
  std::string main_;
  const Language& language_;
  std::string key_;
  std::optional<Signature> signature_;
  std::string source_;
  std::string shown_name_;
  Variables shown_paths_;
  bool sanitized_;
  BlobSet data_;
  Strings command_;
  Strings environment_;
  std::vector<fs::path> readable_;
  Size image_;
};

}  // namespace judge
