#include "commands/native/native.h"
#include "guest/format.h"
#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/panels/native/calls.h"
#include "overlay/panels/panels.h"
#include "overlay/widgets/linked_text.h"
#include "overlay/widgets/question.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

void draw_registers(const PanelContext& context, const Registers& cpu) {
  const UseFont mono(Font::Mono);
  const int columns = std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / em(9)), 1, 4);
  if (!ImGui::BeginTable("registers", columns)) return;
  for (std::size_t i = 0; i <= Registers::kCpsr; ++i) {
    constexpr std::array kNames = {"sp", "lr", "pc", "cpsr"};
    const Address value(i < cpu.r.size() ? cpu.r[i] : cpu.cpsr);
    ImGui::TableNextColumn();
    text(fmt::format("{:<4}",
                     i < Registers::kSp ? fmt::format("r{}", i) : kNames[i - Registers::kSp]),
         colour::kDim);
    ImGui::SameLine();
    const std::string digits = fmt::format("{:08X}", value.value());
    if (!context.view.memory.contains(value)) {
      text(digits);
      continue;
    }
    if (link(digits)) context.show_address(value);
    tooltip(printable(context.view.symbols->describe(value)));
  }
  ImGui::EndTable();
}

/// After a crash the game stops only at the end of the frame, where the stack is another one.
void draw_way_back(const PanelContext& context) {
  const std::vector<ExplainedFinding>& all = context.view.findings;
  const auto last = std::ranges::find_if(all.rbegin(), all.rend(), is_fatal, &Finding::kind);
  if (context.view.stop->kind != StopKind::Crash || last == all.rend()) return;
  text(fmt::format("This is after the {}:", last->kind), colour::kWarning);
  ImGui::SameLine();
  if (link("go back to it", colour::kPast)) {
    context.send(request::go_to_finding(static_cast<std::size_t>(all.rend() - last)));
  }
}

class StackPanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    const auto reply = stack_.at_each_stop(context, request::call("stack", stack_reply));
    if (!context.view.stop || !context.view.registers)
      return hint("Pause the game to see its stack and registers.");
    draw_way_back(context);
    draw_registers(context, *context.view.registers);
    ImGui::Separator();
    if (!reply) return;
    if (reply->stack) return draw_calls(context, *reply->stack);
    wrapped_text(printable(reply->text), colour::kWarning);
  }

 private:
  Question stack_;
};

}  // namespace

void draw_calls(const PanelContext& context, const Stack& stack) {
  for (std::size_t i = 0; i < stack.size(); ++i) {
    const Call& call = stack[i];
    if (call.interrupted) text("in an interrupt of", colour::kDim);
    const std::string words = fmt::format(
        "#{}  {}  {}{}", i, call.routine.empty() ? to_string(call.address) : call.routine,
        call.source ? printable(to_string(*call.source)) : to_string(call.address),
        call.guessed ? "  (a guess)" : "");
    if (link(words, call.address == context.selection.code ? colour::kCurrent : colour::kLink)) {
      context.show_code(call.address);
    }
    const bool turn_begins = i + 1 == stack.size() || stack[i + 1].turn_text != call.turn_text;
    if (turn_begins && !call.turn_text.empty())
      linked_text(context, "in the turn of " + call.turn_text);
  }
}

void source_link(const PanelContext& context, const SourceLine& source, Address code) {
  const auto file = context.view.sources->read(source);
  const bool has_line = source.line - 1 < file->lines.size();
  const UseFont mono(Font::Mono);
  if (link(fmt::format("{}  {}", printable(to_string(source)),
                       has_line ? trim(file->lines[source.line - 1]) : ""))) {
    context.show_code(code);
  }
}

std::unique_ptr<Panel> make_stack_panel() { return std::make_unique<StackPanel>(); }

}  // namespace procscope::ui
