#include "overlay/desktop/native_window.h"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "guest/error.h"
#include "overlay/desktop/texture.h"
#include "overlay/settings/settings.h"
#include "overlay/settings/shortcuts.h"
#include "overlay/widgets/theme.h"

namespace procscope::ui {
namespace {

[[noreturn]] void fail() {
  const char* why = nullptr;
  glfwGetError(&why);
  throw Error(fmt::format(
      "Cannot open a window: {}. It needs a display with OpenGL 3; the commands show, log and "
      "debug need none.",
      why != nullptr ? why : "GLFW gives no reason"));
}

/// At 150% scaling, the usual size is more than a laptop's screen has beside its task bar.
void shrink_to_fit_screen(GLFWwindow* window) {
  int x = 0, y = 0, room_width = 0, room_height = 0;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, &x, &y, &room_width, &room_height);
  }
  int left = 0, top = 0, right = 0, bottom = 0, width = 0, height = 0;
  glfwGetWindowFrameSize(window, &left, &top, &right, &bottom);
  glfwGetWindowSize(window, &width, &height);
  room_width -= left + right;
  room_height -= top + bottom;
  if (room_height <= 0 || (width <= room_width && height <= room_height)) return;
  glfwSetWindowSize(window, std::min(width, room_width), std::min(height, room_height));
  glfwSetWindowPos(window, x + left, y + top);
}

GLFWwindow* create_window(NativeWindow::Size size, bool in_pixels) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, in_pixels ? GLFW_FALSE : GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "procscope");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "procscope");
  GLFWwindow* window = glfwCreateWindow(size.width, size.height, "procscope", nullptr, nullptr);
  if (window == nullptr) fail();
  if (!in_pixels) shrink_to_fit_screen(window);
  return window;
}

Chord chord_of(int key, int mods) {
  return {.key = key,
          .ctrl = (mods & GLFW_MOD_CONTROL) != 0,
          .shift = (mods & GLFW_MOD_SHIFT) != 0,
          .alt = (mods & GLFW_MOD_ALT) != 0};
}

void write_frame(const std::filesystem::path& path, int width, int height) {
  std::vector<std::uint32_t> pixels(static_cast<std::size_t>(width) *
                                    static_cast<std::size_t>(height));
  // OpenGL's rows run from the bottom up.
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  for (int y = 0; y < height / 2; ++y) {
    const auto top = pixels.begin() + y * width;
    std::swap_ranges(top, top + width, pixels.end() - (y + 1) * width);
  }
  for (std::uint32_t& pixel : pixels) pixel |= IM_COL32_A_MASK;
  write_png(path, static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), pixels);
}

}  // namespace

NativeWindow::Library::Library() {
  if (glfwInit() == GLFW_FALSE) fail();
}

NativeWindow::Library::~Library() { glfwTerminate(); }

NativeWindow::NativeWindow(Size size, bool in_pixels)
    : window_(create_window(size, in_pixels), glfwDestroyWindow) {
  glfwSetWindowSizeLimits(window_.get(), Settings::kSmallestWidth, Settings::kSmallestHeight,
                          GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_.get());
  glfwSwapInterval(1);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  // A blinking cursor would keep a paused window drawing.
  ImGui::GetIO().ConfigInputTextCursorBlink = false;
  listen();
  ImGui_ImplOpenGL3_Init("#version 130");
}

NativeWindow::~NativeWindow() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

NativeWindow& NativeWindow::of(GLFWwindow* window) {
  return *static_cast<NativeWindow*>(glfwGetWindowUserPointer(window));
}

