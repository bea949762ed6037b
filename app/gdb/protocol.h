#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "debug/reply.h"

namespace procscope::gdb {

/// Carries out GDB's packets on a Debugger. Each client has its own Protocol.
class Protocol {
 public:
  /// Sends a request to the Debugger, and waits for the reply.
  using Ask = std::function<Reply(Request)>;

  explicit Protocol(Ask ask) : ask_(std::move(ask)) {}

  /// The packets to send back: any text for GDB's console, and then the answer. An invalid packet
  /// gets an error, and changes nothing.
  std::vector<std::string> answer(std::string_view packet);
  /// Ctrl-C came between two moves, so the next move stops at once.
  void interrupt() { interrupted_ = true; }
  /// Removes the client's breakpoints.
  void leave();

  bool acknowledges() const { return acknowledges_; }
  /// The client has detached, or asked to kill the game.
  bool finished() const { return finished_; }

 private:
  using Move = std::function<void(Debugger&)>;

  /// These three throw Error if the request fails.
  Reply call(std::function<std::optional<Reply>(Debugger&)> call);
  std::shared_ptr<const View> move(const Move& move);
  std::shared_ptr<const View> halt();

  std::string dispatch(std::string_view packet);
  std::string query(std::string_view packet);
  std::string monitor(std::string_view digits);
  std::string read_memory(std::string_view arguments);
  std::string write_memory(std::string_view arguments);
  std::string write_registers(std::size_t first, std::string_view digits);
  std::string change_breakpoint(bool insert, std::string_view arguments);
  std::string go_forwards(bool step);
  std::string go_backwards(bool step);
  std::string stop_packet(const View& view) const;
  void say(const std::string& text);

  Ask ask_;
  std::vector<std::string> console_;
  /// The Debugger's breakpoint numbers. The key is the arguments of the packet that set each one.
  std::map<std::string, std::uint32_t, std::less<>> breakpoints_;
  bool acknowledges_ = true;
  bool interrupted_ = false;
  bool finished_ = false;
};

}  // namespace procscope::gdb
