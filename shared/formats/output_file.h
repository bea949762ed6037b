#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "formats/output_guard.h"

namespace procscope {

/// A file that grows while a game runs, and is usable no matter when the writing stops.
///
/// After a write has failed, every later write throws the same Error, so the file has no holes.
class OutputFile {
 public:
  /// Replaces `path`, or takes standard output for "-". Throws Error if guard_output() refuses.
  OutputFile(std::filesystem::path path, OutputKind kind);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// Text must be whole lines. On a full disk, the file then ends with the last line that fitted.
  void write(std::string_view bytes);
  /// Whether it is time to flush buffered data. Returns true about twice a second.
  bool due();
  /// Empties the file.
  void restart();
  void close();

 private:
  struct Closer {
    void operator()(std::FILE* file) const;
  };

  void open();
  std::size_t write_some(std::string_view bytes);
  [[noreturn]] void fail(int error);

  std::filesystem::path path_;
  std::string what_;
  bool is_text_;
  bool is_regular_ = false;
  std::unique_ptr<std::FILE, Closer> file_;
  std::uint64_t size_ = 0;
  std::string failure_;
  std::chrono::steady_clock::time_point next_due_;
};

/// For destructors, which must save what they can but cannot report an error.
template <typename Sink>
void close_quietly(Sink& sink) noexcept {
  try {
    sink.close();
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace procscope
