#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"
#include "tests/mgba-plugin/cpu_support.h"
#include "tests/mgba-plugin/patched_demo.h"
#include "tests/mgba-plugin/traced_gba.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

constexpr std::uint32_t kProgram = 0x08600000;
constexpr std::uint32_t kPacked = kProgram + 0x58, kPattern = kProgram + 0x64;
constexpr std::uint32_t kTarget = 0x0203FF00;
constexpr AddressRange kWritten{Address(kTarget), 0x60};

/// The demo, which as it starts writes to kWritten in every way that there is.
Rom demo_with_every_writer() {
  Rom rom = demo_that_starts_with({0x4800, 0x4700}, {kProgram + 1});  // ldr r0, [pc]; bx r0
  rom.bytes.resize(kProgram - gba::kRom.start.value());
  const auto append = [&](std::uint32_t size, std::initializer_list<std::uint32_t> values) {
    for (const std::uint32_t value : values) {
      for (std::uint32_t i = 0; i < size; ++i) {
        rom.bytes.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
      }
    }
  };
  append(2, {
                0xB510,  // 00 push {r4, lr}
                0xA407,  // 02 adr r4, arguments
                0xCC03,  // 04 ldmia r4!, {r0, r1}
                0x7001,  // 06 strb r1, [r0]
                0x8041,  // 08 strh r1, [r0, #2]
                0x3004,  // 0A adds r0, #4
                0xC012,  // 0C stmia r0!, {r1, r4}
                0xCC07,  // 0E ldmia r4!, {r0-r2}
                0xDF0B,  // 10 swi CpuSet
                0xCC07,  // 12 ldmia r4!, {r0-r2}
                0xDF0C,  // 14 swi CpuFastSet
                0xCC03,  // 16 ldmia r4!, {r0, r1}
                0xDF11,  // 18 swi LZ77UnCompWram
                0xCC0F,  // 1A ldmia r4!, {r0-r3}
                0xC307,  // 1C stmia r3!, {r0-r2}
                0xBD10,  // 1E pop {r4, pc}
            });
  // The first address is in a mirror. The DMA waits for the VBlank.
  append(4, {kTarget + 0x40000, 0x11223344});
  append(4, {kPattern, kTarget + 0x10, 2});
  append(4, {kPattern, kTarget + 0x20, 0x01000008});
  append(4, {kPacked, kTarget + 0x40});
  append(4, {kTarget + 4, kTarget + 0x50, 0x94000002, 0x040000B0});
  append(4, {0x00000310, 0x0C0B0A00, 0});
  append(4, {0xA1A2A3A4});
  return rom;
}

/// When an emulator with nothing of ours in it runs each instruction of the program, and changes
/// each byte of kWritten.
struct SteppedWrites {
  struct Change {
    Position before, after;
  };

  SteppedWrites(const Rom& rom, Frame frames) {
    const TempDir folder;
    BareGba bare(folder.write("writers.gba", as_text(rom.bytes)));
    const auto live = bare.memory().bytes(kWritten.start, kWritten.size);
    Bytes old(live.begin(), live.end());
    while (bare.frame() < frames) {
      const Position before = Position::before(bare.frame(), bare.clock());
      if (bare.at_instruction()) ran.emplace(bare.registers().pc(), before);
      bare.step();
      if (std::memcmp(old.data(), live.data(), old.size()) == 0) continue;
      for (std::uint32_t i = 0; i < old.size(); ++i) {
        if (old[i] == live[i]) continue;
        changed[kWritten.start + i] = {before, Position::before(bare.frame(), bare.clock())};
        old[i] = live[i];
      }
    }
  }

  std::map<Address, Position> ran;
  std::map<Address, Change> changed;
};

std::string summary_of(const Store& store) {
  return fmt::format("+{:02X}:{} = {:X} by {} at {:02X} from {:X}", store.address - kWritten.start,
                     store.size, store.value,
                     std::array{"cpu", "dma", "bios"}[static_cast<std::size_t>(store.writer)],
                     store.instruction - Address(kProgram), store.from.value());
}

