#include "platform/socket.h"

#include <algorithm>
#include <system_error>

#include "platform/windows/api.h"

namespace procscope::platform {

namespace {

using std::chrono::milliseconds;

sockaddr_in loopback_address(std::uint16_t port) {
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port)};
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return address;
}

class WinsockCategory final : public std::error_category {
 public:
  const char* name() const noexcept override { return "winsock"; }
  std::string message(int code) const override {
    switch (code) {
      case WSAECONNREFUSED: return "Connection refused";
      case WSAETIMEDOUT: return "Connection timed out";
      case WSAEADDRINUSE: return "Address already in use";
      default: return error_text(code);
    }
  }
};

[[noreturn]] void fail_socket_call(int code = WSAGetLastError()) {
  static const WinsockCategory category;
  throw std::system_error(code, category);
}

SOCKET new_socket() {
  static WSADATA data;
  static const int error = WSAStartup(MAKEWORD(2, 2), &data);
  if (error != 0) fail_socket_call(error);
  const SOCKET made = WSASocketW(AF_INET, SOCK_STREAM, 0, nullptr, 0,
                                 WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
  if (made == INVALID_SOCKET) fail_socket_call();
  return made;
}

/// Owns a non-blocking socket.
class Socket {
 public:
  explicit Socket(SOCKET socket) : socket_(socket) {
    u_long on = 1;
    ioctlsocket(socket_, FIONBIO, &on);
    turn_on(IPPROTO_TCP, TCP_NODELAY);
  }
  ~Socket() { closesocket(socket_); }
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;

  SOCKET get() const { return socket_; }

  void turn_on(int level, int option) const {
    const BOOL on = TRUE;
    setsockopt(socket_, level, option, reinterpret_cast<const char*>(&on), sizeof on);
  }

  /// Those of `events` that came within `patience`, and any hang-up or error.
  int poll(short events, milliseconds patience) const {
    WSAPOLLFD request{.fd = socket_, .events = events};
    return WSAPoll(&request, 1, static_cast<int>(patience.count())) > 0 ? request.revents : 0;
  }

 private:
  SOCKET socket_;
};

class SocketConnection final : public Connection {
 public:
  explicit SocketConnection(SOCKET socket) : socket_(socket) {}

  void connect(std::uint16_t port, milliseconds patience) const {
    const sockaddr_in address = loopback_address(port);
    if (::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) ==
        0) {
      return;
    }
    if (WSAGetLastError() != WSAEWOULDBLOCK) fail_socket_call();
    // Before Windows 10 2004, WSAPoll() does not report a refusal.
    fd_set connected{1, {socket_.get()}};
    fd_set failed = connected;
    timeval limit{static_cast<long>(patience.count() / 1000),
                  static_cast<long>(patience.count() % 1000 * 1000)};
    if (select(0, nullptr, &connected, &failed, &limit) <= 0) fail_socket_call(WSAETIMEDOUT);
    if (failed.fd_count != 0) fail_socket_call(WSAECONNREFUSED);
  }

  void send(std::string_view text, milliseconds patience) const override {
    do {
      const int size = static_cast<int>(std::min<std::size_t>(text.size(), 0x10000));
      const int sent = ::send(socket_.get(), text.data(), size, 0);
      if (sent < 0 && WSAGetLastError() != WSAEWOULDBLOCK) break;
      if (sent > 0) text.remove_prefix(sent);
    } while (!text.empty() && socket_.poll(POLLWRNORM, patience) != 0);
    if (!text.empty()) shutdown(socket_.get(), SD_BOTH);
  }

  std::optional<std::size_t> receive(std::span<std::uint8_t> buffer,
                                     milliseconds patience) const override {
    if (socket_.poll(POLLRDNORM, patience) == 0) return 0;
    const int size = recv(socket_.get(), reinterpret_cast<char*>(buffer.data()),
                          static_cast<int>(buffer.size()), 0);
    if (size > 0) return size;
    if (size < 0 && WSAGetLastError() == WSAEWOULDBLOCK) return 0;
    return std::nullopt;
  }

  bool hung_up() const override {
    return (socket_.poll(POLLRDNORM, {}) & (POLLHUP | POLLERR)) != 0;
  }

 private:
  Socket socket_;
};

class SocketListener final : public Listener {
 public:
  explicit SocketListener(std::uint16_t port) : address_(loopback_address(port)) {
    // Otherwise another program could take the port over.
    socket_.turn_on(SOL_SOCKET, SO_EXCLUSIVEADDRUSE);
    auto* const address = reinterpret_cast<sockaddr*>(&address_);
    int size = sizeof address_;
    if (bind(socket_.get(), address, size) != 0 || listen(socket_.get(), 1) != 0 ||
        getsockname(socket_.get(), address, &size) != 0) {
      fail_socket_call();
    }
  }

  std::uint16_t port() const override { return ntohs(address_.sin_port); }

  std::unique_ptr<Connection> accept(milliseconds patience) const override {
    if (socket_.poll(POLLRDNORM, patience) == 0) return nullptr;
    const SOCKET peer = ::accept(socket_.get(), nullptr, nullptr);
    return peer == INVALID_SOCKET ? nullptr : std::make_unique<SocketConnection>(peer);
  }

 private:
  Socket socket_{new_socket()};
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
