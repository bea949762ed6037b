#include "app/cli/gdb.h"

#include <fmt/core.h>

#include <cstdio>
#include <system_error>

#include "app/cli/subcommands.h"
#include "app/game.h"
#include "app/gdb/server.h"
#include "app/signals.h"
#include "platform/process.h"
#include "platform/terminal.h"

namespace procscope {

namespace {

class StandardStreams final : public platform::Connection {
 public:
  void send(std::string_view text, std::chrono::milliseconds /*patience*/) const override {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
  }
  std::optional<std::size_t> receive(std::span<std::uint8_t> buffer,
                                     std::chrono::milliseconds patience) const override {
    return platform::read_input(buffer, patience);
  }
  bool hung_up() const override { return false; }
};

}  // namespace

std::unique_ptr<platform::Listener> listen_for_gdb(std::uint16_t port) {
  try {
    auto listener = platform::listen_on_loopback(port);
    fmt::print(stderr, "In GDB, enter: target remote localhost:{}\n", listener->port());
    std::fflush(stderr);
    return listener;
  } catch (const std::system_error& error) {
    throw Error(
        fmt::format("Cannot listen on port {}: {}. Choose another.", port, error.code().message()));
  }
}

int subcommands::gdb(const Options& options) {
  auto debugger = debug_game(open_game(options, Use::Console), options);
  debugger->halt_cpu();
  if (options.frames) debugger->run_frames(*options.frames);
  while (debugger->moving() && !quit_requested()) debugger->advance();

  Session session(std::move(debugger), {});
  procscope::gdb::Server server(quit_requested());
  server.attach(session);
  if (options.gdb_port) {
    server.serve_all(*listen_for_gdb(*options.gdb_port), false);
  } else {
    platform::leave_ctrl_c_to_parent();
    server.serve(StandardStreams());
  }
  if (const auto problem = session.close()) throw Error(*problem);
  return 0;
}

}  // namespace procscope
