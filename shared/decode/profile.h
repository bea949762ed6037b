#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decode/opcode.h"
#include "guest/memory.h"

namespace procscope {

/// The places in a game that a profile can name. Routines have no Thumb bit.
enum class Site : std::uint8_t {
  Pool,
  FreeList,
  /// The variable that points at the free list's next entry.
  FreeTop,
  Roots,
  /// The table of instruction handlers; dictionary 0, where there are several.
  Handlers,
  /// The table of dictionaries.
  Registry,
  FrameCounter,
  DefaultName,
  ProcInit,
  ProcStart,
  ProcEnd,
  ProcRun,
  SleepCallback,
  ApArray,
  ApProcScript,
  ApCreate,
  ApDelete,
  ApUpdate,
  ApDisplay,
  ApSwitch,
  ApProcCreate,
};
constexpr std::size_t kSiteCount = static_cast<std::size_t>(Site::ApProcCreate) + 1;

/// A site's key in a profile file, as in "free_list".
std::string_view to_string(Site site);

/// How an address was found.
enum class Origin : std::uint8_t { Unknown, Profile, Symbol, Discovered };
std::string_view to_string(Origin origin);

struct Location {
  Address address;
  Origin origin = Origin::Unknown;
  /// What symbol files call it.
  std::vector<std::string> symbols;
};

/// A member of a guest structure.
struct Field {
  enum class Type : std::uint8_t { Unsigned, Signed, Pointer };

  std::string name;
  std::uint32_t offset = 0;
  /// In bytes; 0 if this engine has no such field.
  std::uint32_t size = 0;
  Type type = Type::Unsigned;

  /// Its value in the structure at `base`, sign-extended if signed; 0 if absent or unreadable.
  std::int64_t read(const Memory& memory, Address base) const;
  Address pointer(const Memory& memory, Address base) const {
    return Address(static_cast<std::uint32_t>(read(memory, base)));
  }
};

struct ProcLayout {
  std::uint32_t slots = 0;
  std::uint32_t size = 0;
  /// A parent pointer below this is a tree index.
  std::uint32_t trees = 0;
  /// Where the proc's own data begins.
  std::uint32_t data_offset = 0;

  /// Every header field, by offset. The ones that the decoder understands are repeated below.
  std::vector<Field> header;
  Field script, cursor, end_callback, after_callback, repeat, name;
  Field parent, child, newer, older, timer, flags, lock, pause;

  /// Masks in `flags`; 0 if the engine has no such flag.
  std::uint32_t ended_flag = 0, blocking_flag = 0, starting_flag = 0;
  std::uint32_t follows_parent_flag = 0, discardable_flag = 0;
  /// A negative timer never runs out.
  bool timer_can_be_off = false;
};

struct InstructionSet {
  /// The size of every instruction in bytes, or 0 if each header gives its own.
  std::uint32_t fixed_size = 0;
  /// The bits of a code that choose its handler: the dictionary above the low eight, if any.
  std::uint16_t dispatch_mask = 0xFFFF;
  /// The bits of a label that a search compares.
  std::uint16_t label_mask = 0xFFFF;
  /// How many handlers each dictionary has. An engine with no registry has one dictionary.
  std::vector<std::uint32_t> dictionaries;
  /// What the C macros put before a name.
  std::string macro_prefix;
  /// By `code & dispatch_mask`.
  std::map<std::uint16_t, Opcode> opcodes;
  /// Where each dictionary lies, whether or not the game has registered it yet. May be empty.
  std::vector<Address> dictionary_addresses;

  const Opcode* find(std::uint16_t code) const;
  /// Whether the engine has a handler for `code`, be it in the table above or not.
  bool dispatches(std::uint16_t code) const;
};

/// Where a game keeps its engine, and how that engine is laid out. See docs/profiles.md.
struct Profile {
  /// As in "FE8U".
  std::string id;
  std::string title;
  /// The built-in profile that holds the layout and instruction table: "gba", "fe9" or "fe10".
  std::string engine;
  /// The cartridge's game code, or the disc's game id.
  std::string game_code;
  /// The CRC-32 of the unmodified ROM, or 0.
  std::uint32_t clean_crc = 0;
  /// Pointers to routines have their low bit set.
  bool thumb = false;
  /// Where to search for a moved engine.
  std::vector<AddressRange> ram;

  std::array<Location, kSiteCount> sites;
  ProcLayout proc;
  InstructionSet instructions;
  /// 0 if the engine has no APs.
  std::uint32_t ap_slots = 0;
  std::uint32_t ap_size = 0;
  /// Names for a proc's own data, by its script's name, symbol or address (wildcards allowed).
  std::map<std::string, std::vector<Field>> script_fields;
  /// What symbol files call the engine's routines that start or end a proc for their caller.
  std::vector<std::string> wrapper_symbols;

  Location& location(Site site) { return sites[static_cast<std::size_t>(site)]; }
  const Location& location(Site site) const { return sites[static_cast<std::size_t>(site)]; }
  /// Null if it is not known.
  Address at(Site site) const { return location(site).address; }
  void set(Site site, Address address, Origin origin);

  AddressRange pool() const { return {at(Site::Pool), proc.slots * proc.size}; }
  Address slot_address(std::uint32_t slot) const { return at(Site::Pool) + slot * proc.size; }
  /// The index of the slot that starts exactly at `address`.
  std::optional<std::uint32_t> slot_of(Address address) const {
    return pool().index_of(address, proc.size);
  }

  AddressRange ap_array() const { return {at(Site::ApArray), ap_slots * ap_size}; }
  Address ap_address(std::uint32_t slot) const { return at(Site::ApArray) + slot * ap_size; }
  std::optional<std::uint32_t> ap_slot_of(Address address) const {
    return ap_array().index_of(address, ap_size);
  }

  /// Where a pointer to a routine leads.
  Address code_address(Address pointer) const {
    return thumb ? Address(pointer.value() & ~1U) : pointer;
  }
  /// The engine's own variables. A snapshot is decoded from these, and from data that does not
  /// change.
  std::vector<AddressRange> engine_ranges() const;
};

}  // namespace procscope
