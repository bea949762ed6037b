// WHERE and conditions, and stacks that are full of junk.

#include <algorithm>

#include "cpu/unwind.h"
#include "cpu/where.h"
#include "guest/text.h"
#include "target/gba.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/fuzz/small_game.h"

namespace procscope::test {

namespace {

/// The first byte picks the parser.
void run_where(FuzzInput input) {
  if (input.empty()) return;
  const SmallGame game(0);
  const DebugInfo none;
  const Program program{game.memory, game.symbols, none};
  const std::string_view text = as_text(input.subspan(1));
  switch (input[0] % 4) {
    case 0: read_value(game.memory, parse_data(program, text)); break;
    case 1: require(!parse_code(program, text).empty(), "code has an address"); break;
    case 2: parse_value(program, text); break;
    default: Condition(program, text).holds(game.memory, {}); break;
  }
}

std::vector<std::string> where_seeds() {
  return {"00x02024E68:2", "0Script_Fade+0x4", "1Script_Fade+0x8",
          "2-0x10",        "3r0 == 5",         "30x02024E68:1 >= 2"};
}

/// The input is both the code and the stack, so that its words can be return addresses.
void run_unwinder(FuzzInput input) {
  constexpr std::uint32_t kSize = 256;
  constexpr Address kCode(0x08000000);
  Bytes bytes(kSize);
  std::ranges::copy(input.first(std::min<std::size_t>(input.size(), kSize)), bytes.begin());
  const Memory memory(std::endian::little, {{kCode, bytes}, {gba::kStackTop - kSize, bytes}});

  Registers now{.game_sp = gba::kStackTop - kSize + bytes[0], .game_lr = kCode.value() + bytes[1]};
  now.r[Registers::kPc] = kCode.value() + bytes[2];
  const SymbolTable symbols;
  const DebugInfo none;
  const auto frames = guess_frames({memory, symbols, none}, now, nullptr);
  require(frames.size() <= kSize / 4 + 1, "each frame has a word of its own, or LR");
  require(std::ranges::all_of(frames, &CallFrame::guessed), "a guess is marked as one");
}

std::vector<std::string> unwinder_seeds() {
  // A Thumb BL at 0x08000004, and its return address.
  return {std::string("\0\x09\x10\0\0\xF0\x04\xF8\x09\0\0\x08", 12)};
}

}  // namespace

std::vector<FuzzTarget> native_targets() {
  return {{"where", run_where, where_seeds}, {"unwinder", run_unwinder, unwinder_seeds}};
}

}  // namespace procscope::test
