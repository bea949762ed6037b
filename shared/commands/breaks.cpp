#include "commands/breaks.h"

#include <fmt/core.h>

#include <algorithm>

#include "commands/ap/aps.h"
#include "commands/commands.h"
#include "commands/event/events.h"
#include "commands/handlers.h"
#include "commands/output/table.h"
#include "explain/proc_data.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

using handlers::Result;

Row breakpoint_row(const Breakpoint& breakpoint, const std::string& remark) {
  const std::string command = to_command(breakpoint);
  const char* off = breakpoint.enabled ? "" : " disabled";
  return {std::to_string(breakpoint.number),
          printable(command.empty() ? "watch " + breakpoint.what + off : command), remark,
          breakpoint.ended ? "ended with its proc" : ""};
}

Result add(Debugger& debugger, Arguments& arguments, Breakpoint breakpoint) {
  if (arguments.accept("after")) breakpoint.after = arguments.number("a count of hits to skip");
  breakpoint.enabled = !arguments.accept("disabled");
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

/// Whether another word follows that says what to stop at, and is not "after" or "disabled".
bool has_subject(Arguments rest) {
  return !rest.empty() && !rest.accept("after") && !rest.accept("disabled");
}

std::uint64_t only_number(Arguments& arguments) {
  const std::uint64_t number = arguments.number("a breakpoint's number");
  arguments.finish();
  return number;
}

std::string finding_kind_named(std::string_view name) {
  std::string kinds;
  for (const FindingKind& kind : all_finding_kinds()) {
    if (equal_ignoring_case(kind.name, name)) return std::string(kind.name);
    kinds += fmt::format("{}{}", kinds.empty() ? "" : ", ", kind.name);
  }
  throw Error(fmt::format("There is no finding \"{}\". There are: {}.", printable(name), kinds));
}

}  // namespace

std::string to_command(const Breakpoint& breakpoint) {
  if (breakpoint.kind == Breakpoint::Kind::Watch) return {};
  std::string command = fmt::format("break {}", to_string(breakpoint.kind));
  if (!breakpoint.what.empty()) command += " " + quote_argument(breakpoint.what);
  if (!breakpoint.condition.empty()) command += " if " + breakpoint.condition;
  if (breakpoint.after != 0) command += fmt::format(" after {}", breakpoint.after);
  return breakpoint.enabled ? command : command + " disabled";
}

bool is_doubtful(const View& view, const Breakpoint& breakpoint) {
  if (breakpoint.range.start || !breakpoint.code.empty() ||
      breakpoint.kind == Breakpoint::Kind::Finding || breakpoint.hits != 0 ||
      breakpoint.what.find_first_of("*#") != std::string::npos) {
    return false;
  }
  const Selector selector(breakpoint.what, view.guest());
  return std::ranges::none_of(view.snapshot.procs, [&](const Proc& proc) {
    return selector.selects_name(view.guest(), proc.name);
  });
}

Breakpoint watch_of(const View& view, Address base, const std::string& field) {
  const Profile& profile = *view.profile;
  if (const auto slot = profile.ap_slot_of(base)) {
    const Field found = field_of(field, ap_fields(), profile.ap_size);
    return {.kind = Breakpoint::Kind::Watch,
            .what = fmt::format("{} of AP {}", found.name, *slot),
            .range = {base + found.offset, found.size}};
  }
  const Proc& proc = *view.snapshot.proc_at(base);
  std::vector<Field> fields = profile.proc.header;
  std::ranges::copy(own_fields(view.guest(), view.debug_info, proc), std::back_inserter(fields));
  const Field found = field_of(field, fields, profile.proc.size);
  return {
      .kind = Breakpoint::Kind::Watch,
      .what = fmt::format("{} of {} (#{})", found.name, proc_label(view.guest(), proc), proc.id),
      .range = {base + found.offset, found.size},
      .lifetime = proc.id,
      .proc = base,
      .script = proc.script};
}

Breakpoint watch_of(const View& view, std::string_view where) {
  constexpr std::uint32_t kLargestWatch = 1024;
  const Place place = parse_data(view.program(), where);
  if (place.size > kLargestWatch) {
    throw Error(
        fmt::format("That is {}, and a watch takes up to {}. Name a part, or add a size as in :4.",
                    counted(place.size, "byte"), kLargestWatch));
  }
  return {.kind = Breakpoint::Kind::Watch,
          .what = std::string(where),
          .range = {place.address, place.size}};
}

