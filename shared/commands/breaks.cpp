#include "commands/breaks.h"

#include <fmt/core.h>

#include <algorithm>

#include "commands/ap/aps.h"
#include "commands/commands.h"
#include "commands/handlers.h"
#include "commands/output/table.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

using handlers::Result;

/// A name that matches nothing yet may be a proc's that is still to start, or a slip.
std::string doubt(const View& view, const Breakpoint& breakpoint) {
  const std::string& what = breakpoint.what;
  const Selector selector(what, view.guest());
  const bool named = std::ranges::any_of(view.snapshot.procs, [&](const Proc& proc) {
    return selector.selects_name(view.guest(), proc.name);
  });
  const bool certain = named || breakpoint.range.start ||
                       breakpoint.kind == Breakpoint::Kind::Finding ||
                       what.find_first_of("*#") != std::string::npos;
  return certain ? "" : "(no symbol or live proc has that name yet)";
}

Row breakpoint_row(const Breakpoint& breakpoint, const std::string& remark) {
  const std::string command = to_command(breakpoint);
  return {std::to_string(breakpoint.number),
          printable(command.empty() ? "watch " + breakpoint.what : command), remark,
          breakpoint.ended ? "ended with its proc" : ""};
}

Result add(Debugger& debugger, Arguments& arguments, Breakpoint breakpoint) {
  if (arguments.accept("after")) breakpoint.after = arguments.number("a count of hits to skip");
  arguments.finish();
  return add_breakpoint(debugger, std::move(breakpoint));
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

std::string to_command(const Breakpoint& breakpoint) {
  if (breakpoint.kind == Breakpoint::Kind::Watch) return {};
  std::string command = fmt::format("break {}", to_string(breakpoint.kind));
  if (!breakpoint.what.empty()) command += " " + quote_argument(breakpoint.what);
  if (breakpoint.after != 0) command += fmt::format(" after {}", breakpoint.after);
  return command;
}

Reply add_breakpoint(Debugger& debugger, Breakpoint breakpoint) {
  const std::uint32_t number = debugger.add_breakpoint(std::move(breakpoint));
  const auto view = debugger.view();
  const Breakpoint& added = view->breakpoints.back();
  return result(table_text({breakpoint_row(added, doubt(*view, added))}, {0}),
                {{"number", number}});
}

Reply remove_breakpoint(Debugger& debugger, std::uint64_t number) {
  debugger.remove_breakpoint(number);
  return message(fmt::format("Deleted breakpoint {}.", number));
}

Result handlers::set_breakpoint(Debugger& debugger, Arguments& arguments) {
  using Breakpoint::Kind::Start, Breakpoint::Kind::End, Breakpoint::Kind::Exec,
      Breakpoint::Kind::Ap;
  for (const auto kind : {Start, End, Exec, Ap}) {
    if (!arguments.accept(to_string(kind))) continue;
    std::string what = arguments.name(*debugger.view(), "a symbol, an address or a name");
    if (what.empty() || what.size() > kNameLimit) arguments.fail("A name has 1 to 255 bytes");
    return add(debugger, arguments, {.kind = kind, .what = std::move(what)});
  }
  if (!arguments.accept("finding")) arguments.fail("Say what to break on");

  Breakpoint breakpoint{.kind = Breakpoint::Kind::Finding};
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

Result handlers::watch(Debugger& debugger, Arguments& arguments) {
  const auto view = debugger.view();
  const Profile& profile = *view->profile;
  if (arguments.accept("ap")) {
    const std::uint32_t slot = take_ap_slot(*view, arguments);
    const Field field = field_of(arguments.word("a field"), ap_fields(), profile.ap_size);
    return add(debugger, arguments,
               {.kind = Breakpoint::Kind::Watch,
                .what = fmt::format("{} of AP {}", field.name, slot),
                .range = {profile.ap_address(slot) + field.offset, field.size}});
  }

  const Proc& proc = arguments.proc(*view);
  std::vector<Field> fields = profile.proc.header;
  std::ranges::copy(script_fields(view->guest(), proc), std::back_inserter(fields));
  const Field field = field_of(arguments.word("a field"), fields, profile.proc.size);
  return add(
      debugger, arguments,
      {.kind = Breakpoint::Kind::Watch,
       .what = fmt::format("{} of {} (#{})", field.name, proc_label(view->guest(), proc), proc.id),
       .range = {proc.address + field.offset, field.size},
       .lifetime = proc.id,
       .proc = proc.address,
       .script = proc.script});
}

Result handlers::list_breakpoints(Debugger& debugger, Arguments& arguments) {
  arguments.finish();
  Rows rows;
  Json all = Json::array();
  for (const Breakpoint& breakpoint : debugger.view()->breakpoints) {
    rows.push_back(breakpoint_row(breakpoint, counted(breakpoint.hits, "hit")));
    all.push_back({{"number", breakpoint.number},
                   {"kind", to_string(breakpoint.kind)},
                   {"what", breakpoint.what},
                   {"after", breakpoint.after},
                   {"hits", breakpoint.hits},
                   {"ended", breakpoint.ended}});
  }
  return result(rows.empty() ? "No breakpoints.\n" : table_text(rows, {0}), {{"breakpoints", all}});
}

Result handlers::delete_breakpoint(Debugger& debugger, Arguments& arguments) {
  const std::uint64_t number = arguments.number("a breakpoint's number");
  arguments.finish();
  return remove_breakpoint(debugger, number);
}

}  // namespace procscope
