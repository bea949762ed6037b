#pragma once

#include <stdexcept>

namespace procscope {

/// A failure that is the user's to mend. Its text says what was tried, what was found and what to
/// do next, and is shown as it is.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace procscope
