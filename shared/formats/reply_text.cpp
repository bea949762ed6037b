#include "formats/reply_text.h"

#include <algorithm>

#include "debug/commands.h"
#include "decode/script.h"
#include "formats/report_text.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

using Rows = std::vector<std::vector<std::string>>;

std::vector<std::string> field_row(const View& view, const Field& field, Address base) {
  const std::int64_t value = field.read(view.memory, base);
  std::vector<std::string> row = {fmt::format("  +{:02X}", field.offset), field.name};
  if (field.type != Field::Type::Pointer) {
    row.push_back(value > 9 ? fmt::format("{} (0x{:X})", value, value) : std::to_string(value));
    return row;
  }
  const Address pointer = field.pointer(view.memory, base);
  row.push_back(to_string(pointer));
  if (const Proc* proc = view.snapshot.proc_at(pointer)) {
    row.push_back(proc_title(view.guest(), *proc));
  } else if (const auto slot = view.profile->ap_slot_of(pointer)) {
    row.push_back(fmt::format("AP {}", *slot));
  } else if (pointer && view.symbols->containing(pointer) != nullptr) {
    row.push_back(view.symbols->describe(view.profile->code_address(pointer)));
  }
  return row;
}

std::string data_text(const View& view, const Proc& proc) {
  const ProcLayout& layout = view.profile->proc;
  std::string text;
  for (std::uint32_t line = layout.data_offset & ~15U; line < layout.size; line += 16) {
    text += fmt::format("  +{:02X} ", line);
    for (std::uint32_t offset = line; offset < std::min(line + 16, layout.size); ++offset) {
      text += offset < layout.data_offset
                  ? "   "
                  : fmt::format(" {:02X}", view.memory.u8(proc.address + offset).value_or(0));
    }
    text += '\n';
  }
  return text;
}

std::string origin_text(const Guest& guest, const Lifetime& lifetime) {
  if (lifetime.existing) return "It was alive at attach.\n";
  const Cause& start = lifetime.start;
  std::string text = fmt::format("Started in frame {}", start.frame);
  if (start.place()) text += " by " + guest.symbols.describe(start.place());
  if (start.instruction) text += " (" + describe_instruction_at(guest, start.instruction) + ")";
  if (start.by != 0) {
    text +=
        fmt::format(", in the turn of {} (#{})", script_label(guest, start.by_script), start.by);
  }
  return text + ".\n";
}

/// A name that matches nothing yet may be a proc's that is still to start, or a slip.
std::string doubt(const View& view, const Breakpoint& breakpoint) {
  const std::string& what = breakpoint.what;
  const bool named = std::ranges::any_of(view.snapshot.procs, [&](const Proc& proc) {
    return proc.name && matches_wildcard(printable(what), printable(*proc.name));
  });
  const bool certain = named || breakpoint.range.start ||
                       breakpoint.kind == Breakpoint::Kind::Finding ||
                       what.find_first_of("*#") != std::string::npos;
  return certain ? "" : "(no symbol or live proc has that name yet)";
}

/// Words each kind of reply.
struct Wording {
  const View* view;

  std::string operator()(const Reply::Failure& failure) const {
    return printable(failure.error) + '\n';
  }
  std::string operator()(const Reply::Message& message) const {
    return message.text.empty() ? "" : printable(message.text) + '\n';
  }
  std::string operator()(const Reply::Tree& /*tree*/) const { return tree_text(*view); }
  std::string operator()(const Reply::FindingList& /*list*/) const {
    return view->findings.empty() ? "No findings.\n" : findings_text(view->findings);
  }

  std::string operator()(const Reply::Where& /*where*/) const {
    if (!view->frame) return "A single snapshot.\n";
    if (!view->stop) return fmt::format("Running, in frame {}.\n", *view->frame);

    const Stop& stop = *view->stop;
    std::string text;
    if (stop.breakpoint != 0) text = fmt::format("{} {}", to_string(stop.kind), stop.breakpoint);
    if (stop.kind == StopKind::Timeout) text = "timeout: it has not happened yet";
    if (stop.kind == StopKind::Interrupt) text = "interrupted";
    if (!stop.detail.empty()) text += (text.empty() ? "" : ": ") + printable(stop.detail);
    if (!text.empty()) text += '\n';

    text += fmt::format("frame {}{}", *view->frame, view->past ? " (past)" : "");
    if (const Proc* proc = view->snapshot.proc_at(stop.proc)) {
      text += "  " + proc_title(view->guest(), *proc);
    }
    if (!stop.at) return text + '\n';
    return fmt::format("{}  {}  {}\n", text, view->symbols->describe(stop.at),
                       describe_instruction_at(view->guest(), stop.at));
  }

