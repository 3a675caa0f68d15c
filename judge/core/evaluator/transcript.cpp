#include "judge/core/evaluator/transcript.h"

#include "judge/core/support/unicode.h"

namespace judge {

void Transcript::add(Speaker speaker, std::string_view bytes) {
  constexpr size_t kLinesKept = 30;
  while (!bytes.empty()) {
    if (mid_line_ != speaker) {
      if (lines_.size() == kLinesKept) lines_.pop_front();
      lines_.emplace_back(speaker == Speaker::solution ? "solution:   " : "interactor: ");
      ++total_lines_;
      if (whole_.size() <= kMaxWholeBytes) whole_ += speaker == Speaker::solution ? "\n>" : "\n<";
    }
    const size_t end = bytes.find('\n');
    if (lines_.back().size() <= kLineWidth) lines_.back() += bytes.substr(0, std::min(end, kLineWidth));
    if (whole_.size() <= kMaxWholeBytes) whole_ += bytes.substr(0, std::min(end, kMaxWholeBytes));
    mid_line_ = end == std::string_view::npos ? std::optional(speaker) : std::nullopt;
    bytes.remove_prefix(end == std::string_view::npos ? bytes.size() : end + 1);
  }
}

std::optional<std::string> Transcript::whole() const {
  if (whole_.size() > kMaxWholeBytes) return std::nullopt;
  return whole_.empty() ? "" : whole_.substr(1) + "\n";
}

void Transcript::append_part(const Transcript& other) { whole_ += "\n---" + other.whole_; }

Excerpt Transcript::excerpt() const {
  Excerpt excerpt{.first_line = total_lines_ - lines_.size() + 1, .total_lines = total_lines_};
  for (const std::string& line : lines_) excerpt.lines.push_back(truncated(line, kLineWidth));
  return excerpt;
}

}  // namespace judge
