// The framing of GDB's remote protocol: "$text#checksum".
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "guest/memory.h"

namespace procscope::gdb {

/// The longest packet that is accepted, in bytes. GDB is told this limit.
constexpr std::size_t kPacketLimit = 0x4000;

struct Input {
  enum class Kind : std::uint8_t { Packet, Damaged, Interrupt, Resend };
  Kind kind = Kind::Packet;
  std::string text;
};

class PacketReader {
 public:
  /// Returns the input that this byte completes, if any.
  std::optional<Input> feed(char byte);

 private:
  enum class State : std::uint8_t { Between, Text, Checksum };
  State state_ = State::Between;
  std::string text_, checksum_;
};

std::string framed(std::string_view text);

std::string to_hex(std::span<const std::uint8_t> bytes);
/// These two throw Error if `digits` is not all hexadecimal, or does not fit the result.
Bytes from_hex(std::string_view digits);
std::uint32_t hex_number(std::string_view digits);

}  // namespace procscope::gdb
