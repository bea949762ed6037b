#include "app/terminal.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <iostream>

#include "commands/output/reply.h"
#include "guest/error.h"
#include "platform/terminal.h"

namespace procscope {

namespace {

using namespace std::chrono_literals;
constexpr const char* kClearLine = "\r\x1B[K";

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error(fmt::format("Cannot write to standard output: {}.", std::strerror(errno)));
  }
}

void print(const Reply& reply, bool as_json) {
  print(as_json ? reply_json(reply) + '\n' : reply_text(reply));
}

Progress::Progress(std::optional<Frame> total)
    : total_(total),
      on_terminal_(platform::is_terminal(stderr)),
      next_(std::chrono::steady_clock::now() + 1s) {}

Progress::~Progress() {
  if (shown_) std::cerr << kClearLine;
}

void Progress::update(Frame frame) {
  if (!on_terminal_ || std::chrono::steady_clock::now() < next_) return;
  next_ = std::chrono::steady_clock::now() + 100ms;
  shown_ = true;
  const std::string rest = total_ ? fmt::format(" of {}", *total_) : "; Ctrl-C stops";
  std::cerr << fmt::format("{}frame {}{}", kClearLine, frame, rest);
}

}  // namespace procscope
