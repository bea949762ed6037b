// Uses the headers of procscope 0.1.0 in the ways that a careless change would break: structs are
// filled by position, variants and enums are covered with no default, and functions are held by
// pointers of their exact types. Do not change this file.

#include <decode/ap.h>
#include <decode/ap_definition.h>
#include <decode/disassembly.h>
#include <decode/discovery.h>
#include <decode/guest.h>
#include <decode/instruction.h>
#include <decode/listing.h>
#include <decode/opcode.h>
#include <decode/proc.h>
#include <decode/profile.h>
#include <decode/profile_file.h>
#include <decode/script.h>
#include <decode/snapshot.h>
#include <decode/source_text.h>
#include <decode/sprite.h>
#include <decode/sprite_sheet.h>
#include <decode/static_checks.h>
#include <guest/address.h>
#include <guest/embedded_file.h>
#include <guest/error.h>
#include <guest/file.h>
#include <guest/format.h>
#include <guest/memory.h>
#include <guest/symbols.h>
#include <guest/text.h>
#include <trace/event.h>
#include <trace/hit_counts.h>
#include <trace/pool_use.h>
#include <trace/record.h>
#include <trace/snapshot_events.h>
#include <trace/timeline.h>
#include <trace/track.h>
#include <trace/tracker.h>

#include <iostream>

using namespace procscope;
using std::optional, std::span, std::string, std::string_view, std::uint32_t, std::uint64_t,
    std::vector;

// clang-format off

// Functions. The linker has to find each of them too.
template <typename Type> Type* is(Type* function) { return function; }
template <typename Type, typename Class> Type Class::*is(Type Class::*member) { return member; }

auto guest_functions = std::tuple(
    is<string(Address)>(to_string),
    is<optional<Address>(string_view)>(parse_address),
    is<Bytes(const std::filesystem::path&, string_view, uint64_t)>(read_file),
    is<void(const std::filesystem::path&, span<const std::uint8_t>)>(write_file_atomically),
    is<Region(Address, Bytes)>(Region::owning),
    is<span<const std::uint8_t>(Address, uint32_t) const>(&Memory::bytes),
    is<optional<uint32_t>(Address, uint32_t) const>(&Memory::read),
    is<optional<string>(Address) const>(&Memory::text),
    is<Memory(span<const AddressRange>) const>(&Memory::frozen),
    is<const Symbol*(Address) const>(&SymbolTable::at),
    is<const Symbol*(Address) const>(&SymbolTable::containing),
    is<const Symbol*(Address) const>(&SymbolTable::after),
    is<const Symbol*(string_view) const>(&SymbolTable::find),
    is<string(Address) const>(&SymbolTable::describe),
    is<string(string_view)>(printable), is<string(string_view)>(lower_case),
    is<string_view(string_view)>(trim),
    is<bool(string_view, string_view)>(equal_ignoring_case),
    is<bool(string_view, string_view)>(matches_wildcard),
    is<optional<uint64_t>(string_view)>(parse_number),
    is<string(uint64_t, string_view)>(counted));

