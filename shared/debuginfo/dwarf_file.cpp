#include "debuginfo/dwarf_file.h"

#include <algorithm>

#include "guest/error.h"

namespace procscope::dwarf {

namespace {

/// Removes an unsigned LEB128 number from the front of an expression.
std::uint32_t take_number(std::span<const std::uint8_t>& bytes) {
  std::uint32_t value = 0;
  for (unsigned shift = 0; shift < 32 && !bytes.empty(); shift += 7) {
    const std::uint32_t byte = bytes.front();
    bytes = bytes.subspan(1);
    value |= (byte & 0x7FU) << shift;
    if (byte < 0x80) break;
  }
  return value;
}

void add_range(std::vector<AddressRange>& ranges, std::uint64_t start, std::uint64_t end) {
  if (is_dropped(start) || end <= start) return;
  ranges.push_back(
      {Address(static_cast<std::uint32_t>(start)), static_cast<std::uint32_t>(end - start)});
}

/// Whether every header in a .debug_rnglists is valid. Debian 12's libdwarf frees memory twice if
/// one is not.
bool has_sound_range_headers(std::span<const std::uint8_t> section, std::endian byte_order) {
  constexpr std::uint32_t kHeaderSize = 12;
  while (!section.empty()) {
    if (section.size() < kHeaderSize) return false;
    const Memory header(byte_order, {{Address(), section}});
    const std::uint64_t size = std::uint64_t{header.u32(Address(0)).value_or(0)} + 4;
    const std::uint64_t offsets = header.u32(Address(8)).value_or(0);
    const bool known = header.u16(Address(4)) == 5 && section[6] == 4 && section[7] == 0;
    if (!known || size > section.size() || kHeaderSize + 4 * offsets > size) return false;
    section = section.subspan(size);
  }
  return true;
}

}  // namespace

struct File::Callbacks {
  static File& self(void* object) { return *static_cast<File*>(object); }

