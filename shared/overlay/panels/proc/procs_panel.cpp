#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>
#include <utility>

#include "decode/script.h"
#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/panels/panels.h"
#include "overlay/panels/proc/proc_rows.h"
#include "overlay/widgets/copier.h"
#include "overlay/widgets/lifetime_text.h"
#include "overlay/widgets/name_field.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

using Row = ProcRows::Row;

constexpr std::size_t kMostRecentlyEnded = 20, kRecentSearched = 300;
constexpr float kIndent = 0.7F;

/// A line of the table.
struct Line {
  enum class Kind : std::uint8_t { Tree, Proc, RecentTitle, Recent };

  Kind kind = Kind::Proc;
  Row row;
  bool has_children = false;
};

void draw_state(const PanelContext& context, const Proc& proc) {
  // The next column already shows the callback, unless game code has replaced it.
  const bool plain = proc.state == ProcState::Repeating && proc.current &&
                     proc.current->pointer(OperandKind::Routine) == proc.repeat;
  std::string words = plain || proc.state == ProcState::Running
                          ? ""
                          : why_briefly(context.view.waits(context.guest), proc);
  // Most reasons begin with a verb that tells the state, as in "waits on Fade".
  if (proc.state == ProcState::Sleeping && proc.timer > 0) {
    words = fmt::format("sleeping, {} left", proc.timer);
  } else if (words.empty() || words.starts_with("until") || proc.state == ProcState::Sleeping) {
    words = fmt::format("{} {}", to_string(proc.state), words);
  }
  const std::size_t space = std::min(words.find(' '), words.size());
  text(words.substr(0, space), colour::of(proc.state));
  ImGui::SameLine(0, 0);
  clipped_text(words.substr(space), colour::kDim);
}

void draw_proc_menu(const PanelContext& context, const Proc& proc) {
  const std::string script = context.guest.symbols.describe(proc.script);
  const std::pair<const char*, Request> items[] = {
      {"Run to its next instruction", request::next(&proc)},
      {"Run until it has done waiting", request::advance(&proc)},
      {"Run until it ends", request::finish(&proc)},
      {"Break when this script starts",
       request::add_breakpoint({.kind = Breakpoint::Kind::Start, .what = script})},
      {"Break when this script ends",
       request::add_breakpoint({.kind = Breakpoint::Kind::End, .what = script})},
  };
  for (const auto& [label, call] : items) {
    if (ImGui::MenuItem(label, nullptr, false, can_move(context.view))) context.send(call);
  }
  if (ImGui::MenuItem("Copy its address")) ImGui::SetClipboardText(to_string(proc.address).c_str());
  Copier::draw_items();
  name_field(context, "Name its script", proc.script);
}

void draw_name(std::string_view label, LifetimeId id, ImU32 ink) {
  const std::string number = id != 0 ? fmt::format("#{}", id) : "";
  if (ImGui::GetContentRegionAvail().x - text_width(label) < text_width(number) + em(0.3F)) {
    return clipped_text(trim(fmt::format("{} {}", label, number)), ink);
  }
  text(label, ink);
  ImGui::SameLine(0, em(0.3F));
  text(number, colour::faded(colour::kDim, 0.7F));
}

/// The last ended lifetime of each script. One per script, so that a script that ends every frame
/// does not push the others out.
std::vector<LifetimeId> recently_ended(const PanelContext& context) {
  std::vector<LifetimeId> ids;
  std::unordered_set<Address> scripts;
  for (const Span* span :
       context.timeline.recently_ended(kRecentSearched, context.view.frame.value_or(0))) {
    // In the past, the rest of this frame has yet to happen.
    if (scripts.contains(span->script) || span->id > context.view.tracker.last_id() ||
        context.view.snapshot.proc_with_id(span->id) != nullptr) {
      continue;
    }
    scripts.insert(span->script);
    ids.push_back(span->id);
    if (ids.size() == kMostRecentlyEnded) break;
  }
  return ids;
}

class ProcsPanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    const View& view = context.view;
    draw_header(view);
    // Rows are not removed while the mouse is over the table.
    rows_.update(view, context.now, hovered_);
    if (!hovered_ || !is_running(view)) recent_ = recently_ended(context);
    const std::vector<Line> lines = list_lines(context);

    if (!view.snapshot.damage.empty()) {
      if (link("⚠ " + view.snapshot.damage.front(), colour::kError)) {
        context.reveal(PanelId::Findings);
      }
    }
    if (lines.empty()) {
      hovered_ = false;
      hint(!trim(filter_).empty() ? "No proc fits the filter."
                                  : "No proc is alive. They show here as the game starts them.");
    } else {
      follow_keys(context, lines);
      draw_table(context, lines);
    }
    if (std::exchange(menu_wanted_, false)) ImGui::OpenPopup("proc");
    if (ImGui::BeginPopup("proc")) {
      if (const Proc* proc = context.selected_proc()) {
        draw_proc_menu(context, *proc);
      } else {
        ImGui::CloseCurrentPopup();
      }
      ImGui::EndPopup();
    }
  }

 private:
  void draw_header(const View& view) {
    const float gauge_width = em(8);
    ImGui::SetNextItemWidth(-gauge_width - ImGui::GetStyle().ItemSpacing.x);
    ImGui::InputTextWithHint("##filter", "Filter by name, symbol or state", &filter_);
    ImGui::SameLine();
    const std::size_t used = view.snapshot.procs.size();
    const std::uint32_t slots = view.profile->proc.slots;
    const float share = static_cast<float>(used) / static_cast<float>(std::max(slots, 1U));
    gauge(share, gauge_width, fmt::format("pool {}/{}", used, slots),
          share >= 0.9F ? colour::kError : colour::kAccent);
  }

  std::vector<Line> list_lines(const PanelContext& context) const {
    const bool filtering = !trim(filter_).empty();
    const std::span<const Row> rows = rows_.rows();
    std::vector<Line> lines;
    lines.reserve(rows.size() + recent_.size());
    std::optional<std::uint32_t> hidden_below;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Row& row = rows[i];
      if (filtering ? !passes_filter(context, row) : hidden_below && row.depth > *hidden_below) {
        continue;
      }
      hidden_below = folded_.contains(row.key) ? std::optional(row.depth) : std::nullopt;
      if (lines.empty() || lines.back().row.tree != row.tree) {
        lines.push_back({Line::Kind::Tree, row});
      }
      lines.push_back(
          {Line::Kind::Proc, row, i + 1 < rows.size() && rows[i + 1].depth > row.depth});
    }

    const std::size_t living = lines.size();
    for (const LifetimeId id : recent_) {
      const Row row{.key = id};
      if (filtering && !passes_filter(context, row)) continue;
      if (lines.size() == living) lines.push_back({Line::Kind::RecentTitle});
      lines.push_back({Line::Kind::Recent, row});
    }
    return lines;
  }

  bool fits(std::string_view words) const {
    return matches_wildcard(fmt::format("*{}*", trim(filter_)), words);
  }

  bool passes_filter(const PanelContext& context, const Row& row) const {
    if (!row.index) return fits(lifetime_label(context.timeline, row.key));
    const Proc& proc = context.view.snapshot.procs[*row.index];
    return fits(proc_label(context.guest, proc)) || fits(to_string(proc.state)) ||
           fits(context.guest.symbols.describe(proc.script));
  }

  void draw_table(const PanelContext& context, const std::vector<Line>& lines) {
    if (!ImGui::BeginTable("procs", 3,
                           ImGuiTableFlags_ScrollY | ImGuiTableFlags_Resizable |
                               ImGuiTableFlags_NoBordersInBody)) {
      return;
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Proc", ImGuiTableColumnFlags_WidthStretch, 1.05F);
    ImGui::TableSetupColumn("State, and why", ImGuiTableColumnFlags_WidthStretch, 0.95F);
    ImGui::TableSetupColumn("Instruction", ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableHeadersRow();
    hovered_ = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    show_selection(context, lines);
    for_each_in_sight(lines.size(), [&](std::size_t i) {
      ImGui::TableNextRow();
      ImGui::TableNextColumn();
      draw_line(context, lines[i]);
    });
    ImGui::EndTable();
  }

  static std::uint64_t selected_key(const Selection& selection) {
    return selection.id != 0 ? selection.id : selection.proc.value();
  }

  static void follow_keys(const PanelContext& context, const std::vector<Line>& lines) {
    std::vector<const Row*> rows;
    std::optional<std::size_t> current;
    for (const Line& line : lines) {
      if (line.kind != Line::Kind::Recent && !(line.kind == Line::Kind::Proc && line.row.index))
        continue;
      if (line.row.key == selected_key(context.selection)) current = rows.size();
      rows.push_back(&line.row);
    }
    const auto next = row_by_key(context, current, rows.size());
    if (!next) return;
    const Row& row = *rows[*next];
    if (row.index) return context.select_proc(context.view.snapshot.procs[*row.index]);
    context.select_lifetime(row.key);
  }

  /// Scrolls to a proc that was selected elsewhere.
  void show_selection(const PanelContext& context, const std::vector<Line>& lines) {
    const std::uint64_t key = selected_key(context.selection);
    if (std::exchange(shown_key_, key) == key) return;
    const auto found = std::ranges::find_if(lines, [&](const Line& line) {
      return (line.kind == Line::Kind::Proc || line.kind == Line::Kind::Recent) &&
             line.row.key == key;
    });
    if (found != lines.end()) scroll_to_row(static_cast<std::size_t>(found - lines.begin()), 1);
  }

  void draw_line(const PanelContext& context, const Line& line) {
    const Row& row = line.row;
    if (line.kind == Line::Kind::Tree || line.kind == Line::Kind::RecentTitle) {
      ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, IM_COL32(255, 255, 255, 7));
      clipped_text(line.kind == Line::Kind::RecentTitle ? "recently ended"
                   : row.tree                           ? fmt::format("tree {}", *row.tree)
                                                        : "in no tree",
                   colour::kDim);
    } else if (row.index) {
      draw_living(context, line, context.view.snapshot.procs[*row.index]);
    } else {
      draw_ended(context, line);
    }
  }

  void draw_living(const PanelContext& context, const Line& line, const Proc& proc) {
    const double flash = 1 - (context.now - line.row.since) / ProcRows::kFlashSeconds;
    if (flash > 0) {
      ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0,
                             colour::faded(colour::kGood, 0.3F * static_cast<float>(flash)));
      context.requests.animating = true;
    }
    const bool clicked = row(static_cast<int>(line.row.key), context.is_selected(proc));
    const bool asked = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    if (clicked || asked) context.select_proc(proc);
    menu_wanted_ |= asked;

    const float x = ImGui::GetCursorPosX() + indent(line.row);
    if (line.has_children) {
      ImGui::SetCursorPosX(x);
      const bool folded = folded_.contains(line.row.key);
      if (link(folded ? "▸" : "▾", colour::kDim) && folded_.erase(line.row.key) == 0) {
        folded_.insert(line.row.key);
      }
      ImGui::SameLine();
    }
    ImGui::SetCursorPosX(x + std::round(em(kIndent)));
    draw_name(proc_label(context.guest, proc), proc.id,
              proc.orphan ? colour::kError : colour::kText);

    ImGui::TableNextColumn();
    draw_state(context, proc);
    ImGui::TableNextColumn();
    if (proc.current) {
      clipped_text(describe(context.guest, *proc.current));
    } else {
      clipped_text("wild cursor " + to_string(proc.cursor), colour::kError);
    }
  }

  static void draw_ended(const PanelContext& context, const Line& line) {
    const LifetimeId id = line.row.key;
    float opacity = 1;
    if (line.kind == Line::Kind::Proc) {
      const double left = 1 - (context.now - line.row.since) / ProcRows::kFadeSeconds;
      opacity = 0.4F + 0.6F * static_cast<float>(std::max(left, 0.0));
      context.requests.animating |= left > -0.1;
    }
    const ImU32 ink = colour::faded(colour::kDim, opacity);
    ImGui::PushID(static_cast<int>(line.kind));
    if (row(static_cast<int>(id), context.selection.id == id)) context.select_lifetime(id);
    ImGui::PopID();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + indent(line.row) + std::round(em(kIndent)));
    draw_name(lifetime_label(context.timeline, id), id, ink);
    const Span* span = context.timeline.find(id);
    if (span == nullptr || span->alive()) return;
    ImGui::TableNextColumn();
    clipped_text(fmt::format("ended, frame {}", span->end_frame()), ink);
    ImGui::TableNextColumn();
    clipped_text("lived " + counted(span->end_frame() - span->start_frame(), "frame"), ink);
  }

  /// A chain can be as deep as the pool is large, and the name must still show.
  static float indent(const Row& row) {
    return std::round(std::min(em(kIndent) * static_cast<float>(row.depth),
                               ImGui::GetContentRegionAvail().x / 2));
  }

  ProcRows rows_;
  std::vector<LifetimeId> recent_;
  std::string filter_;
  std::set<std::uint64_t> folded_;
  std::uint64_t shown_key_ = 0;
  bool hovered_ = false;
  bool menu_wanted_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_procs_panel() { return std::make_unique<ProcsPanel>(); }

}  // namespace procscope::ui
