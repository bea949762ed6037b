# What `cmake --install` installs and `cpack` packs. The demos, profiles, fonts and the Dolphin
# agent are built into the program, so it needs no file beside it.

include(CMakePackageConfigHelpers)

# The decoder, as the CMake package `procscope`: see docs/library.md.
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/procscope")
foreach(layer IN ITEMS guest decode trace)
  install(TARGETS procscope_${layer} EXPORT procscope COMPONENT library)
  # A header in a subfolder is private.
  file(GLOB headers CONFIGURE_DEPENDS shared/${layer}/*.h)
  list(FILTER headers EXCLUDE REGEX "/toml_section.h$")
  install(FILES ${headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/procscope/${layer}"
    COMPONENT library)
endforeach()
install(EXPORT procscope NAMESPACE procscope:: FILE procscope-targets.cmake
  DESTINATION "${package_dir}" COMPONENT library)
write_basic_package_version_file(procscope-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES packaging/procscope-config.cmake "${PROJECT_BINARY_DIR}/procscope-config-version.cmake"
  DESTINATION "${package_dir}" COMPONENT library)

set(data "${CMAKE_INSTALL_DATADIR}")
install(TARGETS procscope)
install(FILES mgba-plugin/procscope.lua DESTINATION "${data}/procscope")
install(DIRECTORY shared/decode/profiles DESTINATION "${data}/procscope"
  FILES_MATCHING PATTERN "*.toml")
install(FILES packaging/procscope.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES packaging/procscope.bash DESTINATION "${data}/bash-completion/completions"
  RENAME procscope)
install(FILES packaging/procscope.desktop DESTINATION "${data}/applications")
install(FILES packaging/procscope.svg DESTINATION "${data}/icons/hicolor/scalable/apps")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES third_party/NOTICES.md DESTINATION "${CMAKE_INSTALL_DOCDIR}/third_party")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)

# The licences of what is built in ask that their notices go with it.
foreach(package IN ITEMS fonts-dejavu-core libcli11-dev libimgui-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION "${CMAKE_INSTALL_DOCDIR}/licenses"
    RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The procscope authors")
set(CPACK_PACKAGE_DESCRIPTION [[
Shows the proc trees and sprite animations of a Fire Emblem game on GBA or
GameCube as it runs, steps through proc scripts, and logs every proc's
lifetime. It embeds mGBA, and attaches to an unmodified Dolphin.]])
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "dolphin-emu, libgl1-mesa-dri")
# These are loaded and not linked, so dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libmgba0.10, libsdl2-2.0-0")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libtomlplusplus-dev, mgba-qt")
include(CPack)
