#include "debuginfo/types.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

struct NamedPlace {
  std::string_view name;
  Place place;
};

/// The named members of a struct or union, with those of its anonymous members.
std::vector<NamedPlace> fields_of(const Place& record) {
  // A damaged type may contain itself.
  constexpr std::size_t kMemberLimit = 65536;
  std::vector<NamedPlace> fields;
  std::vector<NamedPlace> pending{{"", record}};
  for (std::size_t seen = 0; !pending.empty() && seen < kMemberLimit;) {
    const NamedPlace next = pending.back();
    pending.pop_back();
    if (!next.name.empty()) {
      fields.push_back(next);
      continue;
    }
    const auto& members = next.place.type->members;
    for (auto member = members.rbegin(); member != members.rend(); ++member, ++seen) {
      const std::uint32_t size = member->bit_size != 0
                                     ? (member->bit_shift + member->bit_size + 7) / 8
                                     : member->type->size;
      pending.push_back({member->name,
                         {next.place.address + member->offset, size, member->type,
                          member->bit_shift, member->bit_size}});
    }
  }
  return fields;
}

Place element_at(Address first, const Type& element, std::uint32_t index) {
  return {first + index * element.size, element.size, &element};
}

std::optional<NamedValue> read_value(const Place& place, const Memory& memory) {
  const auto bytes = memory.bytes(place.address, place.size);
  if (bytes.empty() || bytes.size() > 8) return std::nullopt;
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bits = bits << 8U | bytes[memory.byte_order() == std::endian::big ? i : bytes.size() - 1 - i];
  }
  const std::uint32_t width = place.bit_size != 0 ? place.bit_size : place.size * 8;
  const std::uint64_t mask = ~std::uint64_t{0} >> (64 - width);
  bits = bits >> place.bit_shift & mask;
  if (place.type->is_signed && bits >> (width - 1) != 0) bits |= ~mask;

  NamedValue value{.size = place.size,
                   .value = static_cast<std::int64_t>(bits),
                   .is_pointer = place.type->kind == Type::Kind::Pointer,
                   .type = place.type};
  for (const Type::Enumerator& enumerator : place.type->enumerators) {
    // Old compilers write a negative enumerator without its sign.
    if (static_cast<std::uint32_t>(enumerator.value) != static_cast<std::uint32_t>(bits)) continue;
    value.enumerator = enumerator.name;
    break;
  }
  return value;
}

struct Flattener {
  const Memory& memory;
  Address start;
  std::size_t limit;
  /// Bounds the work in a huge array of which nothing can be read.
  std::size_t misses_left = 65536;
  std::vector<NamedValue> values;

  bool done() const { return values.size() >= limit || misses_left == 0; }

  void add(const Place& place, const std::string& path, int depth) {
    if (done() || depth > kNestingLimit) return;
    const std::size_t before = values.size();
    const Type& type = *place.type;
    if (type.has_members()) {
      for (const NamedPlace& field : fields_of(place)) {
        add(field.place, (path.empty() ? "" : path + ".") + std::string(field.name), depth + 1);
      }
    } else if (type.kind == Type::Kind::Array) {
      for (std::uint32_t i = 0; i < type.count && !done(); ++i) {
        add(element_at(place.address, *type.target, i), fmt::format("{}[{}]", path, i), depth + 1);
      }
    } else if (auto value = read_value(place, memory)) {
      value->path = path;
      value->offset = place.address - start;
      values.push_back(std::move(*value));
    }
    if (values.size() == before && misses_left > 0) --misses_left;
  }
};

Place pointee(const Place& pointer, const std::string& path, const Memory& memory) {
  const auto address = memory.u32(pointer.address);
  if (!address) {
    throw Error(
        fmt::format("{} is at {}, which cannot be read.", path, to_string(pointer.address)));
  }
  if (*address == 0) throw Error(fmt::format("{} is a null pointer.", path));
  if (pointer.type->target->kind == Type::Kind::Opaque) {
    throw Error(fmt::format("{} points to {}, but the ELF does not describe what is there.", path,
                            to_string(Address(*address))));
  }
  return element_at(Address(*address), *pointer.type->target, 0);
}

