#pragma once

#include <vector>

#include "mgba-plugin/probes/writers.h"

namespace procscope::mgba {

/// Tells a CpuListener of the loads and stores that it has asked for.
class MemoryProbes {
 public:
  MemoryProbes(const Machine& machine, Taps& taps, const Writers& writers)
      : machine_(machine), taps_(taps), writers_(writers) {}

  void listen(CpuListener* listener, const CpuProbes& probes);

  void loaded(const Access& load);
  void stored(const Access& store);
  /// Call these before and after a SWI in which mGBA's own BIOS clears memory, because the taps see
  /// no stores from it. Only the words that it changes within CpuProbes::stores are reported.
  void before_clearing();
  void after_clearing();

 private:
  const Machine& machine_;
  Taps& taps_;
  const Writers& writers_;

  CpuListener* listener_ = nullptr;
  /// Without mirror bits.
  std::vector<AddressRange> ranges_;
  bool every_store_ = false, every_load_ = false;
  /// The words that may be about to be cleared.
  std::vector<Access> uncleared_;
};

}  // namespace procscope::mgba
