#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "decode/disassembly.h"
#include "decode/listing.h"
#include "decode/script.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/panels/panels.h"
#include "overlay/panels/proc/jump_lanes.h"
#include "overlay/settings/shortcuts.h"
#include "overlay/widgets/copier.h"
#include "overlay/widgets/widgets.h"
#include "trace/timeline.h"

namespace procscope::ui {
namespace {

constexpr std::size_t kMostLanes = 5;
/// In ems.
constexpr float kGutterWidth = 1.8F, kLaneWidth = 0.36F;

/// A script as the panel shows it.
struct Sheet {
  std::vector<ListingLine> lines;
  std::vector<Jump> jumps;
  std::size_t lanes = 0;

  std::optional<std::size_t> line_at(Address address) const {
    const auto found = std::ranges::find(
        lines, address, [](const ListingLine& line) { return line.instruction.address; });
    if (found == lines.end()) return std::nullopt;
    return static_cast<std::size_t>(found - lines.begin());
  }
};

Sheet make_sheet(const Guest& guest, ScriptPlace place) {
  Sheet sheet{list_script(guest, place.script, place.at)};
  for (std::size_t i = 0; i < sheet.lines.size(); ++i) {
    if (const auto to = sheet.lines[i].target_line) sheet.jumps.push_back({i, *to});
  }
  sheet.lanes = std::min(assign_lanes(sheet.jumps), kMostLanes);
  return sheet;
}

std::string short_count(std::uint64_t count) {
  if (count < 10'000) return std::to_string(count);
  return count < 1'000'000 ? fmt::format("{}k", count / 1000)
                           : fmt::format("{}M", count / 1'000'000);
}

ImU32 ink_of(const Instruction& instruction) {
  if (instruction.opcode == nullptr) return colour::kWarning;
  switch (instruction.effect()) {
    case Effect::Label:
    case Effect::Goto:
    case Effect::GotoIf:
    case Effect::Jump:
    case Effect::ChangeScript: return colour::of(ProcState::Paused);
    default: break;
  }
  return instruction.opcode->flow == Flow::Continues ? colour::kText
                                                     : colour::of(ProcState::Waiting);
}

/// Where a click on an operand leads, if anywhere.
std::optional<ScriptPlace> target_of(ScriptPlace place, const ListingLine& line,
                                     const OperandSpec& operand) {
  const Address value(line.instruction.value(operand));
  if (operand.kind == OperandKind::Script && value) return ScriptPlace{value};
  if (operand.kind == OperandKind::Label && line.target)
    return ScriptPlace{place.script, line.target};
  return std::nullopt;
}

/// Draws the line as one piece of text, so that the opcode is shortened and an address is not.
void draw_shortened(const PanelContext& context, ScriptPlace place, const ListingLine& line) {
  const std::string words = describe(context.guest, line.instruction);
  for (const OperandSpec& operand : line.instruction.opcode->operands) {
    if (const auto target = target_of(place, line, operand)) {
      if (link(words)) context.show_script(*target);
      return;
    }
  }
  clipped_text(words, ink_of(line.instruction));
}

void draw_instruction(const PanelContext& context, ScriptPlace place, const ListingLine& line) {
  const Instruction& instruction = line.instruction;
  if (line.uncertain) {
    clipped_text("? " + describe(context.guest, instruction), colour::kDim);
    tooltip("The script may have ended above this line. Symbols from an ELF would give its size.");
    return;
  }
  if (line.problem) {
    clipped_text("⚠ " + describe(context.guest, instruction), colour::kError);
    tooltip(line.problem->message);
    return;
  }
  if (instruction.opcode == nullptr) {
    clipped_text(describe(context.guest, instruction), ink_of(instruction));
    return;
  }
  if (text_width(describe(context.guest, instruction)) > ImGui::GetContentRegionAvail().x) {
    return draw_shortened(context, place, line);
  }
  clipped_text(mnemonic(context.guest, instruction), ink_of(instruction));
  for (const OperandSpec& operand : instruction.opcode->operands) {
    ImGui::SameLine(0, text_width(" "));
    const std::string words = describe(context.guest, instruction, operand);
    if (const auto target = target_of(place, line, operand)) {
      if (link(words)) context.show_script(*target);
    } else {
      clipped_text(words, operand.kind == OperandKind::Text ? colour::kGood : colour::kDim);
    }
  }
}

/// The breakpoint, which a click sets or clears, and the arrow of the current line.
void draw_gutter(const PanelContext& context, Address address, bool current) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 centre{at.x + em(0.4F), at.y + em(0.5F)};
  if (ImGui::InvisibleButton("gutter", {em(kGutterWidth), em()}) && can_move(context.view)) {
    toggle_breakpoint(context, address);
  }
  tooltip(fmt::format("{}. Click for a breakpoint ({}).", address, shortcut(&context.view, "F9")));
  const Breakpoint* breakpoint = breakpoint_at(context.view, address);
  const bool set = breakpoint != nullptr;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (set && !breakpoint->enabled) {
    list.AddCircle(centre, em(0.33F), colour::kError);
  } else if (set || ImGui::IsItemHovered()) {
    list.AddCircleFilled(centre, em(0.33F), colour::faded(colour::kError, set ? 1 : 0.4F));
  }
  if (current) {
    const float x = at.x + em(0.95F);
    list.AddTriangleFilled({x, centre.y - em(0.33F)}, {x + em(0.55F), centre.y},
                           {x, centre.y + em(0.33F)}, colour::kCurrent);
  }
}

/// `origin` is where the lanes meet the text, at the top of the first line.
void draw_jumps(const Sheet& sheet, ImVec2 origin, std::optional<std::size_t> lit) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto y_of = [&](std::size_t line) {
    return std::floor(origin.y + (static_cast<float>(line) + 0.5F) * row_height()) + 0.5F;
  };
  for (const Jump& jump : sheet.jumps) {
    const ImU32 ink = jump.from == lit ? colour::kCurrent : colour::faded(colour::kDim, 0.6F);
    const auto lane = static_cast<float>(std::min(jump.lane, kMostLanes - 1));
    const float x = std::floor(origin.x - em(kLaneWidth) * (lane + 1.5F)) + 0.5F;
    const float y = y_of(jump.to);
    const ImVec2 path[] = {
        {origin.x, y_of(jump.from)}, {x, y_of(jump.from)}, {x, y}, {origin.x, y}};
    list.AddPolyline(path, 4, ink, 0, 1.0F);
    list.AddTriangleFilled({origin.x - em(0.3F), y - em(0.22F)}, {origin.x + 1, y},
                           {origin.x - em(0.3F), y + em(0.22F)}, ink);
  }
}

void draw_line_menu(const PanelContext& context) {
  const Address address = selected_instruction(context.selection, context.view);
  const bool enabled = can_move(context.view);
  const auto key = [&](const char* usual) { return std::string(shortcut(&context.view, usual)); };
  if (ImGui::MenuItem("Run to this line", key("Ctrl+F10").c_str(), false, enabled))
    run_to(context, address);
  if (ImGui::MenuItem("Breakpoint", key("F9").c_str(),
                      breakpoint_at(context.view, address) != nullptr, enabled)) {
    toggle_breakpoint(context, address);
  }
  if (ImGui::MenuItem("Copy its address")) ImGui::SetClipboardText(to_string(address).c_str());
  Copier::draw_items();
}

void copy_script(const PanelContext& context, Address script, Syntax syntax) {
  try {
    ImGui::SetClipboardText(disassemble_script(context.guest, script, syntax).text.c_str());
    context.notify("Copied " + context.guest.symbols.describe(script));
  } catch (const Error& error) {
    context.requests.notices.push_back({error.what(), true});
  }
}

void draw_copy_button(const PanelContext& context, Address script) {
  if (ImGui::Button("Copy")) ImGui::OpenPopup("copy script");
  if (!ImGui::BeginPopup("copy script")) return;
  if (ImGui::MenuItem("As C")) copy_script(context, script, Syntax::C);
  if (ImGui::MenuItem("As Event Assembler source"))
    copy_script(context, script, Syntax::EventAssembler);
  ImGui::EndPopup();
}

/// Offers the symbols whose names contain the typed text.
void draw_script_chooser(const PanelContext& context, std::string& typed) {
  constexpr int kMostOffered = 14;
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(em(20));
  if (ImGui::InputTextWithHint(
          "##script", "A script's symbol or address", &typed,
          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    if (const auto address = resolve_address(context.guest.symbols, trim(typed))) {
      context.show_script({whole_address(context.view.memory, *address)});
      ImGui::CloseCurrentPopup();
    } else {
      context.requests.notices.push_back(
          {fmt::format("\"{}\" is neither a symbol nor an address.", printable(typed)), true});
    }
  }
  if (trim(typed).empty()) return;
  const std::string pattern = fmt::format("*{}*", trim(typed));
  int offered = 0;
  for (const Symbol& symbol : context.guest.symbols.all()) {
    if (!matches_wildcard(pattern, symbol.name)) continue;
    if (row(offered, false)) context.show_script({symbol.address});
    text(printable(symbol.name));
    if (++offered == kMostOffered) break;
  }
}

class ScriptPanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    const Proc* proc = context.selected_proc();
    const Address current = proc != nullptr && proc->current ? proc->current->address : Address();
    const ScriptPlace place = place_to_show(context, current);
    if (!place.script) {
      draw_open_button(context);
      hint("Select a proc to see its script and the line that it is on.");
      return;
    }
    const Sheet sheet = make_sheet(context.guest, place);
    remember(context, place);
    draw_header(context, sheet.lines.empty() ? place.script : sheet.lines[0].instruction.address);
    if (sheet.lines.empty()) {
      hint(fmt::format("{} is outside the game's memory.", place.at ? place.at : place.script));
      return;
    }
    if (const auto line = row_by_key(context, sheet.line_at(place.at), sheet.lines.size())) {
      context.selection.script = {place.script, sheet.lines[*line].instruction.address};
    }
    if (begin_child("lines")) draw_sheet(context, sheet, place, current);
    ImGui::EndChild();

    if (std::exchange(menu_wanted_, false)) ImGui::OpenPopup("line");
    if (ImGui::BeginPopup("line")) {
      draw_line_menu(context);
      ImGui::EndPopup();
    }
  }

