# RIG_SANITIZE instruments every target of the project. scripts/check-sanitizers builds with it.
if(RIG_SANITIZE)
  set(sanitize_flags "-fsanitize=${RIG_SANITIZE}" -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitize_flags}>")
  add_link_options("-fsanitize=${RIG_SANITIZE}")
endif()
