#include "tests/debug/demo_debugger.h"

#include "commands/commands.h"
#include "tests/mgba-plugin/bare_gba.h"

namespace procscope::test {

namespace {

RunOptions with_history(RunOptions options) {
  if (options.history == 0) options.history = RunOptions::kDefaultHistory;
  return options;
}

}  // namespace

DemoDebugger::DemoDebugger(std::string_view demo, RunOptions options,
                           const CartridgeOptions& cartridge)
    : debugger_(open_cartridge(load_rom(demo_rom(demo)), cartridge),
                with_history(std::move(options))) {}

Reply DemoDebugger::ask(const std::string& line) {
  if (auto reply = execute(debugger_, line)) return *std::move(reply);
  while (debugger_.moving()) debugger_.advance();
  return {.kind = Reply::Kind::Stopped, .view = view()};
}

Stop DemoDebugger::go(const std::string& line) {
  const std::string error = refusal(line);
  if (!error.empty()) throw std::runtime_error(line + ": " + error);
  return view()->stop.value();
}

std::string DemoDebugger::refusal(const std::string& line) {
  const Reply reply = ask(line);
  return reply.ok() ? "" : reply.text;
}

std::string DemoDebugger::text() {
  return describe_instruction_at(view()->guest(), view()->stop->at);
}

Bytes DemoDebugger::ram() {
  const Guest guest = debugger_.run().guest();
  Bytes all;
  for (const AddressRange& range : guest.profile.ram) {
    const auto bytes = guest.memory.bytes(range.start, range.size);
    all.insert(all.end(), bytes.begin(), bytes.end());
  }
  return all;
}

}  // namespace procscope::test
