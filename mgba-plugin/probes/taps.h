#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "mgba-plugin/machine/machine.h"

namespace procscope::mgba {

/// Who has asked for a mark. One owner's marks never erase another's.
enum class Owner : std::uint8_t { Calls, Procs, Aps, Watches, Writers, Explorer };

/// A set of owners, with a bit for each.
using Owners = std::uint16_t;
constexpr Owners bit(Owner owner) {
  return static_cast<Owners>(1U << static_cast<unsigned>(owner));
}
constexpr bool has(Owners owners, Owner owner) { return (owners & bit(owner)) != 0; }

/// A load or a store. An address in RAM comes without its mirror bits.
struct Access {
  Address address;
  std::uint32_t value = 0;
};

/// Hears of the CPU's accesses, each just after it is made, and of who has marked them. Many
/// addresses share a mark, so an owner also hears of some accesses that it did not ask for.
class TapListener {
 public:
  virtual ~TapListener() = default;
  /// Any change of the program counter but the usual step. There is no Thumb bit.
  virtual void branched(Owners owners, Address target) = 0;
  virtual void loaded(Owners owners, const Access& load) = 0;
  virtual void stored(Owners owners, const Access& store) = 0;
};

/// Stands between libmgba's CPU and its memory for as long as it lives, and changes no result.
///
/// The guest makes a hundred thousand accesses a frame, and nearly all are of no interest. So each
/// is first looked up by the low half of its address, in a table of marks: one test, however many
/// places are marked.
class Taps {
 public:
  /// What costs time even where nothing is marked. Accesses of whole words are always tapped.
  struct Extras {
    bool narrow_loads = false;
    bool narrow_stores = false;
    /// Words with these values are reported wherever they are loaded or stored.
    AddressRange values;
  };

  /// A range that covers every mark.
  static constexpr AddressRange kEverywhere{Address(), 0x10000};

  Taps(Machine& machine, TapListener& listener);
  ~Taps();
  Taps(const Taps&) = delete;
  Taps& operator=(const Taps&) = delete;

  void set_extras(Owner owner, const Extras& extras);
  void mark_loads(Owner owner, AddressRange range);
  void mark_stores(Owner owner, AddressRange range);
  void mark_branch(Owner owner, Address target);
  void unmark_branch(Owner owner, Address target);
  /// Takes away all of one owner's marks. This is slow, as it visits the whole table.
  void unmark_all(Owner owner);

  /// Whether a mark for one is also a mark for the other.
  static bool share_a_mark(Address a, Address b) { return static_cast<std::uint16_t>(a - b) == 0; }

  struct Table;

 private:
  void install();

  ARMCore& cpu_;
  std::unique_ptr<Table> table_;
  std::array<Extras, 8 * sizeof(Owners)> extras_{};
};

}  // namespace procscope::mgba
