#pragma once

#include <functional>
#include <string>

#include "guest/error.h"

namespace procscope::test {

/// The text of the Error that `action` throws, or "no error".
inline std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace procscope::test
