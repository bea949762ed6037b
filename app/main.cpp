#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <iostream>

#include "app/cli/options.h"
#include "app/signals.h"
#include "guest/text.h"
#include "history/failure.h"
#include "platform/process.h"
#include "platform/terminal.h"

namespace {

/// spdlog's own sink for standard error would keep its handle after the terminal has been closed,
/// and end lines differently on Windows.
void log_to_standard_error() {
  spdlog::set_default_logger(
      spdlog::create<spdlog::sinks::ostream_sink_mt>("procscope", std::cerr));
  spdlog::set_formatter(std::make_unique<spdlog::pattern_formatter>(
      "procscope: %l: %v", spdlog::pattern_time_type::local, "\n"));
}

}  // namespace

int main(int argc, char** argv) {
  constexpr int kWrongCall = 2;
  procscope::platform::prepare_terminal();
  procscope::platform::sharpen_timers();
  log_to_standard_error();
  procscope::handle_signals();
  try {
    const auto options = procscope::parse_options(argc, argv);
    if (!options) return 0;
    spdlog::set_level(options->verbose ? spdlog::level::debug : spdlog::level::warn);
    return options->subcommand(*options);
  } catch (const std::exception& error) {
    const std::string text = procscope::printable(procscope::failure_text(error));
    spdlog::error("{}", text);
    procscope::platform::show_if_terminal_closed(text);
    return kWrongCall;
  }
}