void NativeWindow::listen() {
  GLFWwindow* window = window_.get();
  glfwSetWindowUserPointer(window, this);
  // ImGui's back end puts its own callbacks before these, and passes each event on.
  const auto stir = [](GLFWwindow* source, auto... /*details*/) { of(source).stirred_ = true; };
  glfwSetCursorPosCallback(window, stir);
  glfwSetCursorEnterCallback(window, stir);
  glfwSetMouseButtonCallback(window, stir);
  glfwSetScrollCallback(window, stir);
  glfwSetWindowFocusCallback(window, stir);
  glfwSetWindowRefreshCallback(window, stir);
  glfwSetFramebufferSizeCallback(window, stir);
  glfwSetWindowContentScaleCallback(window, stir);
  glfwSetDropCallback(window, [](GLFWwindow* source, int count, const char** paths) {
    of(source).input_.dropped_files.assign(paths, paths + count);
    of(source).stirred_ = true;
  });
  ImGui_ImplGlfw_InitForOpenGL(window, true);

  // These replace the back end's: see deliver_keys().
  glfwSetKeyCallback(window, [](GLFWwindow* source, int key, int scancode, int action, int mods) {
    std::deque<KeyEvent>& keys = of(source).keys_;
    const auto meant = action == GLFW_PRESS ? editing_key(chord_of(key, mods)) : std::nullopt;
    if (meant) {
      // Ctrl must be up for ImGui, which takes Ctrl+Tab to mean another window.
      keys.insert(keys.end(), {{GLFW_KEY_LEFT_CONTROL, 0, GLFW_RELEASE},
                               {GLFW_KEY_RIGHT_CONTROL, 0, GLFW_RELEASE},
                               {*meant, 0, GLFW_PRESS},
                               {*meant, 0, GLFW_RELEASE}});
    } else {
      keys.push_back({key, scancode, action, mods});
    }
  });
  glfwSetCharCallback(window, [](GLFWwindow* source, unsigned character) {
    of(source).keys_.push_back({.character = character});
  });
}

void NativeWindow::wake() { glfwPostEmptyEvent(); }

double NativeWindow::now() { return glfwGetTime(); }

bool NativeWindow::wait(double seconds) {
  if (seconds > 0 && keys_.empty() && !stirred_) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwPollEvents();
  }
  return std::exchange(stirred_, false) || !keys_.empty();
}

bool NativeWindow::close_requested() const { return glfwWindowShouldClose(window_.get()) != 0; }

bool NativeWindow::minimised() const {
  return glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) != 0;
}

float NativeWindow::density() const {
  int units = 0;
  int pixels = 0;
  glfwGetWindowSize(window_.get(), &units, nullptr);
  glfwGetFramebufferSize(window_.get(), &pixels, nullptr);
  // The two sizes can disagree by a little in the middle of a resize.
  const float ratio = static_cast<float>(pixels) / static_cast<float>(std::max(units, 1));
  return std::max(1.0F, std::round(ratio * 2) / 2);
}

float NativeWindow::scale() const {
  float content = 1;
  glfwGetWindowContentScale(window_.get(), &content, nullptr);
  return std::max(1.0F, content / density());
}

NativeWindow::Size NativeWindow::size() const {
  Size size;
  glfwGetWindowSize(window_.get(), &size.width, &size.height);
  const auto unscaled = [by = scale()](int length) {
    return static_cast<int>(std::lround(static_cast<float>(length) / by));
  };
  return {unscaled(size.width), unscaled(size.height)};
}

