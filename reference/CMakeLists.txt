# The judge compiles the solvers, checkers and generators itself, in its sandbox. They are built here only to be held to
# the project's warnings.
file(GLOB programs CONFIGURE_DEPENDS */*.cpp ../problems/*/*.cpp)
add_library(reference_programs OBJECT ${programs})
