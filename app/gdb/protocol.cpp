#include "app/gdb/protocol.h"

#include <algorithm>
#include <utility>

#include "app/gdb/packets.h"
#include "commands/commands.h"
#include "commands/output/reply.h"
#include "debug/debugger.h"
#include "guest/format.h"
#include "guest/text.h"
#include "target/gba.h"

namespace procscope::gdb {

namespace {

constexpr std::size_t kRegisterCount = 17;
constexpr std::uint32_t kLargestWatch = 1024;
constexpr const char* kOk = "OK";

/// With osabi "none", GDB asks this server to step. With its default, Linux, GDB would step by
/// setting breakpoints, and that cannot go backwards.
std::string target_description() {
  std::string xml =
      R"(<?xml version="1.0"?><target version="1.0"><architecture>armv4t</architecture>)"
      R"(<osabi>none</osabi><feature name="org.gnu.gdb.arm.core">)";
  for (int i = 0; i < 13; ++i) xml += fmt::format(R"(<reg name="r{}" bitsize="32"/>)", i);
  return xml + R"(<reg name="sp" bitsize="32" type="data_ptr"/><reg name="lr" bitsize="32"/>)"
               R"(<reg name="pc" bitsize="32" type="code_ptr"/><reg name="cpsr" bitsize="32"/>)"
               "</feature></target>";
}

/// Returns the text before the first `separator`, and removes both from `rest`.
std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view first = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(first.size() + 1, rest.size()));
  return first;
}

std::string register_digits(const Registers& cpu, std::size_t index) {
  if (index >= kRegisterCount) throw Error("There is no such register.");
  const std::uint32_t value = index < cpu.r.size() ? cpu.r[index] : cpu.cpsr;
  std::string digits;
  for (unsigned byte = 0; byte < 4; ++byte)
    digits += fmt::format("{:02x}", value >> (8 * byte) & 0xFFU);
  return digits;
}

/// Steps one instruction back. GDB cannot unwind the stack in an interrupt or in the BIOS, so an
/// interrupt is skipped, and a whole BIOS call counts as one instruction.
void step_back_in_game(Debugger& debugger) {
  while (true) {
    debugger.back_cpu(1);
    const auto view = debugger.view();
    if (view->stop->kind != StopKind::Step || !gba::kBios.contains(view->registers->pc())) return;
    const Stack stack = debugger.stack();
    if (stack.size() < 2 || stack[1].guessed) return;
    debugger.go_to(stack[1].called_at);
    if (!stack[1].interrupted) return;
  }
}

}  // namespace

std::vector<std::string> Protocol::answer(std::string_view packet) {
  std::string last;
  try {
    last = dispatch(packet);
  } catch (const Error&) {
    last = "E01";
  }
  console_.push_back(std::move(last));
  return std::exchange(console_, {});
}

void Protocol::leave() {
  for (const auto& entry : std::exchange(breakpoints_, {})) {
    ask_({"", [number = entry.second](Debugger& debugger) {
            debugger.remove_breakpoint(number);
            return Reply();
          }});
  }
}

Reply Protocol::call(std::function<std::optional<Reply>(Debugger&)> call) {
  Reply reply = ask_({"", std::move(call)});
  if (!reply.ok()) throw Error(reply.text);
  return reply;
}

std::shared_ptr<const View> Protocol::halt() {
  return call([](Debugger& debugger) {
           debugger.halt_cpu();
           return Reply{.view = debugger.view()};
         })
      .view;
}

std::shared_ptr<const View> Protocol::move(const Move& move) {
  const Reply reply = call([move](Debugger& debugger) {
    move(debugger);
    return std::nullopt;
  });
  // If the window replaced this move with a move of its own, the reply has no view.
  return reply.view ? reply.view : halt();
}

void Protocol::say(const std::string& text) {
  constexpr std::size_t kPiece = 1024;
  for (std::size_t start = 0; start < text.size(); start += kPiece) {
    console_.push_back("O" + to_hex(as_bytes(std::string_view(text).substr(start, kPiece))));
  }
}

