#pragma once

#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "engines/battle/waits.h"
#include "engines/findings.h"
#include "tests/support/fake_guest.h"

namespace procscope::test {

/// The words of a script in the notation of tests/vectors/anim-vectors.json.
inline std::vector<std::uint32_t> anim_words(const std::string& text,
                                             const std::map<std::string, Address>& labels = {}) {
  std::vector<std::uint32_t> words;
  std::istringstream in(text);
  for (std::string word; in >> word;) {
    const auto number = [&](std::size_t from, int base) {
      return static_cast<std::uint32_t>(std::stoul(word.substr(from), nullptr, base));
    };
    if (word == "STOP") {
      words.push_back(0x80000000);
    } else if (word[0] == '>') {
      words.push_back(0xD0000000 | labels.at(word.substr(1)).value());
    } else if (word.size() == 8) {
      words.push_back(number(0, 16));
    } else if (word[0] == 'F') {
      words.insert(words.end(), {0x86000000 | number(1, 10), 0x08A00000, 0});
    } else {
      words.push_back(0x85000000 | number(1, 16));
    }
  }
  return words;
}

/// FE8U's memory in a battle, written at the retail addresses. No code runs.
class FakeBattle : public FakeGuest {
 public:
  using Modes = std::map<int, std::string>;

  static constexpr Address kPool{0x02028F78}, kRounds{0x0203E12A}, kDone{0x0201FB04};
  static constexpr Address kHpBars{0x02017728}, kSpellActive{0x0201772C};
  static constexpr Address kInFlight{0x0201774C}, kSpells{0x0203E118}, kDistance{0x0203E120};

  /// Each side has the vectors' healthy modes, but for those given. Both stand, before any round.
  explicit FakeBattle(const std::vector<std::array<std::uint16_t, 2>>& rounds,
                      const Modes& left = {}, const Modes& right = {},
                      std::string_view release = "FE8U")
      : FakeGuest(release), proc(start_named("ekrBattle")) {
    Address next = kRounds;
    for (const auto& round : rounds) {
      put(next, round[0], 2);
      put(next + 2, round[1], 2);
      next = next + 4;
    }
    put(next, 0xFFFF, 2);
    put(next + 2, 0xFFFF, 2);
    load(0, left);
    load(1, right);
  }

  static Address front(std::uint32_t side) { return kPool + 0x90 * side; }
  static Address back(std::uint32_t side) { return front(side) + 0x48; }
  Address mode(std::uint32_t side, int number) const { return modes_.at(side).at(number); }

  Address start_named(std::string_view name) {
    const Address text_address = text(name);
    const Address started =
        start(script({op("NAME", {text_address.value()}), op("BLOCK"), op("END")}), Address(3));
    set(started, profile.proc.name, text_address.value());
    return started;
  }

  /// Puts a layer in a mode, having read the word under its cursor.
  void place(Address anim, Address start, std::uint32_t offset) {
    const std::uint32_t word = memory.u32(start + offset).value_or(0);
    put(anim + 0x20, (start + offset).value());
    put(anim + 0x24, start.value());
    put(anim + 0x06, 1, 2);
    put(anim + 0x15, word >> 24U == 0x85 ? word & 0xFFU : 0, 1);
    const std::uint32_t flags = memory.u16(anim + 0x0C).value_or(0) & 0x300U;
    put(anim + 0x0C, flags | (word == 0x80000000 ? 0x4000U : 0), 2);
  }

  void pose(std::uint32_t side, int number, std::uint32_t offset, std::uint32_t round_type,
            std::uint32_t next_round, std::uint32_t signals) {
    place(front(side), mode(side, number), offset);
    put(front(side) + 0x12, round_type, 1);
    put(front(side) + 0x0E, next_round, 2);
    put(front(side) + 0x10, signals, 2);
  }

  Battle battle() const { return decode_battle(guest()).value(); }
  BattleWait::Kind kind() const {
    return battle_wait(guest(), decode_snapshot(guest()), battle()).kind;
  }
  std::string sentence() const {
    const Battle now = battle();
    return battle_sentence(now, battle_wait(guest(), decode_snapshot(guest()), now));
  }

  /// Ends frames, with the rules watching. Returns the messages of `battle-freeze` so far.
  std::vector<std::string> pass(Frame frames) {
    for (const Frame end = frame + frames; frame < end; ++frame) {
      findings_.observe({.kind = EventKind::FrameEnd, .frame = frame}, guest(), tracker_);
    }
    std::vector<std::string> messages;
    for (const Finding& finding : findings_.all()) {
      if (finding.kind == "battle-freeze") messages.push_back(finding.message);
    }
    return messages;
  }

  Address proc;
  Frame frame = 0;

 private:
  static std::string healthy(int number) {
    if (number <= 4) return "C03 C07 F2 C04 F1 C1A F1 C01 F2 C06 F1 C0D";
    if (number <= 6) return "C03 C07 F2 C05 F1 C01 F2 C06 F1 C0D";
    if (number <= 8) return "C02 F1 C0E F2 C01 F1 C0D";
    return number <= 11 ? "F1 C01" : "C03 C07 F2 C04 F2 C01 F2 C06 F1 C0D";
  }

  void load(std::uint32_t side, const Modes& own) {
    const Address buffer = Address(0x0200F1C8) + 0x2A00 * side;
    std::vector<std::uint32_t> offsets;
    Address next = buffer;
    for (int number = 1; number <= 12; ++number) {
      modes_.at(side)[number] = next;
      offsets.push_back(next - buffer);
      const std::string source = own.contains(number) ? own.at(number) : healthy(number);
      for (const std::uint32_t word : anim_words(source + " STOP")) {
        put(next, word);
        next = next + 4;
      }
    }
    put(Address(0x0200005C) + 4 * side, words(offsets).value());
    for (const Address anim : {front(side), back(side)}) {
      put(Address(0x02000000) + (anim - kPool) / 0x48 * 4, anim.value());
      put(anim, 1, 2);
      put(anim + 0x0C, 0x200 * side + (anim == back(side) ? 0x100 : 0), 2);
    }
    pose(side, 9, 0, 6, 0, 0);
    place(back(side), words(anim_words("F1 STOP")), 12);
  }

  static constexpr EventMask kEvents = {EventKind::FrameEnd, EventKind::Instruction};
  std::array<std::map<int, Address>, 2> modes_;
  Tracker tracker_{profile, kEvents, 1};
  Findings findings_{profile, kEvents};
};

}  // namespace procscope::test
