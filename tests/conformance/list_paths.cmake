# Script mode: writes OUTPUT, a C++ file that lists every string of the form "family.variant" in SOURCES.
set(names "")
foreach(source IN LISTS SOURCES)
  file(READ "${source}" text)
  string(REGEX MATCHALL "\"[a-z][a-z0-9_]*\\.[a-z0-9_.]+\"" found "${text}")
  list(APPEND names ${found})
endforeach()
list(REMOVE_DUPLICATES names)
list(JOIN names ", " names)
file(WRITE "${OUTPUT}" "#include \"tests/conformance/paths.hpp\"

std::vector<std::string> rig::test::library_paths() { return {${names}}; }
")
