# What all of our own C++ is built with.

if(PROCSCOPE_SANITIZE OR PROCSCOPE_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(PROCSCOPE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link -D_GLIBCXX_ASSERTIONS)
endif()

if(WIN32)
  # A library is one object file, with more sections than the usual format can number.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
endif()

function(procscope_warnings target)
  # Designated initialisers leave out the members whose defaults are right.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-missing-field-initializers
    $<$<BOOL:${PROCSCOPE_WERROR}>:-Werror>)
endfunction()

# procscope_headers(TARGET SCOPE) lets this folder's headers be included by the folder's name, as in
# "decode/profile.h". The include path holds a link to this folder and nothing else. So a library
# sees only the headers of those that it links, and an include against the layers' order fails.
function(procscope_headers target scope)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REGEX REPLACE "^shared/" "" folder "${folder}")
  set(path "${PROJECT_BINARY_DIR}/include/${target}")
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY "${path}/${parent}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${path}/${folder}" SYMBOLIC)
  target_include_directories(${target} ${scope}
    "$<BUILD_INTERFACE:${path}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/procscope>")
endfunction()

# procscope_library(NAME [SOURCE...]) makes procscope_NAME, also known as procscope::NAME. With no
# sources it takes all that are in and under this folder.
function(procscope_library name)
  set(sources ${ARGN})
  if(NOT sources)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  endif()
  if(sources)
    add_library(procscope_${name} STATIC ${sources})
    procscope_headers(procscope_${name} PUBLIC)
    target_compile_features(procscope_${name} PUBLIC cxx_std_20)
    procscope_warnings(procscope_${name})
  else()
    add_library(procscope_${name} INTERFACE)
    procscope_headers(procscope_${name} INTERFACE)
  endif()
  add_library(procscope::${name} ALIAS procscope_${name})
  set_target_properties(procscope_${name} PROPERTIES EXPORT_NAME ${name})
endfunction()
