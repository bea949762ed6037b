#include "tests/mgba-plugin/stock_game.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <stdexcept>
#include <string>

#include "mgba-plugin/stock/stock.h"

namespace procscope::test {

namespace {

/// The one change that the script invites.
std::string script_for(std::uint16_t first_port) {
  std::string script(stock_mgba_script());
  const std::string setting = "FIRST_PORT = " + std::to_string(kStockMgbaPort);
  return script.replace(script.find(setting), setting.size(),
                        "FIRST_PORT = " + std::to_string(first_port));
}

std::uint16_t printed_port(const std::string& console) {
  const std::string_view command = "procscope mgba:";
  const std::size_t at = console.find(command);
  if (at == std::string::npos) throw std::runtime_error("the script said: " + console);
  return static_cast<std::uint16_t>(std::stoi(console.substr(at + command.size())));
}

}  // namespace

TestSocket::TestSocket() : descriptor_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  if (bind(descriptor_, reinterpret_cast<sockaddr*>(&address), size) != 0 ||
      getsockname(descriptor_, reinterpret_cast<sockaddr*>(&address), &size) != 0) {
    throw std::runtime_error("cannot bind a socket");
  }
  port_ = ntohs(address.sin_port);
}

TestSocket::~TestSocket() { close(descriptor_); }

StockGame::StockGame(const std::filesystem::path& rom, std::uint16_t first_port)
    : gba(rom, true), lua(gba, script_for(first_port)), port(printed_port(lua.console())) {}

}  // namespace procscope::test
