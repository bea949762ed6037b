#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "guest/address.h"

namespace procscope {

/// A 32-bit ELF file of either byte order. This reader is our own because libelf does not build
/// for Windows.
///
/// It copies nothing, so the file's bytes must outlive it and all that it returns. Each table is
/// read when it is asked for, and throws Error if it is damaged; the others may still be good.
class Elf {
 public:
  /// Every 64-bit file is Other, and its tables cannot be read.
  enum class Machine { Arm, PowerPc, Other };

  struct Segment {
    /// The load address. For code that runs from RAM, this is where it is stored in the ROM.
    Address physical_address;
    std::span<const std::uint8_t> bytes;
  };

  struct Section {
    std::string_view name;
    AddressRange range;
    /// Empty for a section that the file does not store, such as .bss.
    std::span<const std::uint8_t> bytes;
    /// Whether it takes up memory in the running program.
    bool allocated = false;
    bool executable = false;
    bool compressed = false;
  };

  struct Symbol {
    enum class Type { None, Object, Function, Other };
    enum class Binding { Local, Global, Weak };
    static constexpr std::uint16_t kUndefined = 0;
    static constexpr std::uint16_t kAbsolute = 0xFFF1;

    /// A name longer than kNameLimit is cut to one byte more than that.
    std::string_view name;
    /// A Thumb function's value has bit 0 set.
    std::uint32_t value = 0;
    std::uint32_t size = 0;
    Type type = Type::None;
    Binding binding = Binding::Local;
    /// An index into sections(), or a special value such as those above.
    std::uint16_t section = kUndefined;
  };

  static bool has_magic(std::span<const std::uint8_t> bytes);

  /// `name` begins the text of errors. Throws Error if `bytes` do not start with an ELF header.
  Elf(std::span<const std::uint8_t> bytes, std::string name);

  const std::string& name() const { return name_; }
  std::endian byte_order() const { return byte_order_; }
  Machine machine() const;
  Address entry() const;
  /// Whether this is an object file, which has not been linked.
  bool relocatable() const;
  /// Whether the symbol's value is final. In an object file, only absolute symbols' are.
  bool is_placed(const Symbol& symbol) const;

  /// The loadable segments that have bytes in the file.
  std::vector<Segment> segments() const;
  std::vector<Section> sections() const;
  /// In the file's order. A stripped file has none.
  std::vector<Symbol> symbols() const;

 private:
  using Span = std::span<const std::uint8_t>;

  [[noreturn]] void fail() const;
  Span slice(Span bytes, std::uint64_t offset, std::uint64_t size) const;
  std::uint16_t u16(Span record, std::size_t offset) const;
  std::uint32_t u32(Span record, std::size_t offset) const;
  std::vector<Span> table(std::size_t offset_field, std::size_t stride_field) const;
  std::vector<Span> section_headers() const;
  Span contents(Span section_header) const;

  Span bytes_;
  std::string name_;
  std::endian byte_order_ = std::endian::little;
  bool is_64_bit_ = false;
};

}  // namespace procscope
