#pragma once

// All that differs between Debian 12's libdwarf, of 2021, and versions 0.11 and later.

#include <dwarf.h>
#include <libdwarf.h>

#include <bit>

namespace procscope::dwarf::compat {

#ifdef DW_LIBDWARF_VERSION_MAJOR

using Interface = Dwarf_Obj_Access_Interface_a;
using Methods = Dwarf_Obj_Access_Methods_a;
using SectionInfo = Dwarf_Obj_Access_Section_a;
using SectionIndex = Dwarf_Unsigned;

inline SectionInfo section_info(const char* name, Dwarf_Unsigned size) {
  return {.as_name = name, .as_type = 1, .as_size = size};
}
inline Dwarf_Small byte_order(std::endian order) {
  return order == std::endian::big ? DW_END_big : DW_END_little;
}
template <class Object>
constexpr Methods kMethods{Object::section_info, Object::byte_order, Object::word_size,
                           Object::word_size,    Object::file_size,  Object::section_count,
                           Object::load_section};
inline void finish(Dwarf_Debug debug) { dwarf_object_finish(debug); }
inline void free_ranges(Dwarf_Debug debug, Dwarf_Ranges* ranges, Dwarf_Signed count) {
  dwarf_dealloc_ranges(debug, ranges, count);
}

#else

using Interface = Dwarf_Obj_Access_Interface;
using Methods = Dwarf_Obj_Access_Methods;
using SectionInfo = Dwarf_Obj_Access_Section;
using SectionIndex = Dwarf_Half;

inline SectionInfo section_info(const char* name, Dwarf_Unsigned size) {
  return {.type = 1, .size = size, .name = name};
}
inline Dwarf_Endianness byte_order(std::endian order) {
  return order == std::endian::big ? DW_OBJECT_MSB : DW_OBJECT_LSB;
}
template <class Object>
constexpr Methods kMethods{Object::section_info, Object::byte_order,    Object::word_size,
                           Object::word_size,    Object::section_count, Object::load_section};
inline void finish(Dwarf_Debug debug) {
  Dwarf_Error error = nullptr;
  dwarf_object_finish(debug, &error);
}
inline void free_ranges(Dwarf_Debug debug, Dwarf_Ranges* ranges, Dwarf_Signed count) {
  dwarf_ranges_dealloc(debug, ranges, count);
}

#endif

}  // namespace procscope::dwarf::compat
