#include "formats/report_json.h"

#include <nlohmann/json.hpp>

#include "debug/commands.h"
#include "decode/script.h"

namespace procscope {

namespace {

using JsonValue = nlohmann::ordered_json;
constexpr int kSchema = 1;

std::string line(const JsonValue& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, JsonValue::error_handler_t::replace);
}

JsonValue to_json(Address address) { return address ? JsonValue(to_string(address)) : JsonValue(); }

template <typename Value>
JsonValue to_json(const std::optional<Value>& value) {
  return value ? JsonValue(*value) : JsonValue();
}

JsonValue id_json(LifetimeId id) { return id != 0 ? JsonValue(id) : JsonValue(); }

JsonValue symbol_json(const View& view, Address address) {
  const Symbol* symbol = view.symbols->at(address);
  return symbol != nullptr ? JsonValue(symbol->name) : JsonValue();
}

template <typename Items, typename Convert>
JsonValue array_of(const Items& items, Convert convert) {
  JsonValue array = JsonValue::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

JsonValue addresses_json(const std::vector<Address>& addresses) {
  return array_of(addresses, [](Address address) { return to_json(address); });
}

JsonValue instruction_json(const View& view, const Instruction& instruction) {
  return {{"address", to_json(instruction.address)}, {"text", describe(view.guest(), instruction)}};
}

JsonValue proc_json(const View& view, const Proc& proc) {
  return {{"address", to_json(proc.address)},
          {"slot", proc.slot},
          {"tree", to_json(proc.tree)},
          {"parent", to_json(proc.parent)},
          {"name", to_json(proc.name)},
          {"symbol", symbol_json(view, proc.script)},
          {"script", to_json(proc.script)},
          {"cursor", to_json(proc.cursor)},
          {"current", proc.current ? instruction_json(view, *proc.current) : JsonValue()},
          {"callback", to_json(view.profile->code_address(proc.repeat))},
          {"lock", proc.lock},
          {"state", to_string(proc.state)},
          {"id", id_json(proc.id)}};
}

JsonValue procs_json(const View& view) {
  return array_of(view.snapshot.procs, [&](const Proc& proc) { return proc_json(view, proc); });
}

JsonValue ap_json(const View& view, const Ap& ap) {
  return {{"slot", ap.slot},
          {"address", to_json(ap.address)},
          {"definition", to_json(ap.definition)},
          {"animation", to_json(ap.animation)},
          {"frame", to_json(ap.frame)},
          {"timer", ap.timer},
          {"step", ap.step},
          {"layer", ap.layer},
          {"owner", to_json(ap.owner)},
          {"symbol", symbol_json(view, ap.definition)}};
}

JsonValue aps_json(const View& view) {
  return array_of(view.snapshot.aps, [&](const Ap& ap) { return ap_json(view, ap); });
}

JsonValue fields_json(const View& view, std::span<const Field> fields, Address base) {
  JsonValue json = JsonValue::object();
  for (const Field& field : fields) {
    json[field.name] = field.type == Field::Type::Pointer
                           ? to_json(field.pointer(view.memory, base))
                           : JsonValue(field.read(view.memory, base));
  }
  return json;
}

JsonValue findings_json(std::span<const Finding> findings) {
  return array_of(findings, [](const Finding& finding) -> JsonValue {
    return {{"kind", finding.kind},
            {"severity", to_string(finding.severity)},
            {"frame", to_json(finding.frame)},
            {"count", finding.count},
            {"proc", to_json(finding.proc)},
            {"script", to_json(finding.script)},
            {"caller", to_json(finding.caller)},
            {"message", finding.message}};
  });
}

JsonValue cost_json(const char* key, JsonValue name, const Cost& cost, bool in_cycles) {
  JsonValue json = {{key, to_json(cost.address)},
                    {"name", std::move(name)},
                    {"cycles", in_cycles ? JsonValue(cost.own) : JsonValue()},
                    {"calls", cost.calls},
                    {"worst_frame", cost.worst},
                    {"worst_frame_at", cost.worst_frame}};
  if (in_cycles) json["cycles_with_nested"] = cost.inclusive;
  if (!in_cycles) json["instructions"] = cost.own;
  return json;
}

/// Adds each kind of reply's fields to `json`.
struct ReplyFields {
  JsonValue& json;
  const View* view;

  void operator()(const Reply::Failure& failure) const { json["error"] = failure.error; }
  void operator()(const Reply::Message& message) const { json["message"] = message.text; }
  void operator()(const Reply::FindingList& /*list*/) const {
    json["findings"] = findings_json(view->findings);
  }

  void operator()(const Reply::Where& /*where*/) const {
    const Stop stop = view->stop.value_or(Stop());
    json["stop"] = view->stop ? JsonValue(to_string(stop.kind)) : JsonValue();
    json["frame"] = to_json(view->frame);
    json["proc"] = to_json(stop.proc);
    json["at"] = to_json(stop.at);
    json["text"] =
        stop.at ? JsonValue(describe_instruction_at(view->guest(), stop.at)) : JsonValue();
    if (stop.id != 0) json["id"] = stop.id;
    if (stop.breakpoint != 0) json["breakpoint"] = stop.breakpoint;
    if (!stop.detail.empty()) json["detail"] = stop.detail;
    if (view->past) json["past"] = true;
  }

  void operator()(const Reply::Breakpoints& asked) const {
    if (asked.added) {
      json["number"] = *asked.added;
      return;
    }
    json["breakpoints"] =
        array_of(view->breakpoints, [](const Breakpoint& breakpoint) -> JsonValue {
          return {{"number", breakpoint.number}, {"kind", to_string(breakpoint.kind)},
                  {"what", breakpoint.what},     {"after", breakpoint.after},
                  {"hits", breakpoint.hits},     {"ended", breakpoint.ended}};
        });
  }

  void operator()(const Reply::Tree& /*tree*/) const {
    json["frame"] = to_json(view->frame);
    json["procs"] = procs_json(*view);
    json["damage"] = view->snapshot.damage;
  }

  void operator()(const Reply::Aps& asked) const {
    if (!asked.slot) {
      json["ap"] = aps_json(*view);
      return;
    }
    const Ap& ap = *view->snapshot.ap_in_slot(*asked.slot);
    json["ap"] = JsonValue::array({ap_json(*view, ap)});
    json["fields"] = fields_json(*view, ap_fields(), ap.address);
  }

  void operator()(const Reply::Inspection& asked) const {
    const Proc& proc = *view->snapshot.proc_at(asked.proc);
    json["proc"] = proc_json(*view, proc);
    json["fields"] = fields_json(*view, view->profile->proc.header, proc.address);
    json["data"] = fields_json(*view, script_fields(view->guest(), proc), proc.address);
  }

  void operator()(const Reply::Listing& asked) const {
    const Proc& proc = *view->snapshot.proc_at(asked.proc);
    const Address current = proc.current ? proc.current->address : proc.cursor;
    json["proc"] = to_json(proc.address);
    json["at"] = to_json(current);
    json["instructions"] = array_of(decode_script_around(view->guest(), proc.script, current),
                                    [&](const Instruction& instruction) {
                                      JsonValue row = instruction_json(*view, instruction);
                                      row["hits"] = view->hits.count(instruction.address);
                                      return row;
                                    });
  }

  void operator()(const Reply::Why& asked) const {
    const Guest guest = view->guest();
    if (asked.proc) {
      const Wait wait = why(view->waits(guest), *view->snapshot.proc_at(asked.proc));
      json["why"] = wait.sentence;
      json["chain"] = addresses_json(wait.chain);
      json["circular"] = wait.circular;
      return;
    }
    json["bottlenecks"] = array_of(bottlenecks(view->waits(guest)), [](const Bottleneck& root) {
      return JsonValue{{"proc", to_json(root.proc)},
                       {"waiters", addresses_json(root.waiters)},
                       {"why", root.sentence}};
    });
  }

  void operator()(const Reply::Help& asked) const {
    for (const Command& command : commands()) {
      if (!asked.command.empty() && command.name != asked.command) continue;
      json["commands"].push_back(
          {{"name", command.name}, {"usage", command.usage}, {"help", command.help}});
    }
  }
};

}  // namespace

std::string show_json(const View& view) {
  return line({{"schema", kSchema},
               {"game", view.profile->id},
               {"frame", to_json(view.frame)},
               {"procs", procs_json(view)},
               {"ap", aps_json(view)},
               {"damage", view.snapshot.damage},
               {"exact", view.capabilities.exact}});
}

std::string check_json(Frame frames, std::span<const Finding> findings) {
  return line({{"schema", kSchema}, {"frames", frames}, {"findings", findings_json(findings)}});
}

std::string costs_json(const View& view) {
  const ProfileReport& report = view.costs;
  const auto script = [&](const Cost& cost) {
    JsonValue json = cost_json("script", to_json(script_name(view.guest(), cost.address)), cost,
                               report.in_cycles);
    json["symbol"] = symbol_json(view, cost.address);
    return json;
  };
  const auto callback = [&](const Cost& cost) {
    return cost_json("callback", symbol_json(view, cost.address), cost, report.in_cycles);
  };
  return line({{"schema", kSchema},
               {"frames", report.frames},
               {"unit", report.in_cycles ? "cycles" : "instructions"},
               {"scripts", array_of(report.scripts, script)},
               {"callbacks", array_of(report.callbacks, callback)},
               {"lag_frames", report.in_cycles ? JsonValue(report.lag_frame_count) : JsonValue()}});
}

std::string info_json(const View& view, const std::vector<std::string>& symbol_files) {
  const Profile& profile = *view.profile;
  JsonValue addresses = JsonValue::object();
  for (std::size_t i = 0; i < kSiteCount; ++i) {
    addresses[std::string(to_string(static_cast<Site>(i)))] = {
        {"address", to_json(profile.sites[i].address)},
        {"origin", to_string(profile.sites[i].origin)}};
  }
  return line({{"schema", kSchema},
               {"game", profile.id},
               {"title", profile.title},
               {"target", view.description},
               {"exact", view.capabilities.exact},
               {"capabilities", capability_names(view)},
               {"proc_slots", profile.proc.slots},
               {"ap_slots", profile.ap_slots},
               {"addresses", addresses},
               {"symbols", view.symbols->all().size()},
               {"symbol_files", symbol_files},
               {"findings", Findings(profile, view.capabilities.events).active_kinds()}});
}

std::string disassembly_json(Address address, const std::string& text) {
  return line({{"schema", kSchema}, {"address", to_json(address)}, {"text", text}});
}

std::string reply_json(const Reply& reply) {
  JsonValue json = {{"ok", reply.ok()}};
  std::visit(ReplyFields{json, reply.view.get()}, reply.what);
  return line(json);
}

}  // namespace procscope