 private:
  static constexpr std::size_t kTrailLimit = 100;

  static ScriptPlace place_to_show(const PanelContext& context, Address current) {
    if (context.selection.script) return *context.selection.script;
    if (const Proc* proc = context.selected_proc()) return {proc->script, current};
    const Span* life = context.timeline.find(context.selection.id);
    return {life != nullptr ? life->script : Address()};
  }

  /// The trail works like a browser's history: opening another script discards the Forward entries.
  void remember(const PanelContext& context, ScriptPlace place) {
    if (!trail_.empty() && trail_[step_].script == place.script) {
      if (context.selection.script) trail_[step_] = place;
      return;
    }
    if (!trail_.empty()) trail_.resize(step_ + 1);
    if (trail_.size() == kTrailLimit) trail_.erase(trail_.begin());
    trail_.push_back(place);
    step_ = trail_.size() - 1;
  }

  void draw_open_button(const PanelContext& context) {
    if (ImGui::Button("Open…")) ImGui::OpenPopup("open script");
    tooltip("Show any script, running or not");
    if (!ImGui::BeginPopup("open script")) return;
    draw_script_chooser(context, typed_);
    ImGui::EndPopup();
  }

  void draw_header(const PanelContext& context, Address script) {
    const auto arrow = [&](const char* id, ImGuiDir direction, bool enabled, std::size_t step) {
      ImGui::BeginDisabled(!enabled);
      if (ImGui::ArrowButton(id, direction)) {
        step_ = step;
        context.selection.script = trail_[step];
      }
      ImGui::EndDisabled();
      tooltip(id);
      ImGui::SameLine(0, em(0.2F));
    };
    arrow("Back", ImGuiDir_Left, step_ > 0, step_ - 1);
    arrow("Forward", ImGuiDir_Right, step_ + 1 < trail_.size(), step_ + 1);
    draw_open_button(context);
    ImGui::SameLine(0, em(0.2F));
    draw_copy_button(context, script);
    if (context.selection.script && context.selected_proc() != nullptr) {
      ImGui::SameLine(0, em(0.2F));
      if (ImGui::Button("Follow")) context.selection.script.reset();
      tooltip("Show the selected proc's line again");
    }
    const UseFont bold(Font::Bold);
    const std::string name = context.guest.symbols.describe(script);
    ImGui::SameLine();
    if (text_width(name) > ImGui::GetContentRegionAvail().x) ImGui::NewLine();
    clipped_text(name);
  }

