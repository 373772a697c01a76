# Script mode: writes OUTPUT, a C++ file that holds the text of each of HEADERS (paths relative to ROOT).
set(entries "")
foreach(header IN LISTS HEADERS)
  file(READ "${ROOT}/${header}" text)
  string(APPEND entries "    {\"${header}\", R\"rig_header(${text})rig_header\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"graphblas/runtime/embedded.hpp\"

std::span<const rig::detail::EmbeddedHeader> rig::detail::embedded_headers() {
  static constexpr EmbeddedHeader headers[] = {
${entries}  };
  return headers;
}
")
