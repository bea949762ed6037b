#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "guest/memory.h"

namespace procscope {

/// How deeply types and scopes may nest. Only damaged DWARF goes further.
constexpr int kNestingLimit = 64;

/// A C type, with typedefs resolved and const and volatile removed. It lives as long as any copy of
/// the DebugInfo that gave it.
struct Type {
  /// Opaque is void, a function, or a struct that is declared but never defined.
  enum class Kind { Opaque, Integer, Float, Enum, Pointer, Array, Struct, Union };

  struct Member {
    /// Empty for an anonymous struct or union, whose members count as their parent's.
    std::string name;
    const Type* type = nullptr;
    std::uint32_t offset = 0;
    /// As in Place.
    std::uint32_t bit_shift = 0;
    std::uint32_t bit_size = 0;
  };
  struct Enumerator {
    std::string name;
    std::int64_t value = 0;
  };

  Kind kind = Kind::Opaque;
  /// As in "Unit" or "unsigned char"; it may be empty.
  std::string name;
  std::uint32_t size = 0;
  bool is_signed = false;
  /// What a pointer points to, or an array's element. Never null for those.
  const Type* target = nullptr;
  /// An array's length, or 0 if that is unknown.
  std::uint32_t count = 0;
  std::vector<Member> members;
  std::vector<Enumerator> enumerators;

  bool has_members() const { return kind == Kind::Struct || kind == Kind::Union; }
};

/// Where a typed value is in the guest.
struct Place {
  Address address;
  /// For a bit field, the bytes that it touches, which may be 3.
  std::uint32_t size = 0;
  const Type* type = nullptr;
  /// A bit field is `bit_size` bits of those bytes, read as one number in the guest's byte order
  /// and shifted right by `bit_shift`. Both are 0 for anything else.
  std::uint32_t bit_shift = 0;
  std::uint32_t bit_size = 0;
};

struct NamedValue {
  /// Relative to the place that was asked about, as in "units[1].hp"; empty for that place itself.
  std::string path;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  /// With its sign, if the type has one. For a float, its bits.
  std::int64_t value = 0;
  bool is_pointer = false;
  /// The name of the value in its enum, if it has one.
  std::string enumerator;
  const Type* type = nullptr;
};

/// The first `limit` numbers and pointers in a place, in the order of their declaration, with every
/// member of a union. Those that cannot be read are left out.
std::vector<NamedValue> values_of(const Place& place, const Memory& memory, std::size_t limit);

/// Follows `steps`, such as ".units[1].hp" or "->x", from the place called `name`. As in GDB, "."
/// and "->" mean the same. Throws Error for a wrong step, and lists the valid members or indices.
Place follow_path(Place place, std::string_view name, std::string_view steps, const Memory& memory);

/// The steps from a place to its smallest part that holds all of `range`. They stop where the
/// members of a union, or bit fields, share those bytes.
std::string steps_to(Place place, AddressRange range);

}  // namespace procscope
