# Script mode: writes OUTPUT, a C++ file that holds the text of each of HEADERS (paths relative to ROOT).
set(entries "")
foreach(header IN LISTS HEADERS)
  file(READ "${ROOT}/${header}" text)
  string(APPEND entries "    {\"${header}\", R\"rig_header(${text})rig_header\"sv},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"graphblas/runtime/embedded.hpp\"

std::span<const rig::detail::EmbeddedHeader> rig::detail::embedded_headers() {
  using namespace std::string_view_literals;  // Counting the characters would pass Clang's limit on constant evaluation.
  static constexpr EmbeddedHeader headers[] = {
${entries}  };
  return headers;
}
")
