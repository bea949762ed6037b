#include "formats/key_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "debuginfo/text_lines.h"
#include "guest/error.h"
#include "guest/file.h"
#include "guest/text.h"

namespace procscope {

namespace {

constexpr std::uint64_t kKeyFileLimit = 16 * kMebibyte;
constexpr Frame kForever = std::numeric_limits<Frame>::max();

/// A line's frames, from `first` up to but not including `end`.
struct Span {
  Frame first = 0;
  Frame end = 0;
};

/// Where a line's buttons go down or come up.
struct Edge {
  Frame frame = 0;
  Buttons buttons = 0;
  int change = 0;
};

std::optional<Frame> take_frame(std::string_view& text) {
  Frame frame = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), frame);
  if (error == std::errc::invalid_argument) return std::nullopt;
  if (error != std::errc() || frame == kForever) throw Error("This frame number is too large.");
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return frame;
}

Span take_span(std::string_view& text) {
  const std::optional<Frame> first = take_frame(text);
  if (!first) {
    throw Error(
        "A line starts with a frame or a range, as in \"120 A\" or \"130-160 Right+B\". "
        "Put # before a comment.");
  }
  // In "120 -" the dash stands for no button, and "120-" goes on for ever.
  const bool dash_is_joined = text.starts_with('-');
  std::string_view rest = trim(text);
  if (!rest.starts_with('-') && !rest.starts_with("..")) return {*first, *first + 1};
  rest = trim(rest.substr(rest.starts_with('-') ? 1 : 2));

  const std::optional<Frame> last = take_frame(rest);
  if (!last && !dash_is_joined) return {*first, *first + 1};
  if (last && *last < *first) {
    throw Error(fmt::format("The range {}-{} ends before it begins.", *first, *last));
  }
  text = rest;
  return {*first, last ? *last + 1 : kForever};
}

void check_version(std::string_view line) {
  if (!line.starts_with(kKeyFileTitle)) return;
  const auto version = parse_number(trim(line.substr(kKeyFileTitle.size())));
  if (version && *version > kKeyFileVersion) {
    throw Error(
        fmt::format("This key file is version {}, and this release reads up to {}. "
                    "Use a newer procscope.",
                    *version, kKeyFileVersion));
  }
}

void read_line(std::string_view line, std::vector<Edge>& edges, std::vector<Frame>& resets) {
  check_version(line);
  line = before(before(before(line, "#"), "//"), ";");
  if (line.empty()) return;

  const Span span = take_span(line);
  line = trim(line);
  if (line.starts_with(':')) line = trim(line.substr(1));
  if (equal_ignoring_case(line, "reset")) {
    if (span.end != span.first + 1) throw Error("A reset takes one frame, not a range.");
    resets.push_back(span.first);
    return;
  }
  const Buttons buttons = parse_buttons(line);
  edges.push_back({span.first, buttons, +1});
  if (span.end != kForever) edges.push_back({span.end, buttons, -1});
}

}  // namespace

KeyScript::KeyScript(std::string_view text, std::string_view source) {
  std::vector<Edge> edges;
  TextLines lines(text, source);
  while (const std::optional<std::string_view> line = lines.next()) {
    try {
      read_line(*line, edges, resets_);
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}", source, lines.number(), error.what()));
    }
  }
  std::ranges::sort(resets_);
  std::ranges::sort(edges, {}, &Edge::frame);

  // Lines may overlap, so a button is held while any line holds it.
  std::array<int, kButtonNames.size()> holders{};
  for (const Edge& edge : edges) {
    Buttons held = 0;
    for (std::size_t i = 0; i < holders.size(); ++i) {
      if ((edge.buttons & 1U << i) != 0) holders[i] += edge.change;
      if (holders[i] > 0) held |= static_cast<Buttons>(1U << i);
    }
    if (!changes_.empty() && changes_.back().frame == edge.frame) changes_.pop_back();
    changes_.push_back({edge.frame, held});
  }
}

FrameInput KeyScript::at(Frame frame) const {
  const auto next = std::ranges::upper_bound(changes_, frame, {}, &Change::frame);
  return {.buttons = next == changes_.begin() ? Buttons{0} : std::prev(next)->buttons,
          .reset = std::ranges::binary_search(resets_, frame)};
}

Frame KeyScript::length() const {
  Frame frames = resets_.empty() ? 0 : resets_.back() + 1;
  Buttons held = 0;
  for (const auto& [frame, buttons] : changes_) {
    if (buttons != held) frames = std::max(frames, frame + ((buttons & ~held) != 0 ? 1 : 0));
    held = buttons;
  }
  return frames;
}

KeyScript read_key_file(const std::filesystem::path& path) {
  return {as_text(read_file(path, "key file", kKeyFileLimit)), path.string()};
}

}  // namespace procscope
