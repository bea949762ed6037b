#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "decode/guest.h"

namespace procscope::test {

/// A game's memory as byte arrays, set up as its engine's Init leaves it. No code runs: a test
/// writes what the engine would have.
class FakeGuest {
 public:
  /// A built-in profile's id: "FE8U" has RAM, palettes, VRAM, OAM and a ROM; "FE9U" has MEM1.
  explicit FakeGuest(std::string_view game = "FE8U");
  explicit FakeGuest(Profile layout);
  FakeGuest(const FakeGuest&) = delete;
  FakeGuest& operator=(const FakeGuest&) = delete;

  Guest guest() const { return {memory, profile, symbols}; }

  /// Writes 1, 2 or 4 bytes in the guest's byte order.
  void put(Address address, std::uint32_t value, std::uint32_t size = 4);
  void set(Address base, const Field& field, std::uint32_t value);

  /// Each of these puts constant data somewhere new, and returns where.
  Address words(const std::vector<std::uint32_t>& values);
  Address halfwords(const std::vector<std::uint16_t>& values);
  Address text(std::string_view value);
  /// A pointer to a routine, with the Thumb bit if the engine has one.
  Address routine(std::string_view symbol = {});

  /// The words of an instruction, by its name in the table: op("SLEEP", {16}).
  std::vector<std::uint32_t> op(std::string_view name,
                                const std::vector<std::uint32_t>& operands = {}) const;
  Address script(std::initializer_list<std::vector<std::uint32_t>> instructions,
                 std::string_view symbol = {});
  void name(Address address, std::string_view symbol, std::uint32_t size = 0);

  /// Takes a slot and links it under `parent`, which is a proc or Address(tree).
  Address start(Address script, Address parent);
  /// Unlinks and frees a proc that has no children.
  void end(Address proc);

  Profile profile;
  Memory memory;
  SymbolTable symbols;

 private:
  Address reserve(std::size_t size);
  /// Where the pointer to the newest proc under `parent` is.
  Address head_of(Address parent) const;

  Address next_data_;
};

}  // namespace procscope::test
