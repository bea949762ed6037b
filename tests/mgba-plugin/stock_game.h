#pragma once

#include <cstdint>
#include <future>

#include "tests/mgba-plugin/lua_host.h"

namespace procscope::test {

/// A TCP socket on loopback, at a port that the system chose.
class TestSocket {
 public:
  TestSocket();
  ~TestSocket();
  TestSocket(const TestSocket&) = delete;
  TestSocket& operator=(const TestSocket&) = delete;

  int descriptor() const { return descriptor_; }
  std::uint16_t port() const { return port_; }

 private:
  int descriptor_;
  std::uint16_t port_ = 0;
};

inline std::uint16_t free_port() { return TestSocket().port(); }

/// A demo in libmgba with procscope.lua loaded, as a user has it in stock mGBA, but on a free port.
struct StockGame {
  explicit StockGame(const std::filesystem::path& rom, std::uint16_t first_port = free_port());

  /// Plays on, at a few times the game's own speed, until `work` is done in another thread.
  template <typename Work>
  auto play_during(Work work) {
    auto result = std::async(std::launch::async, work);
    while (result.wait_for(std::chrono::milliseconds(4)) != std::future_status::ready) gba.run(1);
    return result.get();
  }

  BareGba gba;
  LuaHost lua;
  /// As the script has printed it.
  std::uint16_t port;
};

}  // namespace procscope::test
