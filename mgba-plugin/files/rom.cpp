#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <utility>

#include "debuginfo/elf.h"
#include "guest/error.h"
#include "guest/file.h"
#include "guest/text.h"
#include "mgba-plugin/cartridge.h"
#include "mgba-plugin/files/patch.h"
#include "target/gba.h"

namespace procscope {

namespace {

/// An ELF carries debugging information besides the ROM.
constexpr std::uint64_t kElfLimit = 256 * kMebibyte;

/// The first instruction is an ARM branch. The BIOS also requires a fixed byte, but like mGBA we
/// accept a fresh build, whose logo and fixed byte are still blank.
bool has_header(std::span<const std::uint8_t> bytes) {
  constexpr std::size_t kFixedByte = 0xB2;
  constexpr std::size_t kLogoSize = 0x9C;
  if (bytes.size() < gba::kHeaderSize || bytes[3] != 0xEA) return false;
  return bytes[kFixedByte] == 0x96 ||
         std::ranges::all_of(bytes.subspan(4, kLogoSize), [](std::uint8_t b) { return b == 0; });
}

void check_size(std::string_view name, std::uint64_t size) {
  if (size <= gba::kRom.size) return;
  throw Error(fmt::format("{}: this is {}, and the limit for a ROM is 32 MiB.", name,
                          counted(size, "byte")));
}

Bytes unzip(const Bytes& file, const std::string& name) {
  const auto damaged = [&] {
    return Error(
        fmt::format("{}: this zip is damaged, cut short or locked with a password. "
                    "Unpack it, and open the ROM itself.",
                    name));
  };
  zip_source_t* source = zip_source_buffer_create(file.data(), file.size(), 0, nullptr);
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
  if (!archive) {
    zip_source_free(source);
    throw damaged();
  }

  std::vector<zip_stat_t> roms;
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
  for (zip_uint64_t i = 0; i < count; ++i) {
    zip_stat_t entry{};
    if (zip_stat_index(archive.get(), i, 0, &entry) != 0) throw damaged();
    const std::string file_name = lower_case(std::filesystem::path(entry.name).filename().string());
    // macOS adds a hidden "._" file for each real file.
    if (file_name.starts_with("._")) continue;
    if (file_name.ends_with(".gba") || file_name.ends_with(".agb")) roms.push_back(entry);
  }
  if (roms.empty()) throw Error(fmt::format("{}: there is no .gba file in this zip.", name));
  if (roms.size() > 1) {
    throw Error(fmt::format("{}: this zip holds {}, among them {} and {}. Unpack the one to open.",
                            name, counted(roms.size(), "ROM"), printable(roms[0].name),
                            printable(roms[1].name)));
  }

  check_size(name, roms[0].size);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(
      zip_fopen_index(archive.get(), roms[0].index, 0), zip_fclose);
  // The checksum is tested only by a read that reaches past the end.
  Bytes rom(roms[0].size + 1);
  if (!entry || std::cmp_not_equal(zip_fread(entry.get(), rom.data(), rom.size()), roms[0].size) ||
      zip_fread(entry.get(), &rom.back(), 1) != 0) {
    throw damaged();
  }
  rom.pop_back();
  return rom;
}

}  // namespace

void check_rom(const Rom& rom) {
  check_size(rom.name, rom.bytes.size());
  if (rom.bytes.size() < gba::kHeaderSize) {
    throw Error(fmt::format("{}: this is {}, less than a GBA ROM's header. It may be cut short.",
                            rom.name, counted(rom.bytes.size(), "byte")));
  }
  if (!has_header(rom.bytes)) {
    throw Error(
        fmt::format("{}: this is not a GBA ROM: it has no cartridge header. Open a .gba, an "
                    ".elf or a .zip; a patch, savestate, save or recording goes with its ROM, "
                    "as --patch, --state, --save or --replay.",
                    rom.name));
  }
}

Rom rom_from_elf(std::span<const std::uint8_t> elf, std::string name) {
  const auto refuse = [&](std::string_view why) {
    return Error(fmt::format("{}: this ELF {}. Open the .gba instead.", name, why));
  };
  const Elf file(elf, name);
  if (file.machine() != Elf::Machine::Arm) throw refuse("is not a program for the GBA");

  Bytes rom;
  for (const Elf::Segment& segment : file.segments()) {
    if (!gba::kRom.contains(segment.physical_address)) continue;
    const std::size_t offset = segment.physical_address.value() - gba::kRom.start.value();
    check_size(name, offset + segment.bytes.size());
    rom.resize(std::max(rom.size(), offset + segment.bytes.size()));
    std::ranges::copy(segment.bytes, &rom[offset]);
  }
  if (rom.empty() && gba::kEwram.contains(file.entry())) {
    throw Error(
        fmt::format("{}: this ELF is a multiboot program, which runs from RAM. procscope runs "
                    "only cartridges: link it at 0x08000000.",
                    name));
  }
  if (!has_header(rom)) throw refuse("has no cartridge header at 0x08000000");
  return {std::move(name), std::move(rom)};
}

Rom load_rom(const std::filesystem::path& path, const std::filesystem::path& patch) {
  const bool named_elf = equal_ignoring_case(path.extension().string(), ".elf");
  Rom rom{path.string(), named_elf ? read_file(path, "program", kElfLimit)
                                   : read_file(path, "ROM", gba::kRom.size)};
  if (Elf::has_magic(rom.bytes)) {
    rom = rom_from_elf(rom.bytes, rom.name);
  } else if (as_text(rom.bytes).starts_with("PK")) {
    rom.bytes = unzip(rom.bytes, rom.name);
  }
  check_rom(rom);

  if (!patch.empty()) {
    const Bytes changes = read_file(patch, "patch", 2 * std::uint64_t{gba::kRom.size});
    try {
      rom.bytes = mgba::apply_patch(rom.bytes, changes);
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", patch.string(), error.what()));
    }
  }
  rom.name = path.filename().string();
  return rom;
}

}  // namespace procscope
