// The scenarios of tests/vectors, put into the cartridge that runs them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "guest/memory.h"

namespace procscope::test {

struct VectorCartridge {
  std::string name;
  Bytes rom;
  /// The video frames that it needs.
  std::uint64_t frames = 0;
};

struct ProcVector : VectorCartridge {
  /// As in "0 start 1 B tree3", "2 exec 1 B 0", "2 callback 1 f" and "2 end 1".
  std::vector<std::string> events;
  /// As in "3 C 1 9 0": the slot, the cursor's script and index, the sleep counter and the lock.
  std::vector<std::string> survivors;

  std::map<Address, std::string> scripts;
  std::vector<std::string> callbacks;
  /// As in "B 2".
  std::string place(Address instruction) const;
};

struct ApVector : VectorCartridge {
  /// The values of enum VectorValue, before the first update and after each.
  std::vector<std::vector<int>> states;
};

std::size_t proc_vector_count();
std::size_t ap_vector_count();
/// `runner` is the cartridge "vectors" or "vectors-O0".
ProcVector proc_vector(std::size_t index, const Bytes& runner);
ApVector ap_vector(std::size_t index, const Bytes& runner);

}  // namespace procscope::test
