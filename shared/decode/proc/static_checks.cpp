#include "decode/static_checks.h"

#include <algorithm>

#include "decode/script.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {
namespace {

std::optional<Problem> check_callback(const Guest& guest, const Instruction& instruction) {
  const auto routine = instruction.operand(OperandKind::Routine);
  const bool only_stores =
      instruction.effect() == Effect::Repeat || instruction.effect() == Effect::SetCallback;
  if (!routine || (*routine == 0 && only_stores)) return std::nullopt;
  const auto fault = callback_fault(guest, Address(*routine));
  if (!fault) return std::nullopt;
  return Problem{"bad-callback", instruction.address,
                 fmt::format("the routine at {} {}", Address(*routine), *fault)};
}

void check_animation(const ApDefinition& definition, std::size_t index,
                     std::vector<Problem>& problems) {
  const ApAnimation& animation = definition.animations[index];
  const auto add = [&](Address at, std::string_view fault) {
    problems.push_back({"ap-bad-animation", at, fmt::format("animation {} {}", index, fault)});
  };
  if (animation.ending == ApAnimation::Ending::Missing) {
    add(animation.address, "has no end");
    return;
  }
  if (animation.ending == ApAnimation::Ending::Loops && animation.duration() == 0) {
    add(animation.address, "loops without showing a frame, which hangs the game");
  }
  Address at = animation.address;
  for (const ApAnimation::Entry& entry : animation.entries) {
    if (entry.duration != 0 && entry.frame >= definition.frames.size()) {
      add(at, fmt::format("shows frame {}, but the table has {}", entry.frame,
                          counted(definition.frames.size(), "frame")));
    }
    at = at + ApAnimation::kEntrySize;
  }
}

}  // namespace

std::optional<std::string> callback_fault(const Guest& guest, Address pointer) {
  if (!pointer || !guest.memory.contains(guest.profile.code_address(pointer), 2)) {
    return "is outside memory";
  }
  const std::uint32_t value = pointer.value();
  if (!guest.profile.thumb) {
    return value % 4 != 0 ? std::optional("is not aligned") : std::nullopt;
  }
  if (value % 2 != 0) return std::nullopt;
  // A pointer to ARM code rightly has no Thumb bit. Such a routine is aligned, and begins with an
  // instruction whose condition is "always".
  const bool arm = value % 4 == 0 && guest.memory.u32(pointer).value_or(0) >> 28U == 0xE;
  return arm ? std::nullopt : std::optional("has no Thumb bit");
}

std::optional<Problem> check_instruction(const Guest& guest, Address script,
                                         const Instruction& instruction) {
  if (!guest.profile.instructions.dispatches(instruction.code())) {
    return Problem{"bad-opcode", instruction.address,
                   fmt::format("the engine has no opcode 0x{:02X}", instruction.code())};
  }
  if (instruction.effect() != Effect::Label) {
    const auto label = instruction.operand(OperandKind::Label);
    if (label && !find_label(guest, script, *label)) {
      return Problem{"missing-label", instruction.address,
                     fmt::format("the script has no label {} before its first end",
                                 static_cast<std::int32_t>(*label))};
    }
  }
  // Other instructions with a script operand only compare its address, so any value is safe.
  constexpr std::array kRunsScript = {Effect::StartChild, Effect::StartBlockingChild,
                                      Effect::StartRoot, Effect::Jump, Effect::ChangeScript};
  const Address other = instruction.pointer(OperandKind::Script);
  if (std::ranges::count(kRunsScript, instruction.effect()) != 0 &&
      !guest.memory.contains(other, 4)) {
    return Problem{"bad-opcode", instruction.address,
                   fmt::format("the script at {} is outside memory", other)};
  }
  return check_callback(guest, instruction);
}

std::vector<Problem> check_ap_definition(const ApDefinition& definition) {
  std::vector<Problem> problems;
  for (std::uint32_t i = 0; i < definition.frames.size(); ++i) {
    if (definition.frames[i]) continue;
    problems.push_back({"ap-bad-animation", definition.tables.frame_table + i * 2,
                        fmt::format("frame {} leads to {}, which is not a frame", i,
                                    definition.tables.frames[i])});
  }
  const auto& starts = definition.tables.animations;
  for (auto start = starts.begin(); start != starts.end(); ++start) {
    if (std::find(starts.begin(), start, *start) != start) continue;
    check_animation(definition, static_cast<std::size_t>(start - starts.begin()), problems);
  }
  std::ranges::stable_sort(problems, {}, &Problem::at);
  return problems;
}

}  // namespace procscope
