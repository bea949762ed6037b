#include "overlay/panels/ap/film_strips.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "decode/sprite_sheet.h"
#include "guest/text.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

/// A game updates its APs once a frame.
constexpr double kUpdatesPerSecond = 60;
/// How long an animation that does not loop rests on its last frame before it plays again.
constexpr std::uint32_t kRest = 30;

std::size_t entry_after(const ApAnimation& animation, double seconds) {
  const bool loops = animation.ending == ApAnimation::Ending::Loops;
  const std::uint32_t period = std::max(animation.duration() + (loops ? 0 : kRest), 1U);
  double left = std::fmod(seconds * kUpdatesPerSecond, period);
  std::size_t last = 0;
  for (std::size_t i = 0; i < animation.entries.size() && left >= 0; ++i) {
    if (animation.entries[i].duration != 0) last = i;
    left -= animation.entries[i].duration;
  }
  return last;
}

std::string summary_of(const ApAnimation& animation) {
  constexpr std::array<const char*, 4> kEndings = {"then loops", "then stops",
                                                   "then frees its slot", "and no end"};
  return fmt::format("{}, {}", counted(animation.duration(), "update"),
                     kEndings.at(static_cast<std::size_t>(animation.ending)));
}

std::string describe_part(const ApFrame& frame, const ApPart& part, const Ap* ap) {
  const ApPart drawn = ap != nullptr ? part_as_drawn(part, *ap) : part;
  std::string words = fmt::format("{}×{} at {}, {}   tile {:#x}, palette {}, priority {}",
                                  part.width(), part.height(), part.x(), part.y(), drawn.tile(),
                                  drawn.palette(), drawn.priority());
  if (ap != nullptr && ap->graphics && part.source_tile) {
    words += fmt::format(", from sheet tile {:#x}", *part.source_tile);
  }
  if (drawn.flipped_x()) words += ", flip x";
  if (drawn.flipped_y()) words += ", flip y";
  if (part.affine() && part.matrix() < frame.rot_scales.size()) {
    const RotScale& setting = frame.rot_scales[part.matrix()];
    words += fmt::format(", {:.0f}°, scale {:.2f} by {:.2f}", setting.angle % 256 * 360.0 / 256,
                         setting.scale_x / 256.0, setting.scale_y / 256.0);
  }
  return words;
}

/// Whether `ap` is a real slot that is not playing any of its definition's animations.
bool is_lost(const Ap* ap) { return ap != nullptr && ap->address && !ap->animation; }

const ApFrame* frame_of(const ApDefinition& definition, std::size_t index) {
  return index < definition.frames.size() && definition.frames[index] ? &*definition.frames[index]
                                                                      : nullptr;
}

}  // namespace

void FilmStrips::draw(const PanelContext& context, const ApDefinition& definition, const Ap* ap) {
  Content content{context, definition, ap, definition_bounds(definition, ap), definition.animations,
                  {}};
  auto& all_frames = content.strips.emplace_back().entries;
  for (std::size_t frame = 0; frame < definition.frames.size(); ++frame) {
    all_frames.push_back({1, static_cast<std::uint16_t>(frame)});
  }
  // A definition in RAM can change.
  if (picked_ && picked_->strip >= content.strips.size()) *this = {};
  content.shown = place_to_show(content);
  previews_.resize(definition.frames.size() + 1);
  fresh_.assign(previews_.size(), false);

  if (is_lost(ap)) {
    wrapped_text(
        fmt::format("⚠ Slot {} is on no valid animation: it shows none of these.", ap->slot),
        colour::kError);
  }
  draw_player(content);
  hovered_part_.reset();
  ImGui::SameLine(0, em(0.7F));
  if (begin_child("strips")) {
    for (std::size_t i = 0; i < content.strips.size(); ++i) draw_strip(content, i);
    if (ap != nullptr && ap->graphics) {
      wrapped_text("◥ Not in VRAM now: shown from the AP's graphics sheet.", colour::kWarning);
    }
  }
  ImGui::EndChild();
  if (playing_since_) context.requests.animating = true;
}

FilmStrips::Place FilmStrips::place_to_show(const Content& content) const {
  if (picked_ && playing_since_) {
    return {picked_->strip,
            entry_after(content.strips[picked_->strip], content.context.now - *playing_since_)};
  }
  if (picked_) return *picked_;
  const Ap* ap = content.ap;
  // Past the end of the last strip, so that no cell is marked.
  if (is_lost(ap)) return {content.strips.size() - 1, content.strips.back().entries.size()};
  if (ap == nullptr || !ap->animation || *ap->animation >= content.strips.size()) return {};
  const std::size_t entries =
      std::max<std::size_t>(content.strips[*ap->animation].entries.size(), 1);
  const std::size_t entry = (ap->cursor - ap->animation_start) / ApAnimation::kEntrySize;
  return {*ap->animation, std::min(entry, entries - 1)};
}

const SpritePreview& FilmStrips::preview(const Content& content, std::size_t frame) {
  const std::size_t index = std::min(frame, previews_.size() - 1);
  if (!fresh_[index]) {
    const ApFrame* decoded = frame_of(content.definition, frame);
    previews_[index].set(decoded != nullptr ? std::optional(draw_frame(content.context.view.memory,
                                                                       *decoded, content.ap))
                                            : std::nullopt);
    fresh_[index] = true;
  }
  return previews_[index];
}

