#include "decode/profile_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "decode/toml_section.h"
#include "guest/embedded_file.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

/// Each is named by its id.
std::span<const EmbeddedFile> profile_files();

namespace {

constexpr std::uint32_t kSchema = 1;
constexpr std::uint32_t kMostSlots = 4096;
constexpr std::uint32_t kMostSlotBytes = 4096;

// Each of these is in the order of its enum.
constexpr auto kEffects = std::to_array<std::string_view>({"none",         "end",
                                                           "name",         "call",
                                                           "repeat",       "set_callback",
                                                           "start_child",  "start_blocking_child",
                                                           "start_root",   "while",
                                                           "while_exists", "while_named",
                                                           "end_others",   "end_if_duplicate",
                                                           "break_others", "label",
                                                           "goto",         "goto_if",
                                                           "jump",         "change_script",
                                                           "sleep",        "wait_for_break",
                                                           "block"});
constexpr auto kFlows =
    std::to_array<std::string_view>({"continues", "yields", "may_yield", "stays", "ends"});
constexpr auto kOperands =
    std::to_array<std::string_view>({"number", "label", "routine", "script", "text", "word"});

/// Replaces or adds the fields that `section` names, and sorts them all by offset.
void read_fields(const TomlSection& section, std::uint32_t slot_size, std::vector<Field>& fields) {
  constexpr auto kTypes =
      std::to_array<std::string_view>({"u8", "u16", "u32", "s8", "s16", "s32", "pointer"});
  for (const auto& [name, node] : section.entries()) {
    TomlSection row = section.section(*node);
    const toml::node* offset = row.take("offset");
    const toml::node* type = row.take("type");
    row.finish();
    if (offset == nullptr || type == nullptr) {
      row.fail(*node, R"(a field needs both, as in { offset = 0x2C, type = "u16" })");
    }
    const std::size_t index = row.choice(*type, kTypes);
    Field field{.name = printable(name),
                .offset = row.number(*offset, kMostSlotBytes),
                .size = index < 6 ? 1U << (index % 3) : 4,
                .type = static_cast<Field::Type>(index / 3)};
    if (field.offset + field.size > slot_size) {
      row.fail(*node, fmt::format("this field lies past a proc's 0x{:X} bytes", slot_size));
    }
    std::erase_if(fields,
                  [&](const Field& old) { return equal_ignoring_case(old.name, field.name); });
    fields.push_back(std::move(field));
  }
  std::ranges::stable_sort(fields, {}, &Field::offset);
}

void read_layout(TomlSection section, ProcLayout& layout) {
  section.read("slots", layout.slots, kMostSlots);
  section.read("size", layout.size, kMostSlotBytes);
  section.read("trees", layout.trees, 32);
  section.read("data_offset", layout.data_offset, layout.size);
  section.read("timer_can_be_off", layout.timer_can_be_off);

  TomlSection flags = section.section("flags");
  flags.read("ended", layout.ended_flag);
  flags.read("blocking", layout.blocking_flag);
  flags.read("starting", layout.starting_flag);
  flags.read("follows_parent", layout.follows_parent_flag);
  flags.read("discardable", layout.discardable_flag);
  flags.finish();

  read_fields(section.section("fields"), layout.size, layout.header);
  section.finish();

  const std::map<std::string, Field*> understood = {{"script", &layout.script},
                                                    {"cursor", &layout.cursor},
                                                    {"end_callback", &layout.end_callback},
                                                    {"after_callback", &layout.after_callback},
                                                    {"repeat", &layout.repeat},
                                                    {"name", &layout.name},
                                                    {"parent", &layout.parent},
                                                    {"child", &layout.child},
                                                    {"newer", &layout.newer},
                                                    {"older", &layout.older},
                                                    {"timer", &layout.timer},
                                                    {"flags", &layout.flags},
                                                    {"lock", &layout.lock},
                                                    {"pause", &layout.pause}};
  for (const Field& field : layout.header) {
    const auto found = understood.find(lower_case(field.name));
    if (found != understood.end()) *found->second = field;
  }
}

Opcode read_opcode(TomlSection row, std::uint16_t code, std::uint32_t fixed_size) {
  Opcode opcode{.code = code, .name = fmt::format("{:04X}", code)};
  opcode.size = fixed_size != 0 ? fixed_size : 4 * std::max(std::uint32_t{code} >> 12U, 1U);
  row.read("name", opcode.name);
  row.read("alias", opcode.alias);
  if (const toml::node* node = row.take("effect")) {
    opcode.effect = static_cast<Effect>(row.choice(*node, kEffects));
  }
  if (const toml::node* node = row.take("flow")) {
    opcode.flow = static_cast<Flow>(row.choice(*node, kFlows));
  }

  const std::uint32_t words = std::min(opcode.size / 4, 4U);
  std::uint32_t next_word = 1;
  for (const toml::node* node : row.list("operands")) {
    const auto kind = static_cast<OperandKind>(row.choice(*node, kOperands));
    const bool in_header = kind == OperandKind::Number || kind == OperandKind::Label;
    if (!in_header && next_word >= words) {
      row.fail(*node,
               fmt::format("an instruction of {} bytes has no room for this operand", opcode.size));
    }
    opcode.operands.push_back({kind, in_header ? 0 : next_word++});
  }
  row.finish();
  return opcode;
}

void read_instructions(TomlSection section, const TomlSection& opcodes, InstructionSet& set) {
  section.read("fixed_size", set.fixed_size, 16);
  section.read("dispatch_mask", set.dispatch_mask);
  section.read("label_mask", set.label_mask);
  section.read("macro_prefix", set.macro_prefix);
  if (const auto counts = section.list("dictionaries"); !counts.empty()) {
    set.dictionaries.clear();
    for (const toml::node* count : counts) set.dictionaries.push_back(section.number(*count, 256));
  }
  if (const auto tables = section.list("dictionary_addresses"); !tables.empty()) {
    set.dictionary_addresses.clear();
    for (const toml::node* at : tables) set.dictionary_addresses.emplace_back(section.number(*at));
  }
  if (const toml::node* node = section.take("inherited_dictionaries")) {
    const std::uint32_t kept = section.number(*node, 8);
    std::erase_if(set.opcodes, [&](const auto& row) { return row.first / 0x100U >= kept; });
  }
  section.finish();

  for (const auto& [key, node] : opcodes.entries()) {
    const auto code = parse_number(key);
    if (!code || *code > UINT16_MAX || (*code & set.dispatch_mask) >= 0x800) {
      opcodes.fail(*node, fmt::format("\"{}\" is no opcode. Write it as in 0x1A", printable(key)));
    }
    const auto handler = static_cast<std::uint16_t>(*code & set.dispatch_mask);
    set.opcodes[handler] =
        read_opcode(opcodes.section(*node), static_cast<std::uint16_t>(*code), set.fixed_size);

    // A hack that adds an opcode has lengthened its table.
    const std::size_t dictionary = handler >> 8U;
    set.dictionaries.resize(std::max(set.dictionaries.size(), dictionary + 1));
    set.dictionaries[dictionary] = std::max(set.dictionaries[dictionary], (handler & 0xFFU) + 1);
  }
}

void read_handlers(const TomlSection& handlers, InstructionSet& set) {
  for (const auto& [key, node] : handlers.entries()) {
    const auto code = parse_number(key);
    const auto found = code && *code <= UINT16_MAX
                           ? set.opcodes.find(static_cast<std::uint16_t>(*code & set.dispatch_mask))
                           : set.opcodes.end();
    if (found == set.opcodes.end()) {
      handlers.fail(*node, fmt::format("\"{}\" has no row in [opcodes]", printable(key)));
    }
    Opcode& opcode = found->second;
    TomlSection row = handlers.section(*node);
    if (const toml::node* at = row.take("address")) opcode.handler = Address(row.number(*at));
    if (const toml::node* at = row.take("waits_on")) opcode.waits_on = Address(row.number(*at));
    row.finish();
  }
}

void read_sites(TomlSection addresses, TomlSection symbols, Profile& profile) {
  for (std::size_t i = 0; i < kSiteCount; ++i) {
    const auto site = static_cast<Site>(i);
    if (const toml::node* node = addresses.take(to_string(site))) {
      profile.set(site, profile.code_address(Address(addresses.number(*node))), Origin::Profile);
    }
    std::vector<std::string> names;
    for (const toml::node* name : symbols.list(to_string(site))) {
      names.push_back(symbols.text(*name));
    }
    auto& known = profile.location(site).symbols;
    known.insert(known.begin(), names.begin(), names.end());
  }
  addresses.finish();
  symbols.finish();
}

void read_identity(TomlSection& file, Profile& profile) {
  file.read("id", profile.id);
  file.read("title", profile.title);
  file.read("engine", profile.engine);
  file.read("game_code", profile.game_code);
  file.read("clean_crc", profile.clean_crc);
  file.read("thumb", profile.thumb);
  for (const toml::node* node : file.list("ram")) {
    const toml::array* pair = node->as_array();
    if (pair == nullptr || pair->size() != 2) file.fail(*node, "each range is [start, size]");
    profile.ram.push_back({Address(file.number((*pair)[0])), file.number((*pair)[1])});
  }
}

toml::table parse_toml(std::string_view text, std::string_view source) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}, line {}: {}. A profile is TOML, saved as UTF-8.", source,
                            error.source().begin.line, printable(error.description())));
  }
}

