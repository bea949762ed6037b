// GDB's packets, from their bytes to their answers, on the GBA demo in the real libmgba.

#include "app/gdb/packets.h"
#include "app/gdb/protocol.h"
#include "debug/debugger.h"
#include "guest/file.h"
#include "guest/text.h"
#include "mgba-plugin/cartridge.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/support/files.h"

namespace procscope::test {

namespace {

/// A game takes long to open, so inputs share one until an input changes its memory or registers.
/// Each input begins at the same moment.
Debugger& game_at_start() {
  constexpr Frame kStart = 2;
  static std::unique_ptr<Debugger> debugger;
  if (!debugger || !debugger->run().input().log().pokes().empty()) {
    debugger =
        std::make_unique<Debugger>(open_cartridge(load_rom(build_path("demo/gba/demo.gba"))),
                                   RunOptions{.history = 16 * kMebibyte, .keyframe_spacing = 1});
    for (debugger->run_frames(kStart); debugger->moving();) debugger->advance();
  }
  debugger->go_to_frame(kStart);
  return *debugger;
}

Reply carry_out(Debugger& debugger, const Request& request) {
  try {
    if (auto reply = request.call(debugger)) return *std::move(reply);
    if (debugger.moving()) debugger.advance();
    debugger.interrupt();
    return {.kind = Reply::Kind::Stopped, .view = debugger.view()};
  } catch (const Error& error) {
    return {Reply::Kind::Failure, error.what()};
  }
}

/// Each line is a packet. Those for "monitor" are left out, since a command can name a file.
void run_gdb_commands(FuzzInput input) {
  constexpr std::size_t kMostPackets = 8;
  Debugger& debugger = game_at_start();
  gdb::Protocol protocol([&](const Request& request) { return carry_out(debugger, request); });
  const std::vector<std::string> packets = lines_of(std::string(as_text(input)));
  for (const auto& packet : std::span(packets).first(std::min(packets.size(), kMostPackets))) {
    if (packet.starts_with("qRcmd")) continue;
    for (const std::string& answer : protocol.answer(packet)) {
      require(answer.size() <= gdb::kPacketLimit, "no answer is longer than a packet");
      require(answer.find_first_of("$#") == std::string::npos, "no answer breaks its frame");
    }
  }
  protocol.leave();
  require(debugger.view()->breakpoints.empty(), "a client leaves no breakpoint");
}

std::vector<std::string> gdb_command_seeds() {
  return {"?\ng\np0f\nP4=01000000\nm2024e68,10\nM2030000,2:0102\n",
          "Z0,8000100,2\nZ2,2024e68,4\nvCont;s\nbs\nc\nbc\nz0,8000100,2\n",
          "qSupported\nqXfer:features:read:target.xml:0,100\nvCont?\nQStartNoAckMode\nD\n"};
}

void run_gdb_packets(FuzzInput input) {
  gdb::PacketReader reader;
  for (const char byte : as_text(input)) {
    const auto read = reader.feed(byte);
    if (!read || read->kind != gdb::Input::Kind::Packet) continue;
    require(read->text.size() <= gdb::kPacketLimit, "no packet is longer than GDB was told");
    const Bytes bytes = gdb::from_hex(read->text);
    require(gdb::from_hex(gdb::to_hex(bytes)) == bytes, "hexadecimal comes back the same");
  }
}

std::vector<std::string> gdb_packet_seeds() {
  return {"+" + gdb::framed("00ff7A") + "\x03-" + gdb::framed(""), "$12#00"};
}

}  // namespace

std::vector<FuzzTarget> gdb_targets() {
  return {{"gdb_packets", run_gdb_packets, gdb_packet_seeds},
          {"gdb_commands", run_gdb_commands, gdb_command_seeds}};
}

}  // namespace procscope::test
