// The `memory` and `set` commands.

#include <algorithm>

#include "commands/handlers.h"
#include "commands/native/native.h"
#include "commands/output/fields.h"
#include "cpu/where.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

constexpr std::uint32_t kUsualSize = 64, kLargestSize = 64 * 1024;
constexpr std::size_t kMostValues = 200;

std::string hex_dump(Address start, std::span<const std::uint8_t> bytes) {
  std::string text;
  for (std::uint32_t line = 0; line < bytes.size(); line += 16) {
    std::string digits, letters;
    for (const std::uint8_t byte :
         bytes.subspan(line, std::min<std::size_t>(16, bytes.size() - line))) {
      digits += fmt::format(" {:02X}", byte);
      letters += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.';
    }
    text += fmt::format("{} {:<48}  {}\n", start + line, digits, letters);
  }
  return text;
}

Row value_row(const View& view, Address base, const std::string& name, const NamedValue& value) {
  const Address pointer(static_cast<std::uint32_t>(value.value));
  return {to_string(base + value.offset), printable(value.path.empty() ? name : value.path),
          value.is_pointer  ? to_string(pointer)
          : value.value > 9 ? fmt::format("{0} (0x{0:X})", value.value)
                            : std::to_string(value.value),
          value.is_pointer ? address_note(view, pointer) : printable(value.enumerator)};
}

}  // namespace

handlers::Result handlers::memory(Debugger& debugger, Arguments& arguments) {
  const auto view = debugger.view();
  std::string where = arguments.word("a place in memory");
  const bool sized = !arguments.empty() || where.find(':') != std::string::npos;
  if (!arguments.empty()) where += fmt::format(":{}", arguments.number("a size"));
  arguments.finish();

  Place place = parse_data(view->program(), where);
  const Symbol* symbol = view->symbols->find(where);
  if (!sized && place.type == nullptr && (symbol == nullptr || symbol->size == 0)) {
    while (place.size < kUsualSize && view->memory.contains(place.address, place.size + 1))
      ++place.size;
  }
  if (sized && place.size > kLargestSize) arguments.fail("It shows up to 65536 bytes at once");
  const auto bytes = view->memory.bytes(place.address, std::min(place.size, kLargestSize));
  std::string digits;
  for (const std::uint8_t byte : bytes) digits += fmt::format("{:02X}", byte);
  Json json = {{"address", to_string(place.address)}, {"bytes", digits}};

  Rows rows;
  if (place.type != nullptr) {
    for (const NamedValue& value : values_of(place, view->memory, kMostValues)) {
      rows.push_back(value_row(*view, place.address, where, value));
      json["fields"][value.path.empty() ? where : value.path] =
          value.is_pointer ? json_of(Address(static_cast<std::uint32_t>(value.value)))
                           : Json(value.value);
    }
    if (rows.size() == kMostValues) rows.push_back({"There may be more. Name a member to see it."});
  }
  Reply reply = result(rows.empty() ? hex_dump(place.address, bytes) : table_text(rows), json);
  reply.data = place.address;
  return reply;
}

Reply set_memory(Debugger& debugger, const Place& place, std::int64_t value) {
  debugger.halt_cpu();
  const Program program = debugger.run().program();
  debugger.poke({.address = place.address, .bytes = bytes_for(program.memory, place, value)});
  return message(
      fmt::format("{} is now {}.", program.describe_data({place.address, place.size}), value));
}

handlers::Result handlers::set(Debugger& debugger, Arguments& arguments) {
  const std::string where = arguments.word("a place in memory, or a register");
  arguments.accept("=");
  const std::string text = arguments.word("a value");
  arguments.finish();
  const Program program = debugger.run().program();
  const std::int64_t value = parse_value(program, text);
  const auto index = program.symbols.find(where) == nullptr ? parse_register(where) : std::nullopt;
  if (!index) return set_memory(debugger, parse_data(program, where), value);

  debugger.poke({.cpu_register = static_cast<std::uint8_t>(*index),
                 .bytes = bytes_for(program.memory, {.size = 4}, value)});
  return message(
      fmt::format("{} is now {}.", printable(where), Address(static_cast<std::uint32_t>(value))));
}

}  // namespace procscope
