#pragma once

#include "judge/core/evaluator/evaluator.h"

namespace judge {

// The files that a problem's folder sets aside for contestants, by name: those of attachments/ or att/, with
// each folder there as a zip, and its statement if it has one as a PDF. Throws UserError if they are too
// large.
BlobSet attachments_of(Evaluator& evaluator, const Problem& problem);

}  // namespace judge
