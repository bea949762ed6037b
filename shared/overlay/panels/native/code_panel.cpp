#include <utility>

#include "commands/native/native.h"
#include "cpu/listing.h"
#include "cpu/where.h"
#include "debug/debugger.h"
#include "guest/format.h"
#include "guest/text.h"
#include "overlay/panels/panels.h"
#include "overlay/widgets/question.h"
#include "overlay/widgets/widgets.h"
#include "target/gba.h"

namespace procscope::ui {
namespace {

/// A dot that sets or removes the breakpoint on `code`, which is null if the line has none.
void draw_margin(const PanelContext& context, Address code, const std::string& where) {
  const auto& all = context.view.breakpoints;
  const auto set = std::ranges::find_if(all, [&](const Breakpoint& breakpoint) {
    return breakpoint.what == where || std::ranges::count(breakpoint.code, code) != 0;
  });
  if (link("●", set != all.end() ? colour::kError : colour::kRaised)) {
    context.send(set != all.end()
                     ? request::remove_breakpoint(*set)
                     : request::add_breakpoint({.kind = Breakpoint::Kind::Call, .what = where}));
  }
  ImGui::SameLine();
}

void draw_cpu_moves(const PanelContext& context) {
  const auto button = [&](const char* label, const char* help, Request request) {
    if (ImGui::Button(label)) context.send(std::move(request));
    tooltip(help);
    ImGui::SameLine();
  };
  button("Step", "One CPU instruction", request::call("stepi", &Debugger::step_cpu, 1U));
  button("Over", "One CPU instruction, or all of a call",
         request::call("nexti", &Debugger::next_cpu));
  button("Out", "Until this routine returns", request::call("out", &Debugger::step_out));
  button("Back", "One CPU instruction backwards", request::call("backi", &Debugger::back_cpu, 1U));
}

class CodePanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    const View& view = context.view;
    if (!view.registers) return;
    draw_cpu_moves(context);
    draw_search(context);
    const Address at = focus(context);
    if (!at) return hint("Pause the game, or enter a routine or a line above.");
    const bool moved = std::exchange(shown_, at) != at;

    const auto source = view.debug_info.line_at(at);
    if (source) {
      if (ImGui::BeginChild("source", {ImGui::GetContentRegionAvail().x * 0.54F, 0}, false,
                            ImGuiWindowFlags_HorizontalScrollbar)) {
        draw_source(context, *source, moved);
      }
      ImGui::EndChild();
      ImGui::SameLine();
    }
    if (begin_child("disassembly")) draw_disassembly(context, at, moved);
    ImGui::EndChild();
  }

  std::string caption() const override { return caption_; }

 private:
  /// What the user chose, else what the stop is about, else the game's own code nearest the CPU.
  Address focus(const PanelContext& context) {
    const View& view = context.view;
    if (context.selection.code || !view.stop) return context.selection.code;
    if (view.stop->code) return view.stop->code;
    const Address pc = view.registers->pc();
    if (!gba::kBios.contains(pc)) return pc;
    // Between frames, a game sleeps in the BIOS.
    const auto reply = stack_.at_each_stop(context, request::call("stack", stack_reply));
    if (!reply || !reply->stack) return shown_;
    return without_passive_top(*reply->stack).front().address;
  }

  void draw_search(const PanelContext& context) {
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::InputTextWithHint("##where", "routine, address or FILE:LINE", &where_,
                                  ImGuiInputTextFlags_EnterReturnsTrue))
      return;
    try {
      context.show_code(parse_code(context.view.program(), trim(where_)).front());
    } catch (const Error& error) {
      context.requests.notices.push_back({error.what(), true});
    }
  }

  void draw_source(const PanelContext& context, const SourceLine& source, bool moved) const {
    const auto file = context.view.sources->read(source);
    if (!file->problem.empty()) return wrapped_text(printable(file->problem), colour::kDim);
    const UseFont mono(Font::Mono);
    if (moved) centre_on(source.line - 1);
    const std::string name = source.file.substr(source.file.rfind('/') + 1);
    for_each_in_sight(file->lines.size(), [&](std::size_t index) {
      const bool here = index + 1 == source.line;
      draw_margin(context, here ? shown_ : Address(), fmt::format("{}:{}", name, index + 1));
      text(fmt::format("{:>3}", index + 1), here ? colour::kCurrent : colour::kDim);
      ImGui::SameLine();
      text(file->lines[index], here ? colour::kCurrent : colour::kText);
    });
  }

  void draw_disassembly(const PanelContext& context, Address at, bool moved) {
    const View& view = context.view;
    const CodeListing listing =
        list_code(view.program(), view.disassembler, *view.registers, at, 60, 120);
    caption_ =
        view.program().describe_code(at) +
        (listing.mode_guessed ? listing.thumb ? ", Thumb by a guess" : ", ARM by a guess" : "");
    if (listing.lines.empty())
      return hint(fmt::format("There is no code of the game's at {}.", at));
    const UseFont mono(Font::Mono);
    for (std::size_t i = 0; i < listing.lines.size(); ++i) {
      const auto& instruction = listing.lines[i].instruction;
      const std::string& comment = listing.lines[i].comment;
      const bool here = at - instruction.address < instruction.size;
      const bool next = view.stop && view.registers->pc() - instruction.address < instruction.size;
      if (here && moved) centre_on(i);
      draw_margin(context, instruction.address, view.symbols->describe(instruction.address));
      text(fmt::format("{:08X}{}", instruction.address.value(), next ? "▶" : " "),
           next ? colour::kGood : colour::kDim);
      ImGui::SameLine(0, 0);
      const Address goal =
          instruction.literal ? view.memory.pointer(instruction.literal) : instruction.target;
      const auto draw = [&](std::string_view words) {
        if (!view.memory.contains(goal)) {
          clipped_text(words, here ? colour::kCurrent : colour::kText);
        } else if (link(words, here ? colour::kCurrent : colour::kLink)) {
          instruction.target ? context.show_code(goal) : context.show_address(goal);
        }
      };
      // As two items, a long comment is shortened and the instruction is not.
      draw(instruction.text);
      if (comment.empty()) continue;
      ImGui::SameLine();
      draw(comment);
    }
  }

  static void centre_on(std::size_t line) {
    ImGui::SetScrollY(
        std::max(0.0F, static_cast<float>(line) * ImGui::GetTextLineHeightWithSpacing() -
                           ImGui::GetWindowHeight() / 2));
  }

  std::string where_, caption_;
  Address shown_;
  Question stack_;
};

}  // namespace

std::unique_ptr<Panel> make_code_panel() { return std::make_unique<CodePanel>(); }

}  // namespace procscope::ui