auto proc_functions = std::tuple(
    is<Disassembly(const Guest&, Address, Syntax)>(disassemble_script),
    is<string(const Profile&, Syntax)>(script_macros),
    is<optional<Instruction>(const Guest&, Address)>(decode_instruction),
    is<string(const Guest&, const Instruction&)>(mnemonic),
    is<string(const Guest&, const Instruction&)>(describe),
    is<string(const Guest&, const Instruction&, const OperandSpec&)>(describe),
    is<string(const Guest&, Address)>(describe_instruction_at),
    is<vector<ListingLine>(const Guest&, Address, Address)>(list_script),
    is<bool(const Profile&, Address)>(is_own_name),
    is<optional<Proc>(const Guest&, uint32_t)>(decode_proc),
    is<string(const Guest&, const Proc&)>(proc_label),
    is<vector<Field>(const Guest&, const Proc&)>(script_fields),
    is<vector<Instruction>(const Guest&, Address)>(decode_script),
    is<vector<Instruction>(const Guest&, Address, Address)>(decode_script_around),
    is<optional<Address>(const Guest&, Address, uint32_t)>(find_label),
    is<optional<Instruction>(const Guest&, Address, Address)>(instruction_before),
    is<Address(const Guest&, Address)>(script_name_address),
    is<optional<string>(const Guest&, Address)>(script_name),
    is<string(const Guest&, Address)>(script_label),
    is<bool(const Guest&, string_view, Address, const optional<string>&)>(selects),
    is<optional<Address>(const SymbolTable&, string_view)>(resolve_address),
    is<vector<Proc>(const Guest&, vector<string>&)>(decode_procs),
    is<Snapshot(const Guest&)>(decode_snapshot),
    is<Address(const Memory&, Address)>(whole_address),
    is<optional<string>(const Guest&, Address)>(identifier_at),
    is<string(const Guest&, Address, string_view)>(identifier_for),
    is<string(string_view, string_view)>(source_line),
    is<optional<string>(const Guest&, Address)>(callback_fault),
    is<optional<Problem>(const Guest&, Address, const Instruction&)>(check_instruction));

auto profile_functions = std::tuple(
    is<Verdict(const Memory&, const Profile&)>(verify),
    is<bool(const Memory&, const Profile&, Address)>(is_handler_table),
    is<Profile(Profile, const SymbolTable&)>(with_symbols),
    is<optional<Profile>(const Memory&, Profile)>(discover),
    is<Profile(string_view, string_view)>(parse_profile),
    is<string(const Profile&)>(profile_to_toml),
    is<Profile(string_view)>(builtin_profile),
    is<optional<Profile>(string_view)>(profile_for_game_code),
    is<void(Site, Address, Origin)>(&Profile::set),
    is<vector<AddressRange>() const>(&Profile::engine_ranges),
    is<std::int64_t(const Memory&, Address) const>(&Field::read),
    is<const Opcode*(std::uint16_t) const>(&InstructionSet::find));

auto ap_functions = std::tuple(
    is<span<const Field>()>(ap_fields),
    is<optional<Ap>(const Guest&, uint32_t)>(decode_ap),
    is<vector<Ap>(const Guest&, vector<string>&)>(decode_aps),
    is<optional<ApTables>(const Memory&, Address)>(decode_ap_tables),
    is<optional<ApFrame>(const Memory&, Address)>(decode_ap_frame),
    is<ApAnimation(const Memory&, Address)>(decode_ap_animation),
    is<optional<ApDefinition>(const Memory&, Address)>(decode_ap_definition),
    is<Disassembly(const Guest&, Address, Syntax)>(disassemble_ap),
    is<ApPart(ApPart, const Ap&)>(part_as_drawn),
    is<Rect(const ApPart&)>(part_bounds),
    is<SpriteImage(const Memory&, const ApFrame&, const Ap*)>(draw_frame),
    is<optional<SpriteImage>(const Memory&, const Ap&)>(draw_ap),
    is<optional<Rect>(const Memory&, const Ap&)>(screen_bounds),
    is<optional<uint32_t>(const Memory&, span<const Ap>, int, int)>(ap_at),
    is<Rect(const ApDefinition&, const Ap*)>(definition_bounds),
    is<SpriteImage(const Memory&, const ApDefinition&, const Ap*)>(draw_sheet),
    is<vector<Problem>(const ApDefinition&)>(check_ap_definition));

