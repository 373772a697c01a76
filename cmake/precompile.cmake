# rig_precompile(TARGET HEADER...) parses those headers once for all of the target's C++ files.
# -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON turns it off, as the lint does, since clang cannot read what g++ writes.
function(rig_precompile target)
  foreach(header IN LISTS ARGN)
    string(REPLACE ">" "$<ANGLE-R>" header "${header}")
    target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${header}>")
  endforeach()

  # Without these, ccache keeps no file that uses a precompiled header.
  get_target_property(launcher ${target} CXX_COMPILER_LAUNCHER)
  if(launcher MATCHES "(^|/)ccache$")
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${launcher})
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fpch-preprocess>"
                           "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  endif()
endfunction()
