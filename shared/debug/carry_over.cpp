#include "debug/carry_over.h"

#include <fmt/core.h>

#include <algorithm>

#include "debug/debugger.h"
#include "guest/text.h"
#include "target/gba.h"

namespace procscope {

namespace {

/// If `bytes` are a pointer to a symbol, a pointer to that symbol in the new build. Else `bytes`.
Bytes with_pointer_followed(const View& old, const Bytes& bytes, const Program& program) {
  const auto value = Memory(std::endian::little, {{Address(), bytes}}).u32(Address());
  if (!value || bytes.size() != 4) return bytes;
  const std::uint32_t thumb = old.symbols->at(Address(*value)) != nullptr ? 0 : *value & 1U;
  const Address target(*value - thumb);
  if (old.symbols->at(target) == nullptr || !old.memory.contains(target) ||
      gba::kBios.contains(target)) {
    return bytes;
  }
  const Address moved = counterpart(old, target, program.symbols);
  return moved ? bytes_for(program.memory, {.size = 4}, moved.value() + thumb) : bytes;
}

/// The clock within a frame means nothing in another build, so the poke moves to the frame's start.
std::optional<Poke> carried_poke(const View& old, const Poke& poke, Frame frame,
                                 const Program& program) {
  if (poke.cpu_register) return std::nullopt;
  const AddressRange range{poke.address, static_cast<std::uint32_t>(poke.bytes.size())};
  const Address address = counterpart(old, range, program);
  if (!address) return std::nullopt;
  return Poke{.position = Position::start_of(frame),
              .address = address,
              .bytes = with_pointer_followed(old, poke.bytes, program)};
}

std::string left_out_note(const View& old, const Poke& poke) {
  const std::string what =
      poke.cpu_register ? "a register" : old.program().describe_data({poke.address, 1});
  return fmt::format("The \"set\" of {} in frame {} is left out: {}.", what, poke.position.frame,
                     poke.cpu_register ? "the code may have changed"
                                       : "no symbol says where that is in the new build");
}

}  // namespace

CarryOver take_carry_over(Debugger& debugger, bool heeds_breakpoints) {
  Run& run = debugger.run();
  if (run.keyframes() == nullptr) {
    throw Error("Only a cartridge in the embedded mGBA can replay its input on a new build.");
  }
  debugger.interrupt();
  return {.view = debugger.view(),
          .frame = run.position() == run.beginning() ? 0 : run.position().next_frame(),
          .heeds_breakpoints = heeds_breakpoints,
          .input = run.input().log(),
          .first_state = run.origin().first_state,
          .story = run.story(),
          .story_frames = run.frontier().frame};
}

std::vector<std::string> carry_input(const CarryOver& old, Run& run) {
  std::vector<std::string> notes;
  std::span<const Poke> pokes = old.input.pokes();
  // Frame 0 has begun already. A poke may follow the last frame.
  for (Frame frame = 1; frame <= old.input.size(); ++frame) {
    for (; !pokes.empty() && pokes.front().position.frame <= frame; pokes = pokes.subspan(1)) {
      if (auto poke = carried_poke(*old.view, pokes.front(), frame, run.program())) {
        run.input().commit(*std::move(poke));
      } else {
        notes.push_back(left_out_note(*old.view, pokes.front()));
      }
    }
    if (frame == old.input.size()) break;

    FrameInput input = old.input.at(frame);
    input.checksum.reset();
    run.input().commit(frame, input);
    if (!input.state) continue;
    notes.push_back(fmt::format(
        "The savestate that was loaded in frame {} holds an older build's pointers, so the game "
        "may go wrong from there.",
        frame));
  }
  run.note_played_before(old.input.size());
  // The game may also write its save in the rest of frame 0, so that counts as a replay too.
  run.target().player()->set_replaying(true);
  return notes;
}

Address counterpart(const View& old, Address address, const SymbolTable& symbols) {
  const Symbol* before = old.symbols->containing(address);
  const Symbol* now = before != nullptr ? symbols.find(before->name) : nullptr;
  // Of several static symbols with one name, find() gives only one.
  if (now == nullptr || old.symbols->find(before->name)->address != before->address) return {};
  return now->address + (address - before->address);
}

Address counterpart(const View& old, AddressRange data, const Program& program) {
  Address address;
  const auto path = old.debug_info.path_of(data.start, data.size);
  const auto before = path ? old.debug_info.find(*path, old.memory) : std::nullopt;
  if (before && before->address == data.start && before->size == data.size) {
    // If the member is gone or has another size, do not guess it from its old offset.
    const auto now = program.debug_info.find(*path, program.memory);
    if (now && now->size == data.size) address = now->address;
  } else {
    address = counterpart(old, data.start, program.symbols);
  }
  return address && program.memory.contains(address, data.size) ? address : Address();
}

const Proc* counterpart(const View& old, const Proc& proc, const View& now) {
  const Address moved = counterpart(old, proc.script, *now.symbols);
  const auto rank = std::ranges::count_if(old.snapshot.procs, [&](const Proc& other) {
    return other.script == proc.script && other.id < proc.id;
  });
  std::vector<const Proc*> alike;
  for (const Proc& other : now.snapshot.procs) {
    const bool same = moved       ? other.script == moved
                      : proc.name ? other.name == proc.name
                                  : other.script == proc.script;
    if (same) alike.push_back(&other);
  }
  std::ranges::sort(alike, {}, &Proc::id);
  return rank < std::ssize(alike) ? alike[static_cast<std::size_t>(rank)] : nullptr;
}

}  // namespace procscope
