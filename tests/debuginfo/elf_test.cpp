#include "tests/debuginfo/samples.h"

namespace procscope::test {
namespace {

TEST(Elf, BothByteOrdersGiveWhatTheLinkerScriptSays) {
  for (const std::string name : {"arm4_O2", "ppc4_O2"}) {
    const Sample sample(name);
    EXPECT_EQ(sample.elf.machine(), name[0] == 'a' ? Elf::Machine::Arm : Elf::Machine::PowerPc);
    EXPECT_EQ(sample.elf.entry().value(), sample.symbol("Start").value);
    const auto segments = sample.elf.segments();
    EXPECT_EQ(segments.front().physical_address, Address(0x08000000));
    EXPECT_EQ(segments.back().physical_address, Address(0x08010000));
    EXPECT_EQ(segments.back().bytes.data(), sample.memory.bytes(Address(0x02000000), 1).data());

    const Elf::Symbol buffer = sample.symbol("gBuffer");
    EXPECT_EQ(buffer.value, 0x03000000U);
    EXPECT_EQ(buffer.size, 0x120U);
    EXPECT_EQ(buffer.type, Elf::Symbol::Type::Object);
    EXPECT_EQ(buffer.binding, Elf::Symbol::Binding::Global);
    EXPECT_EQ(sample.elf.sections().at(buffer.section).name, ".bss");
    EXPECT_EQ(sample.symbol("sTwin").binding, Elf::Symbol::Binding::Local);
    EXPECT_EQ(sample.symbol("gRetailUnit").section, Elf::Symbol::kAbsolute);
  }
}

TEST(Elf, AFileCutShortAnywhereIsAnError) {
  const Bytes bytes = sample_bytes("agbcc");
  for (std::size_t size = 4; size < bytes.size(); size += 7) {
    EXPECT_EQ(error_of([&] { Elf(std::span(bytes).first(size), "a.elf").symbols(); }),
              "a.elf: this ELF is truncated or damaged. Build or copy it again.");
  }
}

TEST(Elf, A64BitFileIsForAnotherMachine) {
  Bytes bytes = sample_bytes("plain");
  bytes[4] = 2;
  const Elf elf(bytes, "a.elf");
  EXPECT_EQ(elf.machine(), Elf::Machine::Other);
  EXPECT_THAT(error_of([&] { elf.segments(); }), testing::HasSubstr("64-bit"));
}

TEST(Elf, AnObjectFileHasNoAddressesYet) {
  const Bytes bytes =
      read_file(build_path("tests/debuginfo/arm4_O0-game.c.o"), "sample", kMebibyte);
  const Elf elf(bytes, "game.o");
  EXPECT_TRUE(elf.relocatable());
  for (const Elf::Symbol& symbol : elf.symbols()) {
    EXPECT_EQ(elf.is_placed(symbol), symbol.section == Elf::Symbol::kAbsolute) << symbol.name;
  }
}

}  // namespace
}  // namespace procscope::test
