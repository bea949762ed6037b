#include <gtest/gtest.h>
#include <zip.h>
#include <zlib.h>

// clang-format off
#include "mgba-plugin/machine/libmgba.h"
// clang-format on
#include <mgba-util/patch.h>

#include <map>

#include "guest/text.h"
#include "target/gba.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/mgba-plugin/traced_gba.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

using namespace std::string_literals;

/// A header with nothing but its first branch, and then text.
const std::string kHeader = "\x2E\0\0\xEA"s + std::string(gba::kHeaderSize - 4, '\0');
const std::string kRom = kHeader + "Eirika and Ephraim";

std::string checksum(std::string_view bytes) {
  const auto crc = static_cast<std::uint32_t>(crc32_z(0, as_bytes(bytes).data(), bytes.size()));
  return {reinterpret_cast<const char*>(&crc), sizeof crc};
}

/// As UPS and BPS write one.
std::string number(std::size_t value) {
  if (value < 0x80) return {static_cast<char>(0x80 | value)};
  return static_cast<char>(value & 0x7F) + number((value >> 7U) - 1);
}

std::string sealed(const std::string& mark, const std::string& changes, const std::string& result) {
  const std::string patch = mark + number(kRom.size()) + number(result.size()) + changes +
                            checksum(kRom) + checksum(result);
  return patch + checksum(patch);
}

const std::string kUpsResult = kHeader + "eirika and ephraim!";
const std::string kUps =
    sealed("UPS1", number(0xC0) + " \0"s + number(9) + " \0"s + number(5) + "!\0"s, kUpsResult);

/// What mGBA's own patcher makes of kRom: a second opinion on the patches above and below.
std::string patched_by_mgba(const std::string& file, std::size_t size) {
  const mgba::File source = mgba::read_only_file(as_bytes(file));
  Patch patch{};
  std::string result(size, '\0');
  const bool applied = loadPatch(source.get(), &patch) &&
                       patch.applyPatch(&patch, kRom.data(), kRom.size(), result.data(), size);
  return applied ? result : "refused";
}

class Roms : public testing::Test {
 protected:
  std::string loaded(const std::filesystem::path& rom, const std::filesystem::path& patch = {}) {
    std::string bytes;
    const std::string error = error_of([&] { bytes = as_text(load_rom(rom, patch).bytes); });
    return error == "no error" ? bytes : error;
  }
  std::string patched(const std::string& patch, const std::string& rom = kRom) {
    return loaded(folder_.write("game.gba", rom), folder_.write("hack.patch", patch));
  }
  std::filesystem::path zipped(const std::map<std::string, std::string>& files) {
    auto path = folder_ / "game.zip";
    zip_t* zip = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : files) {
      zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
    }
    EXPECT_EQ(zip_close(zip), 0);
    return path;
  }
  testing::AssertionResult refused(const std::string& error, std::string_view why) const {
    if (error.starts_with(folder_.path().string()) && error.find(why) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << printable(error.substr(0, 400));
  }

  TempDir folder_;
};

TEST_F(Roms, AnElfGivesTheSameCartridgeAsObjcopy) {
  for (const char* demo : {"demo", "moved"}) {
    EXPECT_TRUE(loaded(demo_rom(demo).replace_extension(".elf")) == read_text(demo_rom(demo)));
  }
}

TEST_F(Roms, AnElfThatIsCutShortOrForAnotherMachineIsRefused) {
  const std::string elf = read_text(demo_rom("demo").replace_extension(".elf"));
  for (const std::size_t size : {4U, 60U, 4000U}) {
    EXPECT_TRUE(refused(loaded(folder_.write("a.elf", elf.substr(0, size))), "truncated"));
  }
  constexpr std::size_t kMachine = 18;
  EXPECT_TRUE(refused(loaded(folder_.write("a.elf", std::string(elf).replace(kMachine, 1, "\x14"))),
                      "not a program for the GBA"));
}

TEST_F(Roms, AMissingShortHugeOrForeignFileIsRefused) {
  EXPECT_TRUE(refused(loaded(folder_ / "none.gba"), "cannot read this ROM"));
  std::filesystem::create_directory(folder_ / "folder.gba");
  EXPECT_TRUE(refused(loaded(folder_ / "folder.gba"), "cannot read this ROM"));
  EXPECT_TRUE(refused(loaded(folder_.write("a.gba", "")), "cut short"));
  EXPECT_TRUE(refused(loaded(folder_.write("a.gba", kRom.substr(0, 100))), "cut short"));
  EXPECT_TRUE(refused(loaded(folder_.write("a.gba", std::string(4096, 'x'))), "not a GBA ROM"));
  std::filesystem::resize_file(folder_.write("a.gba", kRom), gba::kRom.size + 1);
  EXPECT_TRUE(refused(loaded(folder_ / "a.gba"), "32 MiB"));
}

