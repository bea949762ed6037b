// `stack` and `blame` against a bare emulator that is stepped from power-on.

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "debuginfo/symbol_file.h"
#include "explain/blame.h"
#include "mgba-plugin/cartridge.h"
#include "target/gba.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/files.h"
#include "tests/support/rounds.h"

namespace procscope::test {
namespace {

/// Knows calls by their encodings, where the product goes by what they do to LR, and writers by
/// comparing memory after each instruction, where the product taps stores.
class Reference {
 public:
  struct Word {
    Address address;
    std::uint32_t value = 0, previous = 0;
    Address writer;
    Frame frame = 0;
  };

  Reference(const SymbolTable& symbols, const std::vector<Address>& addresses) : symbols_(symbols) {
    for (const Address address : addresses) words.push_back({address});
  }

  void step() {
    const bool runs = gba.at_instruction();
    const Registers before = gba.registers();
    const Frame frame = gba.frame();
    gba.step();
    const Registers after = gba.registers();
    const bool interrupted =
        !runs && after.pc() == gba::kInterruptVector && before.pc() != after.pc();
    if (interrupted) calls_.push_back({first_half(before), before.pc(), before.game_sp, true});
    if (!runs) return;

    const Address next = before.pc() + (before.thumb() ? 2 : 4);
    if (after.pc() != next && is_call(before) && !is_far_jump(before.pc(), after.pc())) {
      calls_.push_back({first_half(before), next, before.game_sp});
    } else if (after.pc() != next) {
      while (!calls_.empty() && calls_.back().sp < after.game_sp) calls_.pop_back();
      if (!calls_.empty() && calls_.back().back == after.pc() && calls_.back().sp == after.game_sp)
        calls_.pop_back();
    }
    for (Word& word : words) {
      const std::uint32_t value = memory_.u32(word.address).value();
      if (value != word.value) word = {word.address, value, word.value, before.pc(), frame};
    }
  }

  /// Innermost first, without the BIOS's own.
  std::vector<Address> callers() const {
    std::vector<Address> all;
    for (auto call = calls_.rbegin(); call != calls_.rend(); ++call) {
      if (call->interrupt || !gba::kBios.contains(call->at)) all.push_back(call->at);
    }
    return all;
  }

  BareGba gba{demo_rom("demo")};
  std::vector<Word> words;

 private:
  struct Pending {
    Address at, back, sp;
    bool interrupt = false;
  };

  std::uint32_t half(Address at) const { return memory_.u16(at).value_or(0); }
  Address first_half(const Registers& cpu) const {
    const bool pair =
        cpu.thumb() && half(cpu.pc()) >> 11U == 0x1F && half(cpu.pc() - 2) >> 11U == 0x1E;
    return cpu.pc() - (pair ? 2 : 0);
  }
  /// A BL into the middle of its own routine, and not to a bare BX there.
  bool is_far_jump(Address from, Address to) const {
    const Symbol* routine = symbols_.containing(from);
    return routine != nullptr && routine == symbols_.containing(to) && to != routine->address &&
           half(to) >> 8U != 0x47;
  }
  bool is_call(const Registers& cpu) const {
    const Address at = cpu.pc();
    if (cpu.thumb())
      return half(at) >> 11U == 0x1F || half(at) >> 8U == 0xDF || half(at - 2) == 0x46FE;
    const std::uint32_t kind = half(at + 2) >> 8U & 15U;
    return kind == 0xB || kind == 0xF || memory_.u32(at - 4) == 0xE1A0E00F;
  }

  const SymbolTable& symbols_;
  Memory memory_ = gba.memory();
  std::vector<Pending> calls_;
};

TEST(NativeReference, StackAndBlameAgreeWithItAtSeededMoments) {
  constexpr Frame kFrames = 30;
  const SymbolFile elf = read_symbol_file(build_path("demo/gba/demo.elf"));
  const auto symbols = std::make_shared<SymbolTable>(elf.symbols);
  procscope::Run run(
      open_cartridge(load_rom(demo_rom("demo"))),
      {.symbols = symbols, .history = RunOptions::kDefaultHistory, .keyframe_spacing = 1});
  while (run.position().frame < kFrames) run.advance();

  // Each store to these changes them, so that a comparison sees them all.
  const Memory none;
  Reference reference(*symbols, {elf.debug_info.find("gGame.clock", none)->address,
                                 elf.debug_info.find("gGame.idle", none)->address,
                                 elf.debug_info.find("gGame.seed", none)->address});
  std::mt19937_64 random(12);
  std::set<std::uint64_t> clocks;
  while (clocks.size() < rounds(1000)) {
    clocks.insert((10 + random() % (kFrames - 12)) * gba::kCyclesPerFrame +
                  random() % gba::kCyclesPerFrame);
  }

  std::set<std::size_t> depths;
  for (const std::uint64_t clock : clocks) {
    while (reference.gba.clock() < clock || !reference.gba.at_instruction()) reference.step();
    const Position moment = Position::before(reference.gba.frame(), reference.gba.clock());
    std::vector<Address> callers;
    const Stack stack = stack_at(run, moment);
    for (const Call& call : std::span(stack).subspan(1)) callers.push_back(call.address);
    ASSERT_EQ(callers, reference.callers()) << clock;
    depths.insert(callers.size());

    const Reference::Word& word = reference.words[clock % reference.words.size()];
    if (!word.writer) continue;
    const auto found = blame(run, {word.address, 4}, moment);
    ASSERT_TRUE(found) << clock;
    const Store& store = found->write.store;
    ASSERT_EQ(
        std::tie(found->stack.at(0).address, store.position.frame, store.previous, store.value),
        std::tie(word.writer, word.frame, word.previous, word.value))
        << clock;
  }
  EXPECT_GE(depths.size(), 4U);
}

}  // namespace
}  // namespace procscope::test