std::string Protocol::dispatch(std::string_view packet) {
  if (packet.empty()) return {};
  std::string_view rest = packet.substr(1);
  switch (packet.front()) {
    case '?': halt(); return "S05";
    case 'g': {
      const Registers cpu = *halt()->registers;
      std::string digits;
      for (std::size_t i = 0; i < kRegisterCount; ++i) digits += register_digits(cpu, i);
      return digits;
    }
    case 'G': return write_registers(0, rest);
    case 'p': return register_digits(*halt()->registers, hex_number(rest));
    case 'P': {
      const std::uint32_t index = hex_number(take_until(rest, '='));
      return write_registers(index, rest);
    }
    case 'm': return read_memory(rest);
    case 'M': return write_memory(rest);
    case 'Z':
    case 'z': return change_breakpoint(packet.front() == 'Z', rest);
    // C and S also pass a signal to the program. A GBA has no signals, so they act as c and s.
    case 'c':
    case 'C': return go_forwards(false);
    case 's':
    case 'S': return go_forwards(true);
    case 'b': return rest == "c" || rest == "s" ? go_backwards(rest == "s") : "";
    case 'H':
    case 'T': return kOk;
    case 'D':
    case 'k': finished_ = true; return kOk;
    default: return query(packet);
  }
}

std::string Protocol::query(std::string_view packet) {
  if (packet.starts_with("qSupported")) {
    return fmt::format(
        "PacketSize={:x};qXfer:features:read+;QStartNoAckMode+;vContSupported+;"
        "ReverseStep+;ReverseContinue+",
        kPacketLimit);
  }
  if (packet == "QStartNoAckMode") {
    acknowledges_ = false;
    return kOk;
  }
  if (constexpr std::string_view kRead = "qXfer:features:read:target.xml:";
      packet.starts_with(kRead)) {
    std::string_view rest = packet.substr(kRead.size());
    const std::string xml = target_description();
    const std::size_t offset = std::min<std::size_t>(hex_number(take_until(rest, ',')), xml.size());
    const std::string part = xml.substr(offset, hex_number(rest));
    return (offset + part.size() == xml.size() ? "l" : "m") + part;
  }
  if (packet.starts_with("qRcmd,")) return monitor(packet.substr(6));
  if (packet == "vCont?") return "vCont;c;C;s;S";
  if (packet.starts_with("vCont;")) {
    const std::string action = lower_case(packet.substr(6, 1));
    if (action != "c" && action != "s") throw Error("There is no such action.");
    return go_forwards(action == "s");
  }
  if (packet == "qAttached") return "1";
  // An empty answer tells GDB that we do not know the packet.
  return {};
}

std::string Protocol::monitor(std::string_view digits) {
  const Reply reply = ask_(typed(std::string(as_text(from_hex(digits)))));
  say(reply_text(reply));
  if (reply.carry_over) say("That works only in procscope's own console and window.\n");
  if (reply.kind == Reply::Kind::Stopped) {
    say("If the game has moved, tell GDB with: maintenance flush register-cache\n");
  }
  return kOk;
}

std::string Protocol::read_memory(std::string_view arguments) {
  const Address start(hex_number(take_until(arguments, ',')));
  const std::uint32_t size = std::min<std::uint32_t>(hex_number(arguments), kPacketLimit / 2);
  const auto view = halt();
  Bytes bytes;
  while (bytes.size() < size) {
    const auto byte =
        view->memory.u8(gba::unmirrored(start + static_cast<std::uint32_t>(bytes.size())));
    if (!byte) break;
    bytes.push_back(*byte);
  }
  if (bytes.empty()) throw Error("The game has no memory there.");
  return to_hex(bytes);
}

std::string Protocol::write_memory(std::string_view arguments) {
  const Address start(hex_number(take_until(arguments, ',')));
  const std::uint32_t size = hex_number(take_until(arguments, ':'));
  const Poke poke{.address = gba::unmirrored(start), .bytes = from_hex(arguments)};
  if (poke.bytes.size() != size) throw Error("The size is not that of the bytes.");
  call([poke](Debugger& debugger) {
    if (!poke.bytes.empty()) debugger.poke(poke);
    return Reply();
  });
  return kOk;
}

