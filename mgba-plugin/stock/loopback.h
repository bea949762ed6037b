#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace procscope::mgba {

/// A TCP connection to this computer. The plugin's only calls of the operating system are here.
class Loopback {
 public:
  /// Throws std::system_error.
  explicit Loopback(std::uint16_t port, std::chrono::milliseconds patience);
  ~Loopback();
  Loopback(const Loopback&) = delete;
  Loopback& operator=(const Loopback&) = delete;

  /// Never waits. A failure shows in the next receive().
  void send(std::string_view text) const;
  /// How many bytes came within `patience`; empty once the other end has closed.
  std::optional<std::size_t> receive(std::span<std::uint8_t> buffer,
                                     std::chrono::milliseconds patience) const;
  /// Whether the other end has closed, though there may be bytes left to receive.
  bool hung_up() const;

 private:
  int socket_ = -1;
};

}  // namespace procscope::mgba
