#include "explain/proc_data.h"

#include <algorithm>

#include "decode/script.h"

namespace procscope {

const Type* type_of_proc(const Guest& guest, const DebugInfo& debug_info, const Proc& proc) {
  if (debug_info.empty()) return nullptr;
  std::vector<Address> routines = {proc.repeat, proc.end_callback};
  for (const Instruction& instruction : decode_script(guest, proc.script)) {
    routines.push_back(instruction.pointer(OperandKind::Routine));
  }
  // Routines that many scripts share take the engine's plain struct, so a proc's own is preferred.
  const Type* best = nullptr;
  for (const Address routine : routines) {
    const Type* type = routine ? debug_info.argument_type(routine) : nullptr;
    if (type == nullptr || type->size <= guest.profile.proc.data_offset) continue;
    if (best == nullptr || best->name == "Proc") best = type;
  }
  return best;
}

std::vector<Field> own_fields(const Guest& guest, const DebugInfo& debug_info, const Proc& proc) {
  std::vector<Field> fields = script_fields(guest, proc);
  const Type* type = type_of_proc(guest, debug_info, proc);
  if (type == nullptr) return fields;

  const ProcLayout& layout = guest.profile.proc;
  for (const NamedValue& value :
       values_of({proc.address, type->size, type}, guest.memory, 2 * layout.size)) {
    const bool own = value.offset >= layout.data_offset && value.offset + value.size <= layout.size;
    const bool named = std::ranges::find(fields, value.path, &Field::name) != fields.end();
    if (!own || named || value.size > 4) continue;
    const Field field{value.path, value.offset, value.size,
                      value.is_pointer        ? Field::Type::Pointer
                      : value.type->is_signed ? Field::Type::Signed
                                              : Field::Type::Unsigned};
    // A Field cannot describe a bit field, and would show its neighbours' bits too.
    if (field.read(guest.memory, proc.address) == value.value || value.is_pointer)
      fields.push_back(field);
  }
  return fields;
}

}  // namespace procscope
