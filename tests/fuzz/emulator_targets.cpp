// What the two plugins read.

#include <lz4.h>
#include <zlib.h>

#include "dolphin-scripts/dump/savestate.h"
#include "guest/file.h"
#include "guest/text.h"
#include "mgba-plugin/cartridge.h"
#include "mgba-plugin/files/patch.h"
#include "mgba-plugin/files/retroarch.h"
#include "mgba-plugin/files/save_file.h"
#include "mgba-plugin/stock/stock_stream.h"
#include "tests/fuzz/fuzz_target.h"

namespace procscope::test {

namespace {

using namespace std::string_literals;

std::string words(std::initializer_list<std::size_t> values) {
  std::string bytes;
  for (const std::size_t value : values) {
    for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
  }
  return bytes;
}

std::size_t crc(std::string_view bytes) { return crc32_z(0, as_bytes(bytes).data(), bytes.size()); }

constexpr std::string_view kRom = "an unpatched ROM";

/// A mutation never gets past the checksums of the ROM and the patch, so they are added here.
void run_patch(FuzzInput input) {
  std::string patch(as_text(input));
  if (!patch.starts_with("PATCH")) {
    patch += words({crc(kRom), crc("an UNpatched ROM")});
    patch += words({crc(patch)});
  }
  const Bytes rom = mgba::apply_patch(as_bytes(kRom), as_bytes(patch));
  require(rom.size() <= 32 * kMebibyte, "a patched ROM is within the limit");
}

std::vector<std::string> patch_seeds() {
  return {"PATCH\0\0\3\0\2UN\0\0\x20\0\0\0\4xEOF"s, "UPS1\x90\x90\x83\x20\x20\0"s,
          "BPS1\x90\x90\x80\x88\x85UN\xAA\x8A"s};
}

void run_rom_elf(FuzzInput input) { check_rom(rom_from_elf(input, "input")); }

std::vector<std::string> rom_elf_seeds() {
  std::string header(0xC0, '\0');
  header[3] = '\xEA';
  return {"\177ELF\1\1\1\0\0\0\0\0\0\0\0\0"s +
          words({0x00280002, 1, 0x08000000, 52, 0, 0, 0x00200034, 1, 0}) +
          words({1, 84, 0x08000000, 0x08000000, 0xC0, 0xC0, 5, 4}) + header};
}

void run_save_file(FuzzInput input) {
  const mgba::SaveFile save = mgba::parse_save_file(input);
  require(mgba::parse_save_file(serialize(save)).memory == save.memory, "it can be written back");
}

std::vector<std::string> save_file_seeds() {
  const std::string header = "NocashGbaBackupMediaSavDataFile\x1A" + std::string(32, '\0') + "SRAM";
  return {header + words({0, 4}) + "saveSTOP",
          header + words({1, 10, 0x200}) + "\2ab\x86x\x80\xFF\xF8\1\0STOP"s};
}

void run_retroarch_state(FuzzInput input) {
  const Bytes state = mgba::unwrap_retroarch_state(input).value_or(Bytes());
  require(state.size() <= 64 * kMebibyte, "a state is within the limit");
}

std::vector<std::string> retroarch_state_seeds() {
  return {"RASTATE\1ACHV" + words({1, 0, 0}) + "MEM " + words({4, 7, 0}) + "END " + words({0}),
          "#RZIPv\1#" + words({0x20000, 1, 0, 9}) + "\x78\x9C\x4B\4\0\0\x62\0\x62"s};
}

/// The input comes in two pieces, as it may from a socket.
void run_lua_stream(FuzzInput input) {
  mgba::StockStream stream;
  for (const FuzzInput piece : {input.first(input.size() / 2), input.subspan(input.size() / 2)}) {
    stream.append(piece);
    while (stream.next_frame()) {
      require(stream.memory().contains(stream.rom().start, stream.rom().size), "it has its ROM");
    }
  }
}

std::vector<std::string> lua_stream_seeds() {
  return {words({1, 1, 4, 0x100}) + words({2, 0x02000000, 4, 7}) + words({3, 1, 4, 60}) +
          words({2, 0x080000FC, 4, 7}) + words({3, 2, 4, 61})};
}

void run_dolphin_state(FuzzInput input) {
  const Region ram = ram_in_dump({input.begin(), input.end()}, "input");
  require(ram.bytes.size() >= 24 * kMebibyte, "all of the console's RAM is there");
}

std::vector<std::string> dolphin_state_seeds() {
  std::string state = words({0x02000000, 0x00040000}) + std::string(10, '\0') + "GFEE01";
  state.resize(18 + 0x20);
  state += "\x0D\x15\xEA\x5E";
  state.resize(18 + 32 * kMebibyte);
  std::string packed(state.size() / 200, '\0');
  packed.resize(static_cast<std::size_t>(LZ4_compress_default(state.data(), packed.data(),
                                                              static_cast<int>(state.size()),
                                                              static_cast<int>(packed.size()))));
  return {"GFEE01\0\0"s + words({0, 0, 0, 0, 0xBAADBABE + 170, 4}) + "2412" +
          words({0x00010001, 0, state.size(), 0, packed.size()}) + packed};
}

}  // namespace

std::vector<FuzzTarget> emulator_targets() {
  return {
      {"patch", run_patch, patch_seeds},
      {"rom_elf", run_rom_elf, rom_elf_seeds},
      {"save_file", run_save_file, save_file_seeds},
      {"retroarch_state", run_retroarch_state, retroarch_state_seeds},
      {"lua_stream", run_lua_stream, lua_stream_seeds},
      {"dolphin_state", run_dolphin_state, dolphin_state_seeds},
  };
}

}  // namespace procscope::test
