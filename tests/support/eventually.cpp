#include <thread>

#include "tests/support/process.h"

namespace procscope::test {

bool eventually(const std::function<bool()>& condition, std::chrono::seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  for (std::chrono::microseconds pause{100}; !condition();) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(pause);
    pause = std::min(2 * pause, std::chrono::microseconds{20000});
  }
  return true;
}

}  // namespace procscope::test
