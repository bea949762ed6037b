#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "tests/mgba-plugin/bare_gba.h"

namespace procscope::test {

/// libmgba's script engine, wired to a game as mGBA's own window wires it.
class LuaHost {
 public:
  /// Runs `script`. Throws if that fails.
  LuaHost(BareGba& gba, std::string_view script);
  ~LuaHost();
  LuaHost(const LuaHost&) = delete;
  LuaHost& operator=(const LuaHost&) = delete;

  /// What the script has printed.
  const std::string& console() const;
  /// As when the user closes the game.
  void shut_down();

 private:
  struct Engine;
  BareGba& gba_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace procscope::test
