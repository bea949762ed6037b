#include "tests/fuzz/small_game.h"

#include <algorithm>

#include "tests/support/fake_guest.h"

namespace procscope::test {

namespace {

void populate_gba(FakeGuest& game) {
  const std::uint32_t routine = game.routine("Fade_Loop").value();
  const Address fade = game.script(
      {game.op("NAME", {game.text("Fade").value()}), game.op("REPEAT", {routine}), game.op("END")},
      "Script_Fade");
  const Address battle = game.script(
      {game.op("LABEL", {1}), game.op("START_CHILD_BLOCKING", {fade.value()}),
       game.op("WHILE_EXISTS", {fade.value()}), game.op("SLEEP", {3}), game.op("GOTO", {1})});
  const Address parent = game.start(battle, Address(3));
  game.set(parent, game.profile.proc.lock, 1);
  game.set(game.start(fade, parent), game.profile.proc.repeat, routine);
  game.start(battle, game.start(fade, Address(5)));

  // Two table offsets, the tables, a frame of one part, and an animation that loops.
  const Address definition = game.halfwords({4, 6, 4, 10, 1, 0, 0x4000, 0, 5, 0, 0, 0xFFFF});
  Address field = game.profile.ap_address(0);
  for (const std::uint32_t offset : {0U, 4U, 16U, 16U, 8U}) {
    game.put(field, (definition + offset).value());
    field = field + 4;
  }
}

void populate_fe9(FakeGuest& game) {
  const std::uint32_t name = game.text("Fade").value();
  const std::uint32_t routine = game.routine("Fade_Loop").value();
  const Address fade = game.script(
      {game.op("Name", {name}), game.op("LoopFunc", {routine}), game.op("End")}, "Script_Fade");
  const Address battle =
      game.script({game.op("Label", {1}), game.op("StartBlockChild", {fade.value()}),
                   game.op("WhileExistsNamed", {name}), game.op("GotoIfyFunc", {1, routine})});
  const Address parent = game.start(battle, Address(3));
  game.set(parent, game.profile.proc.lock, 1);
  game.set(game.start(fade, parent), game.profile.proc.repeat, routine);
  game.start(battle, game.start(fade, Address(5)));
}

/// In order, with those that lie near each other joined.
std::vector<AddressRange> joined(std::vector<AddressRange> ranges) {
  constexpr std::uint32_t kNear = 0x100;
  std::ranges::sort(ranges, {}, &AddressRange::start);
  std::vector<AddressRange> result;
  for (const AddressRange& range : ranges) {
    if (result.empty() || range.start - result.back().start > result.back().size + kNear) {
      result.push_back(range);
    }
    result.back().size =
        std::max(result.back().size, range.start - result.back().start + range.size);
  }
  return result;
}

}  // namespace

struct SmallGame::Original {
  Original(std::string_view id, void (*populate)(FakeGuest&))
      : game(id), data{game.words({0}), 0x200} {
    populate(game);
    std::vector<AddressRange> ranges = game.profile.engine_ranges();
    ranges.push_back(data);
    ranges.push_back({game.profile.at(Site::Handlers), 0x100});
    ranges.push_back(
        {Address(game.memory.u32(game.profile.at(Site::Handlers)).value_or(0) & ~3U), 0x500});
    game.profile.ram = joined(ranges);
  }

  FakeGuest game;
  AddressRange data;
};

const SmallGame::Original& SmallGame::original(std::uint8_t which) {
  static const Original kGba("FE8U", populate_gba);
  static const Original kFe9("FE9U", populate_fe9);
  return which % 2 == 0 ? kGba : kFe9;
}

SmallGame::SmallGame(std::uint8_t which)
    : profile(original(which).game.profile),
      symbols(original(which).game.symbols),
      data(original(which).data) {
  const Memory& whole = original(which).game.memory;
  std::vector<Region> regions;
  for (const AddressRange& range : profile.ram) {
    const auto bytes = whole.bytes(range.start, range.size);
    regions.push_back(Region::owning(range.start, {bytes.begin(), bytes.end()}));
  }
  memory = Memory(whole.byte_order(), std::move(regions));
}

void SmallGame::put(Address address, std::uint32_t value, std::uint32_t size) {
  const auto bytes = memory.bytes(address, size);
  for (std::uint32_t i = 0; i < bytes.size(); ++i) {
    const std::uint32_t place = memory.byte_order() == std::endian::little ? i : size - 1 - i;
    const_cast<std::uint8_t&>(bytes[place]) = static_cast<std::uint8_t>(value >> (8 * i));
  }
}

}  // namespace procscope::test
