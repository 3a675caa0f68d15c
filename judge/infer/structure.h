#pragma once

// The structure of an input says which values are on each line and which lines repeat. It says nothing about
// the values' types or bounds.

#include <span>

#include "judge/infer/hints/hints.h"

namespace judge::infer {

// The length of a list, or the number of a loop's iterations.
struct Count {
  enum class Kind {
    term,
    // The list runs to the end of its line, or the loop to the end of the input.
    to_end,
    // The loop runs up to `last_line`.
    until,
  };

  Kind kind = Kind::term;
  Term term;
  std::string last_line;
};

// One value of a line, or one list of values.
struct Field {
  // The index of the step that reads the field.
  size_t step = 0;
  std::optional<Count> list;
  // Whether the field is a whole line of text, which may contain spaces.
  bool is_text = false;
};

// The fields of a line. Queries often have several forms, each of which starts with its own keyword.
struct LineForm {
  // The keyword is empty for an ordinary line, which has only one form.
  std::string keyword;
  std::vector<size_t> fields;
};

struct Step {
  // `open` and `close` are the two ends of a loop.
  enum class Kind { line, open, close };

  Kind kind = Kind::line;
  std::vector<LineForm> forms;
  Count count;
  // The `open` steps of the loops around this step, from the outermost in.
  std::vector<size_t> loops;
  // For an `open` step, the index of its `close`. It is zero while the loop is still being built.
  size_t end = 0;

  [[nodiscard]] bool has_keywords() const { return !forms.empty() && !forms.front().keyword.empty(); }
};

// The steps that read an input, in order. The search builds it step by step, so its last loops may be open.
struct Structure {
  std::vector<Step> steps;
  std::vector<Field> fields;
  std::vector<size_t> open_loops;

  void add_line(const std::vector<Field>& line, std::string keyword = "");
  // Adds another form, with this many single values after its keyword, to a line that has keywords.
  void add_form(size_t step, std::string keyword, size_t values);
  void open(Count count);
  void close();

  [[nodiscard]] const std::vector<size_t>& loops_of(size_t field) const {
    return steps[fields[field].step].loops;
  }
  // Returns whether `field` has been read, and is still in scope, where `user` is read.
  [[nodiscard]] bool is_visible(size_t field, size_t user) const;
  // Returns whether the length of a list or a loop depends on the field.
  [[nodiscard]] bool is_size(size_t field) const;
};

using Words = std::span<const std::string_view>;

// An input that has been split into lines and words. It refers to the text, which must outlive it.
class Sample {
 public:
  explicit Sample(std::string_view text);

  // Returns the number of lines, without the empty ones at the end.
  [[nodiscard]] size_t size() const { return line_ends_.size(); }
  // Returns no words for a line after the last.
  [[nodiscard]] Words line(size_t index) const;

 private:
  std::vector<std::string_view> words_;
  std::vector<size_t> line_ends_;
};

// Returns the text from the first of the words to the last, which must be on one line of a Sample.
std::string_view text_of(Words words);
// Returns the value of a word that is an integer or a decimal number, written with no '+' or leading zero.
std::optional<Number> number_of(std::string_view word);

// How far a structure gets in a sample.
struct Walk {
  enum class End {
    // A line does not fit the step that should read it.
    mismatch,
    // All steps were used. If a loop is still open, this is the first time that it got so far.
    out_of_steps,
    // The sample never gets to the end of the steps, because a loop that is still open has no iterations.
    skipped,
  };

  End end = End::mismatch;
  // The next line and the next step, or those that do not fit.
  size_t line = 0;
  size_t step = 0;
  // The latest value of each field that is a single number.
  std::vector<std::optional<Number>> values;
  // For each loop that is running, the number of its current iteration, counting from 1.
  std::vector<int64_t> iterations;

  [[nodiscard]] std::optional<Number> value_of(const Term& term) const;
};

using Visitor = std::function<void(size_t field, Words words)>;

// Reads the sample as far as the structure goes, and passes the words of each field to `visit`.
Walk walk(const Structure& structure, const Sample& sample, const Visitor& visit);

// Finds the simplest structure that reads all the samples and agrees best with the hints. Returns nothing if
// there is none, or if the search runs out of its fixed amount of work.
std::optional<Structure> search_structure(const std::vector<Sample>& samples,
                                          const std::vector<Hints>& sources);

// Returns the structure that the hints declare. This is for a problem that has no samples.
Structure declared_structure(const Hints& hints);

}  // namespace judge::infer
