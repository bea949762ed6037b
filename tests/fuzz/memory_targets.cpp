// Guest memory, which may be torn or corrupt.

#include <algorithm>
#include <set>

#include "decode/disassembly.h"
#include "decode/discovery.h"
#include "decode/listing.h"
#include "decode/script.h"
#include "decode/sprite.h"
#include "engines/findings.h"
#include "explain/bottlenecks.h"
#include "guest/text.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/fuzz/small_game.h"
#include "trace/snapshot_events.h"
#include "trace/tracker.h"

namespace procscope::test {

namespace {

using namespace std::string_literals;

void require_printable(const std::string& text) {
  require(printable(text) == text, "what is shown has no control code");
}

/// Random bytes are seldom pointers, so the input is a list of writes of five bytes each:
/// where (3), and what (2), which is mostly the address of a slot or of something near a script.
void corrupt(SmallGame& game, FuzzInput input) {
  const Profile& profile = game.profile;
  for (; input.size() >= 5; input = input.subspan(5)) {
    const AddressRange range = profile.ram[input[0] % profile.ram.size()];
    const std::uint32_t offset = input[2] * 4U;
    const Address place = input[0] < 0x80
                              ? profile.slot_address(input[1] % 8U) + offset % profile.proc.size
                              : range.start + (input[1] * 0x400U + offset) % range.size;
    const std::uint32_t what = input[4];
    switch (input[3] % 8) {
      case 0: game.put(place, what, 4); break;
      case 1: game.put(place, profile.slot_address(what).value(), 4); break;
      case 2: game.put(place, (game.data.start + 2 * what).value(), 4); break;
      case 3: game.put(place, (profile.at(Site::FreeList) + 4 * what).value(), 4); break;
      case 4: game.put(place, what * 0x01010101U, 4); break;
      case 5: game.put(place, game.memory.u32(place).value_or(0) + what - 0x80, 4); break;
      default: game.put(place + input[3] / 8U % 4U, what, 1); break;
    }
  }
}

std::vector<std::string> corruption_seeds() {
  // None, a proc that is its own child, and a wild cursor; on each engine.
  return {"\0"s, "\1"s, "\0\0\0\6\1\0"s, "\1\0\0\7\1\0"s, "\0\0\1\1\4\xFF"s, "\1\0\1\1\4\xFF"s};
}

void look_at(const Guest& guest, const Snapshot& snapshot) {
  std::set<Address> seen;
  for (const Proc& proc : snapshot.procs) {
    require(guest.profile.slot_of(proc.address) && seen.insert(proc.address).second,
            "each proc is a slot, and is listed once");
    require_printable(proc_label(guest, proc));
    if (proc.current) require_printable(describe(guest, *proc.current));
    list_script(guest, proc.script, proc.cursor);
    require_printable(why({guest, snapshot}, proc).sentence);
  }
  for (const Ap& ap : snapshot.aps) draw_ap(guest.memory, ap);
  bottlenecks({guest, snapshot});
  std::ranges::for_each(snapshot.damage, require_printable);
}

void run_snapshot(FuzzInput input) {
  if (input.empty()) return;
  SmallGame game(input[0]);
  const Snapshot before = decode_snapshot(game.guest());
  require(before.procs.size() == 4 && before.damage.empty(), "a healthy game has no damage");
  Tracker tracker(game.profile, kSnapshotEvents, 60);
  std::vector<Record> records;
  for (const Event& event : attach_events(before, {})) tracker.apply(event, game.guest(), records);

  corrupt(game, input.subspan(1));
  Snapshot after = decode_snapshot(game.guest());
  for (const Event& event : events_between(before, after, {})) {
    tracker.apply(event, game.guest(), records);
  }
  require(tracker.alive_count() == after.procs.size(), "lifetimes follow the snapshots");
  tracker.annotate(after, game.guest());
  look_at(game.guest(), after);

  Findings findings(game.profile, {});
  findings.inspect(game.guest(), std::nullopt);
  for (const Finding& finding : findings.all()) require_printable(finding.message);
}

void run_discovery(FuzzInput input) {
  if (input.empty()) return;
  SmallGame game(input[0]);
  corrupt(game, input.subspan(1));
  require_printable(verify(game.memory, game.profile).why);

  Profile bare = game.profile;
  bare.sites = {};
  const std::optional<Profile> found = discover(game.memory, bare);
  require(found || input.size() > 1, "a healthy engine is found");
  if (!found) return;
  const Guest guest{game.memory, *found, game.symbols};
  look_at(guest, decode_snapshot(guest));
}

/// After a byte that picks the engine, the input is all of memory, with a script at its start.
void run_script(FuzzInput input) {
  if (input.empty()) return;
  const SmallGame game(input[0]);
  const Address start = game.data.start;
  const Memory memory(game.memory.byte_order(), {{start, input.subspan(1)}});
  const Guest guest{memory, game.profile, game.symbols};

  const std::vector<Instruction> script = decode_script(guest, start);
  for (const Instruction& instruction : script) {
    require(instruction.size > 0 && memory.contains(instruction.address), "it stays in memory");
    require_printable(describe(guest, instruction));
  }
  require_printable(script_label(guest, start));
  find_label(guest, start, 1);
  const Address middle = start + static_cast<std::uint32_t>(input.size() / 8 * 4);
  instruction_before(guest, start, middle);
  list_script(guest, start, middle);
  disassemble_script(guest, start, Syntax::C);
  if (game.profile.thumb) disassemble_script(guest, start, Syntax::EventAssembler);
}

std::vector<std::string> script_seeds() {
  std::vector<std::string> seeds;
  for (const std::uint8_t which : Bytes{0, 1}) {
    const SmallGame game(which);
    const Address script = game.symbols.find("Script_Fade")->address;
    seeds.push_back(static_cast<char>(which) + std::string(as_text(game.memory.bytes(script, 96))));
  }
  return seeds;
}

/// The input is all of memory, with a definition at its start.
void run_ap_definition(FuzzInput input) {
  const Address start(0x08000000);
  const Memory memory(std::endian::little, {{start, input}});
  const std::optional<ApDefinition> definition = decode_ap_definition(memory, start);
  if (!definition) return;
  require(definition->frames.size() == definition->tables.frames.size(), "each frame is decoded");
  for (const std::optional<ApFrame>& frame : definition->frames) {
    if (!frame) continue;
    require(memory.contains(frame->address, frame->end - frame->address), "it stays in memory");
  }
  if (!definition->frames.empty() && definition->frames.front()) {
    const Ap streamed{.graphics = start};
    draw_frame(memory, *definition->frames.front(), &streamed);
  }
  static const SmallGame kGame(0);
  disassemble_ap({memory, kGame.profile, kGame.symbols}, start, Syntax::C);
}

std::vector<std::string> ap_definition_seeds() {
  return {"\4\0\6\0\4\0\12\0\1\0\0\0\0\x40\0\0\5\0\0\0\0\0\xFF\xFF"s,
          "\4\0\6\0\4\0\22\0\1\x80\x20\0\0\1\x80\0\1\0\0\3\0\x40\0\0\5\0\0\0\0\0\1\0"s};
}

}  // namespace

std::vector<FuzzTarget> memory_targets() {
  return {
      {"snapshot", run_snapshot, corruption_seeds},
      {"discovery", run_discovery, corruption_seeds},
      {"script", run_script, script_seeds},
      {"ap_definition", run_ap_definition, ap_definition_seeds},
  };
}

}  // namespace procscope::test
