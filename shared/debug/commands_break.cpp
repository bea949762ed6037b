#include <fmt/core.h>

#include <algorithm>

#include "debug/command_handlers.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope::handlers {

namespace {

using Kind = Breakpoint::Kind;

Result add(Debugger& debugger, Arguments& arguments, Breakpoint breakpoint) {
  if (arguments.accept("after")) breakpoint.after = arguments.number("a count of hits to skip");
  arguments.finish();
  const std::uint32_t number = debugger.add_breakpoint(std::move(breakpoint));
  return Reply{Reply::Breakpoints{number}, debugger.view()};
}

/// A field by its name, or by an offset and a size as in "0x2C:2".
Field field_of(const std::string& text, std::span<const Field> fields, std::uint32_t slot_size) {
  std::string names;
  for (const Field& field : fields) {
    if (equal_ignoring_case(field.name, text)) return field;
    names += field.name + ", ";
  }
  const std::string_view place = std::string_view(text).substr(text.starts_with('+') ? 1 : 0);
  const std::size_t colon = place.find(':');
  if (const auto offset = parse_number(place.substr(0, colon)); offset && *offset < slot_size) {
    const auto start = static_cast<std::uint32_t>(*offset);
    const auto named = std::ranges::find(fields, start, &Field::offset);
    if (colon == std::string_view::npos && named != fields.end()) return *named;

    const std::uint32_t widest = 1U << std::countr_zero(start | 4U);
    const std::uint64_t size = colon == std::string_view::npos
                                   ? widest
                                   : parse_number(place.substr(colon + 1)).value_or(0);
    if (std::has_single_bit(size) && size <= widest) {
      return {fmt::format("+0x{:02X}", start), start, static_cast<std::uint32_t>(size)};
    }
  }
  throw Error(fmt::format(
      "There is no field \"{}\". Name one of {}or an offset below 0x{:X} with an aligned size of "
      "1, 2 or 4, as in 0x10:2.",
      printable(text), names, slot_size));
}

}  // namespace

std::uint32_t ap_slot(const View& view, Arguments& arguments) {
  const Profile& profile = *view.profile;
  if (!profile.ap_array().start)
    throw Error(fmt::format("No AP slots are known in {}.", profile.id));
  const std::uint64_t slot = arguments.number("an AP slot");
  if (slot >= profile.ap_slots) {
    throw Error(fmt::format("AP slots go from 0 to {}.", profile.ap_slots - 1));
  }
  return static_cast<std::uint32_t>(slot);
}

Result set_breakpoint(Debugger& debugger, Arguments& arguments) {
  for (const Kind kind : {Kind::Start, Kind::End, Kind::Exec, Kind::Ap}) {
    if (!arguments.accept(to_string(kind))) continue;
    std::string what = arguments.name(*debugger.view(), "a symbol, an address or a name");
    if (what.empty() || what.size() > kNameLimit) arguments.fail("A name has 1 to 255 bytes");
    return add(debugger, arguments, {.kind = kind, .what = std::move(what)});
  }
  if (!arguments.accept("finding")) arguments.fail("Say what to break on");

  Breakpoint breakpoint{.kind = Kind::Finding};
  std::string kinds;
  for (const FindingKind& kind : finding_kinds()) {
    if (breakpoint.what.empty() && arguments.accept(kind.name)) breakpoint.what = kind.name;
    kinds += fmt::format("{}{}", kinds.empty() ? "" : ", ", kind.name);
  }
  if (breakpoint.what.empty() && !arguments.empty() && !Arguments(arguments).accept("after")) {
    throw Error(fmt::format("There is no finding \"{}\". There are: {}.",
                            printable(arguments.word("a kind")), kinds));
  }
  return add(debugger, arguments, std::move(breakpoint));
}

Result watch(Debugger& debugger, Arguments& arguments) {
  const auto view = debugger.view();
  const Profile& profile = *view->profile;
  if (arguments.accept("ap")) {
    const std::uint32_t slot = ap_slot(*view, arguments);
    const Field field = field_of(arguments.word("a field"), ap_fields(), profile.ap_size);
    return add(debugger, arguments,
               {.kind = Kind::Watch,
                .what = fmt::format("{} of AP {}", field.name, slot),
                .range = {profile.ap_address(slot) + field.offset, field.size}});
  }

  const Proc& proc = arguments.proc(*view);
  std::vector<Field> fields = profile.proc.header;
  std::ranges::copy(script_fields(view->guest(), proc), std::back_inserter(fields));
  const Field field = field_of(arguments.word("a field"), fields, profile.proc.size);
  return add(
      debugger, arguments,
      {.kind = Kind::Watch,
       .what = fmt::format("{} of {} (#{})", field.name, proc_label(view->guest(), proc), proc.id),
       .range = {proc.address + field.offset, field.size},
       .lifetime = proc.id});
}

Result list_breakpoints(Debugger& debugger, Arguments& arguments) {
  arguments.finish();
  return Reply{Reply::Breakpoints{}, debugger.view()};
}

Result delete_breakpoint(Debugger& debugger, Arguments& arguments) {
  const std::uint64_t number = arguments.number("a breakpoint's number");
  arguments.finish();
  debugger.remove_breakpoint(number);
  return Reply{Reply::Message{fmt::format("Deleted breakpoint {}.", number)}};
}

}  // namespace procscope::handlers
