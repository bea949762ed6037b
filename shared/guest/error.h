#pragma once

#include <stdexcept>

namespace procscope {

/// A failure that the user can fix. Its text says what was tried, what was found and what to do
/// next, and is shown unchanged.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace procscope
