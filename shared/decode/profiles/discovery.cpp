#include "decode/discovery.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "decode/ap_array.h"
#include "decode/script.h"

namespace procscope {

namespace {

/// Calls `visit(address, word)` for each aligned word of the profile's RAM.
template <typename Visit>
void scan(const Memory& memory, const Profile& profile, Visit visit) {
  const bool swapped = memory.byte_order() != std::endian::native;
  for (const AddressRange& range : profile.ram) {
    const auto region = std::ranges::find_if(memory.regions(), [&](const Region& candidate) {
      return candidate.start == range.start && candidate.bytes.size() >= 4;
    });
    if (region == memory.regions().end()) continue;
    const std::size_t size = std::min<std::size_t>(range.size, region->bytes.size());
    for (std::uint32_t offset = 0; offset + 4 <= size; offset += 4) {
      std::uint32_t word = 0;
      std::memcpy(&word, region->bytes.data() + offset, 4);
      visit(range.start + offset, swapped ? __builtin_bswap32(word) : word);
    }
  }
}

bool in_ram(const Profile& profile, std::uint32_t word) {
  return word % 4 == 0 && std::ranges::any_of(profile.ram, [&](const AddressRange& range) {
           return range.contains(Address(word));
         });
}

/// Finds an address for which `fits` is true, and of several, the nearest to `expected`. A stack
/// may hold a copy of the variable, but the real one is near its neighbours, because a linker keeps
/// the variables of one file together.
template <typename Fits>
Address nearest(const Memory& memory, const Profile& profile, Address expected, Fits fits) {
  if (const auto word = memory.u32(expected); word && fits(expected, *word)) return expected;
  const auto distance = [&](Address other) { return std::min(other - expected, expected - other); };
  Address best;
  scan(memory, profile, [&](Address address, std::uint32_t word) {
    if (fits(address, word) && (!best || distance(address) < distance(best))) best = address;
  });
  return best;
}

/// A possible free list: consecutive pointers that differ by multiples of the slot size, followed
/// by a zero word.
struct Run {
  Address end;
  std::uint32_t length = 0;
  std::uint32_t lowest = 0, highest = 0;
};

/// The longest few, longest first.
std::vector<Run> find_runs(const Memory& memory, const Profile& profile) {
  constexpr std::uint32_t kShortest = 3;
  constexpr std::size_t kMost = 16;
  const std::uint32_t size = profile.proc.size;
  std::vector<Run> runs;
  Run run;
  scan(memory, profile, [&](Address address, std::uint32_t word) {
    if (word == 0 || !in_ram(profile, word)) {
      if (word == 0 && run.length >= kShortest && run.highest != run.lowest) {
        run.end = address;
        runs.push_back(run);
      }
      run.length = 0;
    } else if (run.length != 0 && word % size == run.lowest % size) {
      run = {{}, run.length + 1, std::min(run.lowest, word), std::max(run.highest, word)};
    } else {
      run = {{}, 1, word, word};
    }
  });
  std::ranges::stable_sort(runs, std::greater(), &Run::length);
  runs.resize(std::min(runs.size(), kMost));
  return runs;
}

struct Pool {
  Address start;
  std::uint32_t slots = 0;
  Address list, top;
};

/// Checks a guess, and fills in its `top`. The guess is right if the list's last entries are
/// exactly the free slots, and some variable points at the first of those entries.
std::optional<Pool> confirm(const Memory& memory, Profile profile, Pool pool) {
  profile.set(Site::Pool, pool.start, Origin::Discovered);
  profile.proc.slots = pool.slots;
  if (!memory.contains(pool.start, profile.pool().size)) return std::nullopt;

  std::set<Address> free;
  for (std::uint32_t slot = 0; slot < pool.slots; ++slot) {
    const Address address = profile.slot_address(slot);
    const Address script = profile.proc.script.pointer(memory, address);
    if (!script) free.insert(address);
  }
  const Address end = pool.list + 4 * pool.slots;
  const Address top = end - 4 * static_cast<std::uint32_t>(free.size());
  for (Address entry = top; entry != end; entry = entry + 4) {
    if (free.erase(memory.pointer(entry)) == 0) return std::nullopt;
  }

  const Address known = profile.at(Site::FreeTop);
  pool.top = nearest(memory, profile, memory.pointer(known) == top ? known : end + 4,
                     [&](Address, std::uint32_t word) { return word == top.value(); });
  return pool.top ? std::optional(pool) : std::nullopt;
}

std::optional<Pool> find_pool(const Memory& memory, const Profile& profile) {
  constexpr std::uint32_t kFewestSlots = 8;
  constexpr std::uint32_t kMostSlots = 4096;
  const std::uint32_t size = profile.proc.size;
  for (const Run& run : find_runs(memory, profile)) {
    // The entries below the top are stale or zero, so the run may be shorter than the list.
    const std::uint32_t spread = (run.highest - run.lowest) / size + 1;
    for (const std::uint32_t slots : {run.length, profile.proc.slots, spread}) {
      if (slots < std::max(spread, kFewestSlots) || slots > kMostSlots) continue;
      for (const std::uint32_t start : {run.highest - (slots - 1) * size, run.lowest}) {
        const Pool guess{Address(start), slots, run.end - 4 * slots};
        if (const auto pool = confirm(memory, profile, guess)) return pool;
      }
    }
  }
  return std::nullopt;
}

Address find_roots(const Memory& memory, const Profile& profile) {
  const ProcLayout& layout = profile.proc;
  std::vector<Address> newest(layout.trees);
  for (std::uint32_t slot = 0; slot < layout.slots; ++slot) {
    const Address proc = profile.slot_address(slot);
    const std::uint32_t tree = layout.parent.pointer(memory, proc).value();
    if (layout.script.pointer(memory, proc) && tree < layout.trees &&
        !layout.newer.pointer(memory, proc)) {
      newest[tree] = proc;
    }
  }
  const auto first = std::ranges::find_if(newest, [](Address root) { return bool(root); });
  if (first == newest.end()) return {};

  const auto offset = 4 * static_cast<std::uint32_t>(first - newest.begin());
  const Address known = profile.at(Site::Roots);
  const Address expected = known ? known : profile.at(Site::FreeList) + 4 * (layout.slots + 1);
  const Address found =
      nearest(memory, profile, expected + offset, [&](Address address, std::uint32_t word) {
        if (word != first->value()) return false;
        for (std::uint32_t tree = 0; tree < layout.trees; ++tree) {
          if (memory.pointer(address - offset + 4 * tree) != newest[tree]) return false;
        }
        return true;
      });
  return found ? found - offset : Address();
}

Address find_registry(const Memory& memory, const Profile& profile) {
  constexpr std::uint32_t kEntries = 8;
  const auto used = static_cast<std::uint32_t>(profile.instructions.dictionaries.size());
  const Address expected =
      profile.at(Site::FreeList) + 4 * (profile.proc.slots + 1) + 4 * profile.proc.trees;
  return nearest(memory, profile, expected, [&](Address address, std::uint32_t word) {
    if (word == 0 || !in_ram(profile, word)) return false;
    for (std::uint32_t i = kEntries - 1; i > 0; --i) {
      const std::uint32_t other = memory.pointer(address + 4 * i).value();
      if (other != 0 && (i >= used || !in_ram(profile, other))) return false;
    }
    // The free list is a long table of pointers too, but not to code.
    return !profile.pool().contains(memory.pointer(Address(word))) &&
           is_handler_table(memory, profile, Address(word));
  });
}

/// The most common value of the name field among procs whose scripts set no name. At least two
/// different scripts must share it.
Address find_default_name(const Memory& memory, const Profile& profile) {
  const SymbolTable none;
  const Guest guest{memory, profile, none};
  std::map<Address, std::set<Address>> scripts_by_name;
  for (std::uint32_t slot = 0; slot < profile.proc.slots; ++slot) {
    const Address proc = profile.slot_address(slot);
    const Address script = profile.proc.script.pointer(memory, proc);
    if (script && !script_name_address(guest, script)) {
      scripts_by_name[profile.proc.name.pointer(memory, proc)].insert(script);
    }
  }
  const auto best = std::ranges::max_element(scripts_by_name, {},
                                             [](const auto& entry) { return entry.second.size(); });
  return best != scripts_by_name.end() && best->second.size() >= 2 ? best->first : Address();
}

Address find_ap_array(const Memory& memory, const Profile& profile) {
  Address array;
  scan(memory, profile, [&](Address slot, std::uint32_t word) {
    if (!array && word != 0 && !profile.pool().contains(slot))
      array = ap_array_around(memory, profile, slot);
  });
  return array;
}

/// GCC adds a number to the name of a static local, so "funcLut.N" matches "funcLut.12". Symbols
/// whose known size is not `table_size` are ignored. Null if several different matches remain.
const Symbol* find_named(const SymbolTable& symbols, std::string_view name,
                         std::uint32_t table_size) {
  if (!name.ends_with(".N")) return symbols.find(name);
  name.remove_suffix(1);
  const Symbol* found = nullptr;
  for (const Symbol& symbol : symbols.all()) {
    if (!symbol.name.starts_with(name) || (symbol.size != 0 && symbol.size != table_size)) continue;
    if (found != nullptr && found->address != symbol.address) return nullptr;
    found = &symbol;
  }
  return found;
}

void forget_all_but_symbols(Profile& profile) {
  for (Location& location : profile.sites) {
    if (location.origin == Origin::Symbol) continue;
    location.address = {};
    location.origin = Origin::Unknown;
  }
}

}  // namespace

Profile with_symbols(Profile profile, const SymbolTable& symbols) {
  const Address pool = profile.at(Site::Pool);
  for (std::size_t i = 0; i < kSiteCount; ++i) {
    const auto site = static_cast<Site>(i);
    for (const std::string& name : profile.location(site).symbols) {
      const Symbol* symbol = find_named(symbols, name, 4 * profile.instructions.dictionaries.at(0));
      if (symbol == nullptr) continue;
      profile.set(site, profile.code_address(symbol->address), Origin::Symbol);

      const auto count = [&](std::uint32_t size, std::uint32_t& slots) {
        constexpr std::uint32_t kMostSlots = 4096;
        if (size != 0 && symbol->size >= size && symbol->size % size == 0) {
          slots = std::min(symbol->size / size, kMostSlots);
        }
      };
      if (site == Site::Pool) count(profile.proc.size, profile.proc.slots);
      if (site == Site::ApArray) count(profile.ap_size, profile.ap_slots);
      break;
    }
  }
  if (profile.at(Site::Pool) != pool) forget_all_but_symbols(profile);
  return profile;
}

std::optional<Profile> discover(const Memory& memory, Profile profile) {
  const auto pool = find_pool(memory, profile);
  if (!pool) return std::nullopt;
  if (pool->start != profile.at(Site::Pool)) forget_all_but_symbols(profile);

  const auto found = [&](Site site, Address address) {
    if (address && address != profile.at(site)) profile.set(site, address, Origin::Discovered);
  };
  const auto search = [&](Site site, auto find) {
    if (profile.location(site).origin != Origin::Symbol) found(site, find(memory, profile));
  };
  profile.proc.slots = pool->slots;
  found(Site::Pool, pool->start);
  found(Site::FreeList, pool->list);
  if (profile.location(Site::FreeTop).origin != Origin::Symbol) found(Site::FreeTop, pool->top);
  search(Site::Roots, find_roots);
  if (profile.instructions.dictionaries.size() > 1) {
    search(Site::Registry, find_registry);
    if (const Address registry = profile.at(Site::Registry)) {
      found(Site::Handlers, memory.pointer(registry));
    }
    if (!profile.at(Site::DefaultName)) search(Site::DefaultName, find_default_name);
  }
  if (profile.ap_slots != 0) search(Site::ApArray, find_ap_array);
  return profile;
}

}  // namespace procscope
