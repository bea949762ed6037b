#include "tests/fuzz/fuzz_target.h"
namespace procscope::test {
std::vector<FuzzTarget> memory_targets() { return {}; }
}  // namespace procscope::test
