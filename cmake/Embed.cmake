# procscope_embed(TARGET FUNCTION NAME PATH [NAME PATH]...)
#
# Builds files into TARGET. It defines `std::span<const EmbeddedFile> procscope::FUNCTION()`,
# which the target's own header declares.
function(procscope_embed target function)
  set(assembly "")
  set(declarations "")
  set(entries "")
  set(paths "")
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs name path)
    string(MAKE_C_IDENTIFIER "procscope_${function}_${name}" id)
    string(APPEND assembly ".balign 8\n${id}:\n.incbin \"${path}\"\n${id}_end:\n")
    string(APPEND declarations "extern \"C\" const std::uint8_t ${id}[], ${id}_end[];\n")
    string(APPEND entries "      {\"${name}\", {${id}, ${id}_end}},\n")
    list(APPEND paths "${path}")
  endwhile()

  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.cpp.in" "${source}" @ONLY)
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${paths}"
    SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${source}")
endfunction()
