#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "commands/commands.h"
#include "guest/text.h"
#include "overlay/panels/panels.h"
#include "overlay/settings/shortcuts.h"
#include "overlay/transcript.h"
#include "overlay/widgets/copier.h"
#include "overlay/widgets/linked_text.h"
#include "overlay/widgets/shorten.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

/// The common prefix of `words`.
std::string_view common_start(const std::vector<std::string>& words) {
  std::string_view start = words.front();
  for (const std::string& word : words) {
    start = {start.begin(), std::ranges::mismatch(start, word).in1};
  }
  return start;
}

void replace_text(ImGuiInputTextCallbackData& field, int from, int to, std::string_view words) {
  field.DeleteChars(from, to - from);
  field.InsertChars(from, std::string(words).c_str());
}

class ConsolePanel : public Panel {
 public:
  explicit ConsolePanel(const Transcript& transcript) : transcript_(transcript) {}

  void revealed() override { focus_ = true; }

  void draw(const PanelContext& context) override {
    const UseFont mono(Font::Mono);
    const float below = ImGui::GetFrameHeightWithSpacing() +
                        (offered_.empty() ? 0 : ImGui::GetTextLineHeightWithSpacing());
    if (begin_child("transcript", {0, -below}, ImGuiWindowFlags_AlwaysVerticalScrollbar))
      draw_lines(context);
    ImGui::EndChild();
    if (!offered_.empty()) clipped_text(offered_, colour::kLink);
    draw_prompt(context);
  }

 private:
  /// A part of a line of the transcript. It points into that line.
  struct Row {
    const Transcript::Line* line;
    std::string_view words;
  };

  void wrap(float width) {
    rows_.clear();
    for (const Transcript::Line& line : transcript_.lines()) {
      for (const std::string_view words : wrapped(line.text, width))
        rows_.push_back({&line, words});
    }
  }

  void draw_lines(const PanelContext& context) {
    // Room for a command's prompt.
    const float width = ImGui::GetContentRegionAvail().x - text_width("> ");
    const bool grown = std::exchange(seen_, transcript_.total()) != transcript_.total();
    const bool resized = std::exchange(wrapped_for_, {width, em()}) != std::pair(width, em());
    if (grown || resized) wrap(width);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 1});
    for_each_in_sight(rows_.size(), [&](std::size_t i) {
      const auto& [line, words] = rows_[i];
      if (line->kind == Transcript::Kind::Command) {
        text(fmt::format("{} {}", words.data() == line->text.data() ? '>' : ' ', words),
             colour::kLink);
      } else {
        linked_line(context, words,
                    line->kind == Transcript::Kind::Failure ? colour::kError : colour::kText);
      }
      Copier::note_paragraph(line->text);
    });
    if (grown || resized) ImGui::SetScrollHereY(1);
    ImGui::PopStyleVar();
  }

  void draw_prompt(const PanelContext& context) {
    view_ = &context.view;
    ImGui::SetNextItemWidth(-1);
    if (std::exchange(focus_, false)) ImGui::SetKeyboardFocusHere();
    const std::string keys = fmt::format("help lists commands; {} completes; {} leaves",
                                         shortcut(view_, "Tab"), shortcut(view_, "Escape"));
    const bool entered = ImGui::InputTextWithHint(
        "##line", keys.c_str(), &line_,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackCompletion |
            ImGuiInputTextFlags_CallbackHistory,
        [](ImGuiInputTextCallbackData* field) {
          auto& self = *static_cast<ConsolePanel*>(field->UserData);
          if (field->EventFlag == ImGuiInputTextFlags_CallbackHistory) self.recall(*field);
          if (field->EventFlag == ImGuiInputTextFlags_CallbackCompletion) self.finish_word(*field);
          return 0;
        },
        this);
    if (!entered) return;

    ImGui::SetKeyboardFocusHere(-1);
    offered_.clear();
    const std::string line(trim(std::exchange(line_, {})));
    if (!line.empty()) {
      std::erase(history_, line);
      history_.push_back(line);
      context.send(typed(line));
    }
    recalled_ = history_.size();
  }

  void recall(ImGuiInputTextCallbackData& field) {
    if (field.EventKey == ImGuiKey_UpArrow && recalled_ > 0) --recalled_;
    if (field.EventKey == ImGuiKey_DownArrow && recalled_ < history_.size()) ++recalled_;
    replace_text(field, 0, field.BufTextLen,
                 recalled_ < history_.size() ? history_[recalled_] : "");
  }

  void finish_word(ImGuiInputTextCallbackData& field) {
    const std::string_view before(field.Buf, static_cast<std::size_t>(field.CursorPos));
    const std::vector<std::string> words = complete(*view_, before);
    offered_.clear();
    if (words.empty()) return;

    const auto start = static_cast<int>(before.find_last_of(' ') + 1);
    const std::string word =
        words.size() == 1 ? words.front() + " " : std::string(common_start(words));
    if (std::cmp_greater_equal(word.size(), field.CursorPos - start)) {
      replace_text(field, start, field.CursorPos, word);
    }
    if (words.size() == 1) return;
    for (const std::string& each : words) offered_ += printable(each) + "  ";
  }

  const Transcript& transcript_;
  std::uint64_t seen_ = 0;
  std::vector<Row> rows_;
  /// The width and the font size that `rows_` were wrapped for.
  std::pair<float, float> wrapped_for_;

  /// Valid only while the prompt is being drawn.
  const View* view_ = nullptr;
  std::string line_;
  bool focus_ = false;
  std::vector<std::string> history_;
  std::size_t recalled_ = 0;
  /// The words that the last Tab could not choose between.
  std::string offered_;
};

}  // namespace

std::unique_ptr<Panel> make_console_panel(const Transcript& transcript) {
  return std::make_unique<ConsolePanel>(transcript);
}

}  // namespace procscope::ui