  static int section_info(void* object, compat::SectionIndex index, compat::SectionInfo* info,
                          int* /*error*/) {
    if (index >= section_count(object)) return DW_DLV_NO_ENTRY;
    const Section& section = self(object).sections_[index];
    *info = compat::section_info(section.name.c_str(), section.bytes.size());
    return DW_DLV_OK;
  }
  static int load_section(void* object, compat::SectionIndex index, Dwarf_Small** data,
                          int* /*error*/) {
    if (index >= section_count(object)) return DW_DLV_NO_ENTRY;
    *data = self(object).sections_[index].bytes.data();
    return DW_DLV_OK;
  }
  static auto byte_order(void* object) { return compat::byte_order(self(object).byte_order_); }
  static Dwarf_Small word_size(void* /*object*/) { return 4; }
  static Dwarf_Unsigned section_count(void* object) { return self(object).sections_.size(); }
  /// libdwarf refuses sizes and counts that are not below this.
  static Dwarf_Unsigned file_size(void* object) {
    Dwarf_Unsigned size = 1;
    for (const Section& section : self(object).sections_) size += section.bytes.size();
    return size;
  }
};

File::File(const Elf& elf) : byte_order_(elf.byte_order()), sections_(1) {
  constexpr std::string_view kNeeded[] = {
      ".debug_abbrev", ".debug_addr",     ".debug_info", ".debug_line",       ".debug_line_str",
      ".debug_ranges", ".debug_rnglists", ".debug_str",  ".debug_str_offsets"};
  const std::vector<Elf::Section> all = elf.sections();
  for (const std::string_view name : kNeeded) {
    const auto found = std::ranges::find(all, name, &Elf::Section::name);
    if (found == all.end() || found->bytes.empty()) continue;
    if (name == ".debug_rnglists" && !has_sound_range_headers(found->bytes, byte_order_)) {
      throw Error("its range lists cannot be read");
    }
    Bytes bytes(found->bytes.begin(), found->bytes.end());
    // agbcc leaves out the zero that ends a table of abbreviations.
    if (name == ".debug_abbrev") bytes.push_back(0);
    sections_.push_back({std::string(name), std::move(bytes)});
  }
  interface_ = {this, &compat::kMethods<Callbacks>};
  Dwarf_Debug debug = nullptr;
  if (!call(dwarf_object_init_b, &interface_, nullptr, nullptr, 0U, &debug)) {
    throw Error("a section is missing");
  }
  debug_.reset(debug);
}

void File::fail(Dwarf_Error error) const {
  const std::string message = error != nullptr ? dwarf_errmsg(error) : "no reason given";
  dwarf_dealloc_error(debug(), error);
  // Keep only the error's name, which comes first. The rest is useful only to compiler authors.
  throw Error(message.substr(0, message.find_first_of(":( ")));
}

std::string File::for_each_unit(const std::function<void(const Die&)>& visit) const {
  std::string problem;
  const auto attempt = [&](const auto& action) {
    try {
      action();
    } catch (const Error& error) {
      if (problem.empty()) problem = error.what();
    }
  };
  attempt([&] {
    // Some versions of libdwarf write through every one of these pointers.
    Dwarf_Unsigned length = 0, type_offset = 0, next = 0;
    Dwarf_Off abbreviations = 0;
    Dwarf_Half version = 0, address_size = 0, offset_size = 0, extension_size = 0, type = 0;
    Dwarf_Sig8 signature{};
    while (call(dwarf_next_cu_header_d, debug(), true, &length, &version, &abbreviations,
                &address_size, &offset_size, &extension_size, &signature, &type_offset, &next,
                &type)) {
      attempt([&] {
        Dwarf_Die root = nullptr;
        if (call(dwarf_siblingof_b, debug(), nullptr, true, &root)) visit(Die(*this, root));
      });
    }
  });
  return problem;
}

std::span<std::uint8_t> File::section(std::string_view name) {
  const auto found = std::ranges::find(sections_, name, &Section::name);
  if (found == sections_.end()) return {};
  return found->bytes;
}

Dwarf_Half Die::tag() const {
  Dwarf_Half tag = 0;
  file_->call(dwarf_tag, get(), &tag);
  return tag;
}

Dwarf_Off Die::offset() const {
  Dwarf_Off offset = 0;
  file_->call(dwarf_dieoffset, get(), &offset);
  return offset;
}

void Die::for_each_child(const std::function<void(const Die&)>& visit) const {
  Dwarf_Die next = nullptr;
  Dwarf_Off previous = offset();
  for (bool more = file_->call(dwarf_child, get(), &next); more;) {
    const Die child(*file_, next);
    if (child.offset() <= previous) throw Error("its entries form a loop");
    previous = child.offset();
    visit(child);
    more = file_->call(dwarf_siblingof_b, file_->debug(), child.get(), true, &next);
  }
}

Die::Attribute Die::attribute(Dwarf_Half name) const {
  Dwarf_Attribute found = nullptr;
  const bool present = file_->call(dwarf_attr, get(), name, &found);
  return {present ? found : nullptr, dwarf_dealloc_attribute};
}

Dwarf_Half Die::form_of(const Attribute& attribute) const {
  Dwarf_Half form = 0;
  if (attribute) file_->call(dwarf_whatform, attribute.get(), &form);
  return form;
}

std::string Die::text(Dwarf_Half name) const {
  const Attribute found = attribute(name);
  char* text = nullptr;
  return found && file_->call(dwarf_formstring, found.get(), &text) ? text : "";
}

std::optional<std::int64_t> Die::number(Dwarf_Half name) const {
  const Attribute found = attribute(name);
  Dwarf_Signed with_sign = 0;
  Dwarf_Unsigned value = 0;
  switch (form_of(found)) {
    case DW_FORM_sdata:
    case DW_FORM_implicit_const:
      file_->call(dwarf_formsdata, found.get(), &with_sign);
      return with_sign;
    case DW_FORM_data1:
    case DW_FORM_data2:
    case DW_FORM_data4:
    case DW_FORM_data8:
    case DW_FORM_udata:
      file_->call(dwarf_formudata, found.get(), &value);
      return static_cast<std::int64_t>(value);
    case DW_FORM_sec_offset:
      file_->call(dwarf_global_formref, found.get(), &value);
      return static_cast<std::int64_t>(value);
    default: return std::nullopt;
  }
}

std::optional<Dwarf_Off> Die::reference(Dwarf_Half name) const {
  const Attribute found = attribute(name);
  Dwarf_Off offset = 0;
  // A signature refers to a type unit, and those are not read.
  if (!found || form_of(found) == DW_FORM_ref_sig8) return std::nullopt;
  if (!file_->call(dwarf_global_formref, found.get(), &offset)) return std::nullopt;
  return offset;
}

Die Die::holder_of(Dwarf_Half name) const {
  constexpr int kLinkLimit = 4;
  Die die = *this;
  for (int links = 0; links < kLinkLimit; ++links) {
    if (die.has(name)) return die;
    auto link = die.reference(DW_AT_abstract_origin);
    if (!link) link = die.reference(DW_AT_specification);
    Dwarf_Die next = nullptr;
    if (!link || !file_->call(dwarf_offdie_b, file_->debug(), *link, true, &next)) break;
    die = Die(*file_, next);
  }
  return *this;
}

std::span<const std::uint8_t> Die::expression(Dwarf_Half name) const {
  const Attribute found = attribute(name);
  Dwarf_Unsigned size = 0;
  Dwarf_Ptr data = nullptr;
  Dwarf_Block* block = nullptr;
  switch (form_of(found)) {
    case DW_FORM_exprloc: file_->call(dwarf_formexprloc, found.get(), &size, &data); break;
    case DW_FORM_block:
    case DW_FORM_block1:
    case DW_FORM_block2:
    case DW_FORM_block4:
      if (!file_->call(dwarf_formblock, found.get(), &block)) break;
      size = block->bl_len;
      data = block->bl_data;
      dwarf_dealloc(file_->debug(), block, DW_DLA_BLOCK);
      break;
    default: break;
  }
  return {static_cast<const std::uint8_t*>(data), static_cast<std::size_t>(size)};
}

std::optional<std::uint32_t> Die::fixed_location(Dwarf_Half name) const {
  std::span<const std::uint8_t> rest = expression(name);
  if (rest.empty()) return std::nullopt;
  Dwarf_Addr value = 0;
  while (!rest.empty()) {
    const std::uint8_t operation = rest.front();
    rest = rest.subspan(1);
    if (operation == DW_OP_plus_uconst) {
      value += take_number(rest);
      continue;
    }
    if (operation == DW_OP_addr && rest.size() >= 4) {
      value = Memory(file_->byte_order(), {{Address(), rest}}).pointer(Address()).value();
      rest = rest.subspan(4);
    } else if (operation == DW_OP_addrx) {
      file_->call(dwarf_debug_addr_index_to_addr, get(), take_number(rest), &value);
    } else {
      return std::nullopt;
    }
    if (is_dropped(value)) return std::nullopt;
  }
  return static_cast<std::uint32_t>(value);
}

Address Die::low_pc() const {
  Dwarf_Addr address = 0;
  if (has(DW_AT_low_pc)) file_->call(dwarf_lowpc, get(), &address);
  return Address(static_cast<std::uint32_t>(address));
}

std::vector<AddressRange> Die::ranges(Address base) const {
  if (const Attribute list = attribute(DW_AT_ranges)) {
    Dwarf_Half version = 0, offset_size = 0;
    dwarf_get_version_of_die(get(), &version, &offset_size);
    if (version >= 5) return ranges_since_version_5(list);
    return ranges_before_version_5(static_cast<Dwarf_Off>(number(DW_AT_ranges).value_or(0)), base);
  }
  std::vector<AddressRange> ranges;
  Dwarf_Addr end = 0;
  Dwarf_Half form = 0;
  Dwarf_Form_Class kind = DW_FORM_CLASS_UNKNOWN;
  if (has(DW_AT_high_pc) && file_->call(dwarf_highpc_b, get(), &end, &form, &kind)) {
    const std::uint32_t start = low_pc().value();
    add_range(ranges, start, kind == DW_FORM_CLASS_CONSTANT ? start + end : end);
  }
  return ranges;
}

std::vector<AddressRange> Die::ranges_before_version_5(Dwarf_Off offset, Address base) const {
  std::vector<AddressRange> ranges;
  Dwarf_Ranges* entries = nullptr;
  Dwarf_Signed count = 0;
  Dwarf_Unsigned size = 0;
  Dwarf_Off found_at = 0;
  if (!file_->call(dwarf_get_ranges_b, file_->debug(), offset, get(), &found_at, &entries, &count,
                   &size)) {
    return ranges;
  }
  Dwarf_Addr origin = base.value();
  for (const Dwarf_Ranges& entry : std::span(entries, static_cast<std::size_t>(count))) {
    if (entry.dwr_type == DW_RANGES_ADDRESS_SELECTION) origin = entry.dwr_addr2;
    if (entry.dwr_type != DW_RANGES_ENTRY) continue;
    add_range(ranges, origin + entry.dwr_addr1, origin + entry.dwr_addr2);
  }
  compat::free_ranges(file_->debug(), entries, count);
  return ranges;
}

std::vector<AddressRange> Die::ranges_since_version_5(const Attribute& list) const {
  std::vector<AddressRange> ranges;
  const Dwarf_Half form = form_of(list);
  Dwarf_Unsigned where = 0, count = 0, found_at = 0;
  file_->call(form == DW_FORM_rnglistx ? dwarf_formudata : dwarf_global_formref, list.get(),
              &where);
  Dwarf_Rnglists_Head head = nullptr;
  if (!file_->call(dwarf_rnglists_get_rle_head, list.get(), form, where, &head, &count,
                   &found_at)) {
    return ranges;
  }
  const std::shared_ptr<void> owner(head, dwarf_dealloc_rnglists_head);
  for (Dwarf_Unsigned i = 0; i < count; ++i) {
    unsigned size = 0, kind = 0;
    Dwarf_Unsigned raw_start = 0, raw_end = 0, start = 0, end = 0;
    Dwarf_Bool unknown = 0;
    file_->call(dwarf_get_rnglists_entry_fields_a, head, i, &size, &kind, &raw_start, &raw_end,
                &unknown, &start, &end);
    const bool is_range =
        kind != DW_RLE_end_of_list && kind != DW_RLE_base_address && kind != DW_RLE_base_addressx;
    if (is_range && unknown == 0) add_range(ranges, start, end);
  }
  return ranges;
}

}  // namespace procscope::dwarf