TEST(CpuProbes, AStoreNamesTheInstructionThatAskedForItWhoeverMadeIt) {
  const Rom rom = demo_with_every_writer();
  TracedGba game(open_cartridge(rom), {});
  CpuRecorder heard;
  game.target->cpu()->listen(&heard, {.stores = {kWritten}});
  game.run(4);

  std::vector<std::string> expected = {
      "+00:1 = 44 by cpu at 06 from 0",          "+02:2 = 3344 by cpu at 08 from 0",
      "+04:4 = 11223344 by cpu at 0C from 0",    "+08:4 = 8600028 by cpu at 0C from 0",
      "+10:2 = A3A4 by bios at 10 from 8600064", "+12:2 = A1A2 by bios at 10 from 8600066"};
  for (int offset = 0x20; offset < 0x40; offset += 4) {
    expected.push_back(fmt::format("+{:02X}:4 = A1A2A3A4 by bios at 14 from 8600064", offset));
  }
  expected.insert(
      expected.end(),
      {"+40:1 = A by bios at 18 from 8600058", "+41:1 = B by bios at 18 from 8600058",
       "+42:1 = C by bios at 18 from 8600058", "+50:4 = 11223344 by dma at 1C from 203FF04",
       "+54:4 = 8600028 by dma at 1C from 203FF08"});
  std::vector<std::string> found;
  std::ranges::transform(heard.stores, std::back_inserter(found), summary_of);
  ASSERT_EQ(found, expected);

  const SteppedWrites stepped(rom, 4);
  for (const Store& store : heard.stores) {
    SCOPED_TRACE(summary_of(store));
    EXPECT_EQ(store.asked_at, stepped.ran.at(store.instruction));
    const auto [before, after] = stepped.changed.at(store.address);
    EXPECT_GT(store.position, before);
    EXPECT_LT(store.position, after);
  }
}

TEST(CpuProbes, ACheckpointRemembersWhoEnabledADmaThatIsStillWaiting) {
  TracedGba game(open_cartridge(demo_with_every_writer()), {});
  std::vector<Store> by_dma;
  for (int frame = 0; frame < 4; ++frame) {
    TracedGba replay(game.target->states()->copy(), {});
    replay.target->states()->restore(game.target->states()->checkpoint());
    CpuRecorder heard;
    replay.target->cpu()->listen(&heard, {.stores = {{Address(kTarget + 0x54), 1}}});
    replay.run(1);
    by_dma.insert(by_dma.end(), heard.stores.begin(), heard.stores.end());
    game.run(1);
  }
  ASSERT_EQ(by_dma.size(), 1U);
  EXPECT_EQ(by_dma[0].instruction, Address(kProgram + 0x1C));
  EXPECT_EQ(by_dma[0].asked_at.frame + 1, by_dma[0].position.frame);
}

TEST(CpuProbes, EveryStoreTogetherMakesTheMemoryOfABareEmulator) {
  TracedGba game("demo", {});
  CpuRecorder heard;
  game.target->cpu()->listen(&heard, {.every_store = true});
  game.run(20);
  BareGba bare(demo_rom("demo"));
  bare.run(20);

  for (const AddressRange& ram : {gba::kEwram, gba::kIwram}) {
    Bytes rebuilt(ram.size);
    for (const Store& store : heard.stores) {
      if (!ram.contains(store.address)) continue;
      std::uint8_t* bytes = &rebuilt[store.address - ram.start];
      ASSERT_EQ(std::memcmp(bytes, &store.previous, store.size), 0) << to_string(store.address);
      std::memcpy(bytes, &store.value, store.size);
    }
    EXPECT_TRUE(std::ranges::equal(rebuilt, bare.memory().bytes(ram.start, ram.size)));
  }
}

TEST(CpuProbes, MemoryThatTheBiosClearsIsBlamedOnTheCall) {
  constexpr Address kCode{0x03005000};
  TracedGba game("demo", {.events = {EventKind::Write}, .watched = {{Address(kTarget), 4}}});
  game.run(10);
  Cpu& cpu = *game.target->cpu();
  cpu.write_memory(Address(kTarget), Bytes{7});
  // movs r0, #1; swi RegisterRamReset; b .
  cpu.write_memory(kCode, Bytes{0x01, 0x20, 0x01, 0xDF, 0xFE, 0xE7});
  cpu.write_register(Registers::kCpsr, 0xBF);
  cpu.write_register(Registers::kPc, kCode.value());
  CpuRecorder heard;
  cpu.listen(&heard, {.stores = {kWritten}});
  game.run(2);

  ASSERT_EQ(heard.stores.size(), 1U);
  EXPECT_EQ(heard.stores[0].previous, 7U);
  EXPECT_EQ(heard.stores[0].writer, Store::Writer::Bios);
  EXPECT_EQ(heard.stores[0].instruction, kCode + 2);
  ASSERT_EQ(game.of_kind(EventKind::Write).size(), 1U);
  EXPECT_EQ(game.of_kind(EventKind::Write)[0].caller, kCode + 2);
}