Profile base_of(TomlSection& file) {
  const toml::node* base = file.take("base");
  if (base == nullptr) return {};
  std::vector<std::string_view> ids;
  for (const EmbeddedFile& builtin : profile_files()) ids.push_back(builtin.name);
  return builtin_profile(ids[file.choice(*base, ids)]);
}

void check_whole(const Profile& profile, std::string_view source) {
  const ProcLayout& layout = profile.proc;
  if (layout.header.empty() || profile.instructions.opcodes.empty()) {
    throw Error(fmt::format(
        "{}: it does not say which game it builds on. Begin it with a line like base = \"FE8U\".",
        source));
  }
  const Field& last = layout.header.back();
  if (layout.slots == 0 || layout.size % 4 != 0 || layout.size < last.offset + last.size ||
      layout.size < layout.data_offset) {
    throw Error(
        fmt::format("{}: [proc] needs at least one slot, of a size that is a multiple of 4 and "
                    "holds its header.",
                    source));
  }
  if (profile.ap_slots != 0 && profile.ap_size == 0) {
    throw Error(fmt::format("{}: [ap] has slots but no size.", source));
  }
}

}  // namespace

Profile parse_profile(std::string_view toml, std::string_view source) {
  const toml::table table = parse_toml(toml, source);
  TomlSection file(&table, source);
  std::uint32_t schema = kSchema;
  file.read("schema", schema);
  if (schema > kSchema) {
    throw Error(fmt::format("{}: its schema is {}, and this procscope reads up to {}. Upgrade it.",
                            source, schema, kSchema));
  }

  Profile profile = base_of(file);
  read_identity(file, profile);
  read_sites(file.section("addresses"), file.section("symbols"), profile);
  read_layout(file.section("proc"), profile.proc);
  read_instructions(file.section("instructions"), file.section("opcodes"), profile.instructions);
  read_handlers(file.section("handlers"), profile.instructions);
  for (const toml::node* name : file.list("wrappers")) {
    profile.wrapper_symbols.push_back(file.text(*name));
  }

  TomlSection ap = file.section("ap");
  ap.read("slots", profile.ap_slots, kMostSlots);
  ap.read("size", profile.ap_size, kMostSlotBytes);
  ap.finish();

  const TomlSection scripts = file.section("fields");
  check_whole(profile, source);
  for (const auto& [script, node] : scripts.entries()) {
    read_fields(scripts.section(*node), profile.proc.size, profile.script_fields[script]);
  }
  file.finish();
  return profile;
}

