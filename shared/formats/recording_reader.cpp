#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>

#include "formats/recording_file.h"
#include "formats/recording_layout.h"
#include "guest/error.h"
#include "guest/file.h"
#include "guest/text.h"

namespace procscope {

namespace {

using namespace recording_layout;
using ByteView = std::span<const std::uint8_t>;

constexpr std::uint64_t kRecordingLimit = 512 * kMebibyte;
/// About what an InputLog spends on a frame that has more than buttons.
constexpr std::uint64_t kUnusualFrameCost = 128;

/// An error inside a block. read() adds the file's name and the offset to the message.
class Damage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Cursor {
 public:
  explicit Cursor(ByteView bytes) : rest_(bytes) {}
  ByteView rest() const { return rest_; }

  ByteView take(std::uint64_t size) {
    if (size > rest_.size()) throw Damage("a block ends in the middle of a value");
    const ByteView taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  template <typename Number>
  Number number() {
    const ByteView bytes = take(sizeof(Number));
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
    return static_cast<Number>(value);
  }

  Bytes sized() {
    const ByteView bytes = take(number<std::uint32_t>());
    return {bytes.begin(), bytes.end()};
  }

 private:
  ByteView rest_;
};

class RecordingReader {
 public:
  RecordingReader(ByteView bytes, std::string_view source)
      : size_(bytes.size()), file_(bytes), source_(source) {}

  RecordingFile read() && {
    read_head();
    while (!ended_) {
      const std::size_t offset = size_ - file_.rest().size();
      try {
        const std::optional<ByteView> packed = next_block();
        if (!packed) break;
        read_block(unpack(*packed));
      } catch (const Damage& damage) {
        throw Error(fmt::format(
            "{}: this recording is corrupt at byte {}, after {}: {}. Get another copy{}.", source_,
            offset, counted(recording_.input.size(), "frame"), damage.what(),
            has_origin_ ? ", or cut this one there to open what comes before" : ""));
      }
    }
    if (!has_origin_) throw cut_too_early();
    return {std::move(recording_), !ended_};
  }

 private:
  void read_head() {
    if (!kMagic.starts_with(as_text(file_.rest()).substr(0, kMagic.size()))) {
      throw Error(fmt::format(
          "{}: this is not a procscope recording. Make one with --record FILE, or with `record "
          "FILE` in the console.",
          source_));
    }
    if (size_ < kMagic.size() + sizeof(kVersion)) throw cut_too_early();
    file_.take(kMagic.size());
    const auto version = file_.number<std::uint32_t>();
    if (version == 0) {
      throw Error(fmt::format("{}: this recording is corrupt: it has no version.", source_));
    }
    if (version > kVersion) {
      throw Error(
          fmt::format("{}: this recording is version {}, and this release reads up to {}. "
                      "Open it with a newer procscope.",
                      source_, version, kVersion));
    }
  }

  /// Returns nothing if the file ends early. A power cut can leave zeros in place of the last
  /// writes.
  std::optional<ByteView> next_block() {
    const auto is_zero = [](std::uint8_t byte) { return byte == 0; };
    if (file_.rest().size() < 8 || std::ranges::all_of(file_.rest(), is_zero)) return std::nullopt;
    const auto size = file_.number<std::uint32_t>();
    if (file_.number<std::uint32_t>() != ~size) throw Damage("a block's size is damaged");
    if (size > file_.rest().size()) return std::nullopt;
    return file_.take(size);
  }

  Bytes unpack(ByteView packed) {
    const std::uint64_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) {
      throw Damage("a block has no header");
    }
    spend(size);
    if (!unpacker_) throw std::bad_alloc();
    Bytes block(size);
    const std::size_t result = ZSTD_decompressDCtx(unpacker_.get(), block.data(), block.size(),
                                                   packed.data(), packed.size());
    if (ZSTD_isError(result) != 0) throw Damage("a block does not match its checksum");
    return block;
  }

  void read_block(ByteView bytes) {
    Cursor block(bytes);
    const auto kind = block.number<std::uint8_t>();
    if (kind == kOriginBlock && !has_origin_) {
      recording_.origin.rom_checksum = block.number<std::uint32_t>();
      recording_.origin.emulator_version = printable(as_text(block.sized()).substr(0, kNameLimit));
      recording_.origin.first_state = block.sized();
      has_origin_ = true;
    } else if (kind == kInputBlock && has_origin_) {
      read_input(block);
    } else if (kind == kPokeBlock && has_origin_) {
      read_poke(block);
    } else if (kind == kEndBlock && has_origin_) {
      ended_ = true;
    } else {
      throw Damage("a block is out of place");
    }
  }

  void read_input(Cursor& block) {
    const auto first = block.number<Frame>();
    if (first > recording_.input.size()) throw Damage("frames are missing");
    recording_.input.cut(first);
    while (!block.rest().empty()) {
      const auto word = block.number<std::uint16_t>();
      FrameInput input{.buttons = static_cast<Buttons>(word & kButtonBits),
                       .reset = (word & kResetBit) != 0};
      if ((word & kChecksumBit) != 0) input.checksum = block.number<std::uint32_t>();
      if ((word & kStateBit) != 0) input.state = std::make_shared<const Bytes>(block.sized());
      if (word > kButtonBits) spend(kUnusualFrameCost);
      recording_.input.append(input);
    }
  }

  void read_poke(Cursor& block) {
    Poke poke;
    poke.position.frame = block.number<Frame>();
    poke.position.clock = block.number<std::uint64_t>();
    poke.position.phase = static_cast<Position::Phase>(block.number<std::uint8_t>());
    const auto which = block.number<std::uint8_t>();
    if (which != kPokesMemory) poke.cpu_register = which;
    poke.address = Address(block.number<std::uint32_t>());
    poke.bytes = block.sized();

    const Position& at = poke.position;
    if (at.frame > recording_.input.size() || at.next_frame() > recording_.input.size())
      throw Damage("frames are missing");
    if (at.phase > Position::Phase::AfterEvents || (at.starts_frame() && at.clock != 0) ||
        (poke.cpu_register && (which > 16 || poke.bytes.size() != 4))) {
      throw Damage("a change of memory makes no sense");
    }
    spend(kUnusualFrameCost);
    recording_.input.add(std::move(poke));
  }

  /// A few bytes can unpack to gigabytes, so memory is counted before it is taken.
  void spend(std::uint64_t bytes) {
    if (bytes > budget_) {
      throw Error(
          fmt::format("{}: this recording is corrupt, or unpacks to more than the limit "
                      "of {} MiB.",
                      source_, kRecordingLimit / kMebibyte));
    }
    budget_ -= bytes;
  }

  Error cut_too_early() const {
    return Error{
        fmt::format("{}: this recording is truncated: it ends after {}, before its first "
                    "state does. Get a whole copy.",
                    source_, counted(size_, "byte"))};
  }

  std::size_t size_;
  Cursor file_;
  std::string_view source_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacker_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::uint64_t budget_ = kRecordingLimit;
  Recording recording_;
  bool has_origin_ = false;
  bool ended_ = false;
};

}  // namespace

RecordingFile parse_recording(std::span<const std::uint8_t> bytes, std::string_view source) {
  return RecordingReader(bytes, source).read();
}

RecordingFile read_recording(const std::filesystem::path& path) {
  return parse_recording(read_file(path, "recording", kRecordingLimit), path.string());
}

}  // namespace procscope
