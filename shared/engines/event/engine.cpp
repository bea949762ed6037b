#include "engines/event/engine.h"

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <utility>

#include "decode/source_text.h"
#include "engines/event/literals.h"
#include "guest/text.h"

namespace procscope {

namespace {

// The headers of proc instructions.
constexpr std::uint32_t kMark6 = 0x0006000F, kSetEnd = 0x04, kYield = 0x0E, kCall = 0x02;
constexpr std::uint32_t kRepeat = 0x03, kLabel0 = 0x0B, kEnd = 0x00;

/// A proc script that runs events.
struct ScriptShape {
  std::vector<std::uint32_t> headers;
  bool fe8 = true;
  /// How far past the script the retail games keep their first table.
  std::uint32_t table_offset = 0;
};

const ScriptShape* shape_of(const Guest& guest, Address script) {
  if (guest.memory.u32(script) != kMark6 || guest.profile.engine != "gba") return nullptr;
  static const std::array<ScriptShape, 3> shapes = {{
      {{kMark6, kSetEnd, kYield, kCall, kRepeat, kYield, kEnd}, true, 0x68},
      {{kMark6, kSetEnd, kYield, kRepeat, kYield, kEnd}, true, 0x30},
      {{kMark6, kSetEnd, kCall, kLabel0, kRepeat, kRepeat}, false, 0xC0},
  }};
  for (const ScriptShape& shape : shapes) {
    std::uint32_t offset = 0;
    const auto fits = [&](std::uint32_t header) {
      return guest.memory.u32(script + std::exchange(offset, offset + 8)) == header;
    };
    if (std::ranges::all_of(shape.headers, fits)) return &shape;
  }
  return nullptr;
}

struct RetailEngine {
  EventGame game;
  std::uint32_t script, table, high_table, slots, chapter_flags, permanent_flags;
};

constexpr std::array<RetailEngine, 5> kRetailEngines = {{
    {EventGame::Fe8, 0x08591AC0, 0x08591B28, 0x08591C98, 0x030004B8, 0x03005270, 0x03005250},
    {EventGame::Fe8, 0x085B98A0, 0x085B9908, 0x085B9A7C, 0x030004B0, 0x03005260, 0x03005240},
    {EventGame::Fe7, 0x08B90D88, 0x08B90E48, 0, 0, 0x03004AD8, 0x03004AD0},
    {EventGame::Fe7j, 0x08BFFF78, 0x08C00038, 0, 0, 0x030049F8, 0x030049F0},
    {EventGame::Fe6, 0x085C40A4, 0x085C4164, 0, 0, 0x03004898, 0x03004890},
}};

// How far from the slots the retail FE8 keeps its other variables.
constexpr std::uint32_t kQueueOffset = 0x38, kCountersOffset = 0xB0, kCallStackOffset = 0xB8;
constexpr std::uint32_t kWaitingEventsBefore = 0x80, kPermanentFlagsBefore = 0x20;

bool is_thumb_pointer(const Memory& memory, Address pointer) {
  return pointer.value() % 2 == 1 && pointer >= Address(0x02000000) && memory.contains(pointer);
}

bool is_variable(const Guest& guest, Address address) {
  return std::ranges::any_of(guest.profile.ram,
                             [&](AddressRange ram) { return ram.contains(address); });
}

/// The table at `start`, if there is one. A hack's table may have null entries.
EventEngine::Table table_at(const Memory& memory, Address start, bool fe8) {
  constexpr std::uint32_t kFewestHandlers = 0x40;
  const std::uint32_t stride = fe8 ? 4 : 8, most = fe8 ? 0x80 : 0x400;
  if (start.value() % 4 != 0 || !is_thumb_pointer(memory, memory.pointer(start))) return {};
  std::uint32_t handlers = 0, entries = 0;
  for (std::uint32_t i = 0; i < most; ++i) {
    const Address handler = memory.pointer(start + i * stride);
    if (!handler) continue;
    if (!is_thumb_pointer(memory, handler)) break;
    if (!fe8 && memory.u32(start + i * stride + 4) > 0xFFU) break;
    ++handlers;
    entries = i + 1;
  }
  return handlers >= kFewestHandlers ? EventEngine::Table{start, entries} : EventEngine::Table{};
}

/// Finds the parts of one engine. The addresses in the engine's own code come first, because a hack
/// that replaces a table leaves the old one in place. Then come symbols, and then retail addresses.
class EngineSearch {
 public:
  EngineSearch(const Guest& guest, Address script, const ScriptShape& shape)
      : guest_(guest), script_(script), shape_(shape) {
    const auto repeat = std::ranges::find(shape.headers, kRepeat) - shape.headers.begin();
    const Address loop = guest.memory.pointer(script + static_cast<std::uint32_t>(repeat) * 8 + 4);
    loop_literals_ = literals_of(guest.memory, loop);
    for (const RetailEngine& retail : kRetailEngines) {
      if (script + shape.table_offset == Address(retail.table)) retail_ = &retail;
    }
  }

