#include "debuginfo/debug_info.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "debuginfo/code_map.h"
#include "debuginfo/dwarf_tables.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

/// One ELF. Each of its three parts is read when it is first asked for.
class DebugInfo::Module {
 public:
  Module(std::span<const std::uint8_t> bytes, std::string name, std::shared_ptr<const void> owner)
      : bytes_(bytes), name_(std::move(name)), owner_(std::move(owner)) {}

  const CodeMap& code() const {
    std::call_once(code_once_, [&] {
      try {
        const Elf elf(bytes_, name_);
        code_ = CodeMap(elf);
        refusal_ = why_no_dwarf(elf);
      } catch (const Error& error) {
        refusal_ = error.what();
      }
    });
    return code_;
  }

  const dwarf::Lines& lines() const {
    std::call_once(lines_once_, [&] {
      if (refusal().empty()) dwarf::read_lines(Elf(bytes_, name_), lines_);
    });
    return lines_;
  }

  const dwarf::Entries& entries() const {
    std::call_once(entries_once_, [&] {
      if (refusal().empty()) dwarf::read_entries(Elf(bytes_, name_), entries_);
    });
    return entries_;
  }

  std::string problem() const {
    const std::string& damage = lines().damage.empty() ? entries().damage : lines().damage;
    if (damage.empty()) return refusal();
    return fmt::format(
        "{}: this ELF's debugging information is damaged ({}), so some source lines or types are "
        "missing. Build it again.",
        name_, printable(damage));
  }

  /// A value that is the same throughout one routine or inlined copy, and differs between them.
  std::pair<std::uint64_t, Address> scope_at(Address address) const {
    const auto& scopes = entries().scopes;
    const auto innermost = std::find_if(scopes.rbegin(), scopes.rend(), [&](const auto& scope) {
      return scope.range.contains(address);
    });
    if (innermost != scopes.rend()) return {innermost->id, Address()};
    return {0, code().routine_before(address)};
  }

 private:
  static std::string why_no_dwarf(const Elf& elf) {
    const auto because = [&](std::string_view reason, std::string_view remedy) {
      return fmt::format("{}: this ELF {}, so there are no source lines or types. {}.", elf.name(),
                         reason, remedy);
    };
    if (elf.relocatable()) return because("has not been linked", "Use the linked ELF");
    bool found = false;
    for (const Elf::Section& section : elf.sections()) {
      if (section.name.starts_with(".zdebug_") ||
          (section.compressed && section.name.starts_with(".debug_"))) {
        return because("has compressed debugging information", "Build it without -gz");
      }
      found = found || (section.name == ".debug_info" && !section.bytes.empty());
    }
    return found ? ""
                 : because("has no debugging information", "Build with -g, and do not strip it");
  }

  const std::string& refusal() const {
    code();
    return refusal_;
  }

  std::span<const std::uint8_t> bytes_;
  std::string name_;
  std::shared_ptr<const void> owner_;
  mutable std::once_flag code_once_, lines_once_, entries_once_;
  mutable CodeMap code_;
  /// Why the DWARF is not read at all.
  mutable std::string refusal_;
  mutable dwarf::Lines lines_;
  mutable dwarf::Entries entries_;
};

namespace {

Address without_thumb_bit(Address address) { return Address(address.value() & ~1U); }

/// Whether the last parts of `path` are `end`. Both are normal paths.
bool path_ends_with(std::string_view path, std::string_view end) {
  if (end.empty() || end.size() > path.size()) return false;
  const std::size_t start = path.size() - end.size();
  return equal_ignoring_case(path.substr(start), end) && (start == 0 || path[start - 1] == '/');
}

Place place_of(const dwarf::Entries::Variable& variable) {
  return {variable.address, variable.type->size, variable.type};
}

Place choose_variable(const std::string& name, const std::vector<dwarf::Entries::Variable>& all) {
  if (all.size() == 1) return place_of(all.front());
  std::string addresses;
  for (const auto& variable : all) {
    if (variable.external) return place_of(variable);
    addresses += (addresses.empty() ? "" : ", ") + to_string(variable.address);
  }
  throw Error(fmt::format("Several static variables are called {}. Give one's address: {}.",
                          printable(name), addresses));
}

}  // namespace

DebugInfo::DebugInfo(std::span<const std::uint8_t> elf, std::string name,
                     std::shared_ptr<const void> owner)
    : modules_{std::make_shared<const Module>(elf, std::move(name), std::move(owner))} {}

