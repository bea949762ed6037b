#include "overlay/widgets/linked_text.h"

#include <algorithm>

#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/widgets/copier.h"
#include "overlay/widgets/shorten.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

struct Mention {
  std::string_view words;
  std::uint64_t number = 0;
};

/// `prefix` and a number, if `text` begins with them.
std::optional<Mention> mention_at(std::string_view text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return std::nullopt;
  const std::size_t end =
      std::min(text.find_first_not_of("0123456789", prefix.size()), text.size());
  const auto number = parse_number(text.substr(prefix.size(), end - prefix.size()));
  return number ? std::optional(Mention{text.substr(0, end), *number}) : std::nullopt;
}

/// Whether "frame N" followed by `rest` is a frame of the run. In "frame 3 of Ap_Bat" and "frame 3
/// where there are only 2" it is a frame of an AP.
bool is_moment(std::string_view rest) {
  return !rest.starts_with(" of ") && !rest.starts_with(" where ") && !rest.starts_with("/");
}

}  // namespace

void linked_line(const PanelContext& context, std::string_view words, ImU32 colour) {
  const View& view = context.view;
  std::size_t drawn = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto id = mention_at(words.substr(i), "#");
    const auto frame = mention_at(words.substr(i), "frame ");
    const bool known = id && context.timeline.find(id->number) != nullptr;
    const bool reachable = frame && can_move(view) &&
                           is_moment(words.substr(i + frame->words.size())) &&
                           frame->number >= view.oldest_frame && frame->number <= view.newest_frame;
    if (!known && !reachable) continue;

    const Mention mention = (known ? id : frame).value_or(Mention());
    text(words.substr(drawn, i - drawn), colour);
    ImGui::SameLine(0, 0);
    if (link(mention.words, known ? colour::kLink : colour::kPast)) {
      if (known) context.select_lifetime(mention.number);
      if (!known) context.send(request::go_to_frame(mention.number));
    }
    ImGui::SameLine(0, 0);
    drawn = i + mention.words.size();
    i = drawn - 1;
  }
  text(words.substr(drawn), colour);
}

void linked_text(const PanelContext& context, std::string_view words, ImU32 colour) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  for (const std::string_view line : wrapped(words, ImGui::GetContentRegionAvail().x - em(0.3F))) {
    linked_line(context, line, colour);
    Copier::note_paragraph(words);
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
}

}  // namespace procscope::ui
