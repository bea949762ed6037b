#pragma once

#include <vector>

#include "target/cpu.h"

namespace procscope::test {

/// Keeps all that it hears of.
struct CpuRecorder : CpuListener {
  bool before_instruction(Position position, const Registers& /*registers*/) override {
    positions.push_back(position);
    return stops;
  }
  void stored(const Store& store) override { stores.push_back(store); }
  void loaded(const Load& load) override { loads.push_back(load); }

  bool stops = false;
  std::vector<Position> positions;
  std::vector<Store> stores;
  std::vector<Load> loads;
};

/// Where retail FE8U's data in IWRAM ends. The demos' stacks stay above it too.
constexpr Address kStackFloor{0x030067B0};

}  // namespace procscope::test
