#include "mgba-plugin/discovery/explorer.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>
#include <vector>

#include "decode/discovery.h"
#include "mgba-plugin/machine/libmgba.h"
#include "mgba-plugin/probes/taps.h"
#include "target/gba.h"

namespace procscope::mgba {

namespace {

/// A game may use no AP for minutes. So once procs can be traced, wait only this long for APs.
constexpr Frame kFramesForAps = 60;
constexpr std::size_t kDeepest = 256;
constexpr std::uint32_t kApAnimationStart = 0x08;
constexpr std::uint32_t kApLayer = 0x1E;

/// Keeps a stack of every call with its arguments. It identifies a routine when a call does
/// something that only that routine does.
class Explorer final : private TapListener {
 public:
  Explorer(Machine& machine, const Profile& profile, const Profile& other)
      : machine_(machine),
        cpu_(machine.cpu()),
        memory_(machine.memory()),
        profile_(profile),
        taps_(machine, *this),
        unlinked_(profile.proc.slots) {
    for (std::size_t i = 0; i < kSiteCount; ++i) {
      for (const Address claim : {profile.sites[i].address, other.sites[i].address}) {
        if (claim) claims_[table_index(claim)] = true;
      }
    }
    taps_.mark_loads(Owner::Explorer, Taps::kEverywhere);
    taps_.mark_stores(Owner::Explorer, Taps::kEverywhere);
    for (Address target; Taps::kEverywhere.contains(target); target = target + 2) {
      taps_.mark_branch(Owner::Explorer, target);
    }
    taps_.set_extras(Owner::Explorer, {.halfword_loads = true});
  }

  void run_frame() {
    do {
      // The program counter is one instruction ahead. Null keeps an interrupt from counting as a
      // call.
      next_ = machine_.at_instruction() ? Address(reg(cpu_, ARM_PC)) : Address();
    } while (!machine_.step());
  }

  bool has_seen(std::initializer_list<Site> sites) const {
    return std::ranges::all_of(sites, [&](Site site) { return seen_.found.contains(site); });
  }

  const Sightings& sightings() const { return seen_; }

 private:
  struct Entry {
    Address routine, r0, r1;
    std::uint64_t entered = 0;
  };
  struct Call : Entry {
    Address return_address;
    std::uint32_t stack_pointer = 0;
    /// The addresses named by a profile that this call began at, or has jumped to since.
    std::vector<Entry> claims;
    /// It has not branched yet, so it may turn out to be a veneer.
    bool fresh = true;
  };
  struct Load {
    Address address, routine;
  };

  static constexpr std::size_t kTableSize = 0x1000;
  static std::size_t table_index(Address routine) { return routine.value() / 2 % kTableSize; }

  void see(Site site, Address address) {
    seen_.borne_out.emplace(site, address);
    if (!seen_.found.emplace(site, address).second) return;
    if (site == Site::Handlers || !profile_.at(site))
      profile_.set(site, address, Origin::Discovered);
  }

  /// Confirms each address in the current calls' `claims` whose arguments satisfy `fits`.
  template <typename Fits>
  void bear_out(Site site, Fits fits) {
    for (const Call& call : calls_) {
      for (const Entry& claim : call.claims) {
        if (fits(claim)) seen_.borne_out.emplace(site, claim.routine);
      }
    }
  }

  /// Takes the innermost call that satisfies `fits` as the routine for `site`.
  template <typename Fits>
  void see_call(Site site, Fits fits) {
    const auto call = std::find_if(calls_.rbegin(), calls_.rend(), fits);
    if (call != calls_.rend()) see(site, call->routine);
    bear_out(site, fits);
  }

  Entry entry_at(Address routine) const {
    return {routine, Address(reg(cpu_, 0)), Address(reg(cpu_, 1)), machine_.cycles()};
  }

