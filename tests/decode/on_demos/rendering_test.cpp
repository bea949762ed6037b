#include <gtest/gtest.h>

#include <algorithm>

#include <map>
#include <random>
#include <set>

#include "debuginfo/symbol_file.h"
#include "decode/profile_file.h"
#include "decode/sprite.h"
#include "mgba-plugin/machine/libmgba.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/files.h"

namespace procscope {
namespace {

constexpr int kWidth = 240, kHeight = 160;
constexpr std::uint32_t kBackdrop = 0xFFFF00FF;
constexpr std::uint32_t kTiles = 0x06010000, kPalettes = 0x05000200;
/// In RAM that the demo leaves alone.
constexpr std::uint32_t kIdleLoop = 0x0203FFF0, kDefinition = 0x0203F000, kSheet = 0x02030000;
constexpr std::uint16_t kFlipX = 0x1000, kFlipY = 0x2000;

/// The demo in mGBA, stopped after it has played for a while. From then on its engine runs only
/// when a test calls it, and the screen shows nothing but sprites.
class Rendering : public testing::Test {
 protected:
  void play_and_take_over(Frame frames) {
    for (Frame frame = 0; frame < frames; ++frame) {
      gba.run(1);
      std::vector<std::string> damage;
      for (const Ap& ap : decode_aps({memory, profile, symbols}, damage)) {
        seen[{ap.definition, ap.tile_base}] = ap;
      }
    }
    constexpr std::uint32_t kModeBits = 0x3F, kSystemInThumb = 0x3F;
    while ((read("cpsr") & kModeBits) != kSystemInThumb) core.step(&core);
    poke(0x04000200, 0);       // no interrupts
    poke(0x04000000, 0x1000);  // only sprites
    poke(0x04000050, 0);       // no blending
    poke(0x05000000, 0x7C1F);
    poke(kIdleLoop, 0xE7FE);
    call("Sprites_Finish");
  }

  std::uint32_t call(std::string_view routine, const std::vector<std::uint32_t>& arguments = {}) {
    for (std::size_t i = 0; i < arguments.size(); ++i) write("r" + std::to_string(i), arguments[i]);
    write("lr", kIdleLoop | 1);
    write("pc", symbols.find(routine)->address.value());
    while (read("pc") - kIdleLoop > 4) core.step(&core);
    return read("r0");
  }

  /// In slot 0, with the tile base, sheet and first matrix of `like`.
  std::uint32_t create(const Ap& like) {
    call("AP_ClearAll");
    const std::uint32_t ap = call("AP_Create", {like.definition.value(), 0});
    core.busWrite8(&core, ap + 0x21, like.first_affine);
    poke(ap + 0x22, like.tile_base);
    core.busWrite32(&core, ap + 0x24, like.graphics.value());
    return ap;
  }

  Ap slot_0() const { return decode_ap({memory, profile, symbols}, 0).value(); }

  /// How many pixels differ between the preview and what mGBA shows when the engine then draws it.
  int differences(ApPosition position) {
    Ap ap = slot_0();
    ap.position = position;
    const SpriteImage preview = draw_ap(memory, ap).value();
    call("AP_Display", {ap.address.value(), position.x, position.y});
    call("Sprites_Finish");
    call("Sprites_Upload");
    gba.run(2);

    const std::vector<std::uint32_t> screen = gba.pixels();
    pixels_seen += kWidth * kHeight - std::count(screen.begin(), screen.end(), kBackdrop);
    int count = 0;
    for (int i = 0; i < kWidth * kHeight; ++i) {
      const std::uint32_t ours =
          preview.at(i % kWidth - position.screen_x(), i / kWidth - position.screen_y());
      if ((ours != 0 ? ours : kBackdrop) != screen[static_cast<std::size_t>(i)]) ++count;
    }
    return count;
  }

  void poke(std::uint32_t address, std::uint32_t value) {
    core.busWrite16(&core, address, static_cast<std::uint16_t>(value));
  }
  std::uint32_t read(const char* name) {
    std::int32_t value = 0;
    core.readRegister(&core, name, &value);
    return static_cast<std::uint32_t>(value);
  }
  void write(const std::string& name, std::uint32_t value) {
    mgba::write_named_register(core, name.c_str(), static_cast<std::int32_t>(value));
  }
  Memory with_video() {
    std::vector<Region> regions = gba.memory().regions();
    for (const std::uint32_t start : {0x05000000U, 0x06000000U, 0x07000000U}) {
      std::size_t size = 0;
      const void* bytes = mCoreGetMemoryBlock(&core, start, &size);
      regions.push_back({Address(start), {static_cast<const std::uint8_t*>(bytes), size}, nullptr});
    }
    return {std::endian::little, regions};
  }