auto trace_functions = std::tuple(
    is<vector<Event>(const Snapshot&, const Event&)>(attach_events),
    is<vector<Event>(const Snapshot&, const Snapshot&, const Event&)>(events_between),
    is<void(const Event&, const Guest&, vector<Record>&)>(&Tracker::apply),
    is<Record(const Event&, const Guest&) const>(&Tracker::executed),
    is<void(const Event&, Record&) const>(&Tracker::executed_again),
    is<void(const char*, const Guest&, vector<Record>&)>(&Tracker::lose_track),
    is<vector<Record>(const Guest&) const>(&Tracker::existing),
    is<const Lifetime*(Address) const>(&Tracker::last_in),
    is<const Lifetime*(LifetimeId) const>(&Tracker::find),
    is<span<const ApLife>() const>(&Tracker::aps),
    is<span<const Turn>() const>(&Tracker::turns),
    is<Cause(const Event&) const>(&Tracker::cause_of),
    is<void(Snapshot&, const Guest&) const>(&Tracker::annotate),
    is<void(Frame)>(&Timeline::rewind),
    is<vector<const Span*>(std::size_t, Frame) const>(&Timeline::recently_ended),
    is<vector<const Track*>(Moment, Moment) const>(&Timeline::proc_tracks),
    is<vector<const Track*>(Moment, Moment) const>(&Timeline::ap_tracks),
    is<vector<Track::Bar>(Moment, Moment, double) const>(&Track::bars),
    is<uint32_t(Frame, Frame) const>(&PoolUse::peak),
    is<uint64_t(Address) const>(&HitCounts::count));

auto members = std::tuple(
    is<uint64_t>(&Event::clock), is<Frame>(&Event::frame), is<const char*>(&Event::why),
    is<LifetimeId>(&Proc::id), is<optional<string>>(&Proc::name), is<std::int32_t>(&Proc::timer),
    is<vector<Ap>>(&Snapshot::aps), is<vector<string>>(&Snapshot::damage),
    is<std::array<Location, 21>>(&Profile::sites), is<Field>(&ProcLayout::lock),
    is<Moment>(&Span::start), is<Cause>(&Lifetime::start), is<double>(&Record::seconds));

// Enums, with every value that they had. Each returns the last one's number.
int last(EventKind value) {
  using enum EventKind;
  switch (value) {
    case Attached: case FrameEnd: case Reset: case Gap: case StartCall: case Start: case EndCall:
    case End: case Instruction: case Callback: case Return: case InterruptEnter:
    case InterruptReturn: case Lock: case Write: case PointerStore: case ApCreateCall:
    case ApCreate: case ApSwitch: case ApDraw: case ApFree: break;
  }
  return static_cast<int>(ApFree);
}
int last(Effect value) {
  using enum Effect;
  switch (value) {
    case None: case End: case Name: case Call: case Repeat: case SetCallback: case StartChild:
    case StartBlockingChild: case StartRoot: case While: case WhileExists: case WhileNamed:
    case EndOthers: case EndIfDuplicate: case BreakOthers: case Label: case Goto: case GotoIf:
    case Jump: case ChangeScript: case Sleep: case WaitForBreak: case Block: break;
  }
  return static_cast<int>(Block);
}
int last(Site value) {
  using enum Site;
  switch (value) {
    case Pool: case FreeList: case FreeTop: case Roots: case Handlers: case Registry:
    case FrameCounter: case DefaultName: case ProcInit: case ProcStart: case ProcEnd: case ProcRun:
    case SleepCallback: case ApArray: case ApProcScript: case ApCreate: case ApDelete:
    case ApUpdate: case ApDisplay: case ApSwitch: case ApProcCreate: break;
  }
  return static_cast<int>(ApProcCreate);
}
int last(ProcState value) {
  using enum ProcState;
  switch (value) {
    case Running: case Paused: case Blocked: case Sleeping: case Waiting: case Repeating:
    case Halted: case Ready: break;
  }
  return static_cast<int>(Ready);
}
int last(EndReason value) {
  using enum EndReason;
  switch (value) { case Script: case Parent: case Ended: case Reset: case Unknown: break; }
  return static_cast<int>(Unknown);
}
int last(Flow value) {
  using enum Flow;
  switch (value) { case Continues: case Yields: case MayYield: case Stays: case Ends: break; }
  return static_cast<int>(Ends);
}
int last(OperandKind value) {
  using enum OperandKind;
  switch (value) { case Number: case Label: case Routine: case Script: case Text: case Word: break; }
  return static_cast<int>(Word);
}
int last(Origin value) {
  using enum Origin;
  switch (value) { case Unknown: case Profile: case Symbol: case Discovered: break; }
  return static_cast<int>(Discovered);
}
int last(Syntax value) {
  switch (value) { case Syntax::C: case Syntax::EventAssembler: break; }
  return static_cast<int>(Syntax::EventAssembler);
}
int last(Verdict::Kind value) {
  using enum Verdict::Kind;
  switch (value) { case Confirmed: case NotSetUp: case Contradicted: break; }
  return static_cast<int>(Contradicted);
}
int last(Field::Type value) {
  using enum Field::Type;
  switch (value) { case Unsigned: case Signed: case Pointer: break; }
  return static_cast<int>(Pointer);
}
int last(ApAnimation::Ending value) {
  using enum ApAnimation::Ending;
  switch (value) { case Loops: case Stops: case Frees: case Missing: break; }
  return static_cast<int>(Missing);
}
int last(TileSource value) {
  using enum TileSource;
  switch (value) { case Vram: case Sheet: case Unknown: break; }
  return static_cast<int>(Unknown);
}
int last(Track::Kind value) {
  using enum Track::Kind;
  switch (value) { case Root: case Tree: case Proc: case ApSlot: break; }
  return static_cast<int>(ApSlot);
}

