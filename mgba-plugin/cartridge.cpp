#include "mgba-plugin/cartridge.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <optional>
#include <utility>

#include "guest/error.h"
#include "guest/file.h"
#include "guest/text.h"
#include "mgba-plugin/discovery/find_engine.h"
#include "mgba-plugin/files/battery.h"
#include "mgba-plugin/machine/machine.h"
#include "mgba-plugin/probes/cpu/traced_cpu.h"
#include "mgba-plugin/probes/tracer.h"
#include "target/gba.h"

namespace procscope {

namespace mgba {

namespace {

constexpr std::uint64_t kStateLimit = 512 * kMebibyte;

class Cartridge final : public Target, public Player, public States {
 public:
  Cartridge(std::string name, std::unique_ptr<Machine> machine, Profile profile,
            std::shared_ptr<const SymbolTable> symbols, std::optional<Battery> battery)
      : name_(std::move(name)),
        machine_(std::move(machine)),
        profile_(std::move(profile)),
        symbols_(std::move(symbols)),
        events_(*machine_),
        tracer_(*machine_, profile_, *symbols_, events_),
        cpu_(*machine_, tracer_),
        battery_(std::move(battery)) {
    events_.set_time({});
  }

  std::string description() const override { return name_ + " in " + Machine::version(); }
  const Profile& profile() const override { return profile_; }
  Capabilities capabilities() const override {
    return {.events = tracer_.kinds(),
            .exact = true,
            .driven = true,
            .ticks_per_second = gba::kCyclesPerSecond,
            .frames_per_second = gba::kFramesPerSecond,
            .cycles_per_frame = gba::kCyclesPerFrame};
  }
  const Memory& memory() const override { return machine_->memory(); }
  Memory capture() const override { return machine_->capture(); }
  Frame frame() const override { return events_.now().frame; }
  void set_interest(const Interest& interest) override { tracer_.set_interest(interest); }
  Player* player() override { return this; }
  States* states() override { return this; }
  Cpu* cpu() override { return &cpu_; }

  RunResult run(EventSink& sink) override {
    tracer_.stepper().forget_stop();
    events_.open(sink);
    const RunResult result = advance();
    events_.close();
    return result;
  }

  void set_buttons(Buttons buttons) override { machine_->set_buttons(buttons); }
  void reset() override {
    store_battery();
    const EventQueue::Time time = events_.now();
    machine_->reset();
    events_.set_time(time);
    unreported_.reset = true;
  }
  void set_video(bool on) override { machine_->set_video(on); }
  void set_audio(bool on) override { machine_->set_audio(on); }
  Picture picture() const override { return machine_->picture(); }
  std::vector<std::int16_t> take_audio() override { return machine_->take_audio(); }

  void set_replaying(bool on) override { replaying_ = on; }
  void store_battery() override {
    if (battery_) battery_->store(*machine_, warn_);
  }
  std::vector<std::string> take_warnings() override { return std::exchange(warnings_, {}); }

  Checkpoint checkpoint() override {
    return {machine_->state(),
            std::make_shared<const Saved>(Saved{events_.now(), tracer_.state(), unreported_})};
  }

  void restore(const Checkpoint& checkpoint) override {
    store_battery();
    machine_->restore(checkpoint.machine);
    events_.discard();
    tracer_.take_alarms();
    frame_over_ = false;
    const auto* observer = static_cast<const Saved*>(checkpoint.observer.get());
    if (observer != nullptr) tracer_.restore(observer->tracer);
    events_.set_time(observer != nullptr ? observer->time : EventQueue::Time{});
    unreported_ = observer != nullptr ? observer->unreported : Unreported{.attach = true};
  }

  std::unique_ptr<Target> copy() const override {
    auto copy = std::make_unique<Cartridge>(name_, std::make_unique<Machine>(machine_->media()),
                                            profile_, symbols_, std::nullopt);
    copy->set_replaying(true);
    return copy;
  }

  Bytes export_state() override { return machine_->export_state(); }
  void import_state(std::span<const std::uint8_t> file) override {
    store_battery();
    const EventQueue::Time time = events_.now();
    const StateDoubts doubts = machine_->import_state(file);
    events_.set_time(time);
    unreported_ = {.gap = true, .attach = true};
    note_doubts(doubts);
  }
  bool state_is_of_another_build() const override { return other_build_; }

  /// Call this when a savestate has been loaded.
  void note_doubts(const StateDoubts& doubts) {
    other_build_ = doubts.other_build;
    if (replaying_) return;
    if (doubts.other_build) {
      warn_(
          fmt::format("This savestate is from another build of {}. If code or scripts have moved, "
                      "the game may crash and findings may be false. To be sure, reset the game "
                      "and load its battery save.",
                      name_));
    }
    if (doubts.newer_mgba) {
      warn_(
          fmt::format("This savestate is from a newer mGBA than procscope's, which is {}. If the "
                      "game misbehaves, load its battery save instead.",
                      Machine::version()));
    }
  }