  void branched(Owners /*owners*/, Address target) override {
    // An interrupt has a stack of its own.
    if (!next_ || !in_game_mode(cpu_)) return;
    const std::uint32_t stack_pointer = reg(cpu_, ARM_SP);
    const Address link(reg(cpu_, ARM_LR) & ~1U);
    // A call whose stack frame has been released is over, even if it did not return normally.
    while (!calls_.empty() && calls_.back().stack_pointer < stack_pointer) calls_.pop_back();
    if (!calls_.empty() && calls_.back().return_address == target &&
        calls_.back().stack_pointer == stack_pointer) {
      return calls_.pop_back();
    }

    constexpr std::uint32_t kLongestJumpWithin = 0x200;
    if (!calls_.empty() && std::exchange(calls_.back().fresh, false)) {
      Call& call = calls_.back();
      if (call.stack_pointer == stack_pointer && call.return_address == link &&
          target - call.routine > kLongestJumpWithin) {
        call.routine = target;
        call.fresh = true;
      }
    }
    if (link == next_) {
      if (calls_.size() == kDeepest) calls_.clear();
      calls_.push_back({entry_at(target), link, stack_pointer});
    }
    if (claims_[table_index(target)] && !calls_.empty()) {
      // A loop may come back to its routine's first instruction for ever.
      std::vector<Entry>& claims = calls_.back().claims;
      if (std::ranges::count(claims, target, &Entry::routine) == 0)
        claims.push_back(entry_at(target));
    }
    look_for_dispatch(target);
  }

  /// A dispatch is a branch with a proc in r0, to an address that was just loaded from a table, at
  /// the index of that proc's opcode.
  void look_for_dispatch(Address target) {
    const Address proc(reg(cpu_, 0));
    if (!profile_.slot_of(proc)) return;
    const Address cursor = profile_.proc.cursor.pointer(memory_, proc);
    const std::uint32_t opcode = memory_.u16(cursor).value_or(0);
    const Load& load = last_load_of(target);
    const Address table = load.address - 4 * opcode;
    if (load.routine != target || !is_handler_table(memory_, profile_, table)) return;

    see(Site::Handlers, table);
    if (cursor != profile_.proc.script.pointer(memory_, proc)) return;
    const Address parent = profile_.proc.parent.pointer(memory_, proc);
    see_call(Site::ProcStart,
             [&](const Entry& call) { return call.r0 == cursor && call.r1 == parent; });
  }

  Load& last_load_of(Address routine) { return loads_[table_index(routine)]; }

  bool in_stack_frame(Address address) const {
    constexpr std::uint32_t kLargestFrame = 0x100;
    return address - Address(reg(cpu_, ARM_SP)) < kLargestFrame;
  }

  void loaded(Owners /*owners*/, const Access& load) override {
    const Address address = load.address;
    const Address routine(load.value & ~1U);
    if (!in_stack_frame(address)) last_load_of(routine) = {address, routine};
    // Only the routine that draws an AP reads its layer field.
    if (const Address ap = address - kApLayer; profile_.ap_slot_of(ap)) {
      const auto takes_ap = [&](const Entry& call) { return call.r0 == ap; };
      see_call(Site::ApDisplay, takes_ap);
      bear_out(Site::ApUpdate, takes_ap);
    }
  }

  void stored(Owners /*owners*/, const Access& store) override {
    if (store.size != 4) return;
    const Address address = store.address;
    const std::uint32_t value = store.value;
    if (profile_.pool().contains(address)) return stored_in_pool(address, value);
    if (address == profile_.at(Site::FreeTop) && !has_seen({Site::Handlers})) {
      bear_out(Site::ProcInit,
               [&](const Entry&) { return Address(value) == profile_.at(Site::FreeList); });
    }
    if (!seen_.borne_out.contains({Site::ApArray, profile_.at(Site::ApArray)})) {
      look_for_cleared_aps(address, value);
    }
    if (!profile_.at(Site::ApArray)) return;

    if (profile_.ap_slot_of(address) && value != 0) {
      see_call(Site::ApCreate, [&](const Entry& call) { return call.r0 == Address(value); });
    } else if (const Address ap = address - kApAnimationStart; profile_.ap_slot_of(ap)) {
      look_for_switch(ap, Address(value));
    }
  }

