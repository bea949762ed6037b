#include "commands/native/native.h"
#include "cpu/where.h"
#include "guest/format.h"
#include "guest/text.h"
#include "overlay/panels/native/calls.h"
#include "overlay/panels/panels.h"
#include "overlay/widgets/copier.h"
#include "overlay/widgets/linked_text.h"
#include "overlay/widgets/question.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

class MemoryPanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    draw_search(context);
    if (!context.selection.data) {
      return hint("Enter a variable or an address. A right click on a byte asks who wrote it.");
    }
    if (begin_child("bytes")) {
      draw_blame(context);
      draw_bytes(context, context.selection.data);
    }
    ImGui::EndChild();
  }

 private:
  static constexpr std::uint32_t kShown = 512;

  void draw_search(const PanelContext& context) {
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::InputTextWithHint("##where", "gGame.units[1].hp, Symbol+0x10 or an address",
                                  &where_, ImGuiInputTextFlags_EnterReturnsTrue)) {
      return;
    }
    try {
      context.selection.data = parse_data(context.view.program(), trim(where_)).address;
    } catch (const Error& error) {
      context.requests.notices.push_back({error.what(), true});
    }
  }

  void draw_blame(const PanelContext& context) const {
    if (asked_.empty()) return;
    const auto reply = blame_.reply(context);
    if (!reply) return text("Looking for who wrote " + asked_ + "…", colour::kDim);
    if (!reply->blame) return wrapped_text(printable(trim(reply->text)));

    const Blame& blame = *reply->blame;
    linked_text(context, fmt::format("{}: {}. It was 0x{:X} before.", asked_, blame.sentence,
                                     blame.write.store.previous));
    if (!blame.stack.empty()) {
      const Call& top = blame.stack.front();
      if (top.source) source_link(context, *top.source, top.address);
      if (link("go to just before it", colour::kPast))
        context.send(request::go_to(blame.write.store.asked_at));
    }
    ImGui::Separator();
  }

  void draw_bytes(const PanelContext& context, Address chosen) {
    const View& view = context.view;
    const UseFont mono(Font::Mono);
    const std::uint32_t columns = ImGui::GetContentRegionAvail().x > em(38) ? 16 : 8;
    const Address first(chosen.value() & ~(columns - 1));
    for (Address line = first; line - first < kShown && view.memory.contains(line);
         line = line + columns) {
      text(fmt::format("{:08X}", line.value()), colour::kDim);
      for (Address at = line; at - line < columns && view.memory.contains(at); at = at + 1) {
        ImGui::SameLine();
        ImGui::TextColored(ImColor(at == chosen ? colour::kCurrent : colour::kText), "%02X",
                           view.memory.u8(at).value_or(0));
        if (!ImGui::IsItemHovered()) continue;
        const std::string name = view.program().describe_data({at, 1});
        tooltip(name + (view.registers ? "\nRight click: who wrote this?" : ""));
        if (!view.registers || !ImGui::IsMouseClicked(ImGuiMouseButton_Right)) continue;
        Copier::cancel();
        asked_ = name;
        blame_.ask(context, request::call("blame", blame_reply, AddressRange{at, 1}));
      }
    }
  }

  std::string where_;
  /// The name of the byte that `blame_` is about.
  std::string asked_;
  Question blame_;
};

}  // namespace

std::unique_ptr<Panel> make_memory_panel() { return std::make_unique<MemoryPanel>(); }

}  // namespace procscope::ui