std::string profile_to_toml(const Profile& profile) {
  const auto quoted = [](const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return out.str();
  };
  std::string text =
      fmt::format("schema = {}\nbase = {}\nid = {}\ntitle = {}\n\n[addresses]\n", kSchema,
                  quoted(profile.engine), quoted(profile.id), quoted(profile.title));
  for (std::size_t i = 0; i < kSiteCount; ++i) {
    const auto site = static_cast<Site>(i);
    if (profile.at(site)) text += fmt::format("{} = {}\n", to_string(site), profile.at(site));
  }
  text +=
      fmt::format("\n[proc]\nslots = {}\nsize = 0x{:X}\n", profile.proc.slots, profile.proc.size);
  if (profile.ap_size != 0) text += fmt::format("\n[ap]\nslots = {}\n", profile.ap_slots);
  return text;
}

Profile builtin_profile(std::string_view id) {
  std::vector<std::string_view> ids;
  for (const EmbeddedFile& file : profile_files()) {
    if (equal_ignoring_case(file.name, id)) return parse_profile(as_text(file.bytes), file.name);
    ids.push_back(file.name);
  }
  throw Error(fmt::format("There is no game \"{}\". Name one of {}, or a .toml file of your own.",
                          printable(id), fmt::join(ids, ", ")));
}

std::optional<Profile> profile_for_game_code(std::string_view game_code) {
  if (game_code.empty()) return std::nullopt;
  for (const EmbeddedFile& file : profile_files()) {
    if (toml::parse(as_text(file.bytes))["game_code"] == game_code) {
      return builtin_profile(file.name);
    }
  }
  return std::nullopt;
}

}  // namespace procscope
