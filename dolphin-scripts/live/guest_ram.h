#pragma once

#include <memory>

#include "guest/memory.h"
#include "platform/dolphin.h"

namespace procscope {

/// The console's main memory.
constexpr AddressRange kMem1{Address(0x80000000), 24U << 20U};
/// Dolphin rounds that up, in its shared file and in its savestates.
constexpr std::uint32_t kDolphinRamSize = 32U << 20U;

/// Whether the console's boot code has written its magic number into this memory.
bool has_booted(const Memory& memory);
/// As in "GFEE01"; empty if the game has none.
std::string game_id(const Memory& memory);

/// The words of a running game, which it may read or change at any moment. Each access is atomic
/// and keeps its order. An address may be cached or uncached, and is aligned.
class GuestRam {
 public:
  explicit GuestRam(std::shared_ptr<platform::SharedRam> shared) : shared_(std::move(shared)) {}

  std::uint32_t load(Address address) const;
  void store(Address address, std::uint32_t value) const;
  /// Stores `value` only if the word is `expected`, and returns whether it was.
  bool replace(Address address, std::uint32_t expected, std::uint32_t value) const;

  /// All of Dolphin's RAM. It keeps the mapping alive.
  Region region() const { return {kMem1.start, shared_->bytes(), shared_}; }
  platform::SharedRam& shared() const { return *shared_; }

 private:
  std::uint32_t& word(Address address) const;

  std::shared_ptr<platform::SharedRam> shared_;
};

}  // namespace procscope