Reply add_breakpoint(Debugger& debugger, Breakpoint breakpoint) {
  std::string& what = breakpoint.what;
  if (breakpoint.kind == Breakpoint::Kind::Finding) {
    if (!what.empty()) what = finding_kind_named(what);
  } else if (breakpoint.kind != Breakpoint::Kind::Watch) {
    if (what.empty() || what.size() > kNameLimit) {
      throw Error("Give a symbol, an address or a name, of 1 to 255 bytes.");
    }
    what = id_if_title(*debugger.view(), what);
  }
  const std::uint32_t number = debugger.add_breakpoint(std::move(breakpoint));
  const auto view = debugger.view();
  const Breakpoint& added = view->breakpoints.back();
  const bool names_a_code =
      added.kind == Breakpoint::Kind::EventScript && is_event_code_name(*view, added.what);
  const char* doubt = is_doubtful(*view, added) && !names_a_code
                          ? "(no symbol or live proc has that name yet)"
                          : "";
  return result(table_text({breakpoint_row(added, doubt)}, {0}), {{"number", number}});
}

Reply remove_breakpoint(Debugger& debugger, std::uint64_t number) {
  debugger.remove_breakpoint(number);
  return message(fmt::format("Deleted breakpoint {}.", number));
}

Reply enable_breakpoint(Debugger& debugger, std::uint64_t number, bool enabled) {
  debugger.enable_breakpoint(number, enabled);
  return message(fmt::format("{} breakpoint {}.", enabled ? "Enabled" : "Disabled", number));
}

Result handlers::set_breakpoint(Debugger& debugger, Arguments& arguments) {
  using Breakpoint::Kind::Start, Breakpoint::Kind::End, Breakpoint::Kind::Exec,
      Breakpoint::Kind::Ap;
  for (const auto kind : {Start, End, Exec, Ap, Breakpoint::Kind::EventScript}) {
    if (!arguments.accept(to_string(kind))) continue;
    std::string what = arguments.name(*debugger.view(), "a symbol, an address or a name");
    if (what.empty() || what.size() > kNameLimit) arguments.fail("A name has 1 to 255 bytes");
    return add(debugger, arguments, {.kind = kind, .what = std::move(what)});
  }
  if (arguments.accept("call")) {
    Breakpoint call{.kind = Breakpoint::Kind::Call, .what = arguments.word("a place in the code")};
    if (arguments.accept("if")) call.condition = arguments.word("a condition");
    while (!call.condition.empty() && has_subject(arguments)) {
      call.condition += " " + arguments.word("a condition");
    }
    return add(debugger, arguments, std::move(call));
  }
  if (!arguments.accept("finding")) arguments.fail("Say what to break on");

  Breakpoint breakpoint{.kind = Breakpoint::Kind::Finding};
  if (has_subject(arguments)) {
    breakpoint.what = finding_kind_named(arguments.word("a kind"));
  }
  return add(debugger, arguments, std::move(breakpoint));
}

Result handlers::watch(Debugger& debugger, Arguments& arguments) {
  const auto view = debugger.view();
  if (auto watch = take_event_watch(*view, arguments)) return add(debugger, arguments, *watch);
  Arguments rest = arguments;
  rest.word("what to watch");
  if (!has_subject(rest)) {
    return add(debugger, arguments, watch_of(*view, arguments.word("a place in memory")));
  }
  const Address base = arguments.accept("ap")
                           ? view->profile->ap_address(take_ap_slot(*view, arguments))
                           : arguments.proc(*view).address;
  return add(debugger, arguments, watch_of(*view, base, arguments.word("a field")));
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
                   {"ended", breakpoint.ended},
                   {"enabled", breakpoint.enabled}});
    if (!breakpoint.condition.empty()) all.back()["condition"] = breakpoint.condition;
  }
  return result(rows.empty() ? "No breakpoints.\n" : table_text(rows, {0}), {{"breakpoints", all}});
}

Result handlers::delete_breakpoint(Debugger& debugger, Arguments& arguments) {
  return remove_breakpoint(debugger, only_number(arguments));
}

Result handlers::disable(Debugger& debugger, Arguments& arguments) {
  return enable_breakpoint(debugger, only_number(arguments), false);
}

Result handlers::enable(Debugger& debugger, Arguments& arguments) {
  return enable_breakpoint(debugger, only_number(arguments), true);
}

}  // namespace procscope
