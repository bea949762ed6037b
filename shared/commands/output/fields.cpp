#include "commands/output/fields.h"

#include "commands/pointee.h"
#include "commands/proc/procs.h"
#include "guest/format.h"

namespace procscope {

namespace {

Row field_row(const View& view, const Field& field, Address base) {
  const std::int64_t value = field.read(view.memory, base);
  Row row = {fmt::format("  +{:02X}", field.offset), field.name};
  if (field.type != Field::Type::Pointer) {
    row.push_back(value > 9 ? fmt::format("{} (0x{:X})", value, value) : std::to_string(value));
    return row;
  }
  const Address pointer = field.pointer(view.memory, base);
  row.push_back(to_string(pointer));
  row.push_back(address_note(view, pointer));
  return row;
}

}  // namespace

std::string address_note(const View& view, Address address) {
  const Pointee pointee = pointee_of(view, address);
  if (pointee.kind == Pointee::Kind::Proc) return proc_title(view.guest(), *pointee.proc);
  if (pointee.kind == Pointee::Kind::ApSlot) return fmt::format("AP {}", pointee.slot.value_or(0));
  if (pointee.symbol == nullptr) return {};
  const bool is_data = view.debug_info.kind_at(address) == CodeKind::Data;
  return view.symbols->describe(is_data ? address : view.profile->code_address(address));
}

void add_field_rows(Rows& rows, const View& view, std::span<const Field> fields, Address base) {
  for (const Field& field : fields) rows.push_back(field_row(view, field, base));
}

Json fields_json(const View& view, std::span<const Field> fields, Address base) {
  Json json = Json::object();
  for (const Field& field : fields) {
    json[field.name] = field.type == Field::Type::Pointer
                           ? json_of(field.pointer(view.memory, base))
                           : Json(field.read(view.memory, base));
  }
  return json;
}

}  // namespace procscope
