#pragma once

// Reads packages from Polygon, which is Codeforces' system for preparing problems. All functions throw
// UserError.
//
// The file problem.xml lists a package's programs, solutions and tests. A "full" package stores every test. A
// "standard" package has only the generator commands for most tests, and no answers. In these functions,
// `root` is the <problem> element of problem.xml.

#include "judge/core/formats/package_files.h"
#include "judge/core/formats/xml.h"

namespace judge {

Problem load_polygon(PackageFiles& files);

namespace polygon {

// Returns the program in the element's <source>. It is built with the package's resources, such as testlib.h.
ProgramFile read_program(const PackageFiles& files, const Xml& root, const Xml& element);

// Adds the tests and groups of a <testset>. The problem's programs must have been read.
void read_tests(const PackageFiles& files, const Xml& root, const Xml& testset, Problem& problem);
// Adds the package's tests of its validator and of its checker.
void read_self_tests(const PackageFiles& files, const Xml& root, Problem& problem);

}  // namespace polygon
}  // namespace judge