  /// The switch routine is the outermost call that was given the AP and this animation's index. A
  /// helper may take the same two arguments, also while the AP is created or gets another
  /// definition.
  void look_for_switch(Address ap, Address animation) {
    const Address definition = memory_.pointer(ap);
    const Address table = definition + memory_.u16(definition + 2).value_or(0);
    if (!has_seen({Site::ApCreate}) || std::ranges::any_of(calls_, [&](const Call& call) {
          return call.routine == seen_.found.at(Site::ApCreate) ||
                 (call.r0 == ap && call.r1 == definition);
        })) {
      return;
    }
    const auto fits = [&](const Entry& candidate) {
      const std::uint32_t index = candidate.r1.value();
      return candidate.r0 == ap && index < 0x100 &&
             table + memory_.u16(table + 2 * index).value_or(0) == animation;
    };
    const auto call = std::ranges::find_if(calls_, fits);
    if (call != calls_.end()) see(Site::ApSwitch, call->routine);
    bear_out(Site::ApSwitch, fits);
  }

  /// The callback that SLEEP's own handler gives its proc.
  void look_for_sleep(Address proc, Address callback) {
    constexpr std::uint32_t kSleep = 0x0E;
    if (profile_.slot_of(proc) && has_seen({Site::Handlers}) && !calls_.empty() &&
        calls_.back().routine == handler(kSleep)) {
      see(Site::SleepCallback, profile_.code_address(callback));
    }
  }

  /// The routine that ends a proc both unlinks it and frees it. Each of its helpers does only one
  /// of the two.
  void stored_in_pool(Address address, std::uint32_t value) {
    if (value != 0) return look_for_sleep(address - profile_.proc.repeat.offset, Address(value));
    if (const auto slot = profile_.slot_of(address - profile_.proc.newer.offset)) {
      unlinked_[*slot] = machine_.cycles();
    }
    const Address proc = address - profile_.proc.script.offset;
    const auto slot = profile_.slot_of(proc);
    if (!slot || !has_seen({Site::Handlers})) return;
    const auto fits = [&](const Entry& candidate) {
      return candidate.r0 == proc && candidate.entered < unlinked_[*slot];
    };
    const auto call = std::find_if(calls_.rbegin(), calls_.rend(), fits);
    if (call != calls_.rend() && !is_handler(call->routine)) see(Site::ProcEnd, call->routine);
    bear_out(Site::ProcEnd, fits);
  }

  Address handler(std::uint32_t opcode) const {
    return profile_.code_address(memory_.pointer(profile_.at(Site::Handlers) + 4 * opcode));
  }

  bool is_handler(Address routine) const {
    for (std::uint32_t i = 0; i < profile_.instructions.dictionaries.front(); ++i) {
      if (handler(i) == routine) return true;
    }
    return false;
  }

  /// At boot the game clears the first word of each AP slot, one after the other.
  void look_for_cleared_aps(Address address, std::uint32_t value) {
    if (!gba::is_ram(address) || in_stack_frame(address)) return;
    const std::uint32_t stride = profile_.ap_size;
    if (value == 0 && !cleared_.empty() &&
        (address == cleared_.back() + stride || address == cleared_.back() - stride)) {
      return cleared_.push_back(address);
    }
    if (cleared_.size() == profile_.ap_slots) see(Site::ApArray, std::ranges::min(cleared_));
    cleared_.clear();
    if (value == 0) cleared_.push_back(address);
  }

  Machine& machine_;
  ARMCore& cpu_;
  const Memory& memory_;
  Profile profile_;
  Taps taps_;

  /// The address after the current instruction, where the CPU continues if there is no branch.
  Address next_;
  std::vector<Call> calls_;
  std::array<Load, kTableSize> loads_{};
  /// Whether an address with this index may be one that a profile names.
  std::array<bool, kTableSize> claims_{};
  /// When each slot's link to a newer sibling was last cleared.
  std::vector<std::uint64_t> unlinked_;
  std::vector<Address> cleared_;
  Sightings seen_;
};

}  // namespace

Sightings explore(Machine& machine, const Profile& profile, const Profile& other, Frame frames) {
  Explorer explorer(machine, profile, other);
  for (Frame frame = 0; frame < frames && !machine.has_crashed(); ++frame) {
    explorer.run_frame();
    if (!explorer.has_seen({Site::Handlers, Site::ProcStart, Site::ProcEnd})) continue;
    if (explorer.has_seen({Site::ApCreate, Site::ApSwitch, Site::ApDisplay})) break;
    frames = std::min(frames, frame + kFramesForAps);
  }
  return explorer.sightings();
}

}  // namespace procscope::mgba
