#include "decode/profile.h"

namespace procscope {

namespace {

constexpr std::array<std::string_view, kSiteCount> kSiteKeys = {
    "pool",           "free_list",    "free_top",       "roots",      "handlers",  "registry",
    "frame_counter",  "default_name", "proc_init",      "proc_start", "proc_end",  "proc_run",
    "sleep_callback", "ap_array",     "ap_proc_script", "ap_create",  "ap_delete", "ap_update",
    "ap_display",     "ap_switch",    "ap_proc_create"};

}  // namespace

std::string_view to_string(Site site) { return kSiteKeys[static_cast<std::size_t>(site)]; }

std::string_view to_string(Origin origin) {
  constexpr std::array<std::string_view, 4> kNames = {"unknown", "profile", "symbol", "discovered"};
  return kNames[static_cast<std::size_t>(origin)];
}

std::int64_t Field::read(const Memory& memory, Address base) const {
  const std::int64_t value = memory.read(base + offset, size).value_or(0);
  const std::int64_t range = std::int64_t{1} << (8 * size);
  return type == Type::Signed && 2 * value >= range ? value - range : value;
}

const Opcode* InstructionSet::find(std::uint16_t code) const {
  const auto found = opcodes.find(code & dispatch_mask);
  return found != opcodes.end() ? &found->second : nullptr;
}

bool InstructionSet::dispatches(std::uint16_t code) const {
  const std::uint32_t key = code & dispatch_mask;
  const std::uint32_t dictionary = key >> 8U;
  return dictionary < dictionaries.size() && (key & 0xFFU) < dictionaries[dictionary];
}

void Profile::set(Site site, Address address, Origin origin) {
  location(site).address = address;
  location(site).origin = address ? origin : Origin::Unknown;
}

std::vector<AddressRange> Profile::engine_ranges() const {
  constexpr std::uint32_t kRegistrySize = 8 * 4;
  std::vector<AddressRange> ranges = {
      pool(),
      {at(Site::FreeList), 4 * (proc.slots + 1)},
      {at(Site::FreeTop), 4},
      {at(Site::Roots), 4 * proc.trees},
      {at(Site::Registry), kRegistrySize},
      {at(Site::FrameCounter), 4},
      ap_array(),
  };
  std::erase_if(ranges, [](const AddressRange& range) { return !range.start; });
  return ranges;
}

}  // namespace procscope
