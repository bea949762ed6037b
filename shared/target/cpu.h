#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "target/position.h"

namespace procscope {

/// An ARM CPU between two instructions.
struct Registers {
  static constexpr std::size_t kSp = 13, kLr = 14, kPc = 15;

  /// Those of the current mode. r[kPc] is the instruction that runs next, with no prefetch added.
  std::array<std::uint32_t, 16> r{};
  std::uint32_t cpsr = 0;
  /// The stack pointer of the game's own mode, also while the BIOS or an interrupt has another.
  Address game_sp;

  Address pc() const { return Address(r[kPc]); }
  Address sp() const { return Address(r[kSp]); }
  bool thumb() const { return (cpsr & 0x20U) != 0; }
  std::uint32_t mode() const { return cpsr & 0x1FU; }
  bool operator==(const Registers&) const = default;
};

/// Hears of what the CPU does. It must not throw: an emulator's frames are on the stack.
class CpuListener {
 public:
  virtual ~CpuListener() = default;
  /// Called once for an instruction, even if the guest is stopped there and goes on later.
  /// Returns whether the guest should stop.
  virtual bool before_instruction(Position /*position*/, const Registers& /*registers*/) {
    return false;
  }
};

/// What a CpuListener wants to hear of. The rest costs nothing.
struct CpuProbes {
  bool every_instruction = false;
};

/// The part of a Target that can stop between any two CPU instructions. None of this changes what
/// the guest computes, or when.
class Cpu {
 public:
  virtual ~Cpu() = default;
  virtual Registers registers() const = 0;

  /// There is one listener at a time. Null is none.
  virtual void listen(CpuListener* listener, const CpuProbes& probes) = 0;
  /// Makes Target::run() stop at this position inside a frame, or at the first one past it, whether
  /// or not an event is there.
  virtual void stop_at(std::optional<Position> position) = 0;
  /// Where the last Target::run() stopped, if that was for the listener or for stop_at().
  virtual std::optional<Position> stopped_at() const = 0;
};

}  // namespace procscope
