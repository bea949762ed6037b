#include "platform/socket.h"

#include <gtest/gtest.h>

#include <array>
#include <system_error>
#include <thread>

namespace procscope::platform {
namespace {

using namespace std::chrono_literals;

TEST(Socket, MoreThanTheSystemBuffersArrivesWholeAndThenTheEnd) {
  const auto listener = listen_on_loopback(0);
  EXPECT_EQ(listener->accept(0ms), nullptr);
  const auto client = connect_to_loopback(listener->port(), 30s);
  auto server = listener->accept(30s);
  ASSERT_NE(server, nullptr);
  std::array<std::uint8_t, 0x10000> buffer{};
  EXPECT_EQ(client->receive(buffer, 0ms), 0U);
  EXPECT_FALSE(client->hung_up());

  const std::string sent = std::string(16 << 20, '\n') + "end";
  const std::jthread sender([&] {
    server->send(sent, 30s);
    server.reset();
  });
  std::string received;
  while (const auto size = client->receive(buffer, 30s)) {
    received.append(reinterpret_cast<const char*>(buffer.data()), *size);
  }
  EXPECT_TRUE(received == sent);
  EXPECT_TRUE(client->hung_up());
}

TEST(Socket, ATakenPortAndOneWithNoListenerAreErrors) {
  auto listener = listen_on_loopback(0);
  const std::uint16_t port = listener->port();
  EXPECT_THROW(listen_on_loopback(port), std::system_error);
  listener.reset();
  EXPECT_THROW(connect_to_loopback(port, 30s), std::system_error);
}

}  // namespace
}  // namespace procscope::platform
