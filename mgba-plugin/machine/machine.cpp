#include "mgba-plugin/machine/machine.h"

#include <spdlog/spdlog.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <utility>

#include "guest/error.h"
#include "guest/text.h"
#include "mgba-plugin/machine/libmgba.h"
#include "target/gba.h"

namespace procscope::mgba {

namespace {

constexpr std::size_t kPixels = gba::kScreenWidth * gba::kScreenHeight;

/// After a game has crashed, mGBA logs a message at every instruction, so this has to be fast.
void log_message(mLogger* /*logger*/, int category, mLogLevel /*level*/, const char* format,
                 va_list arguments) {
  const auto level =
      category == MGBA(_mLOG_CAT_GBA_DEBUG) ? spdlog::level::debug : spdlog::level::trace;
  if (!spdlog::should_log(level)) return;
  std::array<char, 512> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  spdlog::log(level, "{}: {}", MGBA(mLogCategoryName)(category), printable(text.data()));
}

/// libmgba does not check whether its allocations succeed. So first try to allocate enough for a
/// whole cartridge's address space and the machine. Throws std::bad_alloc.
void require_room() { ::operator delete(::operator new(gba::kRom.size + 8 * kMebibyte)); }

mCore* create_core() {
  // Without a logger, libmgba prints to stdout.
  static mLogger logger{.log = log_message};
  static std::once_flag once;
  std::call_once(once, MGBA(mLogSetDefaultLogger), &logger);

  require_room();
  mCore* core = MGBA(GBACoreCreate)();
  if (!core->init(core)) throw Error("mGBA cannot start: there is not enough memory.");
  MGBA(mCoreInitConfig)(core, nullptr);
  return core;
}

Region region(AddressRange range, const void* bytes) {
  return {range.start, {static_cast<const std::uint8_t*>(bytes), range.size}, nullptr};
}

}  // namespace

void Machine::Deinit::operator()(mCore* core) const {
  MGBA(mCoreConfigDeinit)(&core->config);
  core->deinit(core);
}

Machine::Machine(Media media)
    : media_(std::move(media)),
      save_(kSaveLimit),
      canvas_(kPixels),
      core_(create_core()),
      cpu_(static_cast<ARMCore*>(core_->cpu)),
      board_(static_cast<GBA*>(core_->board)),
      picture_(kPixels) {
  // Not mCore::loadROM, which guesses that some small cartridges are multiboot images.
  MGBA(GBALoadROM)(board_, read_only_file(*media_.rom).release());
  if (!media_.bios.empty()) {
    MGBA(GBALoadBIOS)(board_, read_only_file(media_.bios).release());
    core_->opts.skipBios = true;
  }
  load_save(media_.save);
  core_->loadSave(core_.get(), MGBA(VFileFromMemory)(save_.data(), save_.size()));

  core_->setVideoBuffer(core_.get(), canvas_.data(), gba::kScreenWidth);
  restart_sound(*core_, Player::kSampleRate);
  mCoreCallbacks callbacks{.context = this};
  callbacks.coreCrashed = [](void* machine) { static_cast<Machine*>(machine)->crashed_ = true; };
  callbacks.sleep = [](void* machine) { static_cast<Machine*>(machine)->slept_ = true; };
  callbacks.shutdown = callbacks.sleep;
  core_->addCoreCallbacks(core_.get(), &callbacks);
  reset();
  // mGBA 0.10.4 writes these pins into the ROM at each load of a state, even if there are none.
  if (board_->memory.hw.devices == HW_NONE) board_->memory.hw.gpioBase = nullptr;

  memory_ = Memory(std::endian::little, {region(gba::kEwram, board_->memory.wram),
                                         {gba::kRom.start, *media_.rom, media_.rom},
                                         region(gba::kIwram, board_->memory.iwram),
                                         region(gba::kRegisters, board_->memory.io),
                                         region(gba::kPalettes, board_->video.palette),
                                         region(gba::kVram, board_->video.vram),
                                         region(gba::kOam, board_->video.oam.raw)});
}

Machine::~Machine() = default;

Memory Machine::capture() const {
  std::vector<Region> regions = memory_.regions();
  for (Region& live : regions) {
    if (!live.owner) live = Region::owning(live.start, {live.bytes.begin(), live.bytes.end()});
  }
  return {std::endian::little, std::move(regions)};
}

std::uint32_t Machine::ram_checksum() const {
  uLong crc = 0;
  for (const AddressRange& ram : {gba::kEwram, gba::kIwram}) {
    crc = crc32(crc, memory_.bytes(ram.start, ram.size).data(), ram.size);
  }
  return static_cast<std::uint32_t>(crc);
}

std::uint32_t Machine::rom_checksum() const { return board_->romCrc32; }

bool Machine::seems_multiboot() const { return MGBA(GBAIsMB)(read_only_file(*media_.rom).get()); }

std::string Machine::version() { return std::string("mGBA ") + MGBA(projectVersion); }

std::uint64_t Machine::cycles() const {
  return board_->timing.globalCycles + static_cast<std::uint64_t>(cpu_->cycles);
}

bool Machine::run() {
  // Video is turned off by skipping frames, so the same renderer stays behind the video registers.
  board_->video.frameskipCounter = video_ ? 0 : 1;
  const auto process_events = cpu_->irqh.processEvents;
  const auto frame = board_->video.frameCounter;
  running_ = true;
  while (board_->video.frameCounter == frame && running_) MGBA(ARMRunLoop)(cpu_);
  running_ = false;
  cpu_->irqh.processEvents = process_events;

  if (board_->video.frameCounter == frame) return false;
  finish_frame();
  return true;
}

bool Machine::at_instruction() const { return cpu_->cycles < cpu_->nextEvent; }

// Not mCore::step, which passes over the end of a frame, and never returns from a halt that no
// interrupt can end.
bool Machine::step() {
  if (at_instruction()) {
    run_instruction(*cpu_);
    return false;
  }
  board_->video.frameskipCounter = video_ ? 0 : 1;
  const auto frame = board_->video.frameCounter;
  cpu_->irqh.processEvents(cpu_);
  if (board_->video.frameCounter == frame) return false;
  finish_frame();
  return true;
}

Registers Machine::registers() const {
  const bool in_game_mode = cpu_->privilegeMode == MODE_SYSTEM || cpu_->privilegeMode == MODE_USER;
  Registers registers{.cpsr = static_cast<std::uint32_t>(cpu_->cpsr.packed),
                      .game_sp = Address(stack_pointer(*cpu_, BANK_NONE)),
                      .game_lr = static_cast<std::uint32_t>(
                          in_game_mode ? cpu_->gprs[ARM_LR] : cpu_->bankedRegisters[BANK_NONE][1]),
                      .spsr = static_cast<std::uint32_t>(cpu_->spsr.packed)};
  std::memcpy(registers.r.data(), cpu_->gprs, sizeof registers.r);
  registers.r[Registers::kPc] = next_instruction(*cpu_).value();
  return registers;
}

void Machine::hold() {
  if (!std::exchange(running_, false)) return;
  // Make the CPU leave its loop to process hardware events, but put those events off until run() is
  // called again.
  cpu_->nextEvent = cpu_->cycles;
  cpu_->irqh.processEvents = [](ARMCore* /*cpu*/) {};
}

void Machine::finish_frame() {
  if (video_) picture_ = canvas_;
  if (!audio_) return;

  // A second of sound that nobody took is of no use any more.
  if (samples_.size() > 2 * Player::kSampleRate) samples_.clear();
  take_sound(*core_, Player::kSampleRate, sound_phase_, samples_);
}

void Machine::reset() {
  core_->reset(core_.get());
  // The first frame begins part of the way down the screen.
  std::ranges::fill(canvas_, 0);
  crashed_ = false;
}

void Machine::set_buttons(Buttons buttons) { core_->setKeys(core_.get(), buttons); }

Picture Machine::picture() const {
  Picture picture{gba::kScreenWidth, gba::kScreenHeight, picture_};
  // The renderer keeps flags of its own in the top byte.
  // At -O2, g++ does several pixels at once only in a loop that counts to a constant.
  for (std::size_t i = 0; i < kPixels; ++i) picture.pixels[i] |= 0xFF000000;
  return picture;
}

void Machine::set_audio(bool on) {
  // This empties the mixer, which filled up while nobody listened.
  if (on && !audio_) restart_sound(*core_, Player::kSampleRate);
  audio_ = on;
}

std::vector<std::int16_t> Machine::take_audio() { return std::exchange(samples_, {}); }

void Machine::load_save(std::span<const std::uint8_t> save) {
  loaded_save_size_ = std::min(save.size(), kSaveLimit);
  // A chip that was never written has every bit set.
  std::fill(std::copy_n(save.begin(), loaded_save_size_, save_.begin()), save_.end(), 0xFF);
}

std::span<const std::uint8_t> Machine::save() const {
  const GBASavedata& chip = board_->memory.savedata;
  const std::size_t chip_size = chip.type == kUnknownChip ? 0 : MGBA(GBASavedataSize)(&chip);
  return std::span(save_).first(std::max(chip_size, loaded_save_size_));
}

bool Machine::take_save_written() { return std::exchange(board_->memory.savedata.dirty, 0) != 0; }

}  // namespace procscope::mgba
