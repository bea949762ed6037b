#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <string>

#include "overlay/settings/controls.h"

struct GLFWwindow;

namespace procscope::ui {

/// The operating system's window, with ImGui set up in it. Only one exists at a time, and it
/// belongs to the main thread.
class NativeWindow {
 public:
  struct Size {
    int width = 0, height = 0;
  };
  /// What the window should be like. Zoom multiplies the display's own scale.
  struct Appearance {
    std::string title;
    float zoom = 1;
    bool floating = false;
    float opacity = 1;
    bool japanese = false;
  };

  /// `size` is in the layout's units, or in pixels if `in_pixels` is set. Throws Error.
  NativeWindow(Size size, bool in_pixels);
  ~NativeWindow();
  NativeWindow(const NativeWindow&) = delete;
  NativeWindow& operator=(const NativeWindow&) = delete;

  /// Ends a wait(). May be called from any thread.
  static void wake();
  static double now();

  /// Sleeps until something happens, or for `seconds`. Returns whether there is user input that
  /// needs a new frame.
  bool wait(double seconds);
  bool close_requested() const;
  bool minimised() const;
  /// In the layout's units.
  Size size() const;

  /// Call this between frames.
  void set_appearance(const Appearance& appearance);
  UserInput begin_frame();
  /// Also writes the frame to `screenshot`, if that is not empty. Throws Error.
  void end_frame(const std::filesystem::path& screenshot = {});

  /// Polls the gamepads, which send no events. For use while no frame is drawn.
  static std::uint32_t pad_buttons();

 private:
  /// A key that went up or down, or else a character that was typed.
  struct KeyEvent {
    int key = 0, scancode = 0, action = 0, mods = 0;
    unsigned character = 0;
  };
  struct Library {
    Library();
    ~Library();
  };

  static NativeWindow& of(GLFWwindow* window);
  void listen();
  void deliver_keys();
  void deliver(const KeyEvent& event);
  /// density() is pixels per window unit. scale() is window units per layout unit.
  float density() const;
  float scale() const;

  Library library_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  Appearance appearance_;
  float theme_scale_ = 0, theme_density_ = 0;

  bool stirred_ = true;
  std::deque<KeyEvent> keys_;
  int frames_to_hold_keys_ = 0;
  UserInput input_;
};

}  // namespace procscope::ui
