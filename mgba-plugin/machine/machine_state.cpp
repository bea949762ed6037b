#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "guest/error.h"
#include "guest/text.h"
#include "mgba-plugin/files/retroarch.h"
#include "mgba-plugin/machine/libmgba.h"
#include "mgba-plugin/machine/machine.h"
#include "target/gba.h"

namespace procscope::mgba {

namespace {

/// What mGBA's own state leaves out. Recordings contain this struct, so any change to it needs a
/// new kVersion.
struct Extras {
  static constexpr std::uint32_t kVersion = 1;

  std::uint32_t version = kVersion;
  std::uint32_t save_size = 0;
  std::uint32_t buttons = 0;
  std::uint32_t debug_port_open = 0;
};

constexpr std::size_t kCoreSize = sizeof(GBASerializedState);
constexpr std::size_t kStateSize = kCoreSize + Machine::kSaveLimit + sizeof(Extras);

Extras extras_of(std::span<const std::uint8_t> state) {
  Extras extras{.version = 0};
  if (state.size() == kStateSize) {
    std::memcpy(&extras, &state[kCoreSize + Machine::kSaveLimit], sizeof extras);
  }
  if (extras.version != Extras::kVersion || extras.save_size > Machine::kSaveLimit) {
    throw Error("this is not a state of the embedded mGBA, or it is damaged.");
  }
  return extras;
}

/// The parts of a savestate file.
class StateFile {
 public:
  StateFile(mCore& core, std::span<const std::uint8_t> file) {
    MGBA(mStateExtdataInit)(&attachments_);
    // libpng would print its own error for a PNG that is cut short.
    const std::string_view text = as_text(file);
    if (text.empty() || (text.starts_with("\x89PNG") && text.rfind("IEND") == text.npos)) return;
    state_ = MGBA(mCoreExtractState)(&core, read_only_file(file).get(), &attachments_);
  }
  ~StateFile() {
    MGBA(mStateExtdataDeinit)(&attachments_);
    if (state_ != nullptr) MGBA(mappedMemoryFree)(state_, kCoreSize);
  }
  StateFile(const StateFile&) = delete;
  StateFile& operator=(const StateFile&) = delete;

  /// Null if the file is damaged or cut short.
  GBASerializedState* state() { return static_cast<GBASerializedState*>(state_); }

  std::span<const std::uint8_t> attachment(mStateExtdataTag tag) {
    mStateExtdataItem item{};
    if (!MGBA(mStateExtdataGet)(&attachments_, tag, &item) || item.data == nullptr) return {};
    return {static_cast<const std::uint8_t*>(item.data), static_cast<std::size_t>(item.size)};
  }

