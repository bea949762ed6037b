#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "debuginfo/elf.h"
#include "guest/file.h"
#include "guest/text.h"
#include "tests/support/error_of.h"
#include "tests/support/files.h"

namespace procscope::test {

inline Bytes sample_bytes(const std::string& name) {
  return read_file(build_path("tests/debuginfo/" + name + ".elf"), "sample", kMebibyte);
}

/// One build of the program in guest/, with its memory as it is at the start.
struct Sample {
  explicit Sample(const std::string& name) : bytes(sample_bytes(name)) {
    std::vector<Region> regions;
    for (const Elf::Section& section : elf.sections()) {
      if (section.allocated) regions.push_back({section.range.start, section.bytes});
    }
    memory = Memory(elf.byte_order(), regions);
  }

  Elf::Symbol symbol(std::string_view name) const {
    for (const Elf::Symbol& symbol : elf.symbols()) {
      if (symbol.name == name) return symbol;
    }
    throw Error("no symbol " + std::string(name));
  }

  Bytes bytes;
  Elf elf{bytes, "game.elf"};
  Memory memory;
};

}  // namespace procscope::test
