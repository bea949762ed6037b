#pragma once

#include <string>
#include <vector>

#include "engines/proc/waits.h"

namespace procscope {

/// A proc that other procs wait for, at the root of their wait chains.
struct Bottleneck {
  Address proc;
  std::vector<Address> waiters;
  std::string sentence;
};

/// The procs with the most waiters come first.
std::vector<Bottleneck> bottlenecks(const WaitContext& context);

}  // namespace procscope
