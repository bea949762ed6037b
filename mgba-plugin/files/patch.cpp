#include "mgba-plugin/files/patch.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>

#include "guest/error.h"
#include "guest/text.h"
#include "target/gba.h"

namespace procscope::mgba {

namespace {

using ByteView = std::span<const std::uint8_t>;

void require(bool sound) {
  if (!sound) throw Error("this patch is damaged or cut short. Download or make it again.");
}

std::uint32_t checksum(ByteView bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}

class Reader {
 public:
  explicit Reader(ByteView bytes) : rest_(bytes) {}

  std::size_t remaining() const { return rest_.size(); }
  ByteView bytes(std::uint64_t count) {
    require(count <= rest_.size());
    const ByteView taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }
  std::uint8_t byte() { return bytes(1)[0]; }
  std::uint32_t big_endian(std::size_t size) {
    std::uint32_t value = 0;
    for (const std::uint8_t next : bytes(size)) value = value << 8U | next;
    return value;
  }
  /// UPS and BPS write seven bits a byte, lowest first, and mark the last byte.
  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      require(shift < 56);
      const std::uint8_t next = byte();
      value += std::uint64_t{next & 0x7FU} << shift;
      if ((next & 0x80U) != 0) return value;
      value += std::uint64_t{0x80} << shift;
    }
  }

 private:
  ByteView rest_;
};

Bytes apply_ips(ByteView rom, Reader patch) {
  constexpr std::uint32_t kEof = 0x454F46;
  constexpr std::size_t kOffsetSize = 3;
  Bytes result(rom.begin(), rom.end());
  for (;;) {
    const std::size_t offset = patch.big_endian(kOffsetSize);
    // An offset with the same bytes as "EOF" is a normal record if more data follows.
    if (offset == kEof && patch.remaining() <= kOffsetSize) break;
    const std::size_t literal = patch.big_endian(2);
    const std::size_t size = literal != 0 ? literal : patch.big_endian(2);
    result.resize(std::max(result.size(), offset + size));
    if (literal != 0) {
      std::ranges::copy(patch.bytes(size), result.data() + offset);
    } else {
      std::fill_n(result.data() + offset, size, patch.byte());
    }
  }
  if (patch.remaining() == kOffsetSize) result.resize(patch.big_endian(kOffsetSize));
  return result;
}

void apply_ups(ByteView rom, Reader& patch, Bytes& result) {
  std::copy_n(rom.begin(), std::min(rom.size(), result.size()), result.begin());
  for (std::uint64_t offset = 0; patch.remaining() > 0; ++offset) {
    offset += patch.number();
    // A patch that shrinks the ROM goes on past the end, so that it can be undone.
    for (std::uint8_t change = patch.byte(); change != 0; change = patch.byte(), ++offset) {
      if (offset < result.size()) result[offset] ^= change;
    }
  }
}

void apply_bps(ByteView rom, Reader& patch, Bytes& result) {
  enum Action : std::uint8_t { SourceRead, TargetRead, SourceCopy, TargetCopy };
  const auto copy_from = [&](ByteView from, std::uint64_t& at, std::uint8_t* to, std::size_t size) {
    require(at <= from.size() && size <= from.size() - at);
    // Byte by byte: a copy within the result may read what it has just written.
    for (std::size_t i = 0; i < size; ++i) to[i] = from[at++];
  };
  const auto moved = [&](std::uint64_t& at) -> std::uint64_t& {
    const std::uint64_t step = patch.number();
    return (step & 1U) != 0 ? at -= step >> 1U : at += step >> 1U;
  };

  patch.bytes(patch.number());  // Metadata.
  std::uint64_t source = 0;
  std::uint64_t target = 0;
  for (std::uint64_t written = 0; patch.remaining() > 0;) {
    const std::uint64_t command = patch.number();
    const std::uint64_t size = (command >> 2U) + 1;
    require(size <= result.size() - written);
    std::uint8_t* to = &result[written];
    std::uint64_t same_place = written;
    switch (static_cast<Action>(command & 3U)) {
      case SourceRead: copy_from(rom, same_place, to, size); break;
      case TargetRead: std::ranges::copy(patch.bytes(size), to); break;
      case SourceCopy: copy_from(rom, moved(source), to, size); break;
      case TargetCopy: copy_from(result, moved(target), to, size); break;
    }
    written += size;
  }
}

/// UPS and BPS have the same layout: a magic string, two sizes, the changes, and three checksums.
Bytes apply_checked(ByteView rom, ByteView file, void (*apply)(ByteView, Reader&, Bytes&)) {
  struct {
    std::uint32_t source, target, patch;
  } sums{};
  constexpr std::size_t kMarkSize = 4;
  require(file.size() >= kMarkSize + sizeof sums);
  std::memcpy(&sums, file.last(sizeof sums).data(), sizeof sums);
  require(checksum(file.first(file.size() - sizeof sums.patch)) == sums.patch);

  Reader patch(file.first(file.size() - sizeof sums).subspan(kMarkSize));
  const std::uint64_t source_size = patch.number();
  const std::uint64_t target_size = patch.number();
  const std::uint32_t found = checksum(rom);
  if (found != sums.source && found == sums.target) {
    throw Error("this patch has been applied to the ROM already. Leave out --patch.");
  }
  if (found != sums.source || rom.size() != source_size) {
    throw Error(
        fmt::format("this patch is made for another ROM: one of {} with CRC-32 {:08X}, "
                    "where this has {} and {:08X}. Most patches need the unmodified game.",
                    counted(source_size, "byte"), sums.source, counted(rom.size(), "byte"), found));
  }
  if (target_size > gba::kRom.size) {
    throw Error(fmt::format("this patch makes a ROM of {}, and the limit is 32 MiB.",
                            counted(target_size, "byte")));
  }
  Bytes result(target_size);
  apply(rom, patch, result);
  require(checksum(result) == sums.target);
  return result;
}

}  // namespace

Bytes apply_patch(ByteView rom, ByteView patch) {
  const std::string_view text = as_text(patch);
  if (text.starts_with("UPS1")) return apply_checked(rom, patch, apply_ups);
  if (text.starts_with("BPS1")) return apply_checked(rom, patch, apply_bps);
  if (text.starts_with("PATCH")) return apply_ips(rom, Reader(patch.subspan(5)));
  throw Error("this is not a UPS, BPS or IPS patch. If it is an archive, unpack it first.");
}

}  // namespace procscope::mgba
