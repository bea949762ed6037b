#include <fmt/core.h>

#include <algorithm>

#include "decode/script.h"
#include "guest/text.h"
#include "overlay/panels/panels.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

constexpr ImGuiTableFlags kTableFlags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg;

/// A cost in one frame: as a share of the frame, or as a count of instructions.
std::string amount(const CostReport& report, double cost) {
  if (!report.in_cycles) return fmt::format("{:.2f}", cost);
  return fmt::format("{:.2f}%", 100 * cost / static_cast<double>(report.cycles_per_frame));
}

void draw_cost(const PanelContext& context, const Cost& cost, bool script, std::uint64_t slowest) {
  const CostReport& report = context.view.costs;
  const auto mean = [&](std::uint64_t total) {
    return amount(report, static_cast<double>(total) / static_cast<double>(report.frames));
  };
  ImGui::TableNextColumn();
  if (!script) {
    address_link(context, cost.address);
  } else if (link(script_label(context.guest, cost.address))) {
    context.show_script({cost.address});
  }
  ImGui::TableNextColumn();
  gauge(static_cast<float>(cost.own) / static_cast<float>(std::max<std::uint64_t>(slowest, 1)),
        ImGui::GetContentRegionAvail().x, mean(cost.own));
  ImGui::TableNextColumn();
  text(mean(cost.inclusive));
  ImGui::TableNextColumn();
  if (link(amount(report, static_cast<double>(cost.worst)), colour::kPast)) {
    context.send(request::go_to_frame(cost.worst_frame));
  }
  tooltip(fmt::format("In frame {}. Click to go there.", cost.worst_frame));
  ImGui::TableNextColumn();
  clipped_text(std::to_string(cost.calls), colour::kDim);
}

void draw_costs(const PanelContext& context, std::vector<Cost> costs, bool scripts) {
  if (!ImGui::BeginTable("costs", 5, kTableFlags | ImGuiTableFlags_Sortable)) return;
  constexpr ImGuiTableColumnFlags kNumber =
      ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_PreferSortDescending;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn(scripts ? "Script" : "Callback", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("Own, mean", kNumber | ImGuiTableColumnFlags_DefaultSort, em(6));
  ImGui::TableSetupColumn("With nested", kNumber, em(6));
  ImGui::TableSetupColumn("Worst", kNumber, em(3.8F));
  ImGui::TableSetupColumn("Calls", kNumber, em(3.6F));
  ImGui::TableHeadersRow();
  const std::uint64_t slowest = costs.empty() ? 0 : costs[0].own;
  sort_rows(costs, [&](const Cost& cost, int column) -> std::pair<std::uint64_t, std::string> {
    if (column == 0)
      return {0, scripts ? script_label(context.guest, cost.address)
                         : context.guest.symbols.describe(cost.address)};
    return {std::array{cost.own, cost.inclusive, cost.worst, cost.calls}.at(
                static_cast<std::size_t>(column) - 1),
            ""};
  });
  for_each_in_sight(costs.size(),
                    [&](std::size_t i) { draw_cost(context, costs[i], scripts, slowest); });
  ImGui::EndTable();
}

void draw_lag(const PanelContext& context) {
  const CostReport& report = context.view.costs;
  if (report.lag_frames.empty()) {
    hint("Every frame's work has fitted in it so far.");
    return;
  }
  if (!ImGui::BeginTable("lag", 2, kTableFlags)) return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Frame", ImGuiTableColumnFlags_WidthFixed, em(4));
  ImGui::TableSetupColumn("Filled by", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableHeadersRow();
  for_each_in_sight(report.lag_frames.size(), [&](std::size_t i) {
    const LagFrame& lag = report.lag_frames[report.lag_frames.size() - 1 - i];
    ImGui::TableNextColumn();
    if (link(std::to_string(lag.frame), colour::kPast)) {
      context.send(request::go_to_frame(lag.frame));
    }
    std::string shares;
    for (const LagFrame::Share& share : lag.scripts) {
      shares += fmt::format("{}{} {}", shares.empty() ? "" : ", ",
                            script_label(context.guest, share.script),
                            amount(report, static_cast<double>(share.own)));
    }
    ImGui::TableNextColumn();
    clipped_text(shares);
  });
  ImGui::EndTable();
}

class ProfilePanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    const CostReport& report = context.view.costs;
    if (report.frames == 0 || report.scripts.empty()) {
      hint("What each script costs shows here once the game has run with exact events.");
      return;
    }
    if (report.in_cycles) {
      choice("Scripts", Page::Scripts);
      choice("Callbacks", Page::Callbacks);
      choice(fmt::format("Lag frames ({})###lag", report.lag_frame_count).c_str(), Page::Lag);
      ImGui::SameLine();
    }
    clipped_text(fmt::format("{} over {}",
                             report.in_cycles ? "Share of a frame"
                                              : "Script instructions a frame, not time,",
                             counted(report.frames, "frame")),
                 colour::kDim);
    if (page_ == Page::Lag) {
      draw_lag(context);
    } else {
      draw_costs(context, page_ == Page::Scripts ? report.scripts : report.callbacks,
                 page_ == Page::Scripts);
    }
  }

 private:
  enum class Page : std::uint8_t { Scripts, Callbacks, Lag };

  void choice(const char* label, Page page) {
    if (page_button(label, page_ == page)) page_ = page;
  }

  Page page_ = Page::Scripts;
};

}  // namespace

std::unique_ptr<Panel> make_profile_panel() { return std::make_unique<ProfilePanel>(); }

}  // namespace procscope::ui