  EventEngine find() {
    if (shape_.fe8) {
      find_fe8_tables();
      find_fe8_variables();
    } else {
      find_older_table();
    }
    find_flags();
    return engine_;
  }

 private:
  Address named(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
      if (const Symbol* symbol = guest_.symbols.find(name)) return symbol->address;
    }
    return {};
  }

  void try_table(EventEngine::Table& table, Address start) const {
    if (!table.start) table = table_at(guest_.memory, start, shape_.fe8);
  }

  std::vector<Address> variables_of(Address routine, int call_depth = 0) const {
    std::vector<Address> found = literals_of(guest_.memory, routine, call_depth);
    std::erase_if(found, [&](Address address) { return !is_variable(guest_, address); });
    return found;
  }

  Address handler(std::uint32_t code) const {
    return engine_.low.start ? guest_.memory.pointer(engine_.entry_of(code)) : Address();
  }

  /// The engine's loop clears slot 0, and SVAL sets a slot. So the variable that both routines
  /// refer to is the array of slots.
  Address slots_by(Address table) const {
    constexpr std::uint32_t kSval = 5;
    const std::vector<Address> own = variables_of(guest_.memory.pointer(table + kSval * 4));
    const auto shared = std::ranges::find_first_of(own, loop_literals_);
    return shared != own.end() ? *shared : Address();
  }

  void find_fe8_tables() {
    for (const Address literal : loop_literals_) {
      if (engine_.slots || !table_at(guest_.memory, literal, true).start) continue;
      engine_.slots = slots_by(literal);
      if (engine_.slots) try_table(engine_.low, literal);
    }
    try_table(engine_.low, named({"gEventLoCmdTable"}));
    try_table(engine_.low, script_ + shape_.table_offset);
    for (const Address literal : loop_literals_) {
      if (literal == engine_.low.start) continue;
      try_table(engine_.high, literal);
      // A compiler may subtract 0x80 entries from the table's address, instead of subtracting 0x80
      // from the code.
      if (kCartridge.contains(literal)) try_table(engine_.high, literal + 0x200);
    }
    try_table(engine_.high, named({"gEventHiCmdTable"}));
    if (retail_ != nullptr) try_table(engine_.high, Address(retail_->high_table));
    // One table may follow the other directly.
    EventEngine::Table &low = engine_.low, &high = engine_.high;
    low.entries = std::min(low.entries, (high.start - low.start) / 4);
    high.entries = std::min(high.entries, (low.start - high.start) / 4);
  }

  /// The variable besides the slots that the handler of `code` uses, itself or in a routine that it
  /// calls.
  Address variable_of(std::uint32_t code, std::string_view name, AddressRange usual) const {
    if (const Address address = named({name})) return address;
    std::vector<Address> found = variables_of(handler(code), 1);
    const AddressRange slots{engine_.slots, EventEngine::kSlots * 4};
    std::erase_if(found, [&](Address address) { return slots.contains(address); });
    if (has_retail_slots() ||
        std::ranges::any_of(found, [&](Address address) { return usual.contains(address); })) {
      return usual.start;
    }
    const bool agree = std::ranges::adjacent_find(found, std::not_equal_to()) == found.end();
    return !found.empty() && agree ? found[0] : Address();
  }

  bool has_retail_slots() const {
    return retail_ != nullptr && engine_.slots == Address(retail_->slots);
  }

