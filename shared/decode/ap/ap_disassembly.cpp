#include <algorithm>
#include <map>

#include "decode/disassembly.h"
#include "decode/source_text.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {
namespace {

constexpr std::uint32_t kWordsInLine = 6;
/// Offsets are 16 bits, so a symbol that is longer than this holds something else too.
constexpr std::uint32_t kLargestDefinition = 0x10000;

/// What is known of the words of one line.
struct Line {
  enum class Style : std::uint8_t { Hexadecimal, Decimal, Offset };

  std::uint32_t words = 0;
  Style style = Style::Hexadecimal;
  std::string comment;
  /// What an Offset counts from.
  Address base;
};

/// A definition as lines and labels, by address. Tables may share frames and animations, or parts
/// of them: the first to claim an address names it.
struct Layout {
  std::map<Address, Line> lines;
  std::map<Address, std::string> labels;
  Address end;

  void add(Address at, Line line) {
    end = std::max(end, at + line.words * 2);
    lines.emplace(at, std::move(line));
  }
};

std::string describe_part(const ApPart& part) {
  return fmt::format("{}x{} at ({}, {}), tile 0x{:X}{}{}{}{}", part.width(), part.height(),
                     part.x(), part.y(), part.tile(), part.flipped_x() ? ", flip x" : "",
                     part.flipped_y() ? ", flip y" : "", part.affine() ? ", rot/scale" : "",
                     part.double_size() ? ", double size" : "");
}

void add_frame(Layout& layout, const ApFrame& frame) {
  const auto part_count = static_cast<std::uint32_t>(frame.parts.size());
  Address at = frame.address;
  const auto add = [&](std::uint32_t words, Line::Style style, std::string comment) {
    layout.add(at, {words, style, std::move(comment), {}});
    at = at + words * 2;
  };
  if (frame.end - frame.address != 2 + part_count * 6) {
    add(1, Line::Style::Hexadecimal, counted(frame.rot_scales.size(), "rot/scale setting"));
  }
  for (const RotScale& entry : frame.rot_scales) {
    add(3, Line::Style::Hexadecimal,
        fmt::format("{:.1f} degrees, scale {:.2f} by {:.2f}", entry.angle % 256 * 360.0 / 256,
                    entry.scale_x / 256.0, entry.scale_y / 256.0));
  }
  add(1, Line::Style::Decimal, counted(part_count, "part"));
  for (const ApPart& part : frame.parts) add(3, Line::Style::Hexadecimal, describe_part(part));
}

void add_animation(Layout& layout, const ApAnimation& animation) {
  constexpr std::array<const char*, 3> kEndings = {"loop", "stop", "stop, and free the slot"};
  if (animation.ending == ApAnimation::Ending::Missing) return;
  Address at = animation.address;
  for (const ApAnimation::Entry& entry : animation.entries) {
    const std::string comment =
        entry.duration == 0
            ? "skipped"
            : fmt::format("frame {} for {}", entry.frame, counted(entry.duration, "update"));
    layout.add(at, {2, Line::Style::Decimal, comment, {}});
    at = at + ApAnimation::kEntrySize;
  }
  layout.add(
      at, {2, Line::Style::Decimal, kEndings.at(static_cast<std::size_t>(animation.ending)), {}});
}

/// A definition does not say whether its frames have source tiles; only an AP slot does. So guess
/// from the size of the gap after each frame. A frame at the very end has no gap to measure, and is
/// assumed to be like the others.
void add_source_tiles(Layout& layout, const ApDefinition& definition) {
  std::vector<const ApFrame*> fitting;
  const ApFrame* last = nullptr;
  for (const auto& frame : definition.frames) {
    if (!frame || frame->parts.empty() || !frame->parts.back().source_tile) continue;
    const auto next = layout.lines.lower_bound(frame->end);
    const std::uint32_t room = (next != layout.lines.end() ? next->first : layout.end) - frame->end;
    if (room == frame->parts.size() * 2) fitting.push_back(&*frame);
    if (room == 0 && next == layout.lines.end()) last = &*frame;
  }
  if (last != nullptr && !fitting.empty()) fitting.push_back(last);
  for (const ApFrame* frame : fitting) {
    const auto count = static_cast<std::uint32_t>(frame->parts.size());
    layout.add(frame->end, {count, Line::Style::Hexadecimal, "source tiles in the sheet", {}});
  }
}

Layout lay_out(const Guest& guest, const ApDefinition& definition) {
  const ApTables& tables = definition.tables;
  Layout layout;
  layout.labels = {{tables.frame_table, "Frames"}, {tables.animation_table, "Animations"}};
  layout.add(definition.address, {1, Line::Style::Offset, "frame table", definition.address});
  layout.add(definition.address + 2,
             {1, Line::Style::Offset, "animation table", definition.address});
  for (std::uint32_t i = 0; i < tables.frames.size(); ++i) {
    layout.add(tables.frame_table + i * 2,
               {1, Line::Style::Offset, fmt::format("frame {}", i), tables.frame_table});
  }
  for (std::uint32_t i = 0; i < tables.animations.size(); ++i) {
    layout.add(tables.animation_table + i * 2,
               {1, Line::Style::Offset, fmt::format("animation {}", i), tables.animation_table});
  }
  for (std::size_t i = 0; i < tables.frames.size(); ++i) {
    if (definition.frames[i] &&
        layout.labels.emplace(tables.frames[i], fmt::format("Frame{}", i)).second) {
      add_frame(layout, *definition.frames[i]);
    }
  }
  for (std::size_t i = 0; i < tables.animations.size(); ++i) {
    if (layout.labels.emplace(tables.animations[i], fmt::format("Animation{}", i)).second) {
      add_animation(layout, definition.animations[i]);
    }
  }
  const Symbol* symbol = guest.symbols.at(definition.address);
  if (symbol != nullptr && symbol->size <= kLargestDefinition &&
      guest.memory.contains(definition.address, symbol->size)) {
    layout.end = std::max(layout.end, definition.address + symbol->size / 2 * 2);
  }
  add_source_tiles(layout, definition);
  layout.labels.erase(layout.labels.lower_bound(layout.end), layout.labels.end());
  return layout;
}

/// The line that starts at `at`, cut short where the next line or label starts.
Line line_at(const Layout& layout, Address at) {
  const auto known = layout.lines.find(at);
  Line line = known != layout.lines.end() ? known->second : Line{kWordsInLine, {}, {}, {}};
  Address stop = layout.end;
  if (const auto next = layout.lines.upper_bound(at); next != layout.lines.end())
    stop = next->first;
  if (const auto next = layout.labels.upper_bound(at); next != layout.labels.end()) {
    stop = std::min(stop, next->first);
  }
  line.words = std::min(line.words, (stop - at) / 2);
  return line;
}

/// Event Assembler can work an offset out from labels, so that the definition is easy to edit.
std::string word_text(const Layout& layout, const std::string& name, const Line& line,
                      std::uint16_t word, Syntax syntax) {
  if (line.style == Line::Style::Offset && syntax == Syntax::EventAssembler) {
    const auto target = layout.labels.find(line.base + word);
    const auto base = layout.labels.find(line.base);
    if (target != layout.labels.end()) {
      return fmt::format("{0}_{1}-{0}{2}", name, target->second,
                         base != layout.labels.end() ? "_" + base->second : "");
    }
  }
  if (line.style == Line::Style::Decimal && word != 0xFFFF) return std::to_string(word);
  return fmt::format("0x{:04X}", word);
}

}  // namespace