std::string Protocol::write_registers(std::size_t first, std::string_view digits) {
  constexpr std::size_t kDigits = 8;
  if (from_hex(digits).empty() || digits.size() % kDigits != 0 ||
      first + digits.size() / kDigits > kRegisterCount) {
    throw Error("Those are not whole registers.");
  }
  const Registers cpu = *halt()->registers;
  for (std::size_t index = first; !digits.empty(); ++index, digits.remove_prefix(kDigits)) {
    // Any write discards the recorded future, so a register that keeps its value is not written.
    if (equal_ignoring_case(digits.substr(0, kDigits), register_digits(cpu, index))) continue;
    const Poke poke{.cpu_register = static_cast<std::uint8_t>(index),
                    .bytes = from_hex(digits.substr(0, kDigits))};
    call([poke](Debugger& debugger) {
      debugger.poke(poke);
      return Reply();
    });
  }
  return kOk;
}

std::string Protocol::change_breakpoint(bool insert, std::string_view arguments) {
  const std::string key(arguments);
  const std::uint32_t type = hex_number(take_until(arguments, ','));
  const Address address(hex_number(take_until(arguments, ',')));
  const std::uint32_t size = hex_number(take_until(arguments, ';'));
  // 0 and 1 are breakpoints, 2 watches for writes, and 3 and 4 would watch for reads.
  if (type > 2) return {};
  if (type == 2 && (size == 0 || size > kLargestWatch)) throw Error("That is too much to watch.");

  const auto known = breakpoints_.find(key);
  if (insert == (known != breakpoints_.end())) return kOk;
  if (!insert) {
    const std::uint32_t number = known->second;
    breakpoints_.erase(known);
    // The user may already have deleted the breakpoint in the window, so a failure is ignored.
    ask_({"", [number](Debugger& debugger) {
            debugger.remove_breakpoint(number);
            return Reply();
          }});
    return kOk;
  }
  const Breakpoint breakpoint{.kind = type == 2 ? Breakpoint::Kind::Watch : Breakpoint::Kind::Call,
                              .what = to_string(address),
                              .range = {address, size},
                              .temporary = true};
  const Reply added = call([breakpoint](Debugger& debugger) {
    debugger.add_breakpoint(breakpoint);
    return Reply{.view = debugger.view()};
  });
  breakpoints_[key] = added.view->breakpoints.back().number;
  return kOk;
}

std::string Protocol::go_forwards(bool step) {
  if (std::exchange(interrupted_, false)) return "S02";
  const auto view = move([step](Debugger& debugger) {
    if (step) return debugger.step_in_game();
    debugger.resume(std::nullopt);
  });
  const Stop& stop = *view->stop;
  if (stop.kind == StopKind::Watch) {
    // GDB expects an ARM watchpoint to stop before the store. It then steps over the store itself,
    // and compares the values.
    move([stop](Debugger& debugger) { debugger.go_to(stop.position.previous()); });
  }
  if (stop.kind != StopKind::Crash) return stop_packet(*view);

  say(printable(stop.detail) + "\n");
  const auto death = std::ranges::find_if(view->findings, [&](const Finding& finding) {
    return is_fatal(finding.kind) && finding.caller == stop.code;
  });
  // A hung game is already inside its loop, so there is no need to go to the finding.
  if (death == view->findings.end() || death->kind == kHang) return "S02";
  move([finding = *death](Debugger& debugger) { debugger.go_to_finding(finding); });
  return death->kind == kAssert ? "S06" : "S0b";
}

std::string Protocol::go_backwards(bool step) {
  if (std::exchange(interrupted_, false)) return "S02";
  const auto view = move(step ? step_back_in_game : Move(&Debugger::back_to_breakpoint));
  if (view->stop->kind == StopKind::Frame) return "T05replaylog:begin;";
  return stop_packet(*view);
}

std::string Protocol::stop_packet(const View& view) const {
  const Stop& stop = *view.stop;
  if (stop.kind == StopKind::Interrupt) return "S02";
  const auto watch = std::ranges::find(view.breakpoints, stop.breakpoint, &Breakpoint::number);
  if (stop.kind != StopKind::Watch || watch == view.breakpoints.end()) return "S05";
  return fmt::format("T05watch:{:x};", watch->range.start.value());
}

}  // namespace procscope::gdb
