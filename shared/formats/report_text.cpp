#include "formats/report_text.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "decode/script.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

using Rows = std::vector<std::vector<std::string>>;

/// In characters, not bytes.
std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::string index_text(std::optional<std::uint32_t> index) {
  return index ? std::to_string(*index) : "?";
}

std::string share(std::uint64_t part, std::uint64_t whole) {
  return fmt::format("{:.1f}%", 100 * static_cast<double>(part) /
                                    static_cast<double>(std::max<std::uint64_t>(whole, 1)));
}

std::string cycles_table(const char* heading, std::span<const Cost> costs,
                         const ProfileReport& report,
                         const std::function<std::string(Address)>& label) {
  constexpr std::size_t kMostRows = 25;
  const std::uint64_t all = report.cycles_per_frame * report.frames;
  Rows rows = {{heading, "cycles", "mean", "with nested", "worst", "in frame", "calls"}};
  for (const Cost& cost : costs.first(std::min(costs.size(), kMostRows))) {
    rows.push_back({label(cost.address), std::to_string(cost.own), share(cost.own, all),
                    share(cost.inclusive, all), share(cost.worst, report.cycles_per_frame),
                    std::to_string(cost.worst_frame), std::to_string(cost.calls)});
  }
  std::string text = table_text(rows, {1, 2, 3, 4, 5, 6});
  if (costs.size() > kMostRows) {
    text += fmt::format("and {} cheaper, which --json lists\n", costs.size() - kMostRows);
  }
  return text;
}

std::string lag_text(const View& view) {
  constexpr std::size_t kMostShown = 5;
  const ProfileReport& report = view.costs;
  std::string text = counted(report.lag_frame_count, "lag frame");
  const std::span<const LagFrame> lags = report.lag_frames;
  text += lags.empty() ? ".\n" : lags.size() > kMostShown ? ". The last:\n" : ":\n";
  for (const LagFrame& lag : lags.last(std::min(lags.size(), kMostShown))) {
    text += fmt::format("  frame {}:", lag.frame);
    for (const LagFrame::Share& script : lag.scripts) {
      text += fmt::format("  {} {}", script_label(view.guest(), script.script),
                          share(script.own, report.cycles_per_frame));
    }
    text += '\n';
  }
  return text;
}

}  // namespace

std::string table_text(const Rows& rows, std::initializer_list<std::size_t> right) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    // A row of one cell is a heading, which may run across the columns.
    if (row.size() == 1) continue;
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(row.size() == 1 ? 0 : widths[i] - width_of(row[i]), ' ');
      line += (std::ranges::count(right, i) != 0 ? padding + row[i] : row[i] + padding) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string proc_title(const Guest& guest, const Proc& proc) {
  const std::string label = proc_label(guest, proc);
  return proc.id != 0 ? fmt::format("{} (#{})", label, proc.id) : label;
}

std::string tree_text(const View& view) {
  constexpr std::uint32_t kDeepestIndent = 24;
  const Guest guest = view.guest();
  const WaitContext waits = view.waits(guest);
  Rows rows;
  std::string heading;
  for (const Proc& proc : view.snapshot.procs) {
    const std::string tree = proc.orphan ? "in no tree" : "tree " + index_text(proc.tree);
    if (std::exchange(heading, tree) != tree) rows.push_back({tree});
    const std::string indent(2 * std::min(proc.depth, kDeepestIndent) + 2, ' ');
    rows.push_back({indent + proc_title(guest, proc), to_string(proc.address),
                    std::string(to_string(proc.state)),
                    proc.current ? describe(guest, *proc.current) : "?", why_briefly(waits, proc)});
  }
  std::string text = rows.empty() ? "No proc is alive.\n" : table_text(rows);
  for (const std::string& damage : view.snapshot.damage) text += "damage: " + damage + '\n';
  return text;
}

std::string aps_text(const View& view) {
  if (view.profile->ap_slots == 0) return "This engine has no APs.\n";
  if (!view.profile->ap_array().start) return "The AP array was not found. Pass --symbols.\n";
  if (view.snapshot.aps.empty()) return "No AP slot is in use.\n";

  const Guest guest = view.guest();
  Rows rows = {{"AP", "definition", "animation", "frame", "timer", "step", "layer", "at", "owner"}};
  for (const Ap& ap : view.snapshot.aps) {
    const Proc* owner = view.snapshot.proc_at(ap.owner);
    rows.push_back(
        {std::to_string(ap.slot), guest.symbols.describe(ap.definition), index_text(ap.animation),
         index_text(ap.frame), std::to_string(ap.timer), fmt::format("0x{:X}", ap.step),
         std::to_string(ap.layer),
         ap.position ? fmt::format("{},{}", ap.position->screen_x(), ap.position->screen_y()) : "?",
         owner != nullptr ? proc_title(guest, *owner)
         : ap.owner       ? "ended"
                          : "?"});
  }
  return table_text(rows, {0, 2, 3, 4, 5, 6});
}

std::string show_text(const View& view) {
  const Profile& profile = *view.profile;
  std::string text = profile.id;
  if (view.frame) text += fmt::format(", frame {}", *view.frame);
  text += fmt::format(": {} of {} procs", view.snapshot.procs.size(), profile.proc.slots);
  if (profile.ap_slots == 0) return text + "\n\n" + tree_text(view);
  return fmt::format("{}, {} of {} APs\n\n{}\n{}", text, view.snapshot.aps.size(), profile.ap_slots,
                     tree_text(view), aps_text(view));
}

std::string findings_text(std::span<const Finding> findings) {
  std::string text;
  std::size_t number = 0;
  for (const Finding& finding : findings) {
    text += fmt::format("{}. {} {}", ++number, to_string(finding.severity), finding.kind);
    if (finding.frame) text += fmt::format(", frame {}", *finding.frame);
    if (finding.count > 1) text += ", " + counted(finding.count, "time");
    text += "\n   " + finding.message + '\n';
  }
  return text;
}

std::string costs_text(const View& view) {
  const ProfileReport& report = view.costs;
  const Guest guest = view.guest();
  if (!report.in_cycles) {
    Rows rows = {{"script", "instructions", "most in a frame", "in frame"}};
    for (const Cost& cost : report.scripts) {
      rows.push_back({script_label(guest, cost.address), std::to_string(cost.own),
                      std::to_string(cost.worst), std::to_string(cost.worst_frame)});
    }
    return fmt::format("{}. This emulator has no cycle clock, so these count instructions.\n\n{}",
                       counted(report.frames, "frame"), table_text(rows, {1, 2, 3}));
  }
  return fmt::format("{}. Shares are of one frame's {}, without interrupts.\n\n{}\n{}\n{}",
                     counted(report.frames, "frame"), counted(report.cycles_per_frame, "cycle"),
                     cycles_table("script", report.scripts, report,
                                  [&](Address script) { return script_label(guest, script); }),
                     cycles_table("callback", report.callbacks, report,
                                  [&](Address routine) { return guest.symbols.describe(routine); }),
                     lag_text(view));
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
      {"findings", joined(Findings(profile, view.capabilities.events).active_kinds())}};
  for (const std::string& file : symbol_files) rows.push_back({"symbols", printable(file)});
  if (symbol_files.empty()) rows.push_back({"symbols", "none; pass --symbols FILE for names"});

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

}  // namespace procscope
