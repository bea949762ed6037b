#pragma once

#include <string>
#include <vector>

#include "engines/proc/waits.h"

namespace procscope {

/// A proc at the root of others' chains.
struct Bottleneck {
  Address proc;
  std::vector<Address> waiters;
  std::string sentence;
};

/// Those that most procs wait on come first.
std::vector<Bottleneck> bottlenecks(const WaitContext& context);

}  // namespace procscope
