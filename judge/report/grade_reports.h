#pragma once

#include "judge/grade/gradebook.h"

namespace judge {

// What write_reports() puts in the store's folder.
inline const Words kReportNames{"gradebook.csv", "index.html", "grades.json", "junit.xml", "feedback"};

// Each file is replaced whole or not at all. A gradebook that was edited is first moved aside, and `notify`
// says where to. Throws JudgeError.
void write_reports(const Gradebook& gradebook, const std::vector<Change>& changes, Store& store,
                   size_t threads, const Notify& notify);

}  // namespace judge
