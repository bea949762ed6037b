#include <algorithm>
#include <functional>

#include "commands/output/json.h"
#include "commands/output/table.h"
#include "commands/reports.h"
#include "decode/script.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

std::string share(std::uint64_t part, std::uint64_t whole) {
  return fmt::format("{:.1f}%", 100 * static_cast<double>(part) /
                                    static_cast<double>(std::max<std::uint64_t>(whole, 1)));
}

std::string cycles_table(const char* heading, std::span<const Cost> costs, const CostReport& report,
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
    text += fmt::format("and {} faster ones, which --json lists\n", costs.size() - kMostRows);
  }
  return text;
}

std::string lag_text(const View& view) {
  constexpr std::size_t kMostShown = 5;
  const CostReport& report = view.costs;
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

std::string costs_text(const View& view) {
  const CostReport& report = view.costs;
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

Json cost_json(const char* key, Json name, const Cost& cost, bool in_cycles) {
  Json json = {{key, json_of(cost.address)},
               {"name", std::move(name)},
               {"cycles", in_cycles ? Json(cost.own) : Json()},
               {"calls", cost.calls},
               {"worst_frame", cost.worst},
               {"worst_frame_at", cost.worst_frame}};
  if (in_cycles) json["cycles_with_nested"] = cost.inclusive;
  if (!in_cycles) json["instructions"] = cost.own;
  return json;
}

Json costs_json(const View& view) {
  const CostReport& report = view.costs;
  const auto script = [&](const Cost& cost) {
    Json json = cost_json("script", json_of(script_name(view.guest(), cost.address)), cost,
                          report.in_cycles);
    json["symbol"] = symbol_json(view, cost.address);
    return json;
  };
  const auto callback = [&](const Cost& cost) {
    return cost_json("callback", symbol_json(view, cost.address), cost, report.in_cycles);
  };
  return {{"frames", report.frames},
          {"unit", report.in_cycles ? "cycles" : "instructions"},
          {"scripts", array_of(report.scripts, script)},
          {"callbacks", array_of(report.callbacks, callback)},
          {"lag_frames", report.in_cycles ? Json(report.lag_frame_count) : Json()}};
}

}  // namespace

Reply profile_report(const View& view) { return report(costs_text(view), costs_json(view)); }

}  // namespace procscope
