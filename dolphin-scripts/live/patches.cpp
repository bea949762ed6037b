#include "dolphin-scripts/live/patches.h"

#include <algorithm>
#include <map>

#include "dolphin-scripts/agent/protocol.h"

namespace procscope {

namespace {

constexpr Address entry_at(Address store, std::uint32_t index) {
  return store + STORE_PATCHES + index * PATCH_SIZE;
}

std::map<Address, std::span<const std::uint8_t>> hooked_words(const Memory& ram) {
  constexpr Address kCachedStore = kMem1.start + kMem1.size;
  std::map<Address, std::span<const std::uint8_t>> originals;
  if (ram.u32(kCachedStore + STORE_MAGIC) != std::uint32_t{AGENT_MAGIC}) return originals;
  const std::uint32_t count = ram.u32(kCachedStore + STORE_PATCH_COUNT).value_or(0);
  for (std::uint32_t i = 0; i < std::min<std::uint32_t>(count, PATCH_LIMIT); ++i) {
    const Address entry = entry_at(kCachedStore, i);
    const Address address = ram.pointer(entry + PATCH_ADDRESS);
    const std::uint32_t hook = ram.u32(entry + PATCH_HOOK).value_or(0);
    if (hook != 0 && ram.u32(address) == hook) {
      originals[address] = ram.bytes(entry + PATCH_ORIGINAL, 4);
    }
  }
  return originals;
}

}  // namespace

void Patches::open() const {
  if (ram_.load(kStore + STORE_MAGIC) == AGENT_MAGIC) return;
  ram_.store(kStore + STORE_PATCH_COUNT, 0);
  ram_.store(kStore + STORE_MAGIC, AGENT_MAGIC);
}

std::uint32_t Patches::count() const {
  if (ram_.load(kStore + STORE_MAGIC) != AGENT_MAGIC) return 0;
  return std::min<std::uint32_t>(ram_.load(kStore + STORE_PATCH_COUNT), PATCH_LIMIT);
}

std::optional<Address> Patches::find(Address address) const {
  for (std::uint32_t i = 0, end = count(); i < end; ++i) {
    const Address entry = entry_at(kStore, i);
    if (ram_.load(entry + PATCH_ADDRESS) == address.value()) return entry;
  }
  return std::nullopt;
}

std::uint32_t Patches::original(Address address) const {
  const std::uint32_t word = ram_.load(address);
  const auto entry = find(address);
  return entry && ram_.load(*entry + PATCH_HOOK) == word ? ram_.load(*entry + PATCH_ORIGINAL)
                                                         : word;
}

bool Patches::list(Address address, std::uint32_t original, std::uint32_t hook) const {
  const std::uint32_t end = count();
  const auto known = find(address);
  if (!known && end == PATCH_LIMIT) return false;
  const Address entry = known.value_or(entry_at(kStore, end));
  ram_.store(entry + PATCH_ADDRESS, address.value());
  ram_.store(entry + PATCH_ORIGINAL, original);
  ram_.store(entry + PATCH_HOOK, hook);
  if (!known) ram_.store(kStore + STORE_PATCH_COUNT, end + 1);
  return true;
}

bool Patches::apply(Address address, std::uint32_t original, std::uint32_t hook) const {
  return original != hook && list(address, original, hook) &&
         (ram_.replace(address, original, hook) || ram_.load(address) == hook);
}

void Patches::undo_all() const {
  for (std::uint32_t i = 0, end = count(); i < end; ++i) {
    const Address entry = entry_at(kStore, i);
    ram_.replace(Address(ram_.load(entry + PATCH_ADDRESS)), ram_.load(entry + PATCH_HOOK),
                 ram_.load(entry + PATCH_ORIGINAL));
  }
}

Memory game_memory(const Region& ram) {
  std::vector<std::pair<Address, Bytes>> runs;
  for (const auto& [address, word] : hooked_words(Memory(std::endian::big, {ram}))) {
    if (runs.empty() || address - runs.back().first != runs.back().second.size()) {
      runs.emplace_back(address, Bytes());
    }
    runs.back().second.insert(runs.back().second.end(), word.begin(), word.end());
  }

  std::vector<Region> regions;
  regions.reserve(runs.size() + 1);
  for (auto& [start, bytes] : runs) regions.push_back(Region::owning(start, std::move(bytes)));
  regions.push_back({ram.start, ram.bytes.first(kMem1.size), ram.owner});
  return {std::endian::big, std::move(regions)};
}

}  // namespace procscope