void NativeWindow::set_appearance(const Appearance& appearance) {
  GLFWwindow* window = window_.get();
  if (appearance.title != appearance_.title) glfwSetWindowTitle(window, appearance.title.c_str());
  if (appearance.opacity != appearance_.opacity) glfwSetWindowOpacity(window, appearance.opacity);
  if (appearance.floating != appearance_.floating) {
    glfwSetWindowAttrib(window, GLFW_FLOATING, appearance.floating ? GLFW_TRUE : GLFW_FALSE);
  }
  const bool same_fonts = std::exchange(appearance_, appearance).japanese == appearance.japanese;

  const float wanted_scale = scale() * appearance.zoom;
  const float wanted_density = density();
  if (same_fonts && wanted_scale == theme_scale_ && wanted_density == theme_density_) return;
  [[maybe_unused]] const bool first = std::exchange(theme_scale_, wanted_scale) == 0;
  theme_density_ = wanted_density;
  apply_theme(theme_scale_, theme_density_, appearance.japanese);
#if PROCSCOPE_IMGUI_STATIC_FONT_TEXTURE
  // The first frame makes the font texture. Later, replace only the texture: if its buffers are
  // destroyed too, the back end of 1.86 draws nothing.
  if (first) return;
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

/// ImGui 1.86 sees only which keys are down when a frame begins. So that fast typing on a slow
/// display loses nothing and keeps its order, each key that is not text gets a frame to itself.
void NativeWindow::deliver_keys() {
  if (frames_to_hold_keys_ > 0) {
    --frames_to_hold_keys_;
    return;
  }
  bool typed = false;
  while (!keys_.empty()) {
    const KeyEvent event = keys_.front();
    const bool shortcut = (event.key >= GLFW_KEY_F1 && event.key <= GLFW_KEY_F25) ||
                          ((event.mods & GLFW_MOD_CONTROL) != 0 && event.key < GLFW_KEY_ESCAPE);
    const bool editing = event.key >= GLFW_KEY_ESCAPE && event.key < GLFW_KEY_LEFT_SHIFT;
    const bool alone = event.action != GLFW_REPEAT && (shortcut || editing);
    if (alone && typed) return;
    keys_.pop_front();
    deliver(event);
    typed = typed || event.character != 0;
    if (!alone) continue;
    // These keys may open a text field, which needs two frames to get the keyboard focus.
    if ((shortcut || event.key == GLFW_KEY_ENTER) && event.action == GLFW_PRESS)
      frames_to_hold_keys_ = 2;
    return;
  }
}

void NativeWindow::deliver(const KeyEvent& event) {
  if (event.character != 0) {
    ImGui_ImplGlfw_CharCallback(window_.get(), event.character);
    return;
  }
  const bool down = event.action != GLFW_RELEASE;
  // Tab is fast-forward, but ImGui would use it to move into a text field. Letters reach ImGui as
  // characters, and since 1.87 it would spend a frame on each of their key events too.
  const bool letter = event.key < GLFW_KEY_ESCAPE && (event.mods & GLFW_MOD_CONTROL) == 0;
  if (!down || (!letter && (event.key != GLFW_KEY_TAB || ImGui::GetIO().WantTextInput))) {
    ImGui_ImplGlfw_KeyCallback(window_.get(), event.key, event.scancode, event.action, event.mods);
  }
  if (event.key == GLFW_KEY_UNKNOWN) return;
  if (!down) {
    input_.held_keys.erase(event.key);
    return;
  }
  const Chord chord = chord_of(event.key, event.mods);
  input_.presses.push_back({chord, event.action == GLFW_REPEAT});
  // A key that was pressed in a text field or as a shortcut never reaches the game, even if it is
  // still held afterwards.
  if (event.action == GLFW_PRESS && !chord.ctrl && !chord.alt && !ImGui::GetIO().WantTextInput) {
    input_.held_keys.insert(event.key);
  }
}

std::uint32_t NativeWindow::pad_buttons() {
  constexpr float kTilt = 0.5F;
  std::uint32_t buttons = 0;
  const auto add = [&](int button, bool down) { buttons |= (down ? 1U : 0U) << button; };
  for (int pad = 0; pad <= GLFW_JOYSTICK_LAST; ++pad) {
    GLFWgamepadstate state;
    if (glfwGetGamepadState(pad, &state) == GLFW_FALSE) continue;
    for (int i = 0; i <= GLFW_GAMEPAD_BUTTON_LAST; ++i) add(i, state.buttons[i] == GLFW_PRESS);
    add(GLFW_GAMEPAD_BUTTON_DPAD_LEFT, state.axes[GLFW_GAMEPAD_AXIS_LEFT_X] < -kTilt);
    add(GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, state.axes[GLFW_GAMEPAD_AXIS_LEFT_X] > kTilt);
    add(GLFW_GAMEPAD_BUTTON_DPAD_UP, state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] < -kTilt);
    add(GLFW_GAMEPAD_BUTTON_DPAD_DOWN, state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] > kTilt);
  }
  return buttons;
}

UserInput NativeWindow::begin_frame() {
  deliver_keys();
  input_.pad = pad_buttons();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
  return std::exchange(input_, {.held_keys = input_.held_keys});
}

void NativeWindow::end_frame(const std::filesystem::path& screenshot) {
  ImGui::Render();
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_.get(), &width, &height);
  const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(colour::kBackdrop);
  glViewport(0, 0, width, height);
  glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  keep_pixels_sharp(*ImGui::GetDrawData());
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (!screenshot.empty()) write_frame(screenshot, width, height);
  glfwSwapBuffers(window_.get());
}

}  // namespace procscope::ui