template <typename... Values> void say(const Values&... values) {
  ((std::cout << fmt::format(" {}", values)), ...) << '\n';
}

struct Printer : RecordSink {
  void write(const Record& record) override { std::visit(*this, record.what); }
  void operator()(const ProcStarted& it) const { say("start", it.id, it.script, it.name.value_or("-"), it.caller, it.existing); }
  void operator()(const ProcExecuted& it) const { say("exec", it.id, it.at, it.text); }
  void operator()(const ProcEnded& it) const { say("end", it.id, it.frames, to_string(it.reason), it.by, it.caller); }
  void operator()(const ApStarted& it) const { say("ap start", it.slot, it.definition, it.by); }
  void operator()(const ApEnded& it) const { say("ap end", it.slot, it.definition, it.by); }
  void operator()(const Gap& it) const { say("gap", it.why); }
};

constexpr Address a(uint32_t value) { return Address(value); }

// The last member lands in its place only if none has been put before it.
void fill_structs_by_position() {
  const Event event{EventKind::Gap, 1, 2, a(3), a(4), a(5), 6, 7, a(8), a(9), a(10), true, "why"};
  const Instruction instruction{a(1), 8, {14, 0, 0, 0}, nullptr};
  const Proc proc{a(1), 2, 3, 4, 5, a(6), true, a(7), a(8), a(9), a(10), a(11), 12, 13, 14, true, "name", instruction, ProcState::Halted};
  const Ap ap{a(1), 2, a(3), a(4), a(5), a(6), a(7), a(8), 9, 10, 11, 12, true, 13, 14, a(15), 16, 17, 18, 19, a(20), ApPosition{21, 22}};
  const Opcode opcode{1, "NAME", "ALIAS", {{OperandKind::Text, 1}}, Effect::Name, Flow::Yields, 8};
  const Problem problem{"kind", a(1), "message"};
  const Cause cause{1, 2, a(3), a(4)};
  const Lifetime lifetime{1, true, a(2), a(3), a(4), 5, a(6), 7, true, cause, cause, {Dispatch{a(1), 2, 3}}, EndReason::Parent, cause};
  const ApFrame frame{a(1), a(2), {RotScale{3, 4, 5}}, {ApPart{{6, 7, 8}, 9}}};
  const ApDefinition definition{a(1), {a(2), a(3), {a(4)}, {a(5)}}, {frame}, {{a(6), {{7, 8}}, ApAnimation::Ending::Loops}}};
  say(event.at, event.why, proc.lock, to_string(proc.state), ap.owner, ap.position->y, opcode.size);
  say(lifetime.end.caller, lifetime.recent[0].count, frame.parts[0].source_tile.value_or(0), definition.animations[0].duration());
  say(Symbol{a(1), "name", 2, true}.local, Field{"name", 1, 2, Field::Type::Signed}.size,
      Location{a(1), Origin::Symbol, {"gPool"}}.symbols[0], Verdict{Verdict::Kind::NotSetUp, "why"}.why,
      ListingLine{instruction, a(2), 3, problem}.problem.value_or(Problem{}).message,
      Disassembly{"text", {problem}}.problems.size(), Snapshot{{proc}, {ap}, {"damage"}}.damage[0],
      SpriteImage{{1, 2, 3, 4}, {5}, TileSource::Sheet}.source == TileSource::Sheet,
      Span{1, 2, nullptr, 3, 4, 5, a(6), a(7), a(8), EndReason::Ended, true}.existing,
      ApLife{true, a(1), cause, cause, a(2), {3, 4}}.position.y, Turn{1, a(2), a(3), a(4), a(5)}.callback,
      LogHeader{"FE8U", true}.exact, InstructionSet{8, 1, 2, {3}, "PROC_", {{1, opcode}}}.opcodes.size());

  Printer printer;
  printer.write({1, 0.5, ProcStarted{1, a(2), a(3), "name", "symbol", 4, 5, a(6), true}});
  printer.write({1, 0.5, ProcExecuted{1, a(2), "text"}});
  printer.write({1, 0.5, ProcEnded{1, "name", 2, EndReason::Parent, 3, a(4)}});
  printer.write({1, 0.5, ApStarted{1, a(2), 3}});
  printer.write({1, 0.5, ApEnded{1, a(2), 3}});
  printer.write({1, 0.5, Gap{"why"}});
}
// clang-format on

