#include "decode/ap.h"

#include <algorithm>

#include "decode/ap_definition.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {
namespace {

/// In the order of ap_fields().
enum FieldIndex : std::uint8_t {
  kDefinition,
  kFrameTable,
  kAnimationStart,
  kCursor,
  kParts,
  kRotScale,
  kTimer,
  kStep,
  kAccumulator,
  kLayer,
  kGraphicsDirty,
  kFirstAffine,
  kTileBase,
  kGraphics,
};

/// Where the AP proc keeps its AP and position, and where a moving map unit's proc keeps its AP.
constexpr std::uint32_t kApProcAp = 0x50, kApProcX = 0x54, kApProcY = 0x58, kMapUnitAp = 0x30;

std::optional<std::uint32_t> index_of(const std::vector<Address>& table, Address address) {
  const auto entry = std::ranges::find(table, address);
  if (entry == table.end()) return std::nullopt;
  return static_cast<std::uint32_t>(entry - table.begin());
}

/// Several entries of the frame table may share one frame's data. So first try the index that the
/// animation gives: at the cursor, or just before it if the animation has stopped.
std::optional<std::uint32_t> frame_index(const Memory& memory, const Ap& ap,
                                         const ApTables& tables) {
  const bool stopped = memory.u16(ap.cursor) == 0;
  const auto named = memory.u16(ap.cursor + 2 - (stopped ? ApAnimation::kEntrySize : 0));
  if (named && *named < tables.frames.size() && tables.frames[*named] == ap.frame_address()) {
    return *named;
  }
  return index_of(tables.frames, ap.frame_address());
}

/// A proc's data is not cleared when its slot is reused, so a pointer to an AP may be left over
/// from a dead proc. The AP proc's pointer is always trusted. Another proc's is trusted only if no
/// second proc points at the same AP.
void find_owners(const Guest& guest, std::vector<Ap>& aps) {
  const Memory& memory = guest.memory;
  const Profile& profile = guest.profile;
  std::vector<std::uint32_t> holders(aps.size());
  for (std::uint32_t slot = 0; slot < profile.proc.slots; ++slot) {
    const Address proc = profile.slot_address(slot);
    const Address script = profile.proc.script.pointer(memory, proc);
    if (!script) continue;
    const bool ap_proc = script == profile.at(Site::ApProcScript);
    const Address kept = memory.pointer(proc + (ap_proc ? kApProcAp : kMapUnitAp));
    const auto ap = std::ranges::find(aps, kept, &Ap::address);
    if (ap == aps.end() || ap->position) continue;
    if (ap_proc) {
      ap->owner = proc;
      ap->position = {memory.u16(proc + kApProcX).value_or(0),
                      memory.u16(proc + kApProcY).value_or(0)};
    } else {
      ap->owner = ++holders[static_cast<std::size_t>(ap - aps.begin())] == 1 ? proc : Address();
    }
  }
}

}  // namespace

std::span<const Field> ap_fields() {
  using enum Field::Type;
  static const std::vector<Field> fields = {
      {"definition", 0x00, 4, Pointer},
      {"frame_table", 0x04, 4, Pointer},
      {"animation_start", 0x08, 4, Pointer},
      {"cursor", 0x0C, 4, Pointer},
      {"parts", 0x10, 4, Pointer},
      {"rot_scale", 0x14, 4, Pointer},
      {"timer", 0x18, 2, Signed},
      {"step", 0x1A, 2, Unsigned},
      {"accumulator", 0x1C, 2, Unsigned},
      {"layer", 0x1E, 2, Unsigned},
      {"graphics_dirty", 0x20, 1, Unsigned},
      {"first_affine", 0x21, 1, Unsigned},
      {"tile_base", 0x22, 2, Unsigned},
      {"graphics", 0x24, 4, Pointer},
  };
  return fields;
}

std::optional<Ap> decode_ap(const Guest& guest, std::uint32_t slot) {
  if (!guest.profile.at(Site::ApArray) || slot >= guest.profile.ap_slots) return std::nullopt;
  Ap ap;
  ap.slot = slot;
  ap.address = guest.profile.ap_address(slot);
  const auto fields = ap_fields();
  const auto pointer = [&](FieldIndex i) { return fields[i].pointer(guest.memory, ap.address); };
  const auto number = [&](FieldIndex i) {
    return static_cast<std::uint16_t>(fields[i].read(guest.memory, ap.address));
  };

  ap.definition = pointer(kDefinition);
  if (!ap.definition) return std::nullopt;
  ap.frame_table = pointer(kFrameTable);
  ap.animation_start = pointer(kAnimationStart);
  ap.cursor = pointer(kCursor);
  ap.parts = pointer(kParts);
  ap.rot_scale = pointer(kRotScale);
  ap.timer = static_cast<std::int16_t>(number(kTimer));
  ap.step = number(kStep);
  ap.accumulator = number(kAccumulator);
  ap.layer = number(kLayer);
  ap.graphics_dirty = number(kGraphicsDirty) != 0;
  ap.first_affine = static_cast<std::uint8_t>(number(kFirstAffine));
  ap.tile_base = number(kTileBase);
  ap.graphics = pointer(kGraphics);

  if (const auto tables = decode_ap_tables(guest.memory, ap.definition)) {
    ap.animation_count = static_cast<std::uint32_t>(tables->animations.size());
    ap.frame_count = static_cast<std::uint32_t>(tables->frames.size());
    ap.animation = index_of(tables->animations, ap.animation_start);
    ap.frame = frame_index(guest.memory, ap, *tables);
  }
  return ap;
}

std::optional<std::string> ap_damage(const Guest& guest, const Ap& ap) {
  const auto name = [&] { return printable(guest.symbols.describe(ap.definition)); };
  if (ap.frame_count == 0) {
    return fmt::format("AP slot {} points at {}, which is not an AP definition.", ap.slot, name());
  }
  if (!ap.animation) {
    return fmt::format("AP slot {} plays the animation at {}, which is not among the {} of {}.",
                       ap.slot, ap.animation_start, counted(ap.animation_count, "animation"),
                       name());
  }
  // An animation that stops at once never loads a frame, so the slot keeps its previous frame.
  if (!ap.frame && guest.memory.u16(ap.cursor) != 0) {
    return fmt::format("AP slot {} shows the frame at {}, which is not among the {} of {}.",
                       ap.slot, ap.frame_address(), counted(ap.frame_count, "frame"), name());
  }
  return std::nullopt;
}

std::vector<Ap> decode_aps(const Guest& guest, std::vector<std::string>& damage) {
  std::vector<Ap> aps;
  for (std::uint32_t slot = 0; slot < guest.profile.ap_slots; ++slot) {
    const auto ap = decode_ap(guest, slot);
    if (!ap) continue;
    if (auto sentence = ap_damage(guest, *ap)) damage.push_back(std::move(*sentence));
    aps.push_back(*ap);
  }
  if (!aps.empty()) find_owners(guest, aps);
  return aps;
}

}  // namespace procscope