TEST(CpuProbes, LoadsOfEveryWidthAreReportedWithTheirInstruction) {
  TracedGba game(open_cartridge(demo_with_every_writer()), {});
  CpuRecorder heard;
  game.target->cpu()->listen(&heard, {.every_load = true});
  game.run(4);

  std::set<std::uint32_t> sizes;
  std::map<Address, std::vector<std::uint32_t>> values;
  for (const Load& load : heard.loads) {
    values[load.instruction].push_back(load.value);
    if (!gba::kRom.contains(load.address)) continue;
    sizes.insert(load.size);
    ASSERT_EQ(load.value, game.target->memory().read(load.address, load.size));
  }
  EXPECT_EQ(sizes, (std::set{1U, 2U, 4U}));
  EXPECT_EQ(values[Address(kProgram + 0x16)], (std::vector{kPacked, kTarget + 0x40}));
  EXPECT_EQ(values[Address(kProgram + 0x1E)].size(), 2U);
  // What the BIOS reads to unpack is no load of the SWI's.
  EXPECT_TRUE(values[Address(kProgram + 0x18)].empty());
}

TEST(CpuProbes, ABreakpointIsHitWheneverABareEmulatorRunsItsInstruction) {
  BareGba bare(demo_rom("demo"));
  bare.run(20);
  std::map<Address, std::vector<Position>> ran;
  for (; bare.frame() < 23; bare.step()) {
    if (!bare.at_instruction()) continue;
    ran[bare.registers().pc()].push_back(Position::before(bare.frame(), bare.clock()));
  }

  TracedGba game("demo", {});
  game.run(20);
  const Checkpoint start = game.target->states()->checkpoint();
  // Each round takes instructions that lie far apart, and all rounds take them all.
  constexpr std::size_t kRounds = 40;
  for (std::size_t round = 0; round < kRounds; ++round) {
    CpuProbes probes;
    std::vector<Position> expected;
    std::size_t index = 0;
    for (const auto& [address, positions] : ran) {
      if (index++ % kRounds != round) continue;
      probes.instructions.push_back(address);
      expected.insert(expected.end(), positions.begin(), positions.end());
    }
    std::ranges::sort(expected);

    CpuRecorder heard;
    heard.stops = round % 2 == 0;
    game.target->states()->restore(start);
    game.target->cpu()->listen(&heard, probes);
    game.run(3);
    ASSERT_TRUE(heard.positions == expected) << "round " << round;
  }
}

TEST(CpuProbes, AGameWithEveryProbeOnIsABareOneToTheCycle) {
  TracedGba game("demo");
  const auto symbols = demo_symbols("demo");
  CpuRecorder heard;
  Cpu& cpu = *game.target->cpu();
  cpu.set_alarms(true, kStackFloor);
  cpu.listen(&heard, {.instructions = {symbols->find("Proc_Start_Body")->address + 8,
                                       symbols->find("Interrupt_Dispatch")->address},
                      .stores = {gba::kOam, gba::kRegisters}});
  heard.stops = true;
  game.buttons = wandering_buttons;
  BareGba bare(demo_rom("demo"));
  for (Frame frame = 0; frame < 150; ++frame) {
    game.run(1);
    bare.run(1, wandering_buttons(frame));
    ASSERT_EQ(game.events.back().clock, bare.clock());
    ASSERT_EQ(cpu.registers(), bare.registers());
  }
  for (const AddressRange& ram : {gba::kEwram, gba::kIwram}) {
    EXPECT_TRUE(std::ranges::equal(game.target->memory().bytes(ram.start, ram.size),
                                   bare.memory().bytes(ram.start, ram.size)));
  }
  EXPECT_GT(heard.positions.size(), 150U);
  EXPECT_GT(heard.stores.size(), 150U);
}

TEST(CpuProbes, AWatchSeesStoresToVideoMemoryThroughAMirror) {
  const Rom rom = demo_that_starts_with({0x4801, 0x8000, 0x4770, 0x46C0},  // strh r0, [r0]; bx lr
                                        {0x05000BFE});
  TracedGba game(open_cartridge(rom),
                 {.events = {EventKind::Write}, .watched = {{Address(0x050003FE), 2}}});
  game.run(3);
  const std::vector<Event> writes = game.of_kind(EventKind::Write);
  ASSERT_FALSE(writes.empty());
  EXPECT_EQ(writes[0].value, 0x0BFEU);
  EXPECT_EQ(game.target->memory().u16(writes[0].caller), 0x8000U);
}

