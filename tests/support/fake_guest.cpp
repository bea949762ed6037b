#include "tests/support/fake_guest.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "decode/profile_file.h"

namespace procscope::test {

namespace {

/// calloc leaves the many pages that a test never touches unmapped.
Region zeros(std::uint32_t start, std::size_t size) {
  const std::shared_ptr<void> block(std::calloc(size, 1), std::free);
  return {Address(start), {static_cast<const std::uint8_t*>(block.get()), size}, block};
}

}  // namespace

FakeGuest::FakeGuest(std::string_view game) : FakeGuest(builtin_profile(game)) {}

FakeGuest::FakeGuest(Profile layout) : profile(std::move(layout)) {
  if (profile.thumb) {
    memory = Memory(std::endian::little, {zeros(0x02000000, 0x40000), zeros(0x03000000, 0x8000),
                                          zeros(0x05000000, 0x400), zeros(0x06000000, 0x18000),
                                          zeros(0x07000000, 0x400), zeros(0x08000000, 0x1000000)});
    next_data_ = Address(0x08100000);
  } else {
    memory = Memory(std::endian::big, {zeros(0x80000000, 0x1800000)});
    next_data_ = Address(0x80100000);
  }

  const Address list = profile.at(Site::FreeList);
  for (std::uint32_t slot = 0; slot < profile.proc.slots; ++slot) {
    put(list + 4 * slot, profile.slot_address(slot).value());
  }
  put(profile.at(Site::FreeTop), list.value());
  const Address handlers = profile.at(Site::Handlers);
  for (std::uint32_t i = 0; i < profile.instructions.dictionaries.front(); ++i) {
    put(handlers + 4 * i, routine().value());
  }
  if (const Address registry = profile.at(Site::Registry)) put(registry, handlers.value());
}

void FakeGuest::put(Address address, std::uint32_t value, std::uint32_t size) {
  const auto bytes = memory.bytes(address, size);
  if (bytes.empty()) throw std::out_of_range("a test wrote to " + to_string(address));
  auto* out = const_cast<std::uint8_t*>(bytes.data());
  for (std::uint32_t i = 0; i < size; ++i) {
    const std::uint32_t place = memory.byte_order() == std::endian::little ? i : size - 1 - i;
    out[place] = static_cast<std::uint8_t>(value >> (8 * i));
  }
}

void FakeGuest::set(Address base, const Field& field, std::uint32_t value) {
  if (field.size != 0) put(base + field.offset, value, field.size);
}

Address FakeGuest::reserve(std::size_t size) {
  const Address address = next_data_;
  next_data_ = next_data_ + static_cast<std::uint32_t>((size + 3) / 4 * 4);
  return address;
}

Address FakeGuest::words(const std::vector<std::uint32_t>& values) {
  const Address address = reserve(4 * values.size());
  for (std::uint32_t i = 0; i < values.size(); ++i) put(address + 4 * i, values[i]);
  return address;
}

Address FakeGuest::halfwords(const std::vector<std::uint16_t>& values) {
  const Address address = reserve(2 * values.size());
  for (std::uint32_t i = 0; i < values.size(); ++i) put(address + 2 * i, values[i], 2);
  return address;
}

Address FakeGuest::text(std::string_view value) {
  const Address address = reserve(value.size() + 1);
  for (std::uint32_t i = 0; i < value.size(); ++i) {
    put(address + i, static_cast<std::uint8_t>(value[i]), 1);
  }
  return address;
}

Address FakeGuest::routine(std::string_view symbol) {
  constexpr std::uint32_t kSize = 32;
  const Address address = reserve(kSize);
  if (!symbol.empty()) name(address, symbol, kSize);
  return address + (profile.thumb ? 1 : 0);
}

std::vector<std::uint32_t> FakeGuest::op(std::string_view name,
                                         const std::vector<std::uint32_t>& operands) const {
  for (const auto& [key, opcode] : profile.instructions.opcodes) {
    if (opcode.name != name) continue;
    std::vector<std::uint32_t> encoded(opcode.size / 4);
    encoded[0] = opcode.code;
    for (std::size_t i = 0; i < opcode.operands.size(); ++i) {
      const std::uint32_t word = opcode.operands[i].word;
      encoded[word] |= word == 0 ? operands.at(i) << 16U : operands.at(i);
    }
    return encoded;
  }
  throw std::invalid_argument("no instruction is called " + std::string(name));
}

Address FakeGuest::script(std::initializer_list<std::vector<std::uint32_t>> instructions,
                          std::string_view symbol) {
  std::vector<std::uint32_t> all;
  for (const auto& instruction : instructions) {
    all.insert(all.end(), instruction.begin(), instruction.end());
  }
  const Address address = words(all);
  if (!symbol.empty()) name(address, symbol, static_cast<std::uint32_t>(4 * all.size()));
  return address;
}

void FakeGuest::name(Address address, std::string_view symbol, std::uint32_t size) {
  std::vector<Symbol> all(symbols.all().begin(), symbols.all().end());
  all.push_back({address, std::string(symbol), size});
  symbols = SymbolTable(std::move(all));
}

Address FakeGuest::head_of(Address parent) const {
  return parent.value() < profile.proc.trees ? profile.at(Site::Roots) + 4 * parent.value()
                                             : parent + profile.proc.child.offset;
}

Address FakeGuest::start(Address script, Address parent) {
  const ProcLayout& layout = profile.proc;
  const Address top = memory.pointer(profile.at(Site::FreeTop));
  const Address proc = memory.pointer(top);
  put(profile.at(Site::FreeTop), (top + 4).value());

  for (const Field& field : layout.header) {
    if (field.offset != layout.name.offset) set(proc, field, 0);
  }
  if (const Address name = profile.at(Site::DefaultName)) set(proc, layout.name, name.value());
  if (layout.timer_can_be_off) set(proc, layout.timer, 0xFFFF);
  set(proc, layout.script, script.value());
  set(proc, layout.cursor, script.value());
  set(proc, layout.parent, parent.value());

  const Address older = memory.pointer(head_of(parent));
  set(proc, layout.older, older.value());
  if (older) set(older, layout.newer, proc.value());
  put(head_of(parent), proc.value());
  return proc;
}

void FakeGuest::end(Address proc) {
  const ProcLayout& layout = profile.proc;
  const Address newer = layout.newer.pointer(memory, proc);
  const Address older = layout.older.pointer(memory, proc);
  if (older) set(older, layout.newer, newer.value());
  put(newer ? newer + layout.older.offset : head_of(layout.parent.pointer(memory, proc)),
      older.value());
  set(proc, layout.script, 0);

  const Address top = memory.pointer(profile.at(Site::FreeTop)) - 4;
  put(top, proc.value());
  put(profile.at(Site::FreeTop), top.value());
}

}  // namespace procscope::test
