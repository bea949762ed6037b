#include "decode/ap_definition.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace procscope {
namespace {

constexpr std::uint32_t kHeaderSize = 4;
/// Far more than any real definition has. They limit the work on bytes that are not a definition.
constexpr std::uint32_t kTableLimit = 512;
constexpr std::uint32_t kEntryLimit = 1024;
/// The hardware's limits.
constexpr std::uint32_t kPartLimit = 128;
constexpr std::uint32_t kMatrixLimit = 32;

constexpr std::uint16_t kRotScaleFlag = 0x8000;

/// Width and height, by shape and then size.
constexpr std::array<std::array<int, 2>, 16> kPartSizes = {{
    {8, 8},
    {16, 16},
    {32, 32},
    {64, 64},  // square
    {16, 8},
    {32, 8},
    {32, 16},
    {64, 32},  // wide
    {8, 16},
    {8, 32},
    {16, 32},
    {32, 64},  // tall
}};

const std::array<int, 2>& size_of(const ApPart& part) {
  return kPartSizes[(part.attributes[0] >> 14U) * 4U + (part.attributes[1] >> 14U)];
}

/// Where the byte offset stored at `entry` leads. The engine halves it, and so drops its low bit.
std::optional<Address> follow(const Memory& memory, Address base, Address entry) {
  const auto offset = memory.u16(entry);
  if (!offset) return std::nullopt;
  return base + (*offset & ~1U);
}

/// `others` are addresses known to hold other data, so the table must end before them.
std::vector<Address> read_table(const Memory& memory, Address table,
                                std::span<const Address> others) {
  std::uint32_t size = kTableLimit * 2;
  for (const Address other : others) {
    if (other > table) size = std::min(size, other - table);
  }
  std::vector<Address> entries;
  for (std::uint32_t offset = 0; offset < size; offset += 2) {
    const auto target = follow(memory, table, table + offset);
    if (!target) break;
    if (*target - table > offset) size = std::min(size, *target - table);
    entries.push_back(*target);
  }
  return entries;
}

std::array<std::uint16_t, 3> three_words(const Memory& memory, Address at) {
  return {memory.u16(at).value_or(0), memory.u16(at + 2).value_or(0),
          memory.u16(at + 4).value_or(0)};
}

std::optional<ApAnimation::Ending> ending_of(ApAnimation::Entry entry) {
  if (entry.duration != 0) return std::nullopt;
  switch (entry.frame) {
    case 0xFFFF: return ApAnimation::Ending::Loops;
    case 0: return ApAnimation::Ending::Stops;
    case 1: return ApAnimation::Ending::Frees;
    default: return std::nullopt;
  }
}

/// The same values as the games' sine table: fixed point, with 12 fraction bits.
int sine(unsigned angle) {
  return static_cast<int>(4096 * std::sin(2 * std::numbers::pi * (angle & 0xFFU) / 256));
}

}  // namespace

int ApPart::width() const { return size_of(*this)[0]; }
int ApPart::height() const { return size_of(*this)[1]; }

std::array<std::int16_t, 4> RotScale::matrix() const {
  const auto over = [](int value, std::uint16_t scale) {
    return static_cast<std::int16_t>(scale != 0 ? value * 16 / scale : 0);
  };
  const int sin = sine(angle);
  const int cos = sine(angle + 64U);
  return {over(cos, scale_x), over(-sin, scale_y), over(sin, scale_x), over(cos, scale_y)};
}

std::uint32_t ApAnimation::duration() const {
  std::uint32_t sum = 0;
  for (const Entry& entry : entries) sum += entry.duration;
  return sum;
}

Address ApAnimation::end() const {
  const auto count = static_cast<std::uint32_t>(entries.size());
  return address + (count + (ending != Ending::Missing ? 1 : 0)) * kEntrySize;
}

std::optional<ApTables> decode_ap_tables(const Memory& memory, Address definition) {
  const auto frame_table = follow(memory, definition, definition);
  const auto animation_table = follow(memory, definition, definition + 2);
  if (definition.value() % 2 != 0 || !frame_table || !animation_table ||
      *frame_table - definition < kHeaderSize || *animation_table - definition < kHeaderSize ||
      *frame_table == *animation_table) {
    return std::nullopt;
  }
  const auto first_animation = follow(memory, *animation_table, *animation_table);
  if (!first_animation) return std::nullopt;

  ApTables tables{*frame_table, *animation_table, {}, {}};
  tables.frames = read_table(memory, *frame_table, std::array{*animation_table, *first_animation});
  if (tables.frames.empty()) return std::nullopt;
  std::vector<Address> others = tables.frames;
  others.push_back(*frame_table);
  tables.animations = read_table(memory, *animation_table, others);
  return tables;
}

std::optional<ApFrame> decode_ap_frame(const Memory& memory, Address address) {
  ApFrame frame{address, address, {}, {}};
  Address at = address;
  if (const std::uint16_t first = memory.u16(at).value_or(0); (first & kRotScaleFlag) != 0) {
    const std::uint32_t matrices = first - kRotScaleFlag;
    if (matrices > kMatrixLimit) return std::nullopt;
    at = at + 2;
    for (std::uint32_t i = 0; i < matrices; ++i, at = at + 6) {
      const auto words = three_words(memory, at);
      frame.rot_scales.push_back({words[0], words[1], words[2]});
    }
  }
  const std::uint32_t count = memory.u16(at).value_or(0);
  frame.end = at + 2 + count * 6;
  if (count > kPartLimit || !memory.contains(address, frame.end - address)) return std::nullopt;
  for (std::uint32_t i = 0; i < count; ++i) {
    frame.parts.push_back({three_words(memory, at + 2 + i * 6), memory.u16(frame.end + i * 2)});
  }
  return frame;
}

ApAnimation decode_ap_animation(const Memory& memory, Address address) {
  ApAnimation animation{address, {}, ApAnimation::Ending::Missing};
  for (Address at = address; animation.entries.size() < kEntryLimit;
       at = at + ApAnimation::kEntrySize) {
    const auto duration = memory.u16(at);
    const auto frame = memory.u16(at + 2);
    if (!duration || !frame) break;
    if (const auto ending = ending_of({*duration, *frame})) {
      animation.ending = *ending;
      break;
    }
    animation.entries.push_back({*duration, *frame});
  }
  return animation;
}

std::optional<ApDefinition> decode_ap_definition(const Memory& memory, Address address) {
  auto tables = decode_ap_tables(memory, address);
  if (!tables) return std::nullopt;
  ApDefinition definition{address, std::move(*tables), {}, {}};
  for (const Address frame : definition.tables.frames) {
    definition.frames.push_back(decode_ap_frame(memory, frame));
  }
  for (const Address animation : definition.tables.animations) {
    definition.animations.push_back(decode_ap_animation(memory, animation));
  }
  return definition;
}

}  // namespace procscope
