#include "debuginfo/code_map.h"

#include <algorithm>

namespace procscope {

namespace {

/// ARM's tools put a mapping symbol, such as "$t" or "$d.12", wherever the kind of bytes changes.
std::optional<CodeKind> mapped_kind(std::string_view name) {
  name = name.substr(0, name.find('.'));
  if (name == "$a") return CodeKind::Arm;
  if (name == "$t") return CodeKind::Thumb;
  if (name == "$d") return CodeKind::Data;
  return std::nullopt;
}

std::optional<CodeKind> kind_in(const std::map<Address, CodeKind>& kinds, Address address) {
  const auto after = kinds.upper_bound(address);
  if (after == kinds.begin()) return std::nullopt;
  return std::prev(after)->second;
}

}  // namespace

CodeMap::CodeMap(const Elf& elf) {
  using SymbolType = Elf::Symbol::Type;
  const bool arm = elf.machine() == Elf::Machine::Arm;
  const std::vector<Elf::Section> sections = elf.sections();
  std::vector<Elf::Symbol> symbols = elf.symbols();
  std::erase_if(symbols, [&](const Elf::Symbol& symbol) { return !elf.is_placed(symbol); });

  areas_.resize(sections.size());
  for (std::size_t i = 0; i < sections.size(); ++i) {
    if (!sections[i].allocated || elf.relocatable()) continue;
    areas_[i].range = sections[i].range;
    if (!sections[i].executable) areas_[i].kinds[sections[i].range.start] = CodeKind::Data;
  }
  const auto area_of = [&](const Elf::Symbol& symbol) {
    return symbol.section < areas_.size() ? &areas_[symbol.section] : nullptr;
  };

  for (const Elf::Symbol& symbol : symbols) {
    Area* const area = area_of(symbol);
    if (symbol.type == SymbolType::Function) {
      const Address start(symbol.value & ~1U);
      routines_.insert(start);
      auto& kinds = area != nullptr ? area->kinds : absolute_functions_;
      if (arm) kinds[start] = symbol.value % 2 != 0 ? CodeKind::Thumb : CodeKind::Arm;
    } else if (symbol.type == SymbolType::Object && arm && area != nullptr) {
      area->kinds[Address(symbol.value)] = CodeKind::Data;
    }
  }
  // Mapping symbols are exact, so they overrule the others.
  for (const Elf::Symbol& symbol : symbols) {
    Area* const area = area_of(symbol);
    const auto kind = mapped_kind(symbol.name);
    if (arm && kind && area != nullptr) area->kinds[Address(symbol.value)] = *kind;
  }
  // Hand-written assembly seldom says that a label is a function.
  for (const Elf::Symbol& symbol : symbols) {
    const Area* const area = area_of(symbol);
    const Address address(symbol.value & ~1U);
    if (symbol.type == SymbolType::None && symbol.binding != Elf::Symbol::Binding::Local &&
        area != nullptr && area->range.contains(address) &&
        kind_in(area->kinds, address) != CodeKind::Data) {
      routines_.insert(address);
    }
  }
}

std::optional<CodeKind> CodeMap::kind_at(Address address) const {
  const auto function = absolute_functions_.find(address);
  std::optional<CodeKind> kind;
  for (const Area& area : areas_) {
    if (!area.range.contains(address)) continue;
    kind = kind_in(area.kinds, address);
    // If overlays share an address, prefer one that has code there.
    if (kind && kind != CodeKind::Data) return kind;
  }
  return function != absolute_functions_.end() ? function->second : kind;
}

bool CodeMap::has_code_at(Address address) const {
  return std::ranges::any_of(areas_, [&](const Area& area) {
    return area.range.contains(address) && kind_in(area.kinds, address) != CodeKind::Data;
  });
}

Address CodeMap::routine_before(Address address) const {
  const auto after = routines_.upper_bound(address);
  return after == routines_.begin() ? Address() : *std::prev(after);
}

Address CodeMap::end_of_data(AddressRange ram) const {
  Address end;
  for (const Area& area : areas_) {
    const Address area_end = area.range.start + area.range.size;
    if (area.range.size != 0 && ram.contains(area.range.start) && ram.contains(area_end - 1)) {
      end = std::max(end, area_end);
    }
  }
  return end;
}

}  // namespace procscope
