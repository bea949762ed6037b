#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "debuginfo/symbol_file.h"
#include "engines/event/dispatch.h"
#include "engines/event/waits.h"
#include "engines/findings.h"
#include "guest/format.h"
#include "mgba-plugin/cartridge.h"
#include "tests/support/files.h"

namespace procscope::test {

/// A cartridge of the build, to patch before it runs.
struct EventCartridge {
  explicit EventCartridge(const std::string& name)
      : rom(load_rom(build_path("demo/gba/" + name + ".gba"))),
        symbols(read_symbol_file(build_path("demo/gba/" + name + ".elf")).symbols) {}

  Address at(std::string_view name) const { return symbols.find(name)->address; }
  void put(Address address, std::uint32_t value, std::uint32_t size = 4) {
    for (std::uint32_t i = 0; i < size; ++i) {
      rom.bytes.at(address.value() - 0x08000000 + i) = static_cast<std::uint8_t>(value >> (8 * i));
    }
  }

  Rom rom;
  SymbolTable symbols;
};

/// A cartridge in libmgba, with every rule on.
class WatchedGame : private EventSink {
 public:
  WatchedGame(Rom rom, const SymbolTable& known)
      : symbols_(std::make_shared<SymbolTable>(known)),
        target_(open_cartridge(std::move(rom), {}, {.symbols = symbols_})),
        tracker_(target_->profile(), target_->capabilities().events, 1),
        findings_(target_->profile(), target_->capabilities().events) {
    target_->set_interest({findings_.events(), findings_.events_with_memory()});
  }

  Guest guest() const { return {target_->memory(), target_->profile(), *symbols_}; }
  const std::vector<Finding>& findings() const { return findings_.all(); }

  void hold(Buttons buttons) { target_->player()->set_buttons(buttons); }
  void run(Frame frames) {
    for (const Frame end = target_->frame() + frames; target_->frame() < end;) target_->run(*this);
  }

  /// The findings about event scripts, as "kind: message".
  std::vector<std::string> event_findings() const {
    std::vector<std::string> found;
    for (const Finding& finding : findings()) {
      if (!finding.kind.starts_with("event-")) continue;
      found.push_back(fmt::format("{}: {}", finding.kind, finding.message));
    }
    return found;
  }

  /// Sees each event, with memory as that left it.
  std::function<void(const Event&)> watcher;

 private:
  bool on_event(const Event& event) override {
    std::vector<Record> records;
    tracker_.apply(event, guest(), records);
    findings_.observe(event, guest(), tracker_);
    if (watcher) watcher(event);
    return false;
  }

  std::shared_ptr<const SymbolTable> symbols_;
  std::unique_ptr<Target> target_;
  Tracker tracker_;
  Findings findings_;
};

}  // namespace procscope::test