// One proc of The Sacred Stones, which sleeps and then is gone.
void follow_a_proc() {
  Bytes ram(0x40000);
  Bytes rom(0x100);
  const Memory memory(std::endian::little, {{a(0x02000000), ram}, {a(0x08000000), rom}});
  const auto put = [](Bytes& bytes, uint32_t at, const vector<uint32_t>& words) {
    for (const uint32_t word : words) {
      for (uint32_t shift = 0; shift < 32; shift += 8) bytes[at++] = word >> shift & 0xFF;
    }
  };
  put(rom, 0, {0x01, 0x08000040, 0x001E000E, 0, 0, 0});
  put(rom, 0x40, {0x65646146});
  put(ram, 0x24E68, {0x08000000, 0x08000010, 0, 0x08003291, 0x08000040, 3, 0, 0, 0, 20});
  put(ram, 0x26A70 + 3 * 4, {0x02024E68});
  const Profile profile = builtin_profile("FE8U");
  const SymbolTable symbols({{a(0x08000000), "ProcScr_Fade", 24}});
  const Guest guest{memory, profile, symbols};

  const Snapshot before = decode_snapshot(guest);
  for (const Proc& proc : before.procs) {
    say(proc.address, proc_label(guest, proc), to_string(proc.state), proc.timer);
  }
  for (const ListingLine& line : list_script(guest, a(0x08000000))) {
    say(symbols.describe(line.instruction.address), describe(guest, line.instruction));
  }

  Tracker tracker(profile, kSnapshotEvents, 60);
  vector<Record> records;
  for (const Event& event : attach_events(before, {})) tracker.apply(event, guest, records);
  for (const Event& event : events_between(before, {}, {.frame = 20, .clock = 20})) {
    tracker.apply(event, guest, records);
  }
  Printer printer;
  Timeline timeline;
  for (const Record& record : records) {
    printer.write(record);
    timeline.write(record);
  }
  timeline.close();
  say(timeline.lifetime_count(), timeline.find(1)->end_frame(), tracker.alive_count());
}

int main() {
  say(last(EventKind{}), last(Effect{}), last(Site{}), last(ProcState{}), last(EndReason{}),
      last(Flow{}), last(OperandKind{}), last(Origin{}), last(Syntax{}), last(Verdict::Kind{}),
      last(Field::Type{}), last(ApAnimation::Ending{}), last(TileSource{}), last(Track::Kind{}));
  fill_structs_by_position();
  follow_a_proc();
  try {
    builtin_profile("no such game");
  } catch (const Error&) {
    say("refused");
  }
}
