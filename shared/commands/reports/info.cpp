#include "commands/output/json.h"
#include "commands/output/table.h"
#include "commands/reports.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

std::vector<std::string_view> active_findings(const View& view) {
  std::vector<std::string_view> kinds =
      Findings(*view.profile, view.capabilities.events).active_kinds();
  for (const FindingKind& kind : all_finding_kinds()) {
    if (view.registers && is_native(kind.name)) kinds.push_back(kind.name);
  }
  return kinds;
}

std::string info_text(const View& view, const std::vector<std::string>& symbol_files) {
  const Profile& profile = *view.profile;
  const auto joined = [](const std::vector<std::string_view>& names) {
    std::string text;
    for (const std::string_view name : names)
      text += (text.empty() ? "" : ", ") + std::string(name);
    return text.empty() ? "none" : text;
  };
  Rows rows = {
      {"target", printable(view.description)},
      {"game", fmt::format("{}: {}", profile.id, profile.title)},
      {"pool", fmt::format("{} procs of 0x{:X} bytes", profile.proc.slots, profile.proc.size)},
      {"events", view.capabilities.exact ? "exact, from hooks" : "not exact, from snapshots"},
      {"capabilities", joined(capability_names(view))},
      {"findings", joined(active_findings(view))}};
  for (const std::string& file : symbol_files) rows.push_back({"symbols", printable(file)});
  if (!view.debug_info.empty()) {
    const std::string problem = view.debug_info.problem();
    rows.push_back({"lines", problem.empty() ? "from the ELF" : printable(problem)});
  }
  if (symbol_files.empty()) rows.push_back({"symbols", "none; pass --symbols FILE for names"});

  if (const Raws* raws = view.event_scripts.raws_read()) {
    rows.push_back(
        {"raws", printable(raws->folder.string()) + ": " + counted(raws->codes.size(), "code")});
  }

  Rows sites = {{"site", "address", "from"}};
  for (std::size_t i = 0; i < kSiteCount; ++i) {
    const Location& location = profile.sites[i];
    if (!location.address && location.symbols.empty()) continue;
    sites.push_back({std::string(to_string(static_cast<Site>(i))),
                     location.address ? to_string(location.address) : "",
                     std::string(to_string(location.origin))});
  }
  return table_text(rows) + '\n' + table_text(sites);
}

Json info_json(const View& view, const std::vector<std::string>& symbol_files) {
  const Profile& profile = *view.profile;
  Json addresses = Json::object();
  for (std::size_t i = 0; i < kSiteCount; ++i) {
    addresses[std::string(to_string(static_cast<Site>(i)))] = {
        {"address", json_of(profile.sites[i].address)},
        {"origin", to_string(profile.sites[i].origin)}};
  }
  return {{"game", profile.id},
          {"title", profile.title},
          {"target", view.description},
          {"exact", view.capabilities.exact},
          {"capabilities", capability_names(view)},
          {"proc_slots", profile.proc.slots},
          {"ap_slots", profile.ap_slots},
          {"addresses", addresses},
          {"symbols", view.symbols->all().size()},
          {"symbol_files", symbol_files},
          {"findings", active_findings(view)}};
}

}  // namespace

Reply info_report(const View& view, const std::vector<std::string>& symbol_files) {
  return report(info_text(view, symbol_files), info_json(view, symbol_files));
}

}  // namespace procscope
