#include "guest/memory.h"

#include "guest/text.h"

namespace procscope {

Region Region::owning(Address start, Bytes bytes) {
  auto owner = std::make_shared<const Bytes>(std::move(bytes));
  return {start, *owner, owner};
}

std::optional<std::string> Memory::text(Address address) const {
  for (const Region& region : regions_) {
    const std::size_t offset = address - region.start;
    if (offset >= region.bytes.size()) continue;
    const std::string_view rest = as_text(region.bytes).substr(offset, kNameLimit);
    return std::string(rest.substr(0, rest.find('\0')));
  }
  return std::nullopt;
}

Memory Memory::frozen(std::span<const AddressRange> ranges) const {
  std::vector<Region> regions;
  for (const AddressRange& range : ranges) {
    const auto found = bytes(range.start, range.size);
    if (!found.empty())
      regions.push_back(Region::owning(range.start, {found.begin(), found.end()}));
  }
  regions.insert(regions.end(), regions_.begin(), regions_.end());
  return {byte_order_, std::move(regions)};
}

}  // namespace procscope
