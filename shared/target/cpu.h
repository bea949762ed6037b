#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/position.h"

namespace procscope {

/// An ARM CPU between two instructions.
struct Registers {
  static constexpr std::size_t kSp = 13, kLr = 14, kPc = 15;
  static constexpr std::uint32_t kIrqMode = 0x12;
  /// The index that Cpu::write_register() takes for `cpsr`.
  static constexpr std::size_t kCpsr = 16;

  /// The registers of the current mode. r[kPc] is the instruction that runs next, with no prefetch
  /// added.
  std::array<std::uint32_t, 16> r{};
  std::uint32_t cpsr = 0;
  /// The stack pointer of the game's own mode, also while the BIOS or an interrupt has another.
  Address game_sp;
  /// That mode's LR, likewise.
  std::uint32_t game_lr = 0;
  /// In an interrupt or the BIOS, the CPSR to go back to.
  std::uint32_t spsr = 0;

  Address pc() const { return Address(r[kPc]); }
  Address sp() const { return Address(r[kSp]); }
  bool thumb() const { return (cpsr & 0x20U) != 0; }
  std::uint32_t mode() const { return cpsr & 0x1FU; }
  bool operator==(const Registers&) const = default;
};

/// One write to memory, just after it was made. A store of several registers is one for each word.
struct Store {
  enum class Writer : std::uint8_t { Cpu, Dma, Bios };

  /// Position::after() the instruction or the unit of DMA. An event made now would have the same.
  Position position;
  /// Aligned as the hardware does, and without mirror bits.
  Address address;
  std::uint32_t size = 0, value = 0, previous = 0;
  Writer writer = Writer::Cpu;
  /// The game's instruction that made it: the store, the SWI that asked the BIOS, or the store that
  /// enabled the DMA channel. Null for DMA that was enabled before a loaded savestate. For the
  /// registers that the BIOS saves at an interrupt, it is the BIOS's own instruction.
  Address instruction;
  /// Position::before() that instruction, which for DMA and the BIOS may be in an earlier frame.
  /// The start of frame 0 if it came before a loaded savestate.
  Position asked_at;
  /// For a copy, where this value was read. For decompression, the start of the compressed data.
  /// Otherwise null.
  Address from;
};

/// One of the CPU's own reads of data. A load of several registers is one for each word.
struct Load {
  /// As Store::address.
  Address address;
  std::uint32_t size = 0, value = 0;
  Address instruction;
};

/// Something that looks wrong, found by a fast check. It is only a suspicion until a replay
/// confirms it.
struct Alarm {
  enum class Kind : std::uint8_t {
    /// `address` is the target: unmapped, a word of 0 or FFFFFFFF, memory that holds no code, or
    /// the BIOS other than by an exception or a return into it.
    BadBranch,
    /// The CPU took the vector for an undefined instruction. `address` is that instruction.
    Undefined,
    /// A branch through a register into ARM mode at `address`, which is misaligned or holds a
    /// conditional instruction. Returns from interrupts and from the BIOS do not count.
    MaybeThumb,
    /// `address` is the word of an engine's data that was damaged, and `value` what it became.
    StrayWrite,
    /// At a branch the stack pointer, `address`, is below the floor and lower than ever before.
    /// `value` is the lowest before that, or the floor.
    DeepStack,
    /// The instruction at `address` sent a message of level 0 (fatal) to mGBA's debug port.
    Fatal,
  };

  Kind kind = Kind::BadBranch;
  /// Position::before() the instruction or the unit of DMA that did it, even if it was noticed
  /// later. A StrayWrite can be noticed up to five frames later.
  Position position;
  Address address;
  std::uint32_t value = 0;
  /// For Fatal, the raw bytes that the game reported.
  std::string text;
};

/// One instruction, decoded. The two halves of a Thumb BL are one instruction of 4 bytes.
struct CpuInstruction {
  Address address;
  std::uint32_t size = 0;
  std::string text;
  /// The destination of a direct branch; else null.
  Address target;
  /// Where a load relative to the program counter reads; else null.
  Address literal;
  /// A BL, the second half of one alone, or a branch just after `mov lr, pc`.
  bool is_call = false;
};

/// Any thread may call it, on any Memory. It gives nothing for a misaligned or unreadable address.
using Disassembler = std::optional<CpuInstruction> (*)(const Memory&, Address, bool thumb);

/// Is told what the CPU does. It must not throw, because emulator code is on the call stack.
class CpuListener {
 public:
  virtual ~CpuListener() = default;
  /// Called once for an instruction, even if the guest is stopped there and goes on later.
  /// Returns whether the guest should stop.
  virtual bool before_instruction(Position /*position*/, const Registers& /*registers*/) {
    return false;
  }
  virtual void stored(const Store& /*store*/) {}
  virtual void loaded(const Load& /*load*/) {}
};

/// What a CpuListener wants to be told. Anything else costs nothing.
struct CpuProbes {
  bool every_instruction = false;
  /// Call before_instruction() at these addresses, which have no Thumb bit. An address that is not
  /// reached costs almost nothing.
  std::vector<Address> instructions;
  /// stored() for just the stores that overlap these, in any region.
  std::vector<AddressRange> stores;
  bool every_store = false, every_load = false;
};

/// The part of a Target that can stop between any two CPU instructions. Only the two methods that
/// write change what the guest computes, or when.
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

  /// Alarms are off, and cost nothing, until this is called. A null floor leaves DeepStack off.
  virtual void set_alarms(bool on, Address stack_floor) = 0;
  /// The alarms since the last call or States::restore(), in order. Only the first few of each kind
  /// in a frame are kept, because a crashed game makes many. The same kind and address are not
  /// repeated until the console is reset, or a checkpoint or savestate is loaded.
  virtual std::vector<Alarm> take_alarms() = 0;
  /// The last frame in which the main loop ran, or in which the game called the BIOS's Stop, was
  /// reset or loaded a savestate. It is updated even if alarms are off.
  virtual Frame last_main_loop() const = 0;

  /// Call write_memory() and write_register() outside Target::run(). They change the machine at
  /// once, with no event, alarm or wait state. write_memory() throws Error, and changes nothing,
  /// unless all of the range is in RAM, I/O registers, palettes, VRAM or OAM.
  virtual void write_memory(Address address, std::span<const std::uint8_t> bytes) = 0;
  /// `index` is that of Registers::r, or Registers::kCpsr. Throws Error for any other, and for a
  /// mode that the CPU does not have.
  virtual void write_register(std::size_t index, std::uint32_t value) = 0;

  virtual Disassembler disassembler() const = 0;
};

}  // namespace procscope
