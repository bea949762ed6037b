# What all of our own C++ is built with.

if(PROCSCOPE_SANITIZE OR PROCSCOPE_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(PROCSCOPE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link -D_GLIBCXX_ASSERTIONS)
endif()

function(procscope_warnings target)
  # Designated initialisers leave out the members whose defaults are right.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-missing-field-initializers
    $<$<BOOL:${PROCSCOPE_WERROR}>:-Werror>)
endfunction()

# procscope_library(NAME SOURCE...) makes procscope_NAME, also known as procscope::NAME.
# Its headers are included by their folder's name, as in "decode/profile.h".
function(procscope_library name)
  add_library(procscope_${name} STATIC ${ARGN})
  add_library(procscope::${name} ALIAS procscope_${name})
  set_target_properties(procscope_${name} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH parent)
  target_include_directories(procscope_${name} PUBLIC
    "$<BUILD_INTERFACE:${parent}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/procscope>")
  target_compile_features(procscope_${name} PUBLIC cxx_std_20)
  procscope_warnings(procscope_${name})
endfunction()
