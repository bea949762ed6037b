#pragma once

#include <exception>
#include <new>

namespace procscope {

/// The message to show the user for any exception. It allocates nothing.
inline const char* failure_text(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr) return error.what();
  return "There is not enough memory for this. Close other programs, or raise the limit that "
         "\"ulimit\" shows.";
}

}  // namespace procscope
