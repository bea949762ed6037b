// Each engine's memory, typed byte by byte from the decompilations' layouts. Nothing here comes
// from a profile, so a wrong offset, address or opcode in one fails.

#include <gtest/gtest.h>

#include <sstream>

#include "decode/profile_file.h"
#include "decode/snapshot.h"

namespace procscope {
namespace {

/// A region of zeros, with runs of hex bytes at the given addresses.
Region typed(std::uint32_t start, std::uint32_t size,
             std::initializer_list<std::pair<std::uint32_t, const char*>> runs) {
  Bytes bytes(size);
  for (const auto& [address, hex] : runs) {
    std::istringstream words(hex);
    std::size_t at = address - start;
    for (std::string word; words >> word;) {
      for (std::size_t i = 0; i < word.size(); i += 2) {
        bytes.at(at++) = static_cast<std::uint8_t>(std::stoul(word.substr(i, 2), nullptr, 16));
      }
    }
  }
  return Region::owning(Address(start), std::move(bytes));
}

std::int64_t header_field(const Guest& guest, const Proc& proc, std::string_view name) {
  for (const Field& field : guest.profile.proc.header) {
    if (field.name == name) return field.read(guest.memory, proc.address);
  }
  return -1;
}

TEST(RetailBytes, ThreeProcsOfFe8uAreReadFieldByField) {
  // The slots 0, 1 and 63. Each line has: script, cursor, end callback, repeat callback, name;
  // parent, newest child, newer sibling, older sibling; sleep, mark, flags, lock.
  const Region ram = typed(0x02024E68, 0x1C28,
                           {{0x02024E68,
                             "00005908 18005908 01100008 00000000 00015908"
                             " 03000000 FC680202 00000000 00000000 0000 05 00 01"},
                            {0x02024ED4,
                             "40005908 48005908 00000000 91320008 00000000"
                             " 684E0202 00000000 FC680202 00000000 2C01 00 02 00"},
                            {0x020268FC,
                             "60005908 68005908 00000000 01200008 00000000"
                             " 684E0202 00000000 00000000 D44E0202 0000 00 00 00"},
                            {0x02026A6C, "74690202"},
                            {0x02026A7C, "684E0202"}});
  const Region rom = typed(0x08590000, 0x200,
                           {{0x08590000,
                             "0100 0000 00015908  0200 0000 01300008  0E00 0000 00000000"
                             " 0200 0000 01400008  0000 0000 00000000"},
                            {0x08590040, "0E00 9001 00000000  0000 0000 00000000"},
                            {0x08590060, "0300 0000 01200008  0000 0000 00000000"},
                            {0x08590100, "4D617000"}});
  const Memory memory(std::endian::little, {ram, rom});
  const Profile profile = builtin_profile("FE8U");
  const SymbolTable symbols;
  const Guest guest{memory, profile, symbols};

  const std::vector<Proc> procs = decode_snapshot(guest).procs;
  ASSERT_EQ(procs.size(), 3U);
  const Proc &map = procs[0], &sleeper = procs[1], &repeater = procs[2];
  EXPECT_EQ(memory.pointer(profile.at(Site::FreeTop)), profile.at(Site::FreeList) + 3 * 4);

  EXPECT_EQ(map.name, "Map");
  EXPECT_EQ(map.tree, 3U);
  EXPECT_EQ(map.end_callback, Address(0x08001001));
  EXPECT_EQ(header_field(guest, map, "name"), 0x08590100);
  EXPECT_EQ(header_field(guest, map, "mark"), 5);
  EXPECT_EQ(map.lock, 1U);
  EXPECT_EQ(map.state, ProcState::Blocked);
  EXPECT_EQ(map.current.value().address, Address(0x08590010));

  EXPECT_EQ(sleeper.slot, 1U);
  EXPECT_EQ(sleeper.parent, Address(0x02024E68));
  EXPECT_EQ(header_field(guest, sleeper, "newer"), 0x020268FC);
  EXPECT_EQ(sleeper.state, ProcState::Sleeping);
  EXPECT_EQ(sleeper.timer, 300);
  EXPECT_EQ(sleeper.flags, profile.proc.blocking_flag);
  EXPECT_EQ(describe(guest, sleeper.current.value()), "SLEEP 400");

  EXPECT_EQ(repeater.slot, 63U);
  EXPECT_FALSE(repeater.orphan);
  EXPECT_EQ(repeater.state, ProcState::Repeating);
  EXPECT_EQ(describe(guest, repeater.current.value()), "REPEAT 0x08002000");
}

TEST(RetailBytes, FourProcsOfFe9uAreReadFieldByField) {
  // The slots 0, 1, 2 and 255. Each has: script, cursor, end, after and repeat callbacks, name;
  // parent, newest child, newer and older siblings; timer, label, group, flags, lock, pause.
  const Region ram = typed(0x80260000, 0x110000,
                           {{0x802A66D8,
                             "80290000 80290014 80010000 80020000 00000000 80290100"
                             " 00000006 802AD668 00000000 00000000 FFFF 07 09 00 01 00"},
                            {0x802A6748,
                             "80290040 80290044 00000000 00000000 8000B4D0 80267D28"
                             " 802A66D8 00000000 802AD668 00000000 012C FF 09 02 00 00"},
                            {0x802AD668,
                             "80290060 80290060 00000000 00000000 00000000 80267D28"
                             " 802A66D8 00000000 00000000 802A6748 FFFF FF 09 10 00 00"},
                            {0x802A67B8,
                             "80290060 80290060 00000000 00000000 00000000 80267D28"
                             " 00000007 00000000 00000000 00000000 FFFF FF 00 04 00 01"},
                            {0x802ADAF4, "802A66D8 802A67B8 80283828 80284098 80288AA8"},
                            {0x80367148, "802AD6E8"},
                            {0x80290000, "00002003 80290100 00071001 0000201D 80290040 00000000"},
                            {0x80290040, "0190100A 00000000"},
                            {0x80290060, "00001104 00000000"},
                            {0x80290100, "4D617000"}});
  const Memory memory(std::endian::big, {ram});
  const Profile profile = builtin_profile("FE9U");
  const SymbolTable symbols;
  const Guest guest{memory, profile, symbols};

  const std::vector<Proc> procs = decode_snapshot(guest).procs;
  ASSERT_EQ(procs.size(), 4U);
  const Proc &map = procs[0], &sleeper = procs[1], &waiter = procs[2], &paused = procs[3];
  EXPECT_EQ(memory.pointer(profile.at(Site::FreeTop)), profile.at(Site::FreeList) + 4 * 4);
  EXPECT_EQ(memory.pointer(profile.at(Site::Registry) + 4), Address(0x80284098));

  EXPECT_EQ(map.name, "Map");
  EXPECT_EQ(map.tree, 6U);
  EXPECT_EQ(map.end_callback, Address(0x80010000));
  EXPECT_EQ(map.after_callback, Address(0x80020000));
  EXPECT_EQ(map.timer, -1);
  EXPECT_EQ(header_field(guest, map, "label"), 7);
  EXPECT_EQ(header_field(guest, map, "group"), 9);
  EXPECT_EQ(map.state, ProcState::Blocked);
  EXPECT_EQ(describe(guest, map.current.value()), "StartBlockChild 0x80290040");

  EXPECT_EQ(sleeper.name, std::nullopt);
  EXPECT_EQ(sleeper.parent, Address(0x802A66D8));
  EXPECT_EQ(header_field(guest, sleeper, "newer"), 0x802AD668);
  EXPECT_EQ(sleeper.state, ProcState::Sleeping);
  EXPECT_EQ(sleeper.timer, 300);
  EXPECT_EQ(sleeper.flags, profile.proc.blocking_flag);
  EXPECT_EQ(describe(guest, sleeper.current.value()), "Sleep 400");

  EXPECT_EQ(waiter.slot, 255U);
  EXPECT_EQ(waiter.flags, profile.proc.discardable_flag);
  EXPECT_EQ(waiter.state, ProcState::Waiting);

  EXPECT_EQ(paused.tree, 7U);
  EXPECT_EQ(paused.flags, profile.proc.follows_parent_flag);
  EXPECT_EQ(paused.state, ProcState::Paused);
}

}  // namespace
}  // namespace procscope