TEST(CpuEdits, WrittenMemoryChangesWithNoEventOrAlarm) {
  const Address palette(0x050003FD);
  TracedGba game("demo", {.events = {EventKind::Write}, .watched = {{Address(kTarget), 4}}});
  Cpu& cpu = *game.target->cpu();
  const Memory& memory = game.target->memory();
  cpu.set_alarms(true, kStackFloor);
  game.run(10);
  const auto neighbour = memory.u8(palette - 1);

  cpu.write_memory(Address(kTarget + 1), Bytes{1, 2, 3});
  cpu.write_memory(palette, Bytes{0x7F});
  cpu.write_memory(game.target->profile().slot_address(63), Bytes{9});
  game.run(1);
  EXPECT_EQ(memory.u32(Address(kTarget)), 0x03020100U);
  EXPECT_EQ(memory.u8(palette), 0x7FU);
  EXPECT_EQ(memory.u8(palette - 1), neighbour);
  EXPECT_TRUE(game.of_kind(EventKind::Write).empty());
  EXPECT_TRUE(cpu.take_alarms().empty());

  for (const std::uint32_t address : {0x00000000U, 0x0203FFFFU, 0x08000000U, 0x0E000000U}) {
    EXPECT_THROW(cpu.write_memory(Address(address), Bytes{5, 5}), Error) << address;
  }
  EXPECT_EQ(memory.u8(Address(0x0203FFFF)), 0U);
}

TEST(CpuEdits, CodeThatIsWrittenAndJumpedToRuns) {
  TracedGba game("demo", {});
  game.run(10);
  Cpu& cpu = *game.target->cpu();
  // Thumb, in the system mode, with interrupts off.
  cpu.write_register(Registers::kCpsr, 0xBF);
  cpu.write_register(Registers::kPc, kTarget);
  cpu.write_register(3, 40);
  cpu.write_memory(Address(kTarget), Bytes{0x02, 0x33, 0xFE, 0xE7});  // adds r3, #2; b .
  game.run(2);
  EXPECT_EQ(cpu.registers().r[3], 42U);
  EXPECT_EQ(cpu.registers().pc(), Address(kTarget + 2));
  EXPECT_THROW(cpu.write_register(Registers::kCpsr, 0), Error);
  EXPECT_THROW(cpu.write_register(17, 0), Error);
}

TEST(CpuEdits, TheThumbBitMayComeAfterTheProgramCounter) {
  TracedGba game("demo", {});
  game.run(10);
  Cpu& cpu = *game.target->cpu();
  cpu.write_register(Registers::kCpsr, 0x9F);
  cpu.write_register(Registers::kPc, kTarget + 2);
  cpu.write_register(Registers::kCpsr, 0xBF);
  EXPECT_EQ(cpu.registers().pc(), Address(kTarget + 2));
}

std::string decoded(const Bytes& code, bool thumb, std::uint32_t offset = 0) {
  static const Disassembler disassemble = open_cartridge(load_demo("demo"))->cpu()->disassembler();
  const Memory memory(std::endian::little, {Region::owning(gba::kRom.start, code)});
  const auto one = disassemble(memory, gba::kRom.start + offset, thumb);
  if (!one) return "none";
  return fmt::format("{} | {} {:X} {:X}{}", one->text, one->size, one->target.value(),
                     one->literal.value(), one->is_call ? " call" : "");
}

TEST(Disassembler, GivesTargetsLiteralsAndCalls) {
  EXPECT_EQ(decoded({0x00, 0xF0, 0x10, 0xF8}, true), "bl 0x08000024 | 4 8000024 0 call");
  EXPECT_EQ(decoded({0xFF, 0xF7, 0xFE, 0xFF}, true), "bl 0x08000000 | 4 8000000 0 call");
  EXPECT_EQ(decoded({0xFE, 0xD0}, true), "beq 0x08000000 | 2 8000000 0");
  EXPECT_EQ(decoded({0, 0, 0x01, 0x48}, true, 2), "ldr r0, [0x08000008] | 2 0 8000008");
  EXPECT_EQ(decoded({0x70, 0x47}, true), "bx lr | 2 0 0");
  EXPECT_TRUE(decoded({0x00, 0xF8}, true).ends_with("| 2 0 0 call"));
  EXPECT_TRUE(decoded({0x00, 0xF0}, true).ends_with("| 2 0 0"));

  EXPECT_EQ(decoded({0x02, 0, 0, 0xEB}, false), "bl 0x08000010 | 4 8000010 0 call");
  EXPECT_EQ(decoded({0x04, 0, 0x1F, 0xE5}, false), "ldr r0, [0x08000004] | 4 0 8000004");
  EXPECT_EQ(decoded({0x0F, 0xE0, 0xA0, 0xE1, 0x10, 0xFF, 0x2F, 0xE1}, false, 4),
            "bx r0 | 4 0 0 call");
  EXPECT_EQ(decoded({0, 0, 0, 0, 0, 0}, false, 2), "none");
  EXPECT_EQ(decoded({0, 0}, false), "none");
}

}  // namespace
}  // namespace procscope::test
