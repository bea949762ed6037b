#include "formats/output_file.h"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

#include "guest/error.h"

namespace procscope {

namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kFlushInterval{500};

/// A pipe takes a write of this size whole or not at all, so its reader never gets half a line.
constexpr std::size_t kAtomicPipeWrite = 4096;

}  // namespace

void OutputFile::Closer::operator()(std::FILE* file) const {
  if (file != stdout) std::fclose(file);
}

OutputFile::OutputFile(fs::path path, OutputKind kind)
    : path_(std::move(path)), what_(to_string(kind)), is_text_(is_text(kind)) {
  if (path_ == "-") {
    std::fflush(stdout);
    file_.reset(stdout);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    return;
  }

  guard_output(path_, kind);
  open();
  std::error_code ignored;
  is_regular_ = fs::is_regular_file(path_, ignored);
}

void OutputFile::open() {
  file_.reset(std::fopen(path_.string().c_str(), "wb"));
  if (!file_) fail(errno);
  std::setvbuf(file_.get(), nullptr, _IONBF, 0);
  size_ = 0;
}

void OutputFile::write(std::string_view bytes) {
  if (!failure_.empty()) throw Error(failure_);
  while (!bytes.empty()) {
    std::string_view piece = bytes;
    if (is_text_ && !is_regular_) {
      const std::size_t last = bytes.substr(0, kAtomicPipeWrite).rfind('\n');
      if (last != std::string_view::npos) piece = bytes.substr(0, last + 1);
    }

    const std::size_t written = write_some(piece);
    if (written < piece.size()) {
      const int error = errno;
      if (is_text_ && is_regular_) {
        std::error_code ignored;
        fs::resize_file(path_, size_ + (piece.substr(0, written).rfind('\n') + 1), ignored);
      }
      fail(error);
    }
    size_ += written;
    bytes.remove_prefix(written);
  }
}

std::size_t OutputFile::write_some(std::string_view bytes) {
  // One Ctrl-C lets a slow reader catch up. A second gives up on one that has stopped.
  std::size_t written = 0;
  for (int attempt = 0; attempt < 2; ++attempt) {
    std::clearerr(file_.get());
    written += std::fwrite(bytes.data() + written, 1, bytes.size() - written, file_.get());
    if (written == bytes.size() || errno != EINTR) break;
  }
  return written;
}

bool OutputFile::due() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_due_) return false;
  next_due_ = now + kFlushInterval;
  return true;
}

void OutputFile::restart() {
  if (!failure_.empty()) throw Error(failure_);
  if (!is_regular_) fail(ESPIPE);
  open();
}

void OutputFile::close() {
  // A network file system may report a full disk only now.
  if (file_ && file_.get() != stdout && std::fclose(file_.release()) != 0) fail(errno);
  failure_ = fmt::format("{}: this {} is closed.", path_.string(), what_);
}

void OutputFile::fail(int error) {
  const std::string_view advice = error == EPIPE   ? "Its reader has gone."
                                  : error == EINTR ? "Its reader had stopped reading."
                                  : file_          ? "What was written before is whole."
                                                   : "Choose a folder that you can write to.";
  failure_ = fmt::format("{}: cannot write the {}: {}. {}",
                         path_ == "-" ? "standard output" : path_.string(), what_,
                         std::generic_category().message(error), advice);
  throw Error(failure_);
}

}  // namespace procscope