Place member_named(Place place, const std::string& path, std::string_view name,
                   const Memory& memory) {
  if (place.type->kind == Type::Kind::Pointer) place = pointee(place, path, memory);
  if (place.type->kind == Type::Kind::Array) {
    throw Error(fmt::format("{0} is an array. Choose an element, as in {0}[0].", path));
  }
  std::string names;
  for (const NamedPlace& field : fields_of(place)) {
    if (field.name == name) return field.place;
    names += (names.empty() ? "" : ", ") + printable(field.name);
  }
  if (names.empty()) throw Error(fmt::format("{} has no members.", path));
  throw Error(fmt::format("{} has no member \"{}\". It has {}.", path, printable(name), names));
}

Place element_numbered(const Place& place, const std::string& path, std::string_view number,
                       const Memory& memory) {
  const Type& type = *place.type;
  if (type.kind != Type::Kind::Array && type.kind != Type::Kind::Pointer) {
    throw Error(fmt::format("{} is not an array or a pointer.", path));
  }
  const auto index = parse_number(number);
  if (!index || *index > UINT32_MAX / std::max(type.target->size, 1U)) {
    throw Error(fmt::format("\"{}\" is not an index of {}. Give a number, from 0.",
                            printable(number), path));
  }
  if (type.count != 0 && *index >= type.count) {
    throw Error(fmt::format("{} has no element {}. It has 0 to {}.", path, *index, type.count - 1));
  }
  const Address first =
      type.kind == Type::Kind::Array ? place.address : pointee(place, path, memory).address;
  return element_at(first, *type.target, static_cast<std::uint32_t>(*index));
}

}  // namespace

std::vector<NamedValue> values_of(const Place& place, const Memory& memory, std::size_t limit) {
  Flattener flattener{.memory = memory, .start = place.address, .limit = limit};
  if (place.type != nullptr) flattener.add(place, "", 0);
  return std::move(flattener.values);
}

Place follow_path(Place place, std::string_view name, std::string_view steps,
                  const Memory& memory) {
  std::string_view rest = trim(steps);
  std::string path = printable(name);
  while (!rest.empty()) {
    std::size_t end = rest.find(']');
    if (rest.starts_with('[') && end != std::string_view::npos) {
      place = element_numbered(place, path, trim(rest.substr(1, end - 1)), memory);
      ++end;
    } else if (rest.starts_with('.') || rest.starts_with("->")) {
      const std::size_t start = rest.starts_with('.') ? 1 : 2;
      end = std::min(rest.find_first_of(".[-", start), rest.size());
      place = member_named(place, path, trim(rest.substr(start, end - start)), memory);
    } else {
      throw Error(fmt::format("\"{}\" cannot follow {}. Write .member, ->member or [index].",
                              printable(rest), path));
    }
    path += trim(rest.substr(0, end));
    rest = trim(rest.substr(end));
  }
  return place;
}

std::string steps_to(Place place, AddressRange range) {
  const auto holds = [&](const Place& part) {
    return std::uint64_t{range.start - part.address} + std::max(range.size, 1U) <= part.size;
  };
  std::string steps;
  for (int depth = 0; depth < kNestingLimit; ++depth) {
    const Type& type = *place.type;
    if (type.kind == Type::Kind::Array && type.target->size != 0) {
      const std::uint32_t index = (range.start - place.address) / type.target->size;
      place = element_at(place.address, *type.target, index);
      if (!holds(place)) break;
      steps += fmt::format("[{}]", index);
      continue;
    }
    std::vector<NamedPlace> fields = fields_of(place);
    std::erase_if(fields, [&](const NamedPlace& field) {
      return !range.contains(field.place.address) &&
             !AddressRange{field.place.address, field.place.size}.contains(range.start);
    });
    std::erase_if(fields, [](const NamedPlace& field) { return field.place.size == 0; });
    if (fields.size() != 1 || !holds(fields.front().place)) break;
    place = fields.front().place;
    steps += fmt::format(".{}", fields.front().name);
  }
  return steps;
}

}  // namespace procscope
