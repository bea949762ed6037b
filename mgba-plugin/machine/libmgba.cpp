#include "mgba-plugin/machine/libmgba.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <filesystem>

#include "guest/error.h"

namespace procscope::mgba {

void* find_in_library(const char* name) {
  // A failure is not remembered, as the next call tries the initialiser again.
  static void* const library = [] {
    if (void* opened = dlopen(PROCSCOPE_LIBMGBA, RTLD_LAZY)) return opened;
    std::error_code ignored;
    const std::string cause = dlerror();
    throw Error(fmt::format("Cartridges need {}, which cannot be loaded ({}). {}",
                            PROCSCOPE_LIBMGBA, cause,
                            std::filesystem::exists(PROCSCOPE_LIBMGBA, ignored)
                                ? "It is installed, so memory may be short: see \"ulimit -a\"."
                                : "Install mGBA's library."));
  }();
  void* found = dlsym(library, name);
  if (found == nullptr) {
    throw Error(
        fmt::format("{} has no {}. Install mGBA's library again.", PROCSCOPE_LIBMGBA, name));
  }
  return found;
}

}  // namespace procscope::mgba
