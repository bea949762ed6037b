#pragma once

#include <cstring>

#include "engines/event/waits.h"
#include "tests/support/fake_guest.h"

namespace procscope::test {

/// A game with an event engine at the addresses that the retail one has. No code runs.
class FakeEvents : public FakeGuest {
 public:
  explicit FakeEvents(std::string_view id = "FE8U") : FakeGuest(id), fe8_(id.starts_with("FE8")) {
    // The fake ROM is too short for those addresses.
    std::vector<Region> regions = memory.regions();
    regions.insert(regions.begin(), {kUpperRom, upper_rom_});
    memory = Memory(std::endian::little, std::move(regions));
    proc_script = Address(id == "FE8U"   ? 0x08591AC0
                          : id == "FE8J" ? 0x085B98A0
                          : id == "FE7U" ? 0x08B90D88
                                         : 0x085C40A4);
    const std::uint32_t any = routine().value();
    if (fe8_) {
      write(proc_script, {0x0006000F, 0, 4, any, 0x0E, 0, 2, any, 3, any, 0x0E, 0, 0, 0});
      write(proc_script + 0x68, std::vector<std::uint32_t>(0x46, any));
      write(proc_script + 0x68 + 0x46 * 4, {0x0008000F});
    } else {
      write(proc_script, {0x0006000F, 0, 4, any, 2, any, 0x0B, 0, 3, any, 3, any, 0, 0});
      for (std::uint32_t code = 0; code < (id == "FE7U" ? 232U : 100U); ++code) set_size(code, 1);
    }
  }

  void write(Address at, const std::vector<std::uint32_t>& values) {
    std::memcpy(&upper_rom_.at(at - kUpperRom), values.data(), values.size() * 4);
  }
  /// In the table of FE6 or FE7.
  void set_size(std::uint32_t code, std::uint32_t words) {
    write(proc_script + 0xC0 + code * 8, {memory.u32(proc_script + 12).value_or(0), words});
  }

  /// An event proc that is on its REPEAT, `offset` bytes into `event`.
  Address start_event(Address event, std::uint32_t offset) {
    const Address proc = start(proc_script, Address(3));
    set(proc, profile.proc.cursor, proc_script.value() + 5 * 8);
    set(proc, profile.proc.repeat, memory.u32(proc_script + 12).value_or(0));
    if (fe8_) put(proc + 0x30, event.value());
    put(proc + (fe8_ ? 0x34 : 0x2C), event.value());
    put(proc + (fe8_ ? 0x38 : 0x30), event.value() + offset);
    return proc;
  }

  Address start_named(std::string_view name, Address parent = Address(5)) {
    const Address proc = start(script({op("NAME", {text(name).value()}), op("BLOCK")}), parent);
    set(proc, profile.proc.cursor, memory.u32(proc).value_or(0) + 8);
    set(proc, profile.proc.name, memory.u32(memory.pointer(proc) + 4).value_or(0));
    return proc;
  }
  Address block(Address parent, std::string_view name) {
    const Address child = start_named(name, parent);
    set(child, profile.proc.flags, profile.proc.blocking_flag);
    set(parent, profile.proc.lock, 1);
    return child;
  }

  Address proc_script;

 private:
  static constexpr Address kUpperRom{0x08590000};
  bool fe8_;
  Bytes upper_rom_ = Bytes(0x610000);
};

}  // namespace procscope::test
