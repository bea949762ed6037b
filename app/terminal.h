#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include "debug/reply.h"

namespace procscope {

/// Writes to standard output, and flushes. Throws Error if that fails.
void print(std::string_view text);
void print(const Reply& reply, bool as_json);

/// A frame counter on the terminal. It appears once a run has lasted a second.
class Progress {
 public:
  explicit Progress(std::optional<Frame> total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void update(Frame frame);

 private:
  std::optional<Frame> total_;
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace procscope
