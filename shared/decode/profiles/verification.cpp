#include "decode/discovery.h"
#include "guest/format.h"

namespace procscope {

namespace {

using Objection = std::optional<std::string>;

Objection check_free_list(const Memory& memory, const Profile& profile) {
  // A pool that has overflowed has its top past the end of the list.
  constexpr std::uint32_t kOverflow = 64;
  const std::uint32_t slots = profile.proc.slots;
  const Address list = profile.at(Site::FreeList);
  const Address top = memory.pointer(profile.at(Site::FreeTop));
  if (top - list > 4 * (slots + kOverflow) || (top - list) % 4 != 0) {
    return fmt::format("the free list's top at {} holds {}, not a place in the list at {}",
                       profile.at(Site::FreeTop), top, list);
  }

  // The engine never reads the entries below the top, and our agent for Dolphin clears them.
  std::uint32_t wrong = 0;
  for (std::uint32_t i = 0; i < slots; ++i) {
    const Address entry = memory.pointer(list + 4 * i);
    if (!profile.slot_of(entry) && (entry || list + 4 * i >= top)) ++wrong;
  }
  const Address after = memory.pointer(list + 4 * slots);
  if (wrong > slots / 8 || (after && !profile.slot_of(after))) {
    return fmt::format("the free list at {} does not hold the {} slots of a proc pool at {}", list,
                       slots, profile.at(Site::Pool));
  }
  return std::nullopt;
}

Objection check_roots(const Memory& memory, const Profile& profile) {
  const Address roots = profile.at(Site::Roots);
  if (!roots) return std::nullopt;
  const ProcLayout& layout = profile.proc;
  std::uint32_t right = 0;
  std::uint32_t wrong = 0;
  for (std::uint32_t tree = 0; tree < layout.trees; ++tree) {
    const Address root = memory.pointer(roots + 4 * tree);
    if (root) ++(profile.slot_of(root) ? right : wrong);
  }
  std::uint32_t live = 0;
  for (std::uint32_t slot = 0; slot < layout.slots; ++slot) {
    if (layout.script.pointer(memory, profile.slot_address(slot))) ++live;
  }
  // One proc may be alive and not linked yet.
  if (wrong <= layout.trees / 2 && (right != 0 || live <= 1)) return std::nullopt;
  return fmt::format("the tree roots at {} do not lead to the procs at {}", roots,
                     profile.at(Site::Pool));
}

Objection check_handlers(const Memory& memory, const Profile& profile) {
  const Address handlers = profile.at(Site::Handlers);
  const Address registry = profile.at(Site::Registry);
  const Address table = registry ? memory.pointer(registry) : handlers;
  if (registry && handlers && table != handlers) {
    return fmt::format("the registry at {} begins with {}, not the dictionary at {}", registry,
                       table, handlers);
  }
  if ((!registry && !handlers) || is_handler_table(memory, profile, table)) return std::nullopt;
  return fmt::format("there is no table of {} instruction handlers at {}",
                     profile.instructions.dictionaries.front(), table);
}

}  // namespace

bool is_handler_table(const Memory& memory, const Profile& profile, Address table) {
  if (!table || table.value() % 4 != 0) return false;
  for (std::uint32_t i = 0; i < profile.instructions.dictionaries.front(); ++i) {
    const Address handler = memory.pointer(table + 4 * i);
    const bool aligned = handler.value() % 4 == 0 || (profile.thumb && handler.value() % 2 == 1);
    if (!handler || !aligned || !memory.contains(handler)) return false;
  }
  return true;
}

Verdict verify(const Memory& memory, const Profile& profile) {
  for (const Site site : {Site::Pool, Site::FreeList, Site::FreeTop}) {
    if (!profile.at(site)) {
      return {Verdict::Kind::Contradicted, fmt::format("no {} address is known", to_string(site))};
    }
  }
  const AddressRange pool = profile.pool();
  if (!memory.contains(pool.start, pool.size)) {
    return {Verdict::Kind::Contradicted,
            fmt::format("a proc pool at {} would lie outside memory", pool.start)};
  }
  const Address registry = profile.at(Site::Registry);
  const Objection list = check_free_list(memory, profile);
  if (!memory.pointer(profile.at(Site::FreeTop)) ||
      (!list && registry && !memory.pointer(registry))) {
    return {Verdict::Kind::NotSetUp, fmt::format("no proc pool at {}", pool.start)};
  }
  for (const Objection& problem :
       {list, check_roots(memory, profile), check_handlers(memory, profile)}) {
    if (problem) return {Verdict::Kind::Contradicted, *problem};
  }
  return {};
}

}  // namespace procscope