  void find_fe8_variables() {
    engine_.retail_fe8u = retail_ == kRetailEngines.data();
    if (!engine_.slots) engine_.slots = named({"gEventSlots"});
    if (!engine_.slots && retail_ != nullptr) engine_.slots = Address(retail_->slots);
    const Address slots = engine_.slots;
    if (!slots) return;
    engine_.queue =
        variable_of(0x07, "gEventSlotQueue", {slots + kQueueOffset, EventEngine::kQueueWords * 4});
    engine_.counters = variable_of(0x0F, "gEventSlotCounter", {slots + kCountersOffset, 4});
    engine_.call_stack = variable_of(0x0A, "gEventActiveQueue",
                                     {slots + kCallStackOffset, EventEngine::kCallDepth * 8});
    engine_.waiting_events = named({"gEventCallQueue"});
    // The handler of code 0B calls CallEvent, which calls the routine that fills the list.
    const Address usual = slots - kWaitingEventsBefore;
    if (!engine_.waiting_events &&
        (has_retail_slots() || std::ranges::count(variables_of(handler(0x0B), 2), usual) != 0)) {
      engine_.waiting_events = usual;
    }
  }

  void find_older_table() {
    for (const Address literal : loop_literals_) try_table(engine_.low, literal);
    try_table(engine_.low, script_ + shape_.table_offset);
    const std::string& code = guest_.profile.game_code;
    if (retail_ != nullptr) {
      engine_.game = retail_->game;
    } else if (code.starts_with("AE7")) {
      engine_.game = code == "AE7J" ? EventGame::Fe7j : EventGame::Fe7;
    } else {
      // FE6 has 100 codes, and FE7 more than twice as many.
      const bool fe6 = code == "AFEJ" || engine_.low.entries < 200;
      engine_.game = fe6 ? EventGame::Fe6 : EventGame::Fe7;
    }
  }

  void find_flags() {
    engine_.chapter_flags = named({"gChapterFlagBits"});
    engine_.permanent_flags = named({"gPermanentFlagBits"});
    if (engine_.chapter_flags && engine_.permanent_flags) return;
    if (retail_ != nullptr && (!shape_.fe8 || has_retail_slots())) {
      engine_.chapter_flags = Address(retail_->chapter_flags);
      engine_.permanent_flags = Address(retail_->permanent_flags);
    } else if (shape_.fe8) {
      // CHECK_EVENTID reads both arrays, two calls deep. Only the distance between the arrays
      // identifies them.
      const std::vector<Address> read = variables_of(handler(0x03), 2);
      for (const Address chapter : read) {
        if (std::ranges::count(read, chapter - kPermanentFlagsBefore) == 0) continue;
        engine_.chapter_flags = chapter;
        engine_.permanent_flags = chapter - kPermanentFlagsBefore;
      }
    }
  }

  const Guest& guest_;
  Address script_;
  const ScriptShape& shape_;
  const RetailEngine* retail_ = nullptr;
  std::vector<Address> loop_literals_;
  EventEngine engine_;
};

}  // namespace

std::string_view to_string(EventGame game) {
  constexpr std::array<std::string_view, 4> kNames = {"FE6", "FE7", "FE7J", "FE8"};
  return kNames[static_cast<std::size_t>(game)];
}

Address EventEngine::entry_of(std::uint32_t code) const {
  if (!is_fe8()) return low.start + code * 8;
  return (code < 0x80 ? low : high).start + code % 0x80 * 4;
}

bool EventEngine::has_handler(const Memory& memory, std::uint32_t code) const {
  const bool inside = is_fe8() && code >= 0x80 ? code - 0x80 < high.entries : code < low.entries;
  return inside && is_thumb_pointer(memory, memory.pointer(entry_of(code)));
}

bool is_event_proc_script(const Guest& guest, Address script) {
  return shape_of(guest, script) != nullptr;
}

std::optional<EventEngine> event_engine_of(const Guest& guest, Address script) {
  const ScriptShape* shape = shape_of(guest, script);
  if (shape == nullptr) return std::nullopt;
  return EngineSearch(guest, script, *shape).find();
}

std::optional<EventEngine> find_event_engine(const Guest& guest) {
  if (guest.profile.engine != "gba") return std::nullopt;
  for (const RetailEngine& retail : kRetailEngines) {
    if (auto engine = event_engine_of(guest, Address(retail.script))) return engine;
  }
  constexpr std::string_view kFirstWords("\x0F\0\x06\0\0\0\0\0\x04\0\0\0", 12);
  for (const Region& region : guest.memory.regions()) {
    if (!kCartridge.contains(region.start)) continue;
    const std::string_view rom = as_text(region.bytes);
    for (auto at = rom.find(kFirstWords); at != rom.npos; at = rom.find(kFirstWords, at + 1)) {
      const Address script = region.start + static_cast<std::uint32_t>(at);
      if (auto engine = event_engine_of(guest, script)) return engine;
    }
  }
  return std::nullopt;
}

}  // namespace procscope
