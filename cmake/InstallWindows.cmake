# What `cpack` puts in the zip for Windows. The demos, profiles, fonts and the Dolphin agent are
# built into the program, and so is every library.

install(TARGETS procscope DESTINATION .)
install(FILES README.md LICENSE mgba-plugin/procscope.lua DESTINATION .)
install(DIRECTORY docs shared/decode/profiles "${PROCSCOPE_WINDOWS_PREFIX}/licenses" DESTINATION .
  PATTERN "*.cpp" EXCLUDE PATTERN "*.h" EXCLUDE)
install(FILES third_party/NOTICES.md DESTINATION third_party)

set(CPACK_GENERATOR ZIP)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME procscope-${PROJECT_VERSION}-windows-x64)
include(CPack)
