#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "decode/disassembly.h"
#include "decode/script.h"
#include "decode/source_text.h"
#include "decode/sprite_sheet.h"
#include "formats/png_file.h"
#include "guest/error.h"
#include "guest/text.h"
#include "overlay/panels/ap/film_strips.h"
#include "overlay/panels/panels.h"
#include "overlay/widgets/widgets.h"
#include "trace/timeline.h"

namespace procscope::ui {
namespace {

constexpr std::size_t kProblemsShown = 2;
/// How far back in each slot's history the menu looks.
constexpr std::size_t kUsesSearched = 512;

std::string label_of(const PanelContext& context, Address definition) {
  return printable(context.guest.symbols.describe(definition));
}

std::set<Address> definitions_seen(const PanelContext& context) {
  std::set<Address> seen;
  for (const Ap& ap : context.view.snapshot.aps) seen.insert(ap.definition);
  for (const Track* track : context.timeline.ap_tracks(0, Span::kOpen)) {
    const auto& uses = track->spans;
    for (auto i = uses.size() - std::min(uses.size(), kUsesSearched); i < uses.size(); ++i) {
      seen.insert(uses[i].script);
    }
  }
  return seen;
}

/// The selected slot if it has this definition, or else the first that does.
const Ap* user_of(const PanelContext& context, Address definition) {
  const Ap* found = nullptr;
  for (const Ap& ap : context.view.snapshot.aps) {
    if (ap.definition != definition) continue;
    if (found == nullptr || context.selection.ap == ap.slot) found = &ap;
  }
  return found;
}

void ask_to_export(const PanelContext& context, const ApDefinition& definition, const Ap* ap) {
  if (ap == nullptr) {
    throw Error(
        "No slot uses this definition now, so its tiles are not known. Go to a moment when one "
        "does, or assume a tile base.");
  }
  context.requests.file =
      FileRequest{"Export the frames as an indexed PNG",
                  identifier_for(context.guest, definition.address, "Ap") + ".png",
                  {".png"},
                  [image = draw_indexed_frames(context.view.memory, definition, *ap)](
                      const std::filesystem::path& path) { write_indexed_png(path, image); }};
}

void copy_source(const PanelContext& context, Address definition, Syntax syntax) {
  ImGui::SetClipboardText(disassemble_ap(context.guest, definition, syntax).text.c_str());
  context.notify("Copied " + label_of(context, definition));
}

void draw_export_buttons(const PanelContext& context, const ApDefinition& definition,
                         const Ap* ap) {
  ImGui::SameLine();
  const bool png = ImGui::Button("Export PNG…");
  tooltip("All frames side by side, indexed in the game's palette order, for a sprite editor");
  ImGui::SameLine();
  const bool c = ImGui::Button("Copy C");
  ImGui::SameLine();
  const bool ea = ImGui::Button("Copy EA");
  tooltip("As Event Assembler source");
  try {
    if (png) ask_to_export(context, definition, ap);
    if (c || ea) copy_source(context, definition.address, c ? Syntax::C : Syntax::EventAssembler);
  } catch (const Error& error) {
    context.requests.notices.push_back({error.what(), true});
  }
}

void draw_problems(const ApDefinition& definition) {
  const std::vector<Problem> problems = check_ap_definition(definition);
  for (std::size_t i = 0; i < std::min(problems.size(), kProblemsShown); ++i) {
    const bool more = i + 1 == kProblemsShown && problems.size() > kProblemsShown;
    clipped_text(fmt::format("⚠ {}{}", problems[i].message,
                             more ? fmt::format(", and {} more", problems.size() - i - 1) : ""),
                 colour::kError);
  }
}

class DefinitionPanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    const auto& aps = context.view.snapshot.aps;
    if (!context.selection.definition && !aps.empty()) {
      context.selection.definition = aps.front().definition;
    }
    draw_chooser(context);
    if (shown_ != context.selection.definition) {
      shown_ = context.selection.definition;
      strips_ = {};
      assuming_ = false;
    }
    const auto definition = decode_ap_definition(context.view.memory, shown_);
    if (!definition) {
      hint(shown_ ? label_of(context, shown_) + " is not an AP definition."
                  : "Pick an AP slot, or type a symbol in the menu above, to see its animations.");
      return;
    }

    const Ap* ap = user_of(context, shown_);
    const bool unused = ap == nullptr;
    if (!unused) {
      assumed_.tile_base = ap->tile_base;
      assumed_.graphics = ap->graphics;
      assumed_for_ = shown_;
    } else if (assuming_) {
      if (assumed_for_ != shown_) assumed_.graphics = {};
      ap = &assumed_;
    }
    draw_export_buttons(context, *definition, ap);
    draw_problems(*definition);
    if (unused) draw_tile_base();
    strips_.draw(context, *definition, ap);
  }

 private:
  void draw_chooser(const PanelContext& context) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float width = std::clamp(ImGui::GetContentRegionAvail().x - em(16.5F), em(6), em(22));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##definition", "", ImGuiComboFlags_HeightLarge)) {
      draw_menu(context);
      ImGui::EndCombo();
    }
    const Address chosen = context.selection.definition;
    draw_text({at.x + padding.x, at.y + padding.y}, width - em(2.2F),
              chosen ? label_of(context, chosen) : "Choose a definition");
  }

  void draw_menu(const PanelContext& context) {
    ImGui::SetNextItemWidth(em(14));
    if (ImGui::InputTextWithHint("##typed", "A symbol or an address", &typed_,
                                 ImGuiInputTextFlags_EnterReturnsTrue)) {
      if (const auto address = resolve_address(context.guest.symbols, trim(typed_))) {
        context.selection.definition = whole_address(context.view.memory, *address);
        ImGui::CloseCurrentPopup();
      } else {
        context.requests.notices.push_back(
            {fmt::format("\"{}\" is neither a symbol nor an address.", printable(typed_)), true});
      }
    }
    for (const Address definition : definitions_seen(context)) {
      const ImVec2 at = ImGui::GetCursorScreenPos();
      ImGui::PushID(static_cast<int>(definition.value()));
      if (ImGui::Selectable("", definition == shown_)) context.selection.definition = definition;
      ImGui::PopID();
      draw_text(at, em(14), label_of(context, definition),
                user_of(context, definition) != nullptr ? colour::kText : colour::kDim);
    }
  }

  /// Only an AP slot says where a definition's tiles are. If no slot uses the definition, the user
  /// can give the tile base.
  void draw_tile_base() {
    ImGui::AlignTextToFramePadding();
    text("No slot uses it now.", colour::kWarning);
    ImGui::SameLine();
    ImGui::Checkbox("Assume tile base", &assuming_);
    tooltip("Draws it with whatever VRAM holds there now, which may be other tiles");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(3.6F));
    ImGui::InputScalar("##tile base", ImGuiDataType_U16, &assumed_.tile_base, nullptr, nullptr,
                       "%04X", ImGuiInputTextFlags_CharsHexadecimal);
  }

  Address shown_;
  FilmStrips strips_;
  std::string typed_;
  /// Used in place of a slot. Its values start as those of the last real slot that was shown, whose
  /// definition was `assumed_for_`.
  Ap assumed_;
  Address assumed_for_;
  bool assuming_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_definition_panel() { return std::make_unique<DefinitionPanel>(); }

}  // namespace procscope::ui
