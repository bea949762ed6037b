#pragma once

#include <sstream>

#include "tests/support/fake_guest.h"

namespace procscope::test {

// clang-format off
/// Laid out as the games' own are.
inline const std::vector<std::uint16_t> kTablesTogether = {
    4, 8,                                  //  0: the tables
    8, 16,                                 //  4: frames
    28, 40,                                //  8: animations
    1, 0x00FC, 0x01FC, 1,                  // 12: 8x8 at (-4, -4)
    0x8001, 64, 256, 256, 1, 0x100, 0, 1,  // 20: 8x8 at (0, 0), a quarter turned
    2, 0, 3, 1, 0, 0xFFFF,                 // 36
    4, 1, 0, 1,                            // 48
};
/// The vector "loop".
inline const std::vector<std::uint16_t> kTablesApart = {
    4, 34, 6, 14, 22, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 2, 2, 2, 0, 1, 1, 3, 2, 0, 0xFFFF};
// clang-format on

/// Returns the slot's address. The pointers are given in bytes from the definition's start.
inline Address use_ap_slot(FakeGuest& game, std::uint32_t slot, Address definition,
                           std::uint32_t animation, std::uint32_t cursor, std::uint32_t parts) {
  const Address at = game.profile.ap_address(slot);
  game.put(at, definition.value());
  game.put(at + 0x04, definition.value() + 4);
  game.put(at + 0x08, definition.value() + animation);
  game.put(at + 0x0C, definition.value() + cursor);
  game.put(at + 0x10, definition.value() + parts);
  return at;
}

/// The elements of a C array of numbers.
inline std::vector<std::uint16_t> numbers_in(const std::string& source) {
  std::vector<std::uint16_t> numbers;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line.substr(0, line.find("//")));
    for (std::string word; words >> word && word.ends_with(',');) {
      numbers.push_back(static_cast<std::uint16_t>(std::stoul(word, nullptr, 0)));
    }
  }
  return numbers;
}

}  // namespace procscope::test