  std::uint32_t checksum() const override { return machine_->ram_checksum(); }
  std::uint32_t rom_checksum() const override { return machine_->rom_checksum(); }
  std::string emulator_version() const override { return Machine::version(); }

 private:
  /// What the next run() has to report before the guest goes on.
  struct Unreported {
    bool gap = false;
    bool reset = false;
    bool attach = false;
  };

  /// What a Checkpoint holds beside the machine.
  struct Saved {
    EventQueue::Time time;
    Tracer::State tracer;
    Unreported unreported;
  };

  RunResult advance() {
    const Unreported unreported = std::exchange(unreported_, {});
    if (unreported.gap) events_.emit({.kind = EventKind::Gap, .why = "a savestate was loaded"});
    if (unreported.attach) tracer_.attach();
    if (unreported.reset) tracer_.console_reset();

    if (!events_.stopped() && !frame_over_ && tracer_.stepper().run()) {
      frame_over_ = true;
      tracer_.end_frame();
    }
    if (machine_->take_save_written() && battery_ && !replaying_) battery_->note_write();
    if (events_.stopped() || tracer_.stepper().stopped_at()) return RunResult::Stopped;

    frame_over_ = false;
    if (battery_) battery_->end_frame(*machine_, warn_);
    events_.emit({.kind = EventKind::FrameEnd});
    events_.next_frame();
    return RunResult::FrameEnded;
  }

  std::string name_;
  std::unique_ptr<Machine> machine_;
  Profile profile_;
  std::shared_ptr<const SymbolTable> symbols_;
  EventQueue events_;
  Tracer tracer_;
  TracedCpu cpu_;

  Unreported unreported_{.attach = true};
  /// The machine has finished the frame, but the sink stopped before it could be told.
  bool frame_over_ = false;

  /// Empty unless the save is kept.
  std::optional<Battery> battery_;
  bool replaying_ = false;
  bool other_build_ = false;

  std::vector<std::string> warnings_;
  const Battery::Warn warn_ = [this](std::string text) {
    spdlog::warn("{}", printable(text));
    warnings_.push_back(std::move(text));
  };
};

Bytes read_bios(const std::filesystem::path& path) {
  Bytes bios = read_file(path, "BIOS", kMebibyte);
  // It begins with the exception vectors, which are ARM branches.
  if (bios.size() != gba::kBios.size || bios[3] != 0xEA) {
    throw Error(
        fmt::format("{}: this is not a GBA BIOS, which is 16 KiB of ARM code. Leave out "
                    "--bios to use mGBA's own.",
                    path.string()));
  }
  return bios;
}

/// As find_engine(), but the error also says so if the ROM looks like a multiboot image.
Profile find_engine_in(const std::string& name, const Machine& machine,
                       const TargetOptions& target) {
  try {
    return find_engine(name, machine.media(), machine.memory(), target);
  } catch (const Error& error) {
    if (!machine.seems_multiboot()) throw;
    throw Error(
        fmt::format("{} This looks like a multiboot image, which runs from RAM. procscope runs "
                    "only cartridges: link it at 0x08000000.",
                    error.what()));
  }
}

}  // namespace

}  // namespace mgba

std::filesystem::path battery_path(const std::filesystem::path& rom) {
  return std::filesystem::path(rom).replace_extension(".sav");
}

std::unique_ptr<Target> open_cartridge(Rom rom, const CartridgeOptions& options,
                                       const TargetOptions& target) {
  check_rom(rom);
  mgba::Media media{.rom = std::make_shared<const Bytes>(std::move(rom.bytes))};
  if (!options.bios.empty()) media.bios = mgba::read_bios(options.bios);
  const std::filesystem::path& save = options.save.empty() ? options.battery : options.save;
  std::optional<mgba::Battery> battery;
  if (!save.empty()) media.save = battery.emplace(save, !options.save.empty()).memory();
  if (!options.keep_battery) battery.reset();
  if (!options.save_from.empty()) media.save = mgba::Machine::save_in(options.save_from);

  auto machine = std::make_unique<mgba::Machine>(std::move(media));
  mgba::StateDoubts doubts;
  if (!options.state.empty()) {
    const Bytes state = read_file(options.state, "savestate", mgba::kStateLimit);
    try {
      doubts = machine->import_state(state);
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", options.state.string(), error.what()));
    }
  }

  Profile profile = mgba::find_engine_in(rom.name, *machine, target);
  auto cartridge =
      std::make_unique<mgba::Cartridge>(std::move(rom.name), std::move(machine), std::move(profile),
                                        target.symbols, std::move(battery));
  cartridge->note_doubts(doubts);
  return cartridge;
}

}  // namespace procscope
