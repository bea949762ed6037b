#pragma once

#include <cstdint>
#include <memory>

#include "guest/address.h"

struct ARMCore;

namespace procscope::mgba {

/// Hears of the CPU's accesses, each just after it is made. It also hears of some that it did not
/// ask for. Addresses in RAM come without their mirror bits.
class TapListener {
 public:
  virtual ~TapListener() = default;
  /// Any change of the program counter but the usual step. There is no Thumb bit.
  virtual void branched(Address target) = 0;
  virtual void loaded(Address address, std::uint32_t value) = 0;
  virtual void stored(Address address, std::uint32_t value) = 0;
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
    bool halfword_loads = false;
    bool narrow_stores = false;
    /// Words with these values are reported wherever they are loaded or stored.
    AddressRange values;
  };

  Taps(ARMCore& cpu, TapListener& listener);
  ~Taps();
  Taps(const Taps&) = delete;
  Taps& operator=(const Taps&) = delete;

  void set_extras(const Extras& extras);
  void mark_loads(AddressRange range);
  void mark_stores(AddressRange range);
  void mark_branch(Address target);
  void unmark_branch(Address target);
  void mark_everything();
  void unmark_everything();

  /// Whether a mark for one is also a mark for the other.
  static bool share_a_mark(Address a, Address b) { return static_cast<std::uint16_t>(a - b) == 0; }

  struct Table;

 private:
  ARMCore& cpu_;
  std::unique_ptr<Table> table_;
};

}  // namespace procscope::mgba
