#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "mgba-plugin/machine/machine.h"

namespace procscope::mgba {

/// Who has asked for a mark. One owner's marks never erase another's.
enum class Owner : std::uint8_t {
  Calls,
  Procs,
  Aps,
  Watches,
  Writers,
  Stepper,
  MemoryProbes,
  CrashAlarms,
  StrayWrites,
  MainLoop,
  Explorer,
  EventScripts
};

/// A set of owners, with a bit for each.
using Owners = std::uint16_t;
constexpr Owners bit(Owner owner) {
  return static_cast<Owners>(1U << static_cast<unsigned>(owner));
}
constexpr bool has(Owners owners, Owner owner) { return (owners & bit(owner)) != 0; }

/// A load or a store.
struct Access {
  /// Aligned as the hardware does, and without mirror bits.
  Address address;
  std::uint32_t size = 0, value = 0;
  /// What a store to a marked address has replaced.
  std::uint32_t previous = 0;
  /// The CPU's instruction that was under way. It means nothing for DMA.
  Address instruction;
};

struct Branch {
  Address target;
  bool from_bios = false;
};

/// Is told of each CPU access just after it is made, with the owners who marked it. Many addresses
/// share a mark, so an owner is also told of some accesses that it did not ask for.
class TapListener {
 public:
  virtual ~TapListener() = default;
  /// Any change of the program counter other than moving to the next instruction. `target` has no
  /// Thumb bit.
  virtual void branched(Owners owners, Address target) = 0;
  virtual void loaded(Owners owners, const Access& load) = 0;
  virtual void stored(Owners owners, const Access& store) = 0;

  /// While an owner judges branches, this comes before branched(), marked or not. If it returns
  /// true, later branches to the same target in the same mode need not be judged.
  virtual bool judge(const Branch& /*branch*/) { return true; }
  /// These two come just before and after a SWI instruction. The BIOS's own code may run after it.
  virtual void swi_began(std::uint32_t /*number*/) {}
  virtual void swi_ended(std::uint32_t /*number*/) {}
  virtual void hit_undefined(Address /*instruction*/) {}
};

/// Hooks the accesses of libmgba's CPU to memory while it exists, without changing any result.
///
/// The guest makes a hundred thousand accesses a frame, and nearly all are of no interest. So each
/// is first looked up by the low 16 bits of its address, in a table of marks. That is one test,
/// however many places are marked.
class Taps {
 public:
  /// Optional taps, which cost time even where nothing is marked. All stores, and loads of words,
  /// are always tapped.
  struct Extras {
    bool halfword_loads = false;
    bool byte_loads = false;
    bool judges_branches = false;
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

  /// Forgets the results of judge(), so that every branch is judged again.
  void forget_judgements();
  /// A branch with the stack pointer below this is judged, whatever its target.
  void set_stack_limit(Address limit);

  /// Whether the two addresses use the same entry in the table of marks.
  static bool share_a_mark(Address a, Address b) { return static_cast<std::uint16_t>(a - b) == 0; }

  struct Table;

 private:
  void install();

  ARMCore& cpu_;
  std::unique_ptr<Table> table_;
  std::array<Extras, 8 * sizeof(Owners)> extras_{};
};

}  // namespace procscope::mgba
