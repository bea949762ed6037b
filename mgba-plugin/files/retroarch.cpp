#include "mgba-plugin/files/retroarch.h"

#include <zlib.h>

#include "guest/file.h"
#include "guest/text.h"
#include "mgba-plugin/files/byte_reader.h"

namespace procscope::mgba {

namespace {

constexpr std::string_view kRzipMagic = "#RZIPv\1#";
constexpr std::string_view kRastateMagic = "RASTATE\1";
constexpr const char* kRetroArchDamaged = "this savestate of RetroArch's is damaged or cut short.";

/// After the magic come the size of a chunk, a 64-bit total, and zlib streams with their sizes.
Bytes inflate_rzip(std::span<const std::uint8_t> file) {
  constexpr std::uint64_t kLimit = 64 * kMebibyte;
  ByteReader reader(file, kRetroArchDamaged);
  reader.take(kRzipMagic.size() + 4);
  const std::uint32_t total = reader.number(4);
  if (reader.number(4) != 0 || total > kLimit) throw Error(kRetroArchDamaged);

  Bytes inflated(total);
  for (std::size_t done = 0; done < total;) {
    const auto chunk = reader.take(reader.number(4));
    auto size = static_cast<uLongf>(total - done);
    if (uncompress(&inflated[done], &size, chunk.data(), static_cast<uLong>(chunk.size())) !=
        Z_OK) {
      throw Error(kRetroArchDamaged);
    }
    done += size;
  }
  return inflated;
}

/// Each block has a name and a size, and is padded to 8 bytes.
Bytes memory_block(std::span<const std::uint8_t> file) {
  ByteReader reader(file.subspan(kRastateMagic.size()), kRetroArchDamaged);
  while (true) {
    const std::string_view name = as_text(reader.take(4));
    const auto block = reader.take(reader.number(4));
    if (name == "MEM ") return {block.begin(), block.end()};
    reader.take((8 - block.size() % 8) % 8);
  }
}

}  // namespace

std::optional<Bytes> unwrap_retroarch_state(std::span<const std::uint8_t> file) {
  std::optional<Bytes> inflated;
  if (as_text(file).starts_with(kRzipMagic)) file = inflated.emplace(inflate_rzip(file));
  if (as_text(file).starts_with(kRastateMagic)) return memory_block(file);
  return inflated;
}

}  // namespace procscope::mgba
