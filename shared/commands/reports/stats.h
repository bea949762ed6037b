#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "guest/symbols.h"

namespace procscope {

struct StatsQuery {
  std::filesystem::path log;
  /// A name or a symbol with wildcards, a script's address, or "#id". Empty for all scripts, whose
  /// lives are then summed up and not listed.
  std::string proc;
  bool json = false;
  /// Set by a signal: give up with an Error.
  const std::atomic<bool>* quit = nullptr;
};

/// Reads a .jsonl log once, and gives `print` the report piece by piece, since the lives of one
/// script may be more than memory should hold. `symbols` names what the log does not. Throws Error.
void print_stats(const StatsQuery& query, const SymbolTable& symbols,
                 const std::function<void(std::string_view)>& print);

}  // namespace procscope
