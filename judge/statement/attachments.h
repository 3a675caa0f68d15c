#pragma once

#include "judge/core/evaluator/evaluator.h"

namespace judge {

// Returns the files that contestants may download, by name. They are the files in attachments/ or att/, a zip
// of each folder there, the attachments that the package lists, and statement.pdf if the problem has a PDF
// statement. Throws UserError if they are too large.
BlobSet attachments_of(Evaluator& evaluator, const Problem& problem);

}  // namespace judge
