#include <fmt/core.h>
#include <zstd.h>

#include <utility>

#include "formats/output_file.h"
#include "formats/recording_file.h"
#include "formats/recording_layout.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

using namespace recording_layout;

constexpr std::size_t kBlockSize = 64 * 1024;

void put_number(std::string& out, std::uint64_t value, unsigned size) {
  for (unsigned i = 0; i < size; ++i) out += static_cast<char>(value >> (8 * i));
}

void put_sized(std::string& out, std::string_view bytes) {
  put_number(out, bytes.size(), 4);
  out += bytes;
}

class Recorder final : public InputSink {
 public:
  Recorder(const std::filesystem::path& path, const RunOrigin& origin)
      : file_(path, OutputKind::Recording) {
    if (!packer_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(packer_.get(), ZSTD_c_checksumFlag, 1);

    std::string head(kMagic);
    put_number(head, kVersion, 4);
    file_.write(head);

    put_number(block_, kOriginBlock, 1);
    put_number(block_, origin.rom_checksum, 4);
    put_sized(block_, origin.emulator_version);
    put_sized(block_, as_text(origin.first_state));
    flush();
  }
  ~Recorder() override { close_quietly(*this); }

  void write(Frame frame, const FrameInput& input) override {
    if (frame != next_frame_) flush();
    next_frame_ = frame + 1;
    if (block_.empty()) {
      put_number(block_, kInputBlock, 1);
      put_number(block_, frame, 8);
    }

    put_number(block_,
               (input.buttons & kButtonBits) | (input.reset ? kResetBit : 0) |
                   (input.checksum ? kChecksumBit : 0) | (input.state ? kStateBit : 0),
               2);
    if (input.checksum) put_number(block_, *input.checksum, 4);
    if (input.state) put_sized(block_, as_text(*input.state));
    if (block_.size() >= kBlockSize || file_.due()) flush();
  }

  void write_poke(const Poke& poke) override {
    flush();
    put_number(block_, kPokeBlock, 1);
    put_number(block_, poke.position.frame, 8);
    put_number(block_, poke.position.clock, 8);
    put_number(block_, static_cast<std::uint8_t>(poke.position.phase), 1);
    put_number(block_, poke.cpu_register.value_or(kPokesMemory), 1);
    put_number(block_, poke.address.value(), 4);
    put_sized(block_, as_text(poke.bytes));
    flush();
  }

  void idle() override {
    if (file_.due()) flush();
  }

  void close() override {
    if (std::exchange(closed_, true)) return;
    flush();
    put_number(block_, kEndBlock, 1);
    flush();
    file_.close();
  }

 private:
  void flush() {
    if (block_.empty()) return;
    std::string packed(ZSTD_compressBound(block_.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(packer_.get(), packed.data(), packed.size(), block_.data(), block_.size());
    if (ZSTD_isError(size) != 0) {
      throw Error(fmt::format("Cannot compress the recording: {}.", ZSTD_getErrorName(size)));
    }
    block_.clear();

    // The size is written twice, so that a damaged size is not mistaken for a truncated file.
    std::string out;
    put_number(out, size, 4);
    put_number(out, ~size, 4);
    file_.write(out.append(packed, 0, size));
  }

  OutputFile file_;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::string block_;
  Frame next_frame_ = 0;
  bool closed_ = false;
};

}  // namespace

std::unique_ptr<InputSink> open_recorder(const std::filesystem::path& path,
                                         const RunOrigin& origin) {
  return std::make_unique<Recorder>(path, origin);
}

}  // namespace procscope