TEST_F(Roms, AZipGivesItsOneRomWhateverElseItHolds) {
  EXPECT_EQ(loaded(zipped({{"Read me.txt", "hello"},
                           {"Ma partie é/HACK.GBA", kRom},
                           {"__MACOSX/Ma partie é/._HACK.GBA", "junk"}})),
            kRom);
}

TEST_F(Roms, AZipWithoutExactlyOneSoundRomIsRefused) {
  EXPECT_TRUE(refused(loaded(zipped({{"hack.ups", kUps}})), "no .gba file"));
  EXPECT_TRUE(refused(loaded(zipped({{"a.gba", kRom}, {"b.gba", kRom}})), "a.gba and b.gba"));
  EXPECT_TRUE(refused(loaded(zipped({{"a.gba", std::string(gba::kRom.size + 1, 0)}})), "32 MiB"));

  const std::string zip = read_text(zipped({{"a.gba", kRom}}));
  EXPECT_TRUE(refused(loaded(folder_.write("cut.zip", zip.substr(0, 50))), "damaged"));
  std::string wrong_sum = zip;
  for (auto at = zip.find(checksum(kRom)); at != std::string::npos;
       at = zip.find(checksum(kRom), at + 1)) {
    ++wrong_sum[at];
  }
  EXPECT_TRUE(refused(loaded(folder_.write("bad.zip", wrong_sum)), "damaged"));
}

TEST_F(Roms, AUpsPatchIsAppliedAndTheRomIsLeftAlone) {
  EXPECT_EQ(patched(kUps), kUpsResult);
  EXPECT_EQ(patched_by_mgba(kUps, kUpsResult.size()), kUpsResult);
  EXPECT_EQ(read_text(folder_ / "game.gba"), kRom);
}

TEST_F(Roms, ABpsPatchIsAppliedWithAllFourOfItsActions) {
  const auto action = [](std::size_t kind, std::size_t size) {
    return number((size - 1) << 2U | kind);
  };
  const std::string result = kHeader + "Ephraim, Eirika!!!!";
  const std::string bps = sealed("BPS1",
                                 number(2) + "hi" + action(0, 0xC0) +          // the header
                                     action(2, 7) + number(2 * (0xC0 + 11)) +  // Ephraim
                                     action(1, 2) + ", " +                     //
                                     action(2, 6) + number(2 * 18 + 1) +       // Eirika
                                     action(1, 1) + "!" +                      //
                                     action(3, 3) + number(2 * (0xC0 + 15)),
                                 result);
  EXPECT_EQ(patched(bps), result);
  EXPECT_EQ(patched_by_mgba(bps, result.size()), result);
  EXPECT_TRUE(
      refused(patched(sealed("BPS1", number(0) + action(2, 9) + number(9999), result)), "damaged"));
}

TEST_F(Roms, AnIpsPatchIsAppliedAndMayGrowOrShrinkTheRom) {
  const std::string ips =
      "PATCH"
      "\0\0\xC7\0\3nor"
      "\0\0\xD2\0\0\0\3?"
      "EOF"s;
  const std::string result = kHeader + "Eirika nor Ephraim???";
  EXPECT_EQ(patched(ips), result);
  EXPECT_EQ(patched_by_mgba(ips, result.size()), result);
  EXPECT_EQ(patched(ips + "\0\0\xC6"s), kHeader + "Eirika");

  const std::string expanded = kRom + std::string(17 * kMebibyte, 'x');
  EXPECT_EQ(patched(ips, expanded).size(), expanded.size());
}

TEST_F(Roms, APatchForAnotherRomIsRefused) {
  const std::string other = kHeader + "Eliwood and Hector";
  EXPECT_TRUE(refused(patched(kUps, other), "made for another ROM"));
  EXPECT_TRUE(refused(patched(sealed("BPS1", number(0), kRom), other), "made for another ROM"));
  EXPECT_TRUE(refused(patched(kUps, kUpsResult), "already"));
}

TEST_F(Roms, APatchThatIsCutShortOrNoPatchIsRefused) {
  for (std::size_t size = 4; size < kUps.size(); ++size) {
    EXPECT_TRUE(refused(patched(kUps.substr(0, size)), "damaged"));
  }
  EXPECT_TRUE(refused(patched("PATCH\0\0\xC7\0\3n"s), "damaged"));
  EXPECT_TRUE(refused(patched("<!DOCTYPE html>"), "not a UPS, BPS or IPS patch"));
  EXPECT_TRUE(refused(loaded(folder_.write("a.gba", kRom), folder_ / "none.ups"), "cannot read"));
}

}  // namespace
}  // namespace procscope::test
