#include <algorithm>
#include <map>

#include "debuginfo/dwarf_file.h"
#include "debuginfo/dwarf_tables.h"
#include "guest/error.h"

namespace procscope::dwarf {

namespace {

/// Reads in two steps, because an entry may refer to a later one. First each entry fills in the
/// Type that stands for its offset. Then finish() points every use past typedefs and declarations.
class EntryReader {
 public:
  EntryReader(const Elf& elf, Entries& entries) : entries_(entries), byte_order_(elf.byte_order()) {
    for (const Elf::Symbol& symbol : elf.symbols()) {
      if (symbol.binding == Elf::Symbol::Binding::Local || !elf.is_placed(symbol)) continue;
      globals_[symbol.name] = Address(symbol.value);
    }
  }

  void read_unit(const Die& unit) {
    base_ = unit.low_pc();
    read_children(unit, 0);
  }

  void finish() {
    link_declarations();
    for (Type& type : entries_.types) {
      if (type.target != nullptr) type.target = resolve(type.target);
      for (Type::Member& member : type.members) member.type = resolve(member.type);
    }
    for (Type& type : entries_.types) {
      type.size = size_of(type);
      if (type.kind == Type::Kind::Enum && type.target != nullptr) {
        type.is_signed = type.target->is_signed;
      }
    }
    for (auto& [address, type] : entries_.first_parameters) type = resolve(type);
    for (auto& [name, variables] : entries_.variables) {
      for (Entries::Variable& variable : variables) variable.type = resolve(variable.type);
      // Many units declare one variable, and some of them without its array's length.
      std::ranges::stable_sort(variables, {}, [](const Entries::Variable& variable) {
        return std::pair(variable.address, ~variable.type->size);
      });
      const auto same = [](const auto& a, const auto& b) { return a.address == b.address; };
      variables.erase(std::unique(variables.begin(), variables.end(), same), variables.end());
    }
  }

 private:
  static std::uint32_t unsigned_number(const Die& die, Dwarf_Half name) {
    return static_cast<std::uint32_t>(die.number(name).value_or(0));
  }

  Type& type_at(Dwarf_Off offset) {
    Type*& type = types_[offset];
    if (type == nullptr) type = &entries_.types.emplace_back();
    return *type;
  }

  /// An entry with no type means void. No entry has offset 0, so that one stays Opaque.
  Type* type_of(const Die& die) { return &type_at(die.reference(DW_AT_type).value_or(0)); }

  Type& define(const Die& die, Type::Kind kind) {
    Type& type = type_at(die.offset());
    type = {
        .kind = kind, .name = die.text(DW_AT_name), .size = unsigned_number(die, DW_AT_byte_size)};
    return type;
  }

  void read_children(const Die& die, int depth) {
    die.for_each_child([&](const Die& child) { read(child, depth + 1); });
  }

  void read(const Die& die, int depth) {
    if (depth > kNestingLimit) throw Error("its entries are nested too deeply");
    switch (die.tag()) {
      case DW_TAG_base_type: return read_base_type(die);
      case DW_TAG_pointer_type:
      case DW_TAG_reference_type: define(die, Type::Kind::Pointer).target = type_of(die); return;
      case DW_TAG_typedef:
      case DW_TAG_const_type:
      case DW_TAG_volatile_type:
      case DW_TAG_restrict_type:
      case DW_TAG_atomic_type: return read_alias(die);
      case DW_TAG_structure_type:
      case DW_TAG_class_type: return read_record(die, Type::Kind::Struct, depth);
      case DW_TAG_union_type: return read_record(die, Type::Kind::Union, depth);
      case DW_TAG_enumeration_type: return read_enum(die);
      case DW_TAG_array_type: return read_array(die);
      case DW_TAG_variable: return read_variable(die);
      case DW_TAG_subprogram:
      case DW_TAG_inlined_subroutine: return read_routine(die, depth);
      case DW_TAG_lexical_block:
      case DW_TAG_namespace: return read_children(die, depth);
      default: return;
    }
  }

  void read_base_type(const Die& die) {
    const std::uint32_t encoding = unsigned_number(die, DW_AT_encoding);
    Type& type = define(die, encoding == DW_ATE_float ? Type::Kind::Float : Type::Kind::Integer);
    type.is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
  }

  void read_alias(const Die& die) {
    Type* const target = type_of(die);
    const Type& alias = define(die, Type::Kind::Opaque);
    aliases_[&alias] = target;
    if (!alias.name.empty()) typedefs_.emplace_back(&alias, target);
  }

  void read_record(const Die& die, Type::Kind kind, int depth) {
    if (die.has(DW_AT_declaration)) {
      declarations_.push_back(&define(die, Type::Kind::Opaque));
      return;
    }
    Type& type = define(die, kind);
    die.for_each_child([&](const Die& child) {
      const Dwarf_Half tag = child.tag();
      if (tag != DW_TAG_member && tag != DW_TAG_inheritance) return read(child, depth + 1);
      if (!child.has(DW_AT_declaration)) read_member(child, type);
    });
  }

