#pragma once

#include "judge/commands/serve/contest/contest.h"
#include "judge/commands/serve/problem_library.h"

namespace judge::serve {

// The languages that a server takes submissions in, and their names in the Contest API.
struct OfferedLanguages {
  // Those that the package lists, or else all that are installed. Throws UserError if there is none.
  OfferedLanguages(Evaluator& evaluator, const contest::ContestPackage& package,
                   const contest::Contest& contest, const ProblemLibrary& problems);

  // The id under which the Contest API lists one of the judge's languages.
  [[nodiscard]] std::string api_id(const std::string& id) const;

  std::vector<const Language*> offered;
  std::set<std::string> used;  // the ids of those, and of the language of any submission
  std::multimap<std::string, contest::ListedLanguage> listed_as;  // how the package lists each, by its id
};

}  // namespace judge::serve
