#include "mgba-plugin/cartridge.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "guest/error.h"
#include "guest/file.h"
#include "guest/text.h"
#include "mgba-plugin/gba.h"
#include "mgba-plugin/machine.h"
#include "mgba-plugin/tracer.h"
#include "mgba-plugin/trial.h"

namespace procscope {

namespace mgba {

namespace {

constexpr std::uint64_t kStateLimit = 512 * kMebibyte;

class Cartridge final : public Target, public Player, public States {
 public:
  Cartridge(std::string name, std::unique_ptr<Machine> machine, Profile profile,
            std::shared_ptr<const SymbolTable> symbols, std::filesystem::path battery)
      : name_(std::move(name)),
        machine_(std::move(machine)),
        profile_(std::move(profile)),
        symbols_(std::move(symbols)),
        outlet_(*machine_),
        tracer_(*machine_, profile_, outlet_),
        battery_(std::move(battery)) {
    outlet_.set_time({});
  }

  std::string description() const override { return name_ + " in " + Machine::version(); }
  const Profile& profile() const override { return profile_; }
  Capabilities capabilities() const override {
    return {.events = tracer_.events(),
            .exact = true,
            .driven = true,
            .ticks_per_second = gba::kCyclesPerSecond,
            .frames_per_second = gba::kFramesPerSecond,
            .cycles_per_frame = gba::kCyclesPerFrame};
  }
  const Memory& memory() const override { return machine_->memory(); }
  Memory capture() const override { return machine_->capture(); }
  Frame frame() const override { return outlet_.now().frame; }
  void set_interest(const Interest& interest) override { tracer_.set_interest(interest); }
  Player* player() override { return this; }
  States* states() override { return this; }

  RunResult run(EventSink& sink) override {
    outlet_.open(sink);
    const RunResult result = advance();
    outlet_.close();
    return result;
  }

  void set_buttons(Buttons buttons) override { machine_->set_buttons(buttons); }
  void reset() override {
    const Outlet::Time time = outlet_.now();
    machine_->reset();
    outlet_.set_time(time);
    news_.reset = true;
  }
  void set_video(bool on) override { machine_->set_video(on); }
  void set_audio(bool on) override { machine_->set_audio(on); }
  Picture picture() const override { return machine_->picture(); }
  std::vector<std::int16_t> take_audio() override { return machine_->take_audio(); }

  void store_battery() override {
    const auto save = machine_->save();
    if (battery_.empty() || !(game_saved_ || machine_->is_saving())) return;
    if (std::ranges::equal(save, stored_)) return;
    write_file_atomically(battery_, save);
    stored_.assign(save.begin(), save.end());
  }

  Checkpoint checkpoint() override {
    return {machine_->state(), std::make_shared<const Observer>(
                                   Observer{outlet_.now(), tracer_.state(), news_, game_saved_})};
  }

  void restore(const Checkpoint& checkpoint) override {
    machine_->restore(checkpoint.machine);
    outlet_.discard();
    frame_over_ = false;
    const auto* observer = static_cast<const Observer*>(checkpoint.observer.get());
    if (observer != nullptr) tracer_.restore(observer->tracer);
    outlet_.set_time(observer != nullptr ? observer->time : Outlet::Time{});
    news_ = observer != nullptr ? observer->news : News{.attach = true};
    game_saved_ = observer != nullptr && observer->game_saved;
  }

  Bytes export_state() override { return machine_->export_state(); }
  void import_state(std::span<const std::uint8_t> file) override {
    const Outlet::Time time = outlet_.now();
    machine_->import_state(file);
    outlet_.set_time(time);
    news_ = {.gap = true, .attach = true};
    // The state's save memory is not the user's until the game saves over it.
    game_saved_ = false;
  }

  std::uint32_t checksum() const override { return machine_->ram_checksum(); }
  std::uint32_t rom_checksum() const override { return machine_->rom_checksum(); }
  std::string emulator_version() const override { return Machine::version(); }

 private:
  /// What the next run() has to report before the guest goes on.
  struct News {
    bool gap = false;
    bool reset = false;
    bool attach = false;
  };

  struct Observer {
    Outlet::Time time;
    Tracer::State tracer;
    News news;
    bool game_saved = false;
  };

  RunResult advance() {
    const News news = std::exchange(news_, {});
    if (news.gap) outlet_.emit({.kind = EventKind::Gap, .why = "a savestate was loaded"});
    if (news.attach) tracer_.attach(*symbols_);
    if (news.reset) tracer_.report_reset();

    if (!outlet_.stopped() && !frame_over_ && machine_->run()) {
      frame_over_ = true;
      tracer_.end_frame();
    }
    if (outlet_.stopped()) return RunResult::Stopped;

    frame_over_ = false;
    game_saved_ = game_saved_ || machine_->is_saving();
    outlet_.emit({.kind = EventKind::FrameEnd});
    outlet_.next_frame();
    return RunResult::FrameEnded;
  }

  std::string name_;
  std::unique_ptr<Machine> machine_;
  Profile profile_;
  std::shared_ptr<const SymbolTable> symbols_;
  Outlet outlet_;
  Tracer tracer_;

  News news_{.attach = true};
  /// The machine has finished the frame, but the sink stopped before it could be told.
  bool frame_over_ = false;

  /// Empty unless the save is kept.
  std::filesystem::path battery_;
  bool game_saved_ = false;
  /// What was last written there.
  Bytes stored_;
};

Bytes read_save(const std::filesystem::path& path) {
  Bytes save = read_file(path, "battery save", kMebibyte);
  if (save.size() > Machine::kSaveLimit || (!save.empty() && !std::has_single_bit(save.size()))) {
    throw Error(
        fmt::format("{}: this is {}, which is the size of no GBA save chip. A battery save "
                    "is a .sav of 32 or 64 KiB, as mGBA writes it; a savestate goes to "
                    "--state.",
                    path.string(), counted(save.size(), "byte")));
  }
  return save;
}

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
  std::error_code unknown;
  if (!options.save.empty() || std::filesystem::exists(save, unknown)) {
    media.save = mgba::read_save(save);
  }

  auto machine = std::make_unique<mgba::Machine>(media);
  if (!options.state.empty()) {
    const Bytes state = read_file(options.state, "savestate", mgba::kStateLimit);
    try {
      machine->import_state(state);
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", options.state.string(), error.what()));
    }
  }

  Profile profile = mgba::find_engine(rom.name, media, machine->memory(), target);
  return std::make_unique<mgba::Cartridge>(std::move(rom.name), std::move(machine),
                                           std::move(profile), target.symbols,
                                           options.keep_battery ? save : std::filesystem::path());
}

}  // namespace procscope