Disassembly disassemble_ap(const Guest& guest, Address address, Syntax syntax) {
  if (guest.profile.ap_slots == 0) {
    throw Error(fmt::format("{} has no APs. Leave out --ap to see a script.", guest.profile.id));
  }
  address = whole_address(guest.memory, address);
  const auto definition = decode_ap_definition(guest.memory, address);
  if (!definition) {
    throw Error(fmt::format(
        "no AP definition at {}: {}. `procscope show` lists those in use.", address,
        guest.memory.contains(address) ? "it does not begin with the offsets of two tables"
                                       : "that is outside the game's memory"));
  }
  const Layout layout = lay_out(guest, *definition);
  const std::string name = identifier_for(guest, address, "Ap");
  const bool c = syntax == Syntax::C;

  Disassembly result{{}, check_ap_definition(*definition)};
  result.text = fmt::format("// {}: {}, {}\n", address, counted(definition->frames.size(), "frame"),
                            counted(definition->animations.size(), "animation"));
  result.text += c ? "const u16 " + name + "[] = {\n" : "ALIGN 4\n" + name + ":\n";
  auto problem = result.problems.begin();
  for (Address at = address; at < layout.end;) {
    if (const auto label = layout.labels.find(at); label != layout.labels.end()) {
      result.text +=
          c ? "\n    // " + label->second + '\n' : '\n' + name + '_' + label->second + ":\n";
    }
    Line line = line_at(layout, at);
    std::string code = c ? "" : "SHORT";
    for (std::uint32_t i = 0; i < line.words; ++i, at = at + 2) {
      code += (code.empty() ? "" : " ") +
              word_text(layout, name, line, guest.memory.u16(at).value_or(0), syntax) +
              (c ? "," : "");
    }
    for (; problem != result.problems.end() && (problem->at < at || at == layout.end); ++problem) {
      line.comment += fmt::format("{}{}: {}", line.comment.empty() ? "" : "; ", problem->kind,
                                  problem->message);
    }
    result.text += source_line(code, line.comment);
  }
  if (c) result.text += "};\n";
  return result;
}

}  // namespace procscope
