#include <algorithm>
#include <utility>

#include "judge/infer/alignment.h"

namespace judge::infer {

Structure declared_structure(const Hints& hints) {
  Structure structure;
  std::vector<std::optional<size_t>> declarations;
  std::vector<Term> loops;
  std::vector<Field> line;
  const auto end_line = [&] {
    if (!line.empty()) structure.add_line(std::exchange(line, {}));
  };
  const auto count_of = [&](const Term& term, size_t position) {
    const std::vector<Term> counts = with_fields(term, position, hints, declarations);
    return counts.empty() ? Count{Count::Kind::to_end} : Count{.term = counts.back()};
  };
  for (const Declaration& value : hints.declarations) {
    if (value.is_doubtful) continue;
    const bool is_list = value.layout == Declaration::Layout::list;
    const bool needs_own_line = is_list || value.kind == Declaration::Kind::string;
    const bool follows_list = !line.empty() && line.back().list;
    if (value.loops != loops || follows_list || value.starts_line.value_or(needs_own_line)) end_line();
    const auto shared_loops =
        static_cast<size_t>(std::ranges::mismatch(loops, value.loops).in1 - loops.begin());
    while (structure.open_loops.size() > shared_loops) structure.close();
    loops = value.loops;
    while (structure.open_loops.size() < loops.size())
      structure.open(count_of(loops[structure.open_loops.size()], value.position));
    Field& field = line.emplace_back();
    if (is_list) field.list = count_of(value.list_length.value_or(Term{Term::Op::ellipsis}), value.position);
    declarations.emplace_back(&value - hints.declarations.data());
  }
  end_line();
  while (!structure.open_loops.empty()) structure.close();
  return structure;
}

}  // namespace judge::infer
