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
  const Pointee pointee = pointee_of(view, pointer);
  if (pointee.kind == Pointee::Kind::Proc) {
    row.push_back(proc_title(view.guest(), *pointee.proc));
  } else if (pointee.kind == Pointee::Kind::ApSlot) {
    row.push_back(fmt::format("AP {}", pointee.slot.value_or(0)));
  } else if (pointee.symbol != nullptr) {
    row.push_back(view.symbols->describe(view.profile->code_address(pointer)));
  }
  return row;
}

}  // namespace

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
