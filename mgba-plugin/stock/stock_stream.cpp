#include "mgba-plugin/stock/stock_stream.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "guest/error.h"
#include "target/gba.h"

namespace procscope::mgba {

namespace {

constexpr std::uint32_t kVersion = 1;
/// The script sends at most a mebibyte of memory in a frame.
constexpr std::size_t kLongestFrame = 2 * kMebibyte;

struct Header {
  enum class Kind : std::uint32_t { Hello = 1, Data, Frame };
  Kind kind = Kind::Hello;
  std::uint32_t value = 0;
  std::uint32_t size = 0;
};

void require_in_stream(bool sound) {
  if (!sound) throw Error("what answers there is not procscope.lua.");
}

std::uint32_t word(std::span<const std::uint8_t> payload) {
  std::uint32_t value = 0;
  require_in_stream(payload.size() == sizeof value);
  std::memcpy(&value, payload.data(), sizeof value);
  return value;
}

}  // namespace

void StockStream::append(std::span<const std::uint8_t> bytes) {
  input_.insert(input_.end(), bytes.begin(), bytes.end());
}

std::optional<StockStream::Tick> StockStream::next_frame() {
  std::vector<std::pair<Header, std::span<const std::uint8_t>>> messages;
  std::size_t used = 0;
  while (messages.empty() || messages.back().first.kind != Header::Kind::Frame) {
    Header header;
    if (input_.size() - used < sizeof header) return std::nullopt;
    std::memcpy(&header, &input_[used], sizeof header);
    used += sizeof header;
    const bool first = areas_.empty() && messages.empty();
    require_in_stream(first ? header.kind == Header::Kind::Hello
                            : header.kind == Header::Kind::Data ||
                                  header.kind == Header::Kind::Frame);
    require_in_stream(used + header.size <= kLongestFrame);
    if (input_.size() - used < header.size) return std::nullopt;
    messages.emplace_back(header, std::span(input_).subspan(used, header.size));
    used += header.size;
  }

  Tick tick;
  for (const auto& [header, payload] : messages) {
    switch (header.kind) {
      case Header::Kind::Hello: greet(header.value, payload); break;
      case Header::Kind::Data: store(Address(header.value), payload); break;
      case Header::Kind::Frame: tick = {header.value, word(payload)}; break;
    }
  }
  input_.erase(input_.begin(), input_.begin() + static_cast<std::ptrdiff_t>(used));
  return tick;
}

void StockStream::greet(std::uint32_t version, std::span<const std::uint8_t> payload) {
  if (version != kVersion) {
    throw Error(
        fmt::format("its procscope.lua speaks version {}, and this procscope version {}. "
                    "Load the script that came with it.",
                    version, kVersion));
  }
  const std::uint32_t rom_size = std::min(word(payload), gba::kRom.size);
  if (rom_size < gba::kHeaderSize) throw Error("it has no GBA cartridge in it.");

  std::vector<Region> regions;
  for (const AddressRange& range :
       {gba::kEwram, AddressRange{gba::kRom.start, rom_size}, gba::kIwram, gba::kRegisters,
        gba::kPalettes, gba::kVram, gba::kOam}) {
    const auto bytes = std::make_shared<Bytes>(range.size);
    areas_[range.start] = {bytes};
    regions.push_back({range.start, *bytes, bytes});
  }
  memory_ = Memory(std::endian::little, std::move(regions));
}

void StockStream::store(Address address, std::span<const std::uint8_t> payload) {
  const auto after = areas_.upper_bound(address);
  require_in_stream(after != areas_.begin());
  auto& [start, area] = *std::prev(after);
  const std::size_t offset = address - start;
  require_in_stream(offset + payload.size() <= area.bytes->size());
  // Captures share the ROM, so once it is complete it must not change.
  require_in_stream(start != gba::kRom.start || !area.received_end);
  std::ranges::copy(payload, area.bytes->data() + offset);
  if (offset + payload.size() == area.bytes->size()) area.received_end = true;
}

Memory StockStream::capture() const {
  std::vector<Region> regions = memory_.regions();
  for (Region& live : regions) {
    if (live.start == gba::kRom.start) continue;
    live = Region::owning(live.start, {live.bytes.begin(), live.bytes.end()});
  }
  return {std::endian::little, std::move(regions)};
}

AddressRange StockStream::rom() const {
  return {gba::kRom.start, static_cast<std::uint32_t>(areas_.at(gba::kRom.start).bytes->size())};
}

bool StockStream::has_received(Address start) const { return areas_.at(start).received_end; }

void StockStream::forget(Address start) { areas_.at(start).received_end = false; }

}  // namespace procscope::mgba
