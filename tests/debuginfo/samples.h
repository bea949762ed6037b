#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "debuginfo/debug_info.h"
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
  AddressRange routine(std::string_view name) const {
    return {Address(symbol(name).value & ~1U), symbol(name).size};
  }
  Place place(std::string_view path) const { return info.find(path, memory).value(); }
  NamedValue value(std::string_view path) const { return values_of(place(path), memory, 1).at(0); }

  Bytes bytes;
  Elf elf{bytes, "game.elf"};
  DebugInfo info{bytes, "game.elf"};
  Memory memory;
};

/// The number of the line of game.c that ends with "@" and the mark.
inline std::uint32_t marked_line(const std::string& mark) {
  const auto lines = lines_of(read_text(source_path("tests/debuginfo/guest/game.c")));
  const auto found =
      std::ranges::find_if(lines, [&](const auto& line) { return line.ends_with("@" + mark); });
  return static_cast<std::uint32_t>(found - lines.begin() + 1);
}

}  // namespace procscope::test
