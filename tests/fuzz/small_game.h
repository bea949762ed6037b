#pragma once

#include <vector>

#include "decode/guest.h"

namespace procscope::test {

/// A healthy game with a few procs and, on GBA, an AP. Only the parts of its memory that matter
/// are there, so it is quick to copy and to search, and ASan sees any read past one.
class SmallGame {
 public:
  /// A fresh copy of FE8U's if `which` is even, and else of FE9U's.
  explicit SmallGame(std::uint8_t which);
  SmallGame(const SmallGame&) = delete;
  SmallGame& operator=(const SmallGame&) = delete;

  Guest guest() const { return {memory, profile, symbols}; }
  /// Writes the low `size` bytes of `value`, if that is memory.
  void put(Address address, std::uint32_t value, std::uint32_t size);

  const Profile& profile;
  const SymbolTable& symbols;
  /// Where the scripts, texts and AP definition are.
  AddressRange data;
  Memory memory;

 private:
  struct Original;
  static const Original& original(std::uint8_t which);
};

}  // namespace procscope::test
