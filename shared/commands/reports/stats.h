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
  /// A name or a symbol with wildcards, a script's address, or "#id". If empty, the report
  /// summarises all scripts, and does not list each lifetime.
  std::string proc;
  bool json = false;
  /// If a signal sets this flag, the report stops with an Error.
  const std::atomic<bool>* quit = nullptr;
};

/// Reads a .jsonl log once, and gives `print` the report piece by piece, because one script may
/// have too many lifetimes to keep in memory. `symbols` names the addresses that the log does not.
/// Throws Error.
void print_stats(const StatsQuery& query, const SymbolTable& symbols,
                 const std::function<void(std::string_view)>& print);

}  // namespace procscope
