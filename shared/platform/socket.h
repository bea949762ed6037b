#pragma once

// TCP within this computer.

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace procscope::platform {

class Connection {
 public:
  virtual ~Connection() = default;
  /// Waits at most `patience` for space in the send buffer. The next receive() reports a failure.
  virtual void send(std::string_view text, std::chrono::milliseconds patience) const = 0;
  /// How many bytes came within `patience`; empty once the other end has closed.
  virtual std::optional<std::size_t> receive(std::span<std::uint8_t> buffer,
                                             std::chrono::milliseconds patience) const = 0;
  /// Whether the other end has closed, though there may be bytes left to receive.
  virtual bool hung_up() const = 0;
};

/// Throws std::system_error.
std::unique_ptr<Connection> connect_to_loopback(std::uint16_t port,
                                                std::chrono::milliseconds patience);

class Listener {
 public:
  virtual ~Listener() = default;
  virtual std::uint16_t port() const = 0;
  /// Null if nobody came within `patience`.
  virtual std::unique_ptr<Connection> accept(std::chrono::milliseconds patience) const = 0;
};

/// On a free port, if `port` is 0. No other computer can connect. Throws std::system_error.
std::unique_ptr<Listener> listen_on_loopback(std::uint16_t port);

}  // namespace procscope::platform
