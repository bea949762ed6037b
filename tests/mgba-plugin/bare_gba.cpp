#include "tests/mgba-plugin/bare_gba.h"

#include <fcntl.h>

#include <stdexcept>
#include <string>

#include "mgba-plugin/machine/libmgba.h"
#include "target/gba.h"
#include "tests/support/files.h"

namespace procscope::test {

std::filesystem::path demo_rom(std::string_view name) {
  return build_path("demo/gba/" + std::string(name) + ".gba");
}

BareGba::BareGba(const std::filesystem::path& rom, bool video)
    : core_(GBACoreCreate()), canvas_(gba::kScreenWidth * gba::kScreenHeight) {
  static mLogger silent{.log = [](mLogger*, int, mLogLevel, const char*, va_list) {}};
  if (mLogGetContext() == nullptr) mLogSetDefaultLogger(&silent);
  core_->init(core_);
  mCoreInitConfig(core_, nullptr);
  if (video) core_->setVideoBuffer(core_, canvas_.data(), gba::kScreenWidth);
  if (!mCoreLoadFile(core_, rom.c_str())) throw std::runtime_error("cannot load " + rom.string());
  core_->loadSave(core_, VFileMemChunk(nullptr, 0));
  core_->reset(core_);
}

BareGba::~BareGba() {
  mCoreConfigDeinit(&core_->config);
  core_->deinit(core_);
}

void BareGba::run(Frame frames, Buttons buttons) {
  core_->setKeys(core_, buttons);
  for (Frame frame = 0; frame < frames; ++frame) core_->runFrame(core_);
}

void BareGba::step() {
  auto* cpu = static_cast<ARMCore*>(core_->cpu);
  if (at_instruction()) return mgba::run_instruction(*cpu);
  cpu->irqh.processEvents(cpu);
}

bool BareGba::at_instruction() const {
  const auto* cpu = static_cast<const ARMCore*>(core_->cpu);
  return cpu->cycles < cpu->nextEvent;
}

Frame BareGba::frame() const { return static_cast<Frame>(core_->frameCounter(core_)); }

std::uint64_t BareGba::clock() const { return mTimingGlobalTime(core_->timing); }

Registers BareGba::registers() const {
  auto* cpu = static_cast<ARMCore*>(core_->cpu);
  Registers registers{.cpsr = static_cast<std::uint32_t>(cpu->cpsr.packed)};
  for (std::size_t i = 0; i < registers.r.size(); ++i) {
    registers.r[i] = static_cast<std::uint32_t>(cpu->gprs[i]);
  }
  registers.r[Registers::kPc] -= registers.thumb() ? 2U : 4U;
  ARMCore in_system_mode = *cpu;
  ARMSetPrivilegeMode(&in_system_mode, MODE_SYSTEM);
  registers.game_sp = Address(static_cast<std::uint32_t>(in_system_mode.gprs[ARM_SP]));
  registers.game_lr = static_cast<std::uint32_t>(in_system_mode.gprs[ARM_LR]);
  registers.spsr = static_cast<std::uint32_t>(cpu->spsr.packed);
  return registers;
}

Memory BareGba::memory() const {
  std::vector<Region> regions;
  for (const AddressRange& range : {gba::kEwram, gba::kIwram, gba::kRom}) {
    std::size_t size = 0;
    const void* bytes = mCoreGetMemoryBlock(core_, range.start.value(), &size);
    regions.push_back({range.start, {static_cast<const std::uint8_t*>(bytes), size}, nullptr});
  }
  return {std::endian::little, std::move(regions)};
}

std::vector<std::uint32_t> BareGba::pixels() const {
  std::vector<std::uint32_t> opaque = canvas_;
  for (std::uint32_t& pixel : opaque) pixel |= 0xFF000000;
  return opaque;
}

void BareGba::save_state(const std::filesystem::path& path) const {
  const mgba::File file(VFileOpen(path.c_str(), O_CREAT | O_TRUNC | O_RDWR));
  if (!file || !mCoreSaveStateNamed(core_, file.get(), SAVESTATE_ALL)) {
    throw std::runtime_error("cannot write " + path.string());
  }
}

bool BareGba::load_state(const std::filesystem::path& path) {
  const mgba::File file(VFileOpen(path.c_str(), O_RDONLY));
  return file && mCoreLoadStateNamed(core_, file.get(), SAVESTATE_SCREENSHOT | SAVESTATE_RTC);
}

}  // namespace procscope::test
