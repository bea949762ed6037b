#include "mgba-plugin/stock/stock.h"

#include <fmt/core.h>

#include <deque>
#include <system_error>
#include <utility>

#include "guest/embedded_file.h"
#include "guest/error.h"
#include "guest/text.h"
#include "mgba-plugin/discovery/game.h"
#include "mgba-plugin/stock/stock_stream.h"
#include "platform/socket.h"
#include "target/gba.h"
#include "trace/snapshot_events.h"

namespace procscope {

std::span<const EmbeddedFile> mgba_scripts();

namespace mgba {

namespace {

using namespace std::chrono_literals;

/// If no frame ends in this time, the game is not running.
constexpr std::chrono::milliseconds kPatience = 5s;
constexpr std::chrono::milliseconds kMoment = 50ms;
/// Enough for the BIOS's logo and the game's own start.
constexpr Frame kFramesToFindEngine = 400;
/// Scripts, names and AP definitions can be in RAM, but seldom change.
constexpr Frame kFramesBetweenRefreshes = 30;

/// What sprites are drawn from: the display control, OAM, and the sprites' palettes and tiles.
constexpr std::array<AddressRange, 4> kSpriteMemory = {{{gba::kRegisters.start, 2},
                                                        gba::kOam,
                                                        {gba::kPalettes.start + 0x200, 0x200},
                                                        {gba::kVram.start + 0x10000, 0x8000}}};

class StockMgba final : public Target {
 public:
  StockMgba(std::uint16_t port, const TargetOptions& options)
      : port_(port),
        symbols_(options.symbols),
        connection_(platform::connect_to_loopback(port, kPatience)) {
    await_frame();
    request("read", stream_.rom());
    while (!stream_.has_received(gba::kRom.start)) await_frame();
    profile_ = find_engine(expected_profile(memory(), options));

    for (const AddressRange& range : profile_.engine_ranges()) request("watch", range);
    for (const AddressRange& range : kSpriteMemory) request("watch", range);
    // Requests are handled in order, so from this frame on every frame has the watches.
    request_ram();
    last_tick_ = await_ram();
    attach();
  }

  std::string description() const override { return fmt::format("mGBA (port {})", port_); }
  const Profile& profile() const override { return profile_; }
  Capabilities capabilities() const override {
    return {.events = kSnapshotEvents,
            .ticks_per_second = gba::kFramesPerSecond,
            .frames_per_second = gba::kFramesPerSecond};
  }
  const Memory& memory() const override { return stream_.memory(); }
  Memory capture() const override { return stream_.capture(); }
  Frame frame() const override { return frame_; }
  void set_interest(const Interest& interest) override {
    using enum EventKind;
    wanted_ = interest.events | EventMask{Attached, FrameEnd, Gap};
  }

  bool changed_by_itself() override { return connection_->hung_up(); }

  RunResult run(EventSink& sink) override {
    if (events_.empty()) {
      const auto tick = receive_frame(kMoment);
      if (!tick) return closed_ ? RunResult::Closed : RunResult::Pending;
      compare(*tick);
    }
    while (!events_.empty()) {
      const Event event = events_.front();
      events_.pop_front();
      const bool stop = wanted_.has(event.kind) && sink.on_event(event);
      if (event.kind == EventKind::FrameEnd) {
        ++frame_;
        return RunResult::FrameEnded;
      }
      if (stop) return RunResult::Stopped;
    }
    return RunResult::Pending;
  }

 private:
  void request(std::string_view verb, AddressRange range) const {
    connection_->send(fmt::format("{} {} {}\n", verb, range.start.value(), range.size), {});
  }

  void request_ram() {
    stream_.forget(gba::kEwram.start);
    request("read", gba::kIwram);
    request("read", gba::kEwram);
  }

  StockStream::Tick await_ram() {
    for (;;) {
      const StockStream::Tick tick = await_frame();
      if (stream_.has_received(gba::kEwram.start)) return tick;
    }
  }

  std::optional<StockStream::Tick> receive_frame(std::chrono::milliseconds patience) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    for (;;) {
      if (const auto tick = stream_.next_frame()) return tick;
      if (closed_ || std::chrono::steady_clock::now() >= deadline) return std::nullopt;
      const auto size = connection_->receive(buffer_, kMoment);
      closed_ = !size;
      stream_.append(std::span(buffer_).first(size.value_or(0)));
    }
  }

  StockStream::Tick await_frame() {
    if (const auto tick = receive_frame(kPatience)) return *tick;
    throw Error(closed_ ? "it hung up. Is its game still open, and are fewer than four procscopes "
                          "attached?"
                        : "no frame came. The script answers only while a game runs: open one, or "
                          "unpause it.");
  }

  Profile find_engine(const Profile& expected) {
    const std::uint32_t first = await_frame().count;
    for (;;) {
      request_ram();
      const Frame waited = await_ram().count - first;
      if (auto found = located_profile(memory(), expected)) return *found;
      if (waited >= kFramesToFindEngine) throw_no_engine("its game", memory(), expected, waited);
    }
  }

  Event now(EventKind kind) const { return {.kind = kind, .frame = frame_, .clock = frame_}; }

  void queue(const std::vector<Event>& events) {
    events_.insert(events_.end(), events.begin(), events.end());
  }

  void attach() {
    snapshot_ = decode_snapshot({memory(), profile_, *symbols_});
    queue(attach_events(snapshot_, now(EventKind::Attached)));
  }

  void compare(StockStream::Tick tick) {
    const std::uint32_t passed = tick.count - last_tick_.count;
    const bool jumped = tick.emulator_frame - last_tick_.emulator_frame != passed;
    last_tick_ = tick;
    if (passed != 1 || jumped) {
      frame_ += std::max(passed, 1U) - 1;
      events_.push_back(now(EventKind::Gap));
      events_.back().why = jumped ? "mGBA was reset, rewound or loaded a savestate"
                                  : "mGBA ran on while procscope was not reading";
      attach();
    } else {
      const Snapshot before =
          std::exchange(snapshot_, decode_snapshot({memory(), profile_, *symbols_}));
      queue(events_between(before, snapshot_, now(EventKind::Start)));
    }
    events_.push_back(now(EventKind::FrameEnd));
    if (frame_ % kFramesBetweenRefreshes == 0 && stream_.has_received(gba::kEwram.start)) {
      request_ram();
    }
  }

  std::uint16_t port_;
  std::shared_ptr<const SymbolTable> symbols_;
  std::unique_ptr<platform::Connection> connection_;
  Bytes buffer_ = Bytes(0x10000);
  bool closed_ = false;
  StockStream stream_;
  Profile profile_;

  EventMask wanted_ = kSnapshotEvents;
  Frame frame_ = 0;
  StockStream::Tick last_tick_;
  Snapshot snapshot_;
  std::deque<Event> events_;
};

}  // namespace

}  // namespace mgba

std::string_view stock_mgba_script() { return as_text(mgba_scripts().front().bytes); }

std::unique_ptr<Target> open_stock_mgba(std::uint16_t port, const TargetOptions& target) {
  try {
    return std::make_unique<mgba::StockMgba>(port, target);
  } catch (const std::system_error& error) {
    throw Error(
        fmt::format("No mGBA answers on port {} ({}). In mGBA 0.10 or later, load "
                    "procscope.lua from Tools > Scripting while the game runs; it prints "
                    "its port. \"procscope lua\" prints the script.",
                    port, error.code().message()));
  } catch (const Error& error) {
    throw Error(fmt::format("mGBA on port {}: {}", port, error.what()));
  }
}

}  // namespace procscope
