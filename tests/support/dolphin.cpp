#include "tests/support/dolphin.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstddef>

#include "debuginfo/symbol_file.h"
#include "guest/error.h"

namespace procscope::test {

namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t kRamSize = 32U << 20U;

constexpr std::string_view kSettings = R"([Analytics]
Enabled = False
PermissionAsked = True
[AutoUpdate]
UpdateTrack =
[DSP]
Backend = No Audio Output
[General]
HotkeysRequireFocus = False
[Interface]
UsePanicHandlers = False
ConfirmStop = False
[Core]
EmulationSpeed = )";

void wait_for(const std::string& what, const std::function<bool()>& condition) {
  if (!eventually(condition)) throw Error("waited in vain for " + what);
}

std::atomic_ref<std::uint32_t> word_at(std::uint8_t* ram, Address address) {
  return std::atomic_ref(*reinterpret_cast<std::uint32_t*>(ram + address.value() % kRamSize));
}

}  // namespace

Dolphin::Dolphin(const DolphinOptions& options)
    : elf_(build_path("demo/gc/" + options.demo + ".elf")),
      symbols_(std::make_shared<SymbolTable>(read_symbol_file(elf_).symbols)) {
  for (const char* folder : {"Config", "StateSaves"}) fs::create_directory(user_ / folder);
  user_.write("Config/Dolphin.ini", std::string(kSettings) + std::to_string(options.speed) + "\n");
  std::vector<std::string> environment = {"WAYLAND_DISPLAY"};
  if (options.window || options.qt) environment.push_back(display_.emplace(800, 600).variable());

  std::vector<std::string> command = {
      options.qt ? "/usr/games/dolphin-emu" : "/usr/games/dolphin-emu-nogui",
      "-u",
      user_.path(),
      "-v",
      "Null",
      "-e",
      fs::path(elf_).replace_extension(".dol")};
  if (options.qt)
    command.insert(command.end(), {"-C", "Dolphin.Core.DefaultISO=" + command.back()});
  if (!options.qt) command.insert(command.end(), {"-p", display_ ? "x11" : "headless"});
  command.insert(command.end(), options.arguments.begin(), options.arguments.end());
  process_ = std::make_unique<Process>(command, environment);
  await_demo();
  engine_at_boot_ = engine_bytes();
  if (!options.busy) store(control(offsetof(GcControl, work)), 0);
}

void Dolphin::await_demo() {
  ram_.reset();
  wait_for("Dolphin to run the demo", [&] {
    if (process_->exited()) throw Error("Dolphin exited: " + process_->err());
    if (!ram_) map_ram();
    return ram_ && frame() > 1;
  });
}

void Dolphin::map_ram() {
  std::error_code error;
  for (const auto& link : fs::directory_iterator("/proc/" + std::to_string(pid()) + "/fd", error)) {
    if (!fs::read_symlink(link, error).string().starts_with("/dev/shm/dolphin-emu.")) continue;
    if (fs::file_size(link, error) < kRamSize || error) return;
    const int file = open(link.path().c_str(), O_RDWR | O_CLOEXEC);
    void* start = mmap(nullptr, kRamSize, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (start == MAP_FAILED) return;
    ram_.reset(static_cast<std::uint8_t*>(start), [](void* ram) { munmap(ram, kRamSize); });
  }
}

Address Dolphin::address_of(std::string_view symbol) const {
  const Symbol* found = symbols_->find(symbol);
  if (found == nullptr) throw Error("the demo has no " + std::string(symbol));
  return found->address;
}

std::uint32_t Dolphin::load(Address address) const {
  return __builtin_bswap32(word_at(ram_.get(), address).load());
}

void Dolphin::store(Address address, std::uint32_t value) {
  word_at(ram_.get(), address).store(__builtin_bswap32(value));
}

Bytes Dolphin::engine_bytes() const {
  Bytes bytes;
  for (const char* name : {"Process_Create", "Process_End", "Process_RunTree", "Process_Init",
                           "gProcessDictionary0", "gProcessDictionary1", "gProcessDictionary2"}) {
    const auto part =
        ram().subspan(address_of(name).value() % kRamSize, symbols_->find(name)->size);
    bytes.insert(bytes.end(), part.begin(), part.end());
  }
  return bytes;
}

Address Dolphin::control(std::size_t offset) const {
  return address_of("demo_control") + static_cast<std::uint32_t>(offset);
}

std::uint32_t Dolphin::frame() const { return load(control(offsetof(GcControl, frame))); }

void Dolphin::wait_frames(std::uint32_t count) const {
  const std::uint32_t last = frame() + count;
  wait_for("the demo to go on", [&] { return frame() >= last; });
}

void Dolphin::hold_after(std::uint32_t frame) {
  store(control(offsetof(GcControl, last_frame)), frame);
}

void Dolphin::hold() {
  hold_after(0);
  wait_for("the demo to wait", [&] { return load(control(offsetof(GcControl, waiting))) != 0; });
}

void Dolphin::soft_reset() { store(control(offsetof(GcControl, restart)), 1); }

std::uint32_t Dolphin::boots() const { return load(control(offsetof(GcControl, boots))); }

std::uint32_t Dolphin::record_count() const { return load(address_of("demo_record")); }

std::vector<GcRecordEntry> Dolphin::record(std::uint32_t from, std::uint32_t to) const {
  const Address first = address_of("demo_record") + offsetof(GcRecord, entries);
  std::vector<GcRecordEntry> entries;
  for (std::uint32_t index = from; index < to; ++index) {
    const Address at = first + index % kGcRecordCapacity * std::uint32_t{sizeof(GcRecordEntry)};
    entries.push_back(
        {load(at), load(at + 4), load(at + 8), load(at + 12), load(at + 16), load(at + 20)});
  }
  if (record_count() - from >= kGcRecordCapacity) throw Error("the demo's record has wrapped");
  return entries;
}

void Dolphin::press(const std::string& key) const {
  // With no window manager, keys go to the window under the pointer. The Qt program polls them.
  display_->xdotool({"mousemove", "100", "100", "keydown", key, "sleep", "0.1", "keyup", key});
}

void Dolphin::pause() const {
  press("F10");
  const Address retraces = address_of("machine_retraces");
  wait_for("Dolphin to pause", [&] {
    const std::uint32_t before = load(retraces);
    return !eventually([&] { return load(retraces) != before; }, std::chrono::seconds(1));
  });
}

void Dolphin::play_again() {
  // Play is in the Emulation menu, and does nothing until the last game has quite stopped.
  wait_for("Dolphin to boot again", [&] {
    display_->xdotool({"search", "--onlyvisible", "--name", "^Dolphin", "windowfocus", "key",
                       "alt+e", "p", "sleep", "1"});
    ram_.reset();
    map_ram();
    return ram_ != nullptr;
  });
  await_demo();
}

fs::path Dolphin::save_state() const {
  press("shift+F1");
  fs::path saved;
  wait_for("a savestate", [&] {
    std::error_code error;
    for (const auto& file : fs::directory_iterator(user_ / "StateSaves", error)) {
      if (file.path().extension() == ".s01") saved = file;
    }
    // Dolphin has finished when it no longer has the file open.
    for (const auto& link :
         fs::directory_iterator("/proc/" + std::to_string(pid()) + "/fd", error)) {
      if (fs::read_symlink(link, error) == saved) return false;
    }
    return !saved.empty();
  });
  return saved;
}

}  // namespace procscope::test
