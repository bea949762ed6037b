#include "mgba-plugin/files/save_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "guest/text.h"
#include "mgba-plugin/files/byte_reader.h"
#include "mgba-plugin/machine/machine.h"

namespace procscope::mgba {

namespace {

// A save of no$gba's is a header, "SRAM", a word that says whether it is packed, and the size of
// the data. A packed one then has the size of the memory. The data follows.
constexpr std::string_view kNocashMagic = "NocashGbaBackupMediaSavDataFile\x1A";
constexpr std::size_t kNocashHeaderSize = 0x48;
constexpr const char* kNocashDamaged = "this save of no$gba's is damaged or cut short.";

// In packed data, a code below kLongRun counts the bytes that follow it, and 0 is the end. A code
// above it repeats the next byte. kLongRun itself has a 16-bit count after that byte.
constexpr std::uint32_t kLongRun = 0x80;

/// mGBA keeps a cartridge's clock after the memory.
constexpr std::size_t kClockSize = 16;

bool is_chip_size(std::size_t size) {
  return size <= Machine::kSaveLimit && std::has_single_bit(size);
}

void append_bytes(Bytes& to, std::span<const std::uint8_t> bytes) {
  to.insert(to.end(), bytes.begin(), bytes.end());
}

void append_number(Bytes& to, std::size_t value, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) to.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
}

Bytes unpack_runs(std::span<const std::uint8_t> packed, std::size_t size) {
  ByteReader reader(packed, kNocashDamaged);
  Bytes memory;
  while (const std::uint32_t code = reader.number(1)) {
    if (code < kLongRun) {
      append_bytes(memory, reader.take(code));
    } else {
      const std::uint8_t byte = reader.take(1)[0];
      memory.insert(memory.end(), code == kLongRun ? reader.number(2) : code - kLongRun, byte);
    }
    if (memory.size() > Machine::kSaveLimit) break;
  }
  if (memory.size() != size) throw Error(kNocashDamaged);
  return memory;
}

Bytes pack_runs(std::span<const std::uint8_t> memory) {
  constexpr std::size_t kShortestRun = 5;
  constexpr std::size_t kLongestRun = 0xFFFF;
  const auto run_at = [&](std::size_t start) {
    const std::size_t limit = std::min(memory.size() - start, kLongestRun);
    std::size_t length = 1;
    while (length < limit && memory[start + length] == memory[start]) ++length;
    return length;
  };

  Bytes packed;
  while (!memory.empty()) {
    std::size_t length = run_at(0);
    if (length >= kShortestRun) {
      append_number(packed, kLongRun, 1);
      packed.push_back(memory[0]);
      append_number(packed, length, 2);
    } else {
      const std::size_t limit = std::min<std::size_t>(memory.size(), kLongRun - 1);
      while (length < limit && run_at(length) < kShortestRun) ++length;
      append_number(packed, length, 1);
      append_bytes(packed, memory.first(length));
    }
    memory = memory.subspan(length);
  }
  packed.push_back(0);
  return packed;
}

SaveFile parse_nocash(std::span<const std::uint8_t> file) {
  SaveFile save;
  ByteReader reader(file, kNocashDamaged);
  append_bytes(save.header, reader.take(kNocashHeaderSize));
  const std::uint32_t data_size = reader.number(4);
  if (as_text(save.header).ends_with(std::string_view("SRAM\0\0\0\0", 8))) {
    save.format = SaveFile::Format::NocashPlain;
    append_bytes(save.memory, reader.take(data_size));
  } else if (as_text(save.header).ends_with(std::string_view("SRAM\1\0\0\0", 8))) {
    save.format = SaveFile::Format::NocashPacked;
    const std::uint32_t size = reader.number(4);
    save.memory = unpack_runs(reader.take(data_size), size);
  } else {
    throw Error(
        "this save of no$gba's is packed in a way that procscope cannot read. Set no$gba's "
        "SAV/SNA file format to Raw, and save again.");
  }
  if (!is_chip_size(save.memory.size())) throw Error(kNocashDamaged);
  append_bytes(save.trailer, reader.rest());
  return save;
}

}  // namespace

SaveFile parse_save_file(std::span<const std::uint8_t> file) {
  if (as_text(file).starts_with(kNocashMagic)) return parse_nocash(file);

  constexpr std::size_t kSmallestChip = 512;
  const bool has_clock =
      file.size() >= kSmallestChip + kClockSize && is_chip_size(file.size() - kClockSize);
  if (!file.empty() && !has_clock && !is_chip_size(file.size())) {
    throw Error(
        fmt::format("this is {}, which is the size of no GBA save chip. A battery save is a .sav "
                    "of 32 or 64 KiB, as mGBA writes it; a savestate goes to --state.",
                    counted(file.size(), "byte")));
  }
  SaveFile save;
  append_bytes(save.memory, file.first(file.size() - (has_clock ? kClockSize : 0)));
  append_bytes(save.trailer, file.subspan(save.memory.size()));
  return save;
}

Bytes serialize(const SaveFile& save) {
  using enum SaveFile::Format;
  const Bytes data = save.format == NocashPacked ? pack_runs(save.memory) : save.memory;
  Bytes file = save.header;
  if (save.format != Raw) append_number(file, data.size(), 4);
  if (save.format == NocashPacked) append_number(file, save.memory.size(), 4);
  append_bytes(file, data);
  append_bytes(file, save.trailer);
  return file;
}

}  // namespace procscope::mgba
