// Gradescope's metadata is YAML as Ruby writes it, with tags, several documents, and far more values than
// parse_yaml() accepts. This file therefore builds no tree, but picks the few values that matter out of the
// YAML parser's events.

#include "judge/commands/grade/gradescope_export.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>

#include "judge/core/support/error.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Collects each submission's submitters and time from the events of a YAML parser. The file looks like this:
//
//   submission_123:
//     :submitters:
//     - {:name: Ada King, :sid: '42', :email: ada@example.org}
//     :created_at: 2027-03-01 23:59:00 Z
class MetadataReader : public YAML::EventHandler {
 public:
  explicit MetadataReader(std::string file) : file_(std::move(file)) {}

  std::map<std::string, GradescopeSubmission> take() { return std::move(submissions_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override { add_scalar(mark, ""); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override { add_scalar(mark, anchors_[anchor]); }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    // Ruby writes some strings, such as names with accents, in base64 with the tag !binary.
    const std::string text = tag.ends_with("binary") ? from_base64(value).value_or(value) : value;
    if (anchor != YAML::NullAnchor) anchors_[anchor] = text;
    add_scalar(mark, text);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                       YAML::EmitterStyle::value /*style*/) override {
    if (levels_.empty()) fail(mark, "expected an entry such as 'submission_123:' for each submission");
    open(mark, {.is_mapping = false});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, {.is_mapping = true});
    if (is_in_submitter()) submission().submitters.emplace_back();
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  [[noreturn]] void fail(const YAML::Mark& mark, std::string_view cause) const {
    throw UserError({file_, mark.line + 1, mark.column + 1}, cause);
  }

 private:
  // A YAML list or mapping that has been opened and not yet closed.
  struct Level {
    bool is_mapping = false;
    // In a mapping, the key whose value comes next. It is not set when a key comes next.
    std::optional<std::string> key;
  };

  // Returns the submission whose entry is being read.
  GradescopeSubmission& submission() { return submissions_[levels_.front().key.value_or("")]; }

  // Returns whether the innermost open mapping is an item of a submission's list "submitters".
  [[nodiscard]] bool is_in_submitter() const {
    return levels_.size() == 4 && levels_[1].key == "submitters" && !levels_[2].is_mapping &&
           levels_[3].is_mapping;
  }

  void open(const YAML::Mark& mark, Level level) {
    constexpr size_t kMaxNesting = 100;
    throw_if_interrupted();
    if (levels_.size() == kMaxNesting)
      fail(mark, fmt::format("nested more than {} levels deep", kMaxNesting));
    levels_.push_back(std::move(level));
  }

  void close() {
    levels_.pop_back();
    if (!levels_.empty()) levels_.back().key.reset();
  }

  // Handles a scalar, which in a mapping is alternately a key and a value. Scalars in lists are ignored.
  void add_scalar(const YAML::Mark& mark, const std::string& text) {
    if (levels_.empty() || !levels_.back().is_mapping) return;
    std::optional<std::string>& key = levels_.back().key;
    if (!key) {
      // The keys are Ruby symbols, which are written with a leading colon.
      key = text.substr(text.starts_with(':') ? 1 : 0);
      if (levels_.size() == 1 && !submissions_.try_emplace(*key).second)
        fail(mark, quote(*key) + " is listed twice");
      return;
    }
    if (levels_.size() == 2 && key == "created_at" && !text.empty()) {
      submission().time = parse_date_time(text);
      if (!submission().time)
        fail(mark, "expected a time such as 2027-03-01 23:59:00 Z, found " + quote(text));
    }
    if (is_in_submitter()) {
      GradescopeSubmission::Submitter& submitter = submission().submitters.back();
      if (key == "name") submitter.name = trim(text);
      if (key == "sid") submitter.sid = trim(text);
      if (key == "email") submitter.email = trim(text);
    }
    key.reset();
  }

  std::string file_;
  // The open lists and mappings, with the outermost first.
  std::vector<Level> levels_;
  std::map<YAML::anchor_t, std::string> anchors_;
  std::map<std::string, GradescopeSubmission> submissions_;
};

}  // namespace

std::map<std::string, GradescopeSubmission> parse_gradescope_metadata(std::string_view bytes,
                                                                      const std::string& file) {
  MetadataReader reader(file);
  std::istringstream stream(decode_text(bytes));
  // For some stray characters, the parser reports an endless series of empty documents. A valid file has no
  // more documents than lines.
  const size_t max_documents = static_cast<size_t>(std::ranges::count(bytes, '\n')) + 1;
  try {
    YAML::Parser parser(stream);
    for (size_t documents = 0; parser.HandleNextDocument(reader); ++documents) {
      if (documents > max_documents)
        throw UserError({file}, "not valid YAML; use the file as it was exported");
    }
  } catch (const YAML::Exception& error) {
    reader.fail(error.mark, fmt::format("not valid YAML ({}); use the file as it was exported",
                                        printable_line(error.msg)));
  }
  return reader.take();
}

}  // namespace judge