  test::BareGba gba{test::demo_rom("demo"), true};
  mCore& core = gba.core();
  const Memory memory = with_video();
  const Profile profile = builtin_profile("FE8U");
  const SymbolTable symbols{read_symbol_file(test::build_path("demo/gba/demo.elf")).symbols};
  std::map<std::pair<Address, std::uint16_t>, Ap> seen;
  std::ptrdiff_t pixels_seen = 0;
};

TEST_F(Rendering, EveryFrameOfTheDemoLooksAsInMgbaBePlainFlippedStreamedOrTurned) {
  play_and_take_over(600);
  int streamed = 0;
  int turned = 0;
  for (const auto& [key, like] : seen) {
    for (std::uint32_t animation = 0; animation < like.animation_count; ++animation) {
      const std::uint32_t slot = create(like);
      call("AP_SwitchAnimation", {slot, animation});
      std::set<Address> frames;
      for (int update = 0; update < 100; ++update) {
        const Ap ap = slot_0();
        if (frames.insert(ap.frame_address()).second) {
          SCOPED_TRACE(symbols.describe(ap.frame_address()));
          EXPECT_EQ(differences({120, 80}), 0);
          if (!ap.rot_scale) {
            EXPECT_EQ(differences({0x1FE | kFlipX, 155}), 0);
          }
          streamed += ap.graphics ? 1 : 0;
          turned += ap.rot_scale ? 1 : 0;
        }
        if ((call("AP_ExecFrame", {slot}) & 0xFFU) == 0) break;
      }
    }
  }
  EXPECT_GE(streamed, 3);
  EXPECT_GE(turned, 7);
  EXPECT_GT(pixels_seen, 10'000);
}

/// A definition of one frame, with parts of any shape, flip, depth and tile.
std::vector<std::uint32_t> any_definition(std::mt19937& random, bool turned, bool streamed) {
  const auto below = [&](std::uint32_t end) { return static_cast<std::uint32_t>(random() % end); };
  std::vector<std::uint32_t> words = {4, 6, 12, 2, 1, 0, 0, 0};
  if (turned)
    words.insert(words.end(), {0x8001, below(256), 0x60 + below(0x180), 0x60 + below(0x180)});
  const std::uint32_t parts = 1 + below(3);
  words.push_back(parts);
  for (std::uint32_t part = 0; part < parts; ++part) {
    const std::uint32_t mode = turned ? 0x100 | below(2) << 9U : 0;
    const std::uint32_t flips = turned ? 0 : below(2) * kFlipX | below(2) * kFlipY;
    words.push_back(((below(48) - 48) & 0xFFU) | mode | (below(4) == 0 ? 0x2000 : 0) |
                    below(3) << 14U);
    words.push_back(((below(64) - 64) & 0x1FFU) | flips | below(4) << 14U);
    words.push_back(streamed ? below(8) : below(0x200) | below(16) << 12U);
  }
  for (std::uint32_t part = 0; part < parts; ++part) words.push_back(below(0x100));
  return words;
}

TEST_F(Rendering, SoDoSeededRandomFramesOverRandomTiles) {
  play_and_take_over(10);
  std::mt19937 random(2004);
  const auto fill = [&](std::uint32_t start, std::uint32_t size, std::uint32_t mask) {
    for (std::uint32_t at = start; at < start + size; at += 2)
      poke(at, static_cast<std::uint32_t>(random()) & mask);
  };
  fill(kTiles, 0x8000, 0xFFFF);
  fill(kSheet, 0x8000, 0xFFFF);
  fill(kPalettes, 0x200, 0x7FFE);
  for (std::uint32_t round = 0; round < 120; ++round) {
    const bool streamed = round % 3 == 1;
    std::uint32_t at = kDefinition;
    for (const std::uint32_t word : any_definition(random, round % 3 == 2, streamed)) {
      poke(at, word);
      at += 2;
    }
    create({.definition = Address(kDefinition),
            .first_affine = static_cast<std::uint8_t>(round % 32),
            .tile_base = static_cast<std::uint16_t>(random() % 0x200),
            .graphics = Address(streamed ? kSheet : 0)});
    EXPECT_EQ(differences({120, 70}), 0) << "round " << round;
  }
  EXPECT_GT(pixels_seen, 100'000);
}

}  // namespace
}  // namespace procscope
