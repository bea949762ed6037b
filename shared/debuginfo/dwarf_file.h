#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "debuginfo/elf.h"
#include "debuginfo/libdwarf_compat.h"
#include "guest/memory.h"

namespace procscope::dwarf {

class Die;

/// libdwarf, reading the sections of an Elf. Here and in Die, damage throws Error.
class File {
 public:
  explicit File(const Elf& elf);
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  Dwarf_Debug debug() const { return debug_.get(); }
  std::endian byte_order() const { return byte_order_; }

  /// Calls a function of libdwarf, adding its last argument, the error. False means "no entry".
  template <class Function, class... Arguments>
  bool call(Function function, Arguments... arguments) const {
    Dwarf_Error error = nullptr;
    const int result = function(arguments..., &error);
    if (result == DW_DLV_ERROR) fail(error);
    return result == DW_DLV_OK;
  }

  /// Visits each compilation unit, going on past those that throw Error. Returns the text of the
  /// first error, if there was one.
  std::string for_each_unit(const std::function<void(const Die&)>& visit) const;

  /// Our own copy of a section, which may be repaired before libdwarf reads it. Empty if absent.
  std::span<std::uint8_t> section(std::string_view name);

 private:
  struct Callbacks;
  struct Section {
    std::string name;
    Bytes bytes;
  };

  [[noreturn]] void fail(Dwarf_Error error) const;

  std::endian byte_order_;
  std::vector<Section> sections_;
  compat::Interface interface_{};
  std::unique_ptr<Dwarf_Debug_s, decltype(&compat::finish)> debug_{nullptr, compat::finish};
};

/// A debugging information entry: one node of a unit's tree. Attributes are named by DW_AT_*.
class Die {
 public:
  Die(const File& file, Dwarf_Die die) : file_(&file), die_(die, dwarf_dealloc_die) {}

  Dwarf_Die get() const { return die_.get(); }
  Dwarf_Half tag() const;
  Dwarf_Off offset() const;
  void for_each_child(const std::function<void(const Die&)>& visit) const;

  bool has(Dwarf_Half name) const { return attribute(name) != nullptr; }
  std::string text(Dwarf_Half name) const;
  /// A constant or a section offset. Nothing if the attribute is absent, or of another kind.
  std::optional<std::int64_t> number(Dwarf_Half name) const;
  /// The offset of the entry that the attribute refers to.
  std::optional<Dwarf_Off> reference(Dwarf_Half name) const;
  /// The entry that has the attribute: this one, or the declaration or the inline routine that
  /// this one completes. If none has it, this one.
  Die holder_of(Dwarf_Half name) const;

  /// The value of a location that is fixed: a variable's address, or a member's offset. Nothing
  /// for one in a register or on the stack, or one that the linker dropped.
  std::optional<std::uint32_t> fixed_location(Dwarf_Half name) const;
  Address low_pc() const;
  /// The code that it covers. `base` is the low_pc() of its unit.
  std::vector<AddressRange> ranges(Address base) const;

 private:
  using Attribute = std::unique_ptr<Dwarf_Attribute_s, decltype(&dwarf_dealloc_attribute)>;

  Attribute attribute(Dwarf_Half name) const;
  Dwarf_Half form_of(const Attribute& attribute) const;
  std::span<const std::uint8_t> expression(Dwarf_Half name) const;
  std::vector<AddressRange> ranges_before_version_5(Dwarf_Off offset, Address base) const;
  std::vector<AddressRange> ranges_since_version_5(const Attribute& list) const;

  const File* file_;
  std::shared_ptr<Dwarf_Die_s> die_;
};

/// Whether this is an address that linkers give to what --gc-sections dropped.
constexpr bool is_dropped(std::uint64_t address) { return address <= 1 || address >= 0xFFFFFFFE; }

}  // namespace procscope::dwarf
