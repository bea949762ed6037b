#include "mgba-plugin/stock/loopback.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace procscope::mgba {

Loopback::Loopback(std::uint16_t port, std::chrono::milliseconds patience)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  // A paused mGBA accepts nobody, and once its queue is full a connect would wait for minutes.
  const timeval limit{patience.count() / 1000, patience.count() % 1000 * 1000};
  if (socket_ < 0 || setsockopt(socket_, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit) != 0 ||
      connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    const int error = errno == EINPROGRESS ? ETIMEDOUT : errno;
    if (socket_ >= 0) close(socket_);
    throw std::system_error(error, std::generic_category());
  }
}

Loopback::~Loopback() { close(socket_); }

void Loopback::send(std::string_view text) const {
  const ssize_t sent = ::send(socket_, text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  if (sent != static_cast<ssize_t>(text.size())) shutdown(socket_, SHUT_RDWR);
}

std::optional<std::size_t> Loopback::receive(std::span<std::uint8_t> buffer,
                                             std::chrono::milliseconds patience) const {
  pollfd request{.fd = socket_, .events = POLLIN};
  if (poll(&request, 1, static_cast<int>(patience.count())) <= 0) return 0;
  const ssize_t size = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size > 0) return static_cast<std::size_t>(size);
  if (size < 0 && (errno == EINTR || errno == EAGAIN)) return 0;
  return std::nullopt;
}

bool Loopback::hung_up() const {
  pollfd request{.fd = socket_, .events = POLLRDHUP};
  return poll(&request, 1, 0) > 0;
}

}  // namespace procscope::mgba