DebugInfo DebugInfo::owning(Bytes elf, std::string name) {
  const auto owner = std::make_shared<const Bytes>(std::move(elf));
  return {*owner, std::move(name), owner};
}

DebugInfo DebugInfo::merged(const DebugInfo& later) const {
  DebugInfo both = later;
  both.modules_.insert(both.modules_.end(), modules_.begin(), modules_.end());
  return both;
}

std::string DebugInfo::problem() const {
  std::string problems;
  for (const auto& module : modules_) {
    const std::string problem = module->problem();
    if (!problem.empty()) problems += (problems.empty() ? "" : " ") + problem;
  }
  return problems;
}

std::optional<SourceLine> DebugInfo::line_at(Address address) const {
  for (const auto& module : modules_) {
    const dwarf::Lines& lines = module->lines();
    const auto after =
        std::ranges::upper_bound(lines.rows, address, {}, &dwarf::Lines::Row::address);
    if (after != lines.rows.begin()) {
      const dwarf::Lines::Row& row = *std::prev(after);
      if (address - row.address < row.size) return SourceLine{lines.files[row.file], row.line};
    }
    // This ELF's own code has replaced whatever an earlier one had there.
    if (module->code().has_code_at(address)) break;
  }
  return std::nullopt;
}

std::vector<Address> DebugInfo::addresses_of(std::string_view file, std::uint32_t line) const {
  const std::string wanted = normal_source_path(file);
  std::uint32_t best = UINT32_MAX;
  std::vector<std::pair<const Module*, Address>> candidates;
  for (const auto& module : modules_) {
    const dwarf::Lines& lines = module->lines();
    std::vector<bool> matches(lines.files.size());
    for (std::size_t i = 0; i < matches.size(); ++i) {
      matches[i] = path_ends_with(lines.files[i], wanted);
    }
    for (const dwarf::Lines::Row& row : lines.rows) {
      if (!row.statement || !matches[row.file] || row.line < line || row.line > best) continue;
      if (row.line < best) candidates.clear();
      best = row.line;
      candidates.emplace_back(module.get(), row.address);
    }
  }
  std::set<std::pair<const Module*, std::pair<std::uint64_t, Address>>> scopes;
  std::set<Address> firsts;
  for (const auto& [module, address] : candidates) {
    if (scopes.emplace(module, module->scope_at(address)).second) firsts.insert(address);
  }
  return {firsts.begin(), firsts.end()};
}

std::optional<CodeKind> DebugInfo::kind_at(Address address) const {
  for (const auto& module : modules_) {
    if (const auto kind = module->code().kind_at(address)) return kind;
  }
  return std::nullopt;
}

bool DebugInfo::is_routine(Address address) const {
  const Address start = without_thumb_bit(address);
  return start && std::ranges::any_of(modules_, [&](const auto& module) {
           return module->code().routine_before(start) == start;
         });
}

Address DebugInfo::end_of_data(AddressRange ram) const {
  Address end;
  for (const auto& module : modules_) end = std::max(end, module->code().end_of_data(ram));
  return end;
}

std::optional<Place> DebugInfo::find(std::string_view path, const Memory& memory) const {
  const std::size_t end = std::min(path.find_first_of(".[-"), path.size());
  const std::string name(trim(path.substr(0, end)));
  for (const auto& module : modules_) {
    const auto& variables = module->entries().variables;
    const auto found = variables.find(name);
    if (found == variables.end()) continue;
    return follow_path(choose_variable(name, found->second), name, path.substr(end), memory);
  }
  return std::nullopt;
}

std::optional<std::string> DebugInfo::path_of(Address address, std::uint32_t size) const {
  for (const auto& module : modules_) {
    std::optional<std::string> path;
    for (const auto& [name, variables] : module->entries().variables) {
      for (const auto& variable : variables) {
        const std::uint64_t end = std::uint64_t{address - variable.address} + std::max(size, 1U);
        if (end > variable.type->size) continue;
        if (path) return std::nullopt;
        path = name + steps_to(place_of(variable), {address, size});
      }
    }
    if (path) return path;
  }
  return std::nullopt;
}

const Type* DebugInfo::argument_type(Address routine) const {
  for (const auto& module : modules_) {
    const auto& parameters = module->entries().first_parameters;
    const auto found = parameters.find(without_thumb_bit(routine));
    if (found == parameters.end()) continue;
    const Type& type = *found->second;
    return type.kind == Type::Kind::Pointer && type.target->has_members() ? type.target : nullptr;
  }
  return nullptr;
}

}  // namespace procscope