  std::string operator()(const Reply::Breakpoints& asked) const {
    Rows rows;
    for (const Breakpoint& breakpoint : view->breakpoints) {
      if (asked.added && breakpoint.number != *asked.added) continue;
      const std::string command = to_command(breakpoint);
      rows.push_back({std::to_string(breakpoint.number),
                      printable(command.empty() ? "watch " + breakpoint.what : command),
                      asked.added ? doubt(*view, breakpoint) : counted(breakpoint.hits, "hit"),
                      breakpoint.ended ? "ended with its proc" : ""});
    }
    return rows.empty() ? "No breakpoints.\n" : table_text(rows, {0});
  }

  std::string operator()(const Reply::Aps& asked) const {
    if (!asked.slot) return aps_text(*view);
    const Address address = view->profile->ap_address(*asked.slot);
    Rows rows = {{fmt::format("AP {} at {}", *asked.slot, address)}};
    for (const Field& field : ap_fields()) rows.push_back(field_row(*view, field, address));
    return table_text(rows);
  }

  std::string operator()(const Reply::Inspection& asked) const {
    const Guest guest = view->guest();
    const Proc& proc = *view->snapshot.proc_at(asked.proc);
    Rows rows = {{fmt::format("{} at {}, slot {}: {}", proc_title(guest, proc), proc.address,
                              proc.slot, to_string(proc.state))}};
    for (const auto& fields : {guest.profile.proc.header, script_fields(guest, proc)}) {
      for (const Field& field : fields) rows.push_back(field_row(*view, field, proc.address));
    }
    std::string text = table_text(rows) + data_text(*view, proc);

    const Lifetime* lifetime = view->tracker.find(proc.id);
    if (lifetime == nullptr) return text;
    rows.clear();
    for (const Dispatch& dispatch : lifetime->recent) {
      if (!dispatch.at) break;
      if (rows.empty()) rows.push_back({"Its last instructions, newest first:"});
      rows.push_back({fmt::format("  frame {}", dispatch.frame),
                      describe_instruction_at(guest, dispatch.at),
                      dispatch.count > 1 ? counted(dispatch.count, "time") : ""});
    }
    return text + origin_text(guest, *lifetime) + table_text(rows);
  }

  std::string operator()(const Reply::Listing& asked) const {
    const Guest guest = view->guest();
    const Proc& proc = *view->snapshot.proc_at(asked.proc);
    const Address current = proc.current ? proc.current->address : proc.cursor;
    Rows rows = {{proc_title(guest, proc)}};
    for (const Instruction& instruction : decode_script_around(guest, proc.script, current)) {
      const std::uint64_t hits = view->hits.count(instruction.address);
      rows.push_back({instruction.address == current ? ">" : " ", to_string(instruction.address),
                      describe(guest, instruction), hits != 0 ? counted(hits, "hit") : ""});
    }
    return table_text(rows, {3});
  }

  std::string operator()(const Reply::Why& asked) const {
    const Guest guest = view->guest();
    const WaitContext waits = view->waits(guest);
    if (asked.proc) return why(waits, *view->snapshot.proc_at(asked.proc)).sentence + '\n';
    std::string text;
    for (const Bottleneck& bottleneck : bottlenecks(waits)) text += bottleneck.sentence + '\n';
    return text.empty() ? "No proc waits on another.\n" : text;
  }

  std::string operator()(const Reply::Help& asked) const {
    std::string text;
    for (const Command& command : commands()) {
      if (!asked.command.empty() && command.name != asked.command) continue;
      const std::string form = fmt::format("{} {}", command.name, command.usage);
      text += fmt::format("{:<18}{}{}", form, form.size() < 18 ? "" : '\n' + std::string(18, ' '),
                          command.help);
      text += command.alias.empty() ? "\n" : fmt::format(" ({})\n", command.alias);
    }
    return text;
  }
};

}  // namespace

std::string reply_text(const Reply& reply) {
  return std::visit(Wording{reply.view.get()}, reply.what);
}

}  // namespace procscope
