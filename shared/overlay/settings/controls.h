#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/input.h"
#include "overlay/desktop/keys.h"

namespace procscope::ui {

/// What the user has done since the last frame, other than with the mouse.
struct UserInput {
  struct Press {
    Chord chord;
    /// This is an auto-repeat of a key that is held.
    bool repeat = false;
  };
  std::vector<Press> presses;
  std::set<int> held_keys;
  /// A bit for each button that is down on any gamepad. The left stick counts as the D-pad.
  std::uint32_t pad = 0;
  std::vector<std::string> dropped_files;
};

constexpr int kUnbound = -1;

struct Binding {
  int key = kUnbound;
  int pad_button = kUnbound;

  bool operator==(const Binding&) const = default;
};

/// One for each of kButtonNames, and then fast-forward.
using Bindings = std::array<Binding, kButtonNames.size() + 1>;
constexpr std::size_t kFastForward = kButtonNames.size();

/// The keys are mGBA's.
Bindings default_bindings();
std::string_view binding_name(std::size_t index);

/// Turns keys and gamepads into what the player holds.
class Controls {
 public:
  /// `keyboard` is false while the user is typing text. `running_frame` is empty while the game is
  /// stopped.
  void update(const Bindings& bindings, const UserInput& input, bool keyboard,
              std::optional<Frame> running_frame);

  Buttons buttons() const { return held_ | tapped_; }
  bool fast_forward() const { return fast_forward_; }

 private:
  Buttons held_ = 0;
  /// A tap can begin and end between two of the game's frames, so it is held until a frame has read
  /// it.
  Buttons tapped_ = 0;
  Frame tapped_at_ = 0;
  bool fast_forward_ = false;
};

}  // namespace procscope::ui
