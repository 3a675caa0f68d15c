#pragma once

// Polygon packages, full and standard. All functions throw UserError.

#include "judge/core/formats/package_files.h"
#include "judge/core/formats/xml.h"

namespace judge {

Problem load_polygon(PackageFiles& files);

namespace polygon {

// For an element that has a <source>.
ProgramFile read_program(const PackageFiles& files, const Xml& root, const Xml& element);

// The problem's programs must have been read.
void read_tests(const PackageFiles& files, const Xml& root, const Xml& testset, Problem& problem);
void read_self_tests(const PackageFiles& files, const Xml& root, Problem& problem);

}  // namespace polygon
}  // namespace judge
