# The judge compiles these itself, in its sandbox. They are built here only to be held to the project's warnings.
file(GLOB programs CONFIGURE_DEPENDS */*.cpp)
add_library(reference_programs OBJECT ${programs})
