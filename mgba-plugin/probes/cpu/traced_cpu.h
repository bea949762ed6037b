#pragma once

#include "mgba-plugin/machine/disassembler.h"
#include "mgba-plugin/probes/tracer.h"

namespace procscope::mgba {

/// The Cpu of a cartridge.
class TracedCpu final : public Cpu {
 public:
  TracedCpu(Machine& machine, Tracer& tracer) : machine_(machine), tracer_(tracer) {}

  Registers registers() const override { return machine_.registers(); }
  Disassembler disassembler() const override { return disassemble; }

  void listen(CpuListener* listener, const CpuProbes& probes) override {
    tracer_.listen(listener, probes);
  }
  void stop_at(std::optional<Position> position) override { tracer_.stepper().stop_at(position); }
  std::optional<Position> stopped_at() const override { return tracer_.stepper().stopped_at(); }

  void set_alarms(bool on, Address stack_floor) override { tracer_.set_alarms(on, stack_floor); }
  std::vector<Alarm> take_alarms() override { return tracer_.take_alarms(); }
  Frame last_main_loop() const override { return tracer_.last_main_loop(); }

  void write_memory(Address address, std::span<const std::uint8_t> bytes) override {
    machine_.write_memory(address, bytes);
    tracer_.memory_changed();
  }
  void write_register(std::size_t index, std::uint32_t value) override {
    machine_.write_register(index, value);
    // The next instruction has changed, and the listener has not been told of the new one.
    if (index == Registers::kPc) tracer_.stepper().restart();
  }

 private:
  Machine& machine_;
  Tracer& tracer_;
};

}  // namespace procscope::mgba