  void read_member(const Die& die, Type& record) {
    Type::Member member{.name = die.text(DW_AT_name), .type = type_of(die)};
    if (const auto offset = die.number(DW_AT_data_member_location)) {
      member.offset = static_cast<std::uint32_t>(*offset);
    } else if (die.has(DW_AT_data_member_location)) {
      const auto computed = die.fixed_location(DW_AT_data_member_location);
      if (!computed) return;
      member.offset = *computed;
    }
    member.bit_size = unsigned_number(die, DW_AT_bit_size);
    if (member.bit_size > 64) return;
    if (member.bit_size != 0) {
      // Bits are counted here in the order of memory, as DWARF 4 counts them. DWARF 2 counts from
      // the most significant bit of a word, whatever the byte order.
      const bool big = byte_order_ == std::endian::big;
      std::uint32_t first = member.offset * 8 + unsigned_number(die, DW_AT_data_bit_offset);
      if (die.has(DW_AT_bit_offset)) {
        const std::uint32_t from_top = unsigned_number(die, DW_AT_bit_offset);
        const std::uint32_t word = unsigned_number(die, DW_AT_byte_size) * 8;
        first += big ? from_top : word - from_top - member.bit_size;
      }
      member.offset = first / 8;
      member.bit_shift = big ? (8 - (first + member.bit_size) % 8) % 8 : first % 8;
    }
    record.members.push_back(std::move(member));
  }

  void read_enum(const Die& die) {
    Type& type = define(die, Type::Kind::Enum);
    if (die.has(DW_AT_type)) type.target = type_of(die);
    die.for_each_child([&](const Die& child) {
      const auto value = child.number(DW_AT_const_value);
      if (!value) return;
      type.enumerators.push_back({child.text(DW_AT_name), *value});
      if (*value < 0) type.is_signed = true;
    });
  }

  /// An array of several dimensions becomes an array of arrays.
  void read_array(const Die& die) {
    Type* const element = type_of(die);
    Type* array = nullptr;
    die.for_each_child([&](const Die& child) {
      if (child.tag() != DW_TAG_subrange_type) return;
      Type& next = array == nullptr ? type_at(die.offset()) : entries_.types.emplace_back();
      next = {.kind = Type::Kind::Array, .target = element};
      next.count = child.number(DW_AT_upper_bound) ? unsigned_number(child, DW_AT_upper_bound) + 1
                                                   : unsigned_number(child, DW_AT_count);
      if (array != nullptr) array->target = &next;
      array = &next;
    });
    if (array == nullptr) define(die, Type::Kind::Array).target = element;
  }

  void read_variable(const Die& die) {
    Address address(die.fixed_location(DW_AT_location).value_or(0));
    if (!address && !die.has(DW_AT_declaration)) return;
    const std::string name = die.holder_of(DW_AT_name).text(DW_AT_name);
    const bool external = die.holder_of(DW_AT_external).has(DW_AT_external);
    // A hack only declares the game's own variables, and a symbol says where each one is.
    if (!address && external) {
      const auto symbol = globals_.find(name);
      if (symbol != globals_.end()) address = symbol->second;
    }
    if (!address || name.empty()) return;
    const Type* const type = type_of(die.holder_of(DW_AT_type));
    entries_.variables[name].push_back({address, type, external});
  }

  void read_routine(const Die& die, int depth) {
    const std::vector<AddressRange> ranges = die.ranges(base_);
    for (const AddressRange& range : ranges) entries_.scopes.push_back({range, die.offset()});
    if (die.tag() == DW_TAG_subprogram && !ranges.empty()) {
      // The copy of an inline routine may leave out a parameter, or have them in another order.
      const Type* first = nullptr;
      die.holder_of(DW_AT_inline).for_each_child([&](const Die& child) {
        if (first != nullptr || child.tag() != DW_TAG_formal_parameter) return;
        first = type_of(child.holder_of(DW_AT_type));
      });
      const Address entry(ranges.front().start.value() & ~1U);
      if (first != nullptr) entries_.first_parameters[entry] = first;
    }
    // A routine that was dropped may still define types that others use.
    read_children(die, depth);
  }

  void link_declarations() {
    // Null where units disagree about what a name means.
    std::map<std::string_view, const Type*> definitions;
    for (const Type& type : entries_.types) {
      if (!type.has_members() || type.name.empty()) continue;
      const Type*& known = definitions.try_emplace(type.name, &type).first->second;
      const auto layout = [](const Type::Member& member) {
        return std::tie(member.name, member.offset);
      };
      if (known != nullptr &&
          !std::ranges::equal(known->members, type.members, {}, layout, layout)) {
        known = nullptr;
      }
    }
    for (const Type* declaration : declarations_) {
      const auto found = definitions.find(declaration->name);
      if (found == definitions.end() || found->second == nullptr) continue;
      aliases_[declaration] = found->second;
    }
    for (const auto& [alias, target] : typedefs_) {
      if (target->has_members() && target->name.empty()) target->name = alias->name;
    }
  }

  const Type* resolve(const Type* type) const {
    for (int links = 0; links < kNestingLimit; ++links) {
      const auto alias = aliases_.find(type);
      if (alias == aliases_.end()) break;
      type = alias->second;
    }
    return type;
  }

  static std::uint32_t size_of(const Type& type) {
    std::uint32_t count = 1;
    const Type* element = &type;
    for (int depth = 0; element->kind == Type::Kind::Array; ++depth) {
      if (depth == kNestingLimit || element->target == nullptr) return 0;
      count *= element->count;
      element = element->target;
    }
    return count * (element->kind == Type::Kind::Pointer ? 4 : element->size);
  }

  Entries& entries_;
  std::endian byte_order_;
  Address base_;
  std::unordered_map<std::string_view, Address> globals_;
  std::unordered_map<Dwarf_Off, Type*> types_;
  std::unordered_map<const Type*, const Type*> aliases_;
  std::vector<std::pair<const Type*, Type*>> typedefs_;
  std::vector<const Type*> declarations_;
};

}  // namespace

void read_entries(const Elf& elf, Entries& entries) {
  try {
    const File file(elf);
    EntryReader reader(elf, entries);
    entries.damage = file.for_each_unit([&](const Die& unit) { reader.read_unit(unit); });
    reader.finish();
  } catch (const Error& error) {
    entries.damage = error.what();
  }
}

}  // namespace procscope::dwarf
