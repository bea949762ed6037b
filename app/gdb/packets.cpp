#include "app/gdb/packets.h"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "guest/error.h"
#include "guest/text.h"

namespace procscope::gdb {

namespace {

std::string checksum_of(std::string_view text) {
  unsigned sum = 0;
  for (const std::uint8_t byte : as_bytes(text)) sum += byte;
  return fmt::format("{:02x}", sum & 0xFFU);
}

}  // namespace

std::optional<Input> PacketReader::feed(char byte) {
  // A packet never contains "$", so a "$" starts a new packet even if the last was cut short.
  if (byte == '$') {
    state_ = State::Text;
    text_.clear();
    checksum_.clear();
    return std::nullopt;
  }
  if (state_ == State::Between) {
    if (byte == '\x03') return Input{Input::Kind::Interrupt};
    return byte == '-' ? std::optional(Input{Input::Kind::Resend}) : std::nullopt;
  }
  if (state_ == State::Text) {
    if (byte == '#') {
      state_ = State::Checksum;
    } else if (text_.size() <= kPacketLimit) {
      text_ += byte;
    }
    return std::nullopt;
  }
  checksum_ += byte;
  if (checksum_.size() < 2) return std::nullopt;
  state_ = State::Between;
  const bool whole = text_.size() <= kPacketLimit && lower_case(checksum_) == checksum_of(text_);
  return Input{whole ? Input::Kind::Packet : Input::Kind::Damaged, std::exchange(text_, {})};
}

std::string framed(std::string_view text) { return fmt::format("${}#{}", text, checksum_of(text)); }

std::string to_hex(std::span<const std::uint8_t> bytes) {
  std::string digits;
  for (const std::uint8_t byte : bytes) digits += fmt::format("{:02x}", byte);
  return digits;
}

Bytes from_hex(std::string_view digits) {
  if (digits.size() % 2 != 0) throw Error("A byte has two digits.");
  Bytes bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2) {
    bytes.push_back(static_cast<std::uint8_t>(hex_number(digits.substr(i, 2))));
  }
  return bytes;
}

std::uint32_t hex_number(std::string_view digits) {
  std::uint32_t value = 0;
  const char* const end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, value, 16);
  if (parsed.ec != std::errc() || parsed.ptr != end) throw Error("That is no hexadecimal number.");
  return value;
}

}  // namespace procscope::gdb
