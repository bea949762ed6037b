#include "mgba-plugin/libmgba.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "guest/error.h"

namespace procscope::mgba {

void* find_in_library(const char* name) {
  static void* const library = dlopen(PROCSCOPE_LIBMGBA, RTLD_LAZY);
  void* found = library != nullptr ? dlsym(library, name) : nullptr;
  if (found == nullptr) {
    throw Error(fmt::format("Cartridges need {}, which cannot be loaded. Install mGBA's library.",
                            PROCSCOPE_LIBMGBA));
  }
  return found;
}

}  // namespace procscope::mgba
