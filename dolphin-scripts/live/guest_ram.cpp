#include "dolphin-scripts/live/guest_ram.h"

#include <algorithm>
#include <atomic>

#include "guest/text.h"

namespace procscope {

namespace {

std::uint32_t swapped(std::uint32_t value) {
  return std::endian::native == std::endian::big ? value : __builtin_bswap32(value);
}

}  // namespace

bool has_booted(const Memory& memory) { return memory.u32(kMem1.start + 0x20) == 0x0D15EA5EU; }

std::string game_id(const Memory& memory) {
  const std::string_view id = as_text(memory.bytes(kMem1.start, 6));
  const auto is_plain = [](char c) { return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z'); };
  return std::string(std::ranges::all_of(id, is_plain) ? id : "");
}

std::uint32_t& GuestRam::word(Address address) const {
  const std::uint32_t offset = address.value() & (kDolphinRamSize - 4);
  return *reinterpret_cast<std::uint32_t*>(shared_->bytes().data() + offset);
}

std::uint32_t GuestRam::load(Address address) const {
  return swapped(std::atomic_ref(word(address)).load(std::memory_order_acquire));
}

void GuestRam::store(Address address, std::uint32_t value) const {
  std::atomic_ref(word(address)).store(swapped(value), std::memory_order_release);
}

bool GuestRam::replace(Address address, std::uint32_t expected, std::uint32_t value) const {
  expected = swapped(expected);
  return std::atomic_ref(word(address)).compare_exchange_strong(expected, swapped(value));
}

}  // namespace procscope