 private:
  mStateExtdata attachments_{};
  void* state_ = nullptr;
};

std::string game_name(const char* title, const void* code) {
  return printable(fmt::format("{} ({})", std::string_view(title, strnlen(title, 12)),
                               std::string_view(static_cast<const char*>(code), 4)));
}

/// mGBA only logs why it rejects a state, so the usual reasons are checked and reported here first.
void check_origin(const GBASerializedState* state, const GBA& board) {
  if (state == nullptr || state->versionMagic >> 8U != MGBA(GBASavestateMagic) >> 8U) {
    throw Error("this is not a whole GBA savestate of mGBA's. Those are named like game.ss1.");
  }
  const auto& header = *reinterpret_cast<const GBACartridge*>(board.memory.rom);
  if (state->id != header.id || std::memcmp(state->title, header.title, sizeof header.title) != 0) {
    throw Error(
        fmt::format("this savestate is of {}, and the ROM is {}. Open the ROM that it was "
                    "saved from.",
                    game_name(state->title, &state->id), game_name(header.title, &header.id)));
  }
}

}  // namespace

Bytes Machine::state() const {
  Bytes state(kStateSize);
  core_->saveState(core_.get(), state.data());
  std::ranges::copy(save_, &state[kCoreSize]);
  const Extras extras{.save_size = static_cast<std::uint32_t>(loaded_save_size_),
                      .buttons = board_->keysActive,
                      .debug_port_open = board_->debug ? 1U : 0U};
  std::memcpy(&state[kCoreSize + kSaveLimit], &extras, sizeof extras);
  return state;
}

Bytes Machine::save_in(std::span<const std::uint8_t> state) {
  const std::uint32_t size = extras_of(state).save_size;
  const auto save = state.subspan(kCoreSize, size);
  return {save.begin(), save.end()};
}

void Machine::restore(std::span<const std::uint8_t> state) {
  const Extras extras = extras_of(state);
  load_core_state(state.data());
  load_save(state.subspan(kCoreSize, kSaveLimit));
  loaded_save_size_ = extras.save_size;
  board_->keysActive = static_cast<Buttons>(extras.buttons);
  board_->debug = extras.debug_port_open != 0;
}

void Machine::load_core_state(const void* state) {
  const auto* parts = static_cast<const GBASerializedState*>(state);
  check_origin(parts, *board_);
  if (!core_->loadState(core_.get(), state)) {
    throw Error(parts->biosChecksum == board_->biosChecksum
                    ? "this savestate is damaged: mGBA does not accept it."
                    : "this savestate was made with another BIOS. Pass the same one with --bios, "
                      "or none if it was made with none.");
  }
  // After loading, mGBA treats any line before its HBlank as being drawn, even in VBlank. That
  // would slow down VRAM.
  if (board_->video.vcount >= static_cast<int>(gba::kScreenHeight)) board_->video.*kVramStall = 0;
  board_->memory.savedata.dirty = 0;
  // If the state is from the middle of a frame, the lines above must not show an older picture.
  std::ranges::fill(canvas_, 0);
  crashed_ = false;
  slept_ = false;
}

Bytes Machine::export_state() {
  const File file(MGBA(VFileMemChunk)(nullptr, 0));
  if (!MGBA(mCoreSaveStateNamed)(core_.get(), file.get(),
                                 SAVESTATE_SCREENSHOT | SAVESTATE_SAVEDATA | SAVESTATE_METADATA)) {
    throw Error("mGBA cannot make a savestate: there is not enough memory.");
  }
  Bytes bytes(static_cast<std::size_t>(file->size(file.get())));
  file->seek(file.get(), 0, SEEK_SET);
  file->read(file.get(), bytes.data(), bytes.size());
  return bytes;
}

StateDoubts Machine::import_state(std::span<const std::uint8_t> file) {
  const std::optional<Bytes> unwrapped = unwrap_retroarch_state(file);
  StateFile parts(*core_, unwrapped ? std::span(*unwrapped) : file);
  GBASerializedState* state = parts.state();
  check_origin(state, *board_);

  const std::uint32_t our_version = MGBA(GBASavestateMagic) + MGBA(GBASavestateVersion);
  const StateDoubts doubts{.other_build = state->romCrc32 != board_->romCrc32,
                           .newer_mgba = state->versionMagic > our_version};
  // mGBA refuses a later version, although those have the same size and layout so far.
  if (doubts.newer_mgba) state->versionMagic = our_version;
  load_core_state(state);
  if (const auto save = parts.attachment(EXTDATA_SAVEDATA); !save.empty()) {
    // A state from before the game first used its save chip holds mGBA's whole save file, of any
    // size.
    const std::size_t size = loaded_save_size_;
    load_save(save);
    if (board_->memory.savedata.type == kUnknownChip) loaded_save_size_ = size;
  }
  const auto screenshot = parts.attachment(EXTDATA_SCREENSHOT);
  if (screenshot.size() == picture_.size() * sizeof(picture_[0])) {
    std::memcpy(picture_.data(), screenshot.data(), screenshot.size());
  }
  return doubts;
}

}  // namespace procscope::mgba
