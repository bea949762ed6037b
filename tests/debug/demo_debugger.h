#pragma once

#include <string>

#include "debug/debugger.h"
#include "debug/reply.h"
#include "mgba-plugin/cartridge.h"

namespace procscope::test {

/// The GBA demo in the embedded mGBA, under a Debugger that is driven by console commands.
class DemoDebugger {
 public:
  explicit DemoDebugger(std::string_view demo = "demo", RunOptions options = {},
                        const CartridgeOptions& cartridge = {});

  /// Carries a line out to its end.
  Reply ask(const std::string& line);
  /// The same, for where the game then stands. Throws if the command fails.
  Stop go(const std::string& line);
  /// The error that a line gets; empty if it succeeds.
  std::string refusal(const std::string& line);

  Debugger& debugger() { return debugger_; }
  std::shared_ptr<const View> view() { return debugger_.view(); }
  /// The instruction that the game is stopped before.
  std::string text();
  /// A copy of both RAMs.
  Bytes ram();

 private:
  Debugger debugger_;
};

/// Keeps what is written to it.
class RecordList : public RecordSink {
 public:
  explicit RecordList(std::vector<Record>& records) : records_(records) {}
  void write(const Record& record) override { records_.push_back(record); }

 private:
  std::vector<Record>& records_;
};

}  // namespace procscope::test
