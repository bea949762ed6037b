#include "mgba-plugin/machine/libmgba.h"

#include <fmt/core.h>

#include <filesystem>

#include "guest/error.h"
#include "platform/process.h"

namespace procscope::mgba {

void* find_in_library(const char* name) {
  // A failure is not remembered, as the next call tries the initialiser again.
  static void* const library = [] {
    try {
      return platform::load_library(PROCSCOPE_LIBMGBA);
    } catch (const Error& cause) {
      std::error_code ignored;
      throw Error(fmt::format("Cartridges need {}, which cannot be loaded ({}). {}",
                              PROCSCOPE_LIBMGBA, cause.what(),
                              std::filesystem::exists(PROCSCOPE_LIBMGBA, ignored)
                                  ? "It is installed, so memory may be short: see \"ulimit -a\"."
                                  : "Install mGBA's library."));
    }
  }();
  void* found = platform::find_in_library(library, name);
  if (found == nullptr) {
    throw Error(
        fmt::format("{} has no {}. Install mGBA's library again.", PROCSCOPE_LIBMGBA, name));
  }
  return found;
}

}  // namespace procscope::mgba
