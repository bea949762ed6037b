#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "app/cli/options.h"
#include "app/signals.h"
#include "guest/text.h"
#include "history/failure.h"

int main(int argc, char** argv) {
  constexpr int kWrongCall = 2;
  spdlog::set_default_logger(spdlog::stderr_logger_mt("procscope"));
  spdlog::set_pattern("procscope: %l: %v");
  procscope::handle_signals();
  try {
    const auto options = procscope::parse_options(argc, argv);
    if (!options) return 0;
    spdlog::set_level(options->verbose ? spdlog::level::debug : spdlog::level::warn);
    return options->subcommand(*options);
  } catch (const std::exception& error) {
    spdlog::error("{}", procscope::printable(procscope::failure_text(error)));
    return kWrongCall;
  }
}