  void draw_sheet(const PanelContext& context, const Sheet& sheet, ScriptPlace place,
                  Address current) {
    const UseFont mono(Font::Mono);
    if (std::exchange(scrolled_to_, place) != place) {
      scroll_to_row(sheet.line_at(place.at).value_or(0));
    }
    const bool large =
        sheet.lines.back().instruction.address - sheet.lines[0].instruction.address > 0xFF;
    const float lanes_width = std::round(em(kLaneWidth) * static_cast<float>(sheet.lanes + 1));
    const float margin = em(kGutterWidth) + text_width(large ? "+000" : "+00") + lanes_width;
    const ImVec2 top = ImGui::GetCursorScreenPos();
    if (!ImGui::BeginTable("script", 3, ImGuiTableFlags_NoPadInnerX)) return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, std::round(margin + em(0.2F)));
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, text_width("0000") + em(0.3F));
    for_each_in_sight(sheet.lines.size(), [&](std::size_t i) {
      const Address address = sheet.lines[i].instruction.address;
      ImGui::PushID(static_cast<int>(i));
      draw_row(context, {place.script, address}, address == current);
      ImGui::SameLine(0, 0);
      text(fmt::format("+{:02X}", address - sheet.lines[0].instruction.address), colour::kDim);
      ImGui::TableNextColumn();
      draw_instruction(context, place, sheet.lines[i]);
      ImGui::TableNextColumn();
      draw_hits(context.view.hits.count(address));
      ImGui::PopID();
    });
    ImGui::EndTable();
    draw_jumps(sheet, {std::round(top.x + margin), top.y}, sheet.line_at(place.at));
  }

  void draw_row(const PanelContext& context, ScriptPlace line, bool current) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (current) {
      ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, colour::faded(colour::kCurrent, 0.16F));
    }
    const bool clicked = row(0, context.selection.script == line);
    const bool asked = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    if (clicked || asked) context.selection.script = line;
    menu_wanted_ |= asked;
    draw_gutter(context, line.at, current);
  }

  static void draw_hits(std::uint64_t hits) {
    if (hits == 0) return;
    const std::string count = short_count(hits);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                         text_width(count));
    text(count, colour::faded(colour::kDim, 0.7F));
    tooltip("Carried out " + counted(hits, "time"));
  }

  std::vector<ScriptPlace> trail_;
  std::size_t step_ = 0;
  ScriptPlace scrolled_to_;
  std::string typed_;
  bool menu_wanted_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_script_panel() { return std::make_unique<ScriptPanel>(); }

}  // namespace procscope::ui