void FilmStrips::draw_player(const Content& content) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float side =
      std::floor(std::clamp(std::min(room.x * 0.28F, room.y - em(3.4F)), em(5), em(22)));
  const auto& entries = content.strips[content.shown.strip].entries;
  ImGui::BeginGroup();
  const Stage stage(ImGui::GetCursorScreenPos(), side, content.bounds);
  ImGui::Dummy({side, side});
  if (content.shown.entry < entries.size()) {
    const SpritePreview& picture = preview(content, entries[content.shown.entry].frame);
    picture.draw(stage);
    if (!picture.caveat().empty()) tooltip(picture.caveat());
  } else {
    stage.draw_backdrop();
  }
  if (hovered_part_) stage.outline(*hovered_part_, colour::kCurrent);

  ImGui::BeginDisabled(content.shown.strip + 1 == content.strips.size());
  if (ImGui::Button(playing_since_ ? "❚❚ Pause###play" : "▶ Play###play", {side, 0})) {
    picked_ = content.shown;
    playing_since_ = playing_since_ ? std::nullopt : std::optional(content.context.now);
  }
  ImGui::EndDisabled();
  if (content.ap != nullptr && content.ap->address && !is_lost(content.ap)) {
    if (!picked_) {
      text(fmt::format("as in slot {}", content.ap->slot), colour::kDim);
    } else if (link(fmt::format("follow slot {}", content.ap->slot))) {
      picked_.reset();
      playing_since_.reset();
    }
  }
  ImGui::EndGroup();
}

void FilmStrips::draw_strip(const Content& content, std::size_t index) {
  const ApAnimation& strip = content.strips[index];
  const bool all_frames = index + 1 == content.strips.size();
  const bool shown = index == content.shown.strip;
  if (all_frames) {
    text("All frames");
  } else {
    if (link(fmt::format("▶ Animation {}", index), shown ? colour::kCurrent : colour::kLink)) {
      picked_ = {index, 0};
      playing_since_ = content.context.now;
    }
    ImGui::SameLine();
    const bool endless = strip.ending == ApAnimation::Ending::Missing;
    clipped_text(summary_of(strip), endless ? colour::kError : colour::kDim);
  }

  const float room = ImGui::GetContentRegionAvail().x;
  const float gap = em(0.25F);
  const float side = std::floor(room > em(45) ? em(4.6F) : em(2.7F));
  const auto columns = static_cast<std::size_t>(std::max((room + gap) / (side + gap), 1.0F));
  const float height = side + em();
  ImGui::PushID(static_cast<int>(index));
  for (std::size_t first = 0; first < strip.entries.size(); first += columns) {
    if (!ImGui::IsRectVisible({room, height})) {
      ImGui::Dummy({room, height});
      continue;
    }
    for (std::size_t i = first; i < std::min(first + columns, strip.entries.size()); ++i) {
      if (i != first) ImGui::SameLine(0, std::floor(gap));
      draw_cell(content, {index, i}, side);
    }
  }
  ImGui::PopID();

  if (shown && picked_ && !playing_since_ && content.shown.entry < strip.entries.size()) {
    const ApFrame* frame = frame_of(content.definition, strip.entries[content.shown.entry].frame);
    if (frame != nullptr) draw_parts(content, *frame);
  }
}

void FilmStrips::draw_cell(const Content& content, Place place, float side) {
  const ApAnimation::Entry entry = content.strips[place.strip].entries[place.entry];
  const bool all_frames = place.strip + 1 == content.strips.size();
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::PushID(static_cast<int>(place.entry));
  if (ImGui::InvisibleButton("cell", {side, side + em()})) {
    picked_ = place;
    playing_since_.reset();
  }
  ImGui::PopID();

  const Stage stage(at, side, content.bounds);
  if (entry.duration == 0) {
    stage.draw_border(colour::kRaised);
    tooltip("This entry has no duration, so it is skipped.");
    return;
  }
  const SpritePreview& picture = preview(content, entry.frame);
  picture.draw(stage);
  if (place == content.shown) stage.draw_border(colour::kCurrent);
  if (ImGui::IsItemHovered()) {
    stage.draw_border(colour::kText);
    const bool past = entry.frame >= content.definition.frames.size();
    tooltip(fmt::format("Frame {}{}. {}", entry.frame,
                        all_frames ? "" : ", for " + counted(entry.duration, "update"),
                        past ? "That is past the table." : picture.caveat()));
  }
  const std::string caption =
      all_frames ? std::to_string(entry.frame) : fmt::format("×{}", entry.duration);
  draw_text({std::floor(at.x + std::max(side - text_width(caption), 0.0F) / 2), at.y + side}, side,
            caption, colour::kDim);
}

void FilmStrips::draw_parts(const Content& content, const ApFrame& frame) {
  if (frame.parts.empty()) text("This frame has no parts.", colour::kDim);
  for (std::size_t i = 0; i < frame.parts.size(); ++i) {
    const ApPart& part = frame.parts[i];
    ImGui::BeginGroup();
    text(fmt::format("part {}", i), colour::kDim);
    ImGui::SameLine();
    wrapped_text(describe_part(frame, part, content.ap));
    ImGui::EndGroup();
    if (ImGui::IsItemHovered()) hovered_part_ = part_bounds(part);
  }
  ImGui::Separator();
}

}  // namespace procscope::ui
