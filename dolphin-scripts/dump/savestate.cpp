#include "dolphin-scripts/dump/savestate.h"

#include <fmt/core.h>
#include <lz4.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#ifdef PROCSCOPE_LZO
#include <lzo/lzo1x.h>
#endif

#include "dolphin-scripts/live/guest_ram.h"
#include "guest/error.h"
#include "guest/file.h"

namespace procscope {

namespace {

using Span = std::span<const std::uint8_t>;
/// Unpacks a block, and returns how many bytes that made; 0 if it is corrupt.
using Unpacker = std::size_t (*)(Span block, std::span<std::uint8_t> room);

constexpr std::uint64_t kUnpackedLimit = 512 * kMebibyte;
constexpr std::uint32_t kFirstCookie = 0xBAADBABE;
constexpr std::uint32_t kMostVersions = 0x1000;

/// Reads a savestate's little-endian fields in order.
class Reader {
 public:
  Reader(Span bytes, const std::string& name) : rest_(bytes), name_(name) {}

  [[noreturn]] void fail(std::string_view what) const {
    throw Error(fmt::format("{}: {}", name_, what));
  }
  [[noreturn]] void damaged() const {
    fail("the savestate is cut short or corrupt. Save it again, or ask for another copy.");
  }

  Span take(std::uint64_t size) {
    if (size > rest_.size()) damaged();
    return std::exchange(rest_, rest_.subspan(size)).first(size);
  }
  std::uint64_t number(std::size_t size) {
    std::uint64_t value = 0;
    const Span bytes = take(size);
    for (std::size_t i = 0; i < size; ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
    return value;
  }
  std::size_t left() const { return rest_.size(); }

 private:
  Span rest_;
  const std::string& name_;
};

std::size_t unpack_lz4(Span block, std::span<std::uint8_t> room) {
  const int size = LZ4_decompress_safe(
      reinterpret_cast<const char*>(block.data()), reinterpret_cast<char*>(room.data()),
      static_cast<int>(block.size()), static_cast<int>(room.size()));
  return static_cast<std::size_t>(std::max(size, 0));
}

#ifdef PROCSCOPE_LZO
std::size_t unpack_lzo(Span block, std::span<std::uint8_t> room) {
  lzo_uint size = room.size();
  const int status = lzo1x_decompress_safe(block.data(), block.size(), room.data(), &size, nullptr);
  return status == LZO_E_OK ? size : 0;
}
#endif

/// Each block is a length and then its data.
Region unpack_blocks(Reader& reader, std::uint64_t size, Unpacker unpack) {
  if (size > kUnpackedLimit)
    reader.fail("the savestate unpacks to more than the limit of 512 MiB.");
  // Left uninitialised, so that a false size in a corrupt file uses no real memory.
  const std::shared_ptr<std::uint8_t[]> bytes(new std::uint8_t[size]);
  for (std::span<std::uint8_t> room(bytes.get(), size); !room.empty();) {
    const std::size_t made = unpack(reader.take(reader.number(4)), room);
    if (made == 0) reader.damaged();
    room = room.subspan(made);
  }
  return {Address(), {bytes.get(), size}, bytes};
}

Region unpack_state(const Region& file, const std::string& name) {
  Reader reader(file.bytes, name);
  reader.take(8);  // The game's id.
  const std::uint64_t lzo_size = reader.number(4);
  reader.take(12);  // The time.
  if (lzo_size != 0) {
#ifdef PROCSCOPE_LZO
    return unpack_blocks(reader, lzo_size, unpack_lzo);
#else
    reader.fail(
        "this savestate is packed with LZO, which this procscope was built without. Save "
        "the state in a Dolphin of 2024 or later, or on Linux build with -DPROCSCOPE_LZO=ON.");
#endif
  }

  reader.take(4);                 // The cookie.
  reader.take(reader.number(4));  // Dolphin's version.
  const std::uint64_t header_version = reader.number(2);
  const std::uint64_t compression = reader.number(2);
  const std::uint64_t padding = reader.number(4);
  const std::uint64_t size = reader.number(8);
  if (header_version != 1 || compression > 1) {
    reader.fail(
        "this savestate is in a form that procscope does not know. Load it in Dolphin, and "
        "give procscope `dolphin`.");
  }
  reader.take(padding);
  if (compression == 0) return {Address(), reader.take(size), file.owner};
  return unpack_blocks(reader, size, unpack_lz4);
}

/// After the header comes a cookie, or in an LZO state the length of a block of 128 KiB.
bool is_savestate(Span file) {
  constexpr std::uint32_t kLongestLzoBlock = 140U << 10U;
  const Memory fields(std::endian::little, {{Address(), file}});
  const std::uint32_t word = fields.u32(Address(24)).value_or(0);
  if (fields.u32(Address(8)) == 0U) return word - kFirstCookie < kMostVersions;
  return word != 0 && word <= kLongestLzoBlock;
}

bool is_booted_ram(Span bytes) {
  const Memory memory(std::endian::big, {{kMem1.start, bytes}});
  return has_booted(memory) || !game_id(memory).empty();
}

}  // namespace

Region ram_in_dump(Bytes file, const std::string& name) {
  Region whole = Region::owning(kMem1.start, std::move(file));
  if (!is_savestate(whole.bytes)) {
    if (whole.bytes.size() == kMem1.size || whole.bytes.size() == kDolphinRamSize) return whole;
    if (is_booted_ram(whole.bytes)) {
      if (whole.bytes.size() > kMem1.size) return whole;
      throw Error(fmt::format("{}: the RAM dump is cut short, at {} of {} bytes. Dump it again.",
                              name, whole.bytes.size(), kMem1.size));
    }
    throw Error(
        fmt::format("{} is neither a Dolphin savestate nor a dump of main memory. Give a "
                    "file from Dolphin's StateSaves folder, or mem1.raw.",
                    name));
  }

  // The data before the RAM varies with the version and the video back end, so search for what
  // comes just before it: the RAM's size, the cache's size, and ten bytes about other memories.
  constexpr std::array<std::uint8_t, 8> kSizes = {0, 0, 0, 2, 0, 0, 4, 0};
  constexpr std::size_t kSizesToRam = 18;
  const Region state = unpack_state(whole, name);
  const std::boyer_moore_horspool_searcher sizes(kSizes.begin(), kSizes.end());
  for (Span rest = state.bytes;; rest = rest.subspan(1)) {
    rest = {std::search(rest.begin(), rest.end(), sizes), rest.end()};
    if (rest.size() < kSizesToRam + kDolphinRamSize) break;
    const Span ram = rest.subspan(kSizesToRam, kDolphinRamSize);
    if (is_booted_ram(ram)) return {kMem1.start, ram, state.owner};
  }
  throw Error(
      fmt::format("{}: found no GameCube memory in the savestate. Load it in Dolphin, and "
                  "give procscope `dolphin`.",
                  name));
}

}  // namespace procscope
