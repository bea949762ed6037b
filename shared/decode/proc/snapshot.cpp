#include "decode/snapshot.h"

#include <algorithm>

#include "guest/format.h"

namespace procscope {

namespace {

/// Puts the live procs in the engine's order by following its links, each link at most once.
class Forest {
 public:
  Forest(const Guest& guest, std::vector<std::string>& damage)
      : guest_(guest), layout_(guest.profile.proc), damage_(damage), seen_(layout_.slots) {
    slots_.reserve(layout_.slots);
    for (std::uint32_t slot = 0; slot < layout_.slots; ++slot) {
      slots_.push_back(decode_proc(guest, slot));
    }
    order_.reserve(static_cast<std::size_t>(std::ranges::count_if(
        slots_, [](const std::optional<Proc>& proc) { return proc.has_value(); })));
  }

  std::vector<Proc> walk() {
    for (std::uint32_t tree = 0; tree < layout_.trees; ++tree) {
      std::vector<std::uint32_t> roots;
      add_siblings(newest_root(tree), nullptr, tree, roots);
      descend(std::move(roots));
    }
    // Add the roots of orphaned subtrees first, so that their children are listed under them.
    for (const bool tops_only : {true, false}) {
      for (std::uint32_t slot = 0; slot < layout_.slots; ++slot) {
        if (slots_[slot] && !seen_[slot] && !(tops_only && has_unseen_parent(*slots_[slot]))) {
          add_orphan(slot);
        }
      }
    }
    return std::move(order_);
  }

  /// The broken links that walk() found.
  const std::vector<BrokenLink>& broken_links() const { return broken_links_; }

 private:
  Address newest_root(std::uint32_t tree) const {
    if (const Address roots = guest_.profile.at(Site::Roots)) {
      return guest_.memory.pointer(roots + 4 * tree);
    }
    for (const auto& proc : slots_) {
      if (proc && !proc->parent && proc->tree == tree &&
          !layout_.newer.pointer(guest_.memory, proc->address)) {
        return proc->address;
      }
    }
    return {};
  }

  bool has_unseen_parent(const Proc& proc) const {
    const auto parent = guest_.profile.slot_of(proc.parent);
    return parent && slots_[*parent] && !seen_[*parent];
  }

  std::string name(const Proc& proc) const {
    return fmt::format("{} at {}", proc_label(guest_, proc), proc.address);
  }

  void add_broken_link(const Proc* proc, const std::string& sentence) {
    damage_.push_back(sentence);
    broken_links_.push_back({proc != nullptr ? proc->address : Address(), sentence});
  }

  /// What is wrong with following a link to `address`, or null.
  const char* fault(Address address) const {
    const auto slot = guest_.profile.slot_of(address);
    if (!slot) return "which is no slot of the pool";
    if (!slots_[*slot]) return "which is a free slot";
    return seen_[*slot] ? "which is already in a tree: the links cross or form a cycle" : nullptr;
  }

  /// Pushes a row of siblings newest first, so that the oldest is popped first.
  void add_siblings(Address link, const Proc* parent, std::optional<std::uint32_t> tree,
                    std::vector<std::uint32_t>& pending) {
    const Proc* newer = nullptr;
    for (; link; link = layout_.older.pointer(guest_.memory, link)) {
      if (const char* problem = fault(link)) {
        std::string holder = fmt::format("The root of tree {}", tree.value_or(0));
        if (parent != nullptr) holder = "The child of " + name(*parent);
        if (newer != nullptr) holder = "The older sibling of " + name(*newer);
        add_broken_link(newer != nullptr ? newer : parent,
                        fmt::format("{} is {}, {}.", holder, link, problem));
        return;
      }
      const std::uint32_t slot = (link - guest_.profile.at(Site::Pool)) / layout_.size;
      Proc& proc = *slots_[slot];
      adopt(proc, parent, tree);
      seen_[slot] = true;
      pending.push_back(slot);
      newer = &proc;
    }
  }

  void adopt(Proc& proc, const Proc* parent, std::optional<std::uint32_t> tree) {
    const Address holder = parent != nullptr ? parent->address : Address();
    if (proc.parent != holder || (parent == nullptr && proc.tree != tree)) {
      add_broken_link(
          &proc, fmt::format(
                     "{} names {} as its parent, but is linked under {}.", name(proc),
                     layout_.parent.pointer(guest_.memory, proc.address),
                     parent != nullptr ? name(*parent) : fmt::format("tree {}", tree.value_or(0))));
    }
    proc.parent = holder;
    proc.tree = tree;
    if (parent == nullptr) return;

    proc.depth = parent->depth + 1;
    proc.orphan = parent->orphan;
    if (parent->state == ProcState::Paused) {
      proc.state = ProcState::Paused;
    } else if ((proc.flags & layout_.follows_parent_flag) != 0 && parent->lock != 0) {
      proc.state = std::min(proc.state, ProcState::Blocked);
    }
  }

  void descend(std::vector<std::uint32_t> pending) {
    while (!pending.empty()) {
      const Proc& proc = *slots_[pending.back()];
      pending.pop_back();
      if (!proc.current) {
        damage_.push_back(
            fmt::format("The cursor of {} is {}, outside memory.", name(proc), proc.cursor));
      }
      order_.push_back(proc);
      add_siblings(layout_.child.pointer(guest_.memory, proc.address), &proc, proc.tree, pending);
    }
  }

  void add_orphan(std::uint32_t slot) {
    Proc& proc = *slots_[slot];
    seen_[slot] = true;
    proc.orphan = true;
    damage_.push_back(fmt::format("No tree reaches {}, so it never runs.", name(proc)));
    descend({slot});
  }

  const Guest& guest_;
  const ProcLayout& layout_;
  std::vector<std::string>& damage_;
  std::vector<std::optional<Proc>> slots_;
  std::vector<bool> seen_;
  std::vector<Proc> order_;
  std::vector<BrokenLink> broken_links_;
};

template <typename Item, typename Key>
const Item* find_by(const std::vector<Item>& items, Key Item::*member, Key key) {
  const auto found = std::ranges::find(items, key, member);
  return found != items.end() ? &*found : nullptr;
}

}  // namespace

const Proc* Snapshot::proc_at(Address address) const {
  return find_by(procs, &Proc::address, address);
}

const Proc* Snapshot::proc_with_id(LifetimeId id) const {
  return id != 0 ? find_by(procs, &Proc::id, id) : nullptr;
}

const Ap* Snapshot::ap_in_slot(std::uint32_t slot) const { return find_by(aps, &Ap::slot, slot); }

std::vector<Proc> decode_procs(const Guest& guest, std::vector<std::string>& damage) {
  if (!guest.profile.at(Site::Pool)) return {};
  return Forest(guest, damage).walk();
}

std::vector<BrokenLink> find_broken_links(const Guest& guest) {
  if (!guest.profile.at(Site::Pool)) return {};
  std::vector<std::string> damage;
  Forest forest(guest, damage);
  forest.walk();
  return forest.broken_links();
}

Snapshot decode_snapshot(const Guest& guest) {
  Snapshot snapshot;
  snapshot.procs = decode_procs(guest, snapshot.damage);
  snapshot.aps = decode_aps(guest, snapshot.damage);
  return snapshot;
}

}  // namespace procscope
