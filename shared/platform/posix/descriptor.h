#pragma once

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <optional>
#include <span>

namespace procscope::platform {

/// Owns a file descriptor, or the -1 of a call that failed.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int get() const { return number_; }

 private:
  int number_;
};

/// Waits for one of poll()'s events or an error. Returns false after `patience`, or earlier if a
/// signal arrives.
inline bool ready_within(int descriptor, short events, std::chrono::milliseconds patience) {
  pollfd request{.fd = descriptor, .events = events};
  return poll(&request, 1, static_cast<int>(patience.count())) > 0;
}

/// How many bytes arrived within `patience`; empty at the end of input.
inline std::optional<std::size_t> read_within(int descriptor, std::span<std::uint8_t> buffer,
                                              std::chrono::milliseconds patience) {
  if (!ready_within(descriptor, POLLIN, patience)) return 0;
  const ssize_t size = read(descriptor, buffer.data(), buffer.size());
  if (size > 0) return static_cast<std::size_t>(size);
  if (size < 0 && (errno == EINTR || errno == EAGAIN)) return 0;
  return std::nullopt;
}

}  // namespace procscope::platform
