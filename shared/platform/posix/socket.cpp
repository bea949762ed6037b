#include "platform/socket.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cerrno>
#include <system_error>

#include "platform/posix/descriptor.h"

namespace procscope::platform {

namespace {

using std::chrono::milliseconds;

sockaddr_in loopback_address(std::uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

void check_socket_call(int result) {
  if (result >= 0) return;
  throw std::system_error(errno == EINPROGRESS ? ETIMEDOUT : errno, std::generic_category());
}

int new_socket() {
  const int number = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  check_socket_call(number);
  return number;
}

class SocketConnection final : public Connection {
 public:
  explicit SocketConnection(int number) : socket_(number) {}

  void connect(std::uint16_t port, milliseconds patience) const {
    // A paused mGBA accepts no connection, and once its queue is full connect() would wait for
    // minutes.
    const timeval limit{patience.count() / 1000, patience.count() % 1000 * 1000};
    check_socket_call(setsockopt(socket_.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit));
    const sockaddr_in address = loopback_address(port);
    check_socket_call(
        ::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address));
  }

  void send(std::string_view text, milliseconds patience) const override {
    do {
      const ssize_t sent =
          ::send(socket_.get(), text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent < 0 && errno != EAGAIN) break;
      if (sent > 0) text.remove_prefix(static_cast<std::size_t>(sent));
    } while (!text.empty() && ready_within(socket_.get(), POLLOUT, patience));
    if (!text.empty()) shutdown(socket_.get(), SHUT_RDWR);
  }

  std::optional<std::size_t> receive(std::span<std::uint8_t> buffer,
                                     milliseconds patience) const override {
    return read_within(socket_.get(), buffer, patience);
  }

  bool hung_up() const override { return ready_within(socket_.get(), POLLRDHUP, {}); }

 private:
  Descriptor socket_;
};

class SocketListener final : public Listener {
 public:
  explicit SocketListener(std::uint16_t port) : address_(loopback_address(port)) {
    // The port can be used again at once, and the connections send short replies without delay.
    const int on = 1;
    setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    auto* const address = reinterpret_cast<sockaddr*>(&address_);
    socklen_t size = sizeof address_;
    check_socket_call(bind(socket_.get(), address, size));
    check_socket_call(listen(socket_.get(), 1));
    check_socket_call(getsockname(socket_.get(), address, &size));
  }

  std::uint16_t port() const override { return ntohs(address_.sin_port); }

  std::unique_ptr<Connection> accept(milliseconds patience) const override {
    if (!ready_within(socket_.get(), POLLIN, patience)) return nullptr;
    const int number = accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC);
    return number < 0 ? nullptr : std::make_unique<SocketConnection>(number);
  }

 private:
  Descriptor socket_{new_socket()};
  sockaddr_in address_;
};

}  // namespace

std::unique_ptr<Connection> connect_to_loopback(std::uint16_t port, milliseconds patience) {
  auto connection = std::make_unique<SocketConnection>(new_socket());
  connection->connect(port, patience);
  return connection;
}

std::unique_ptr<Listener> listen_on_loopback(std::uint16_t port) {
  return std::make_unique<SocketListener>(port);
}

}  // namespace procscope::platform
