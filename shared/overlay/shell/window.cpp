#include "overlay/shell/window.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "guest/error.h"
#include "guest/text.h"
#include "overlay/desktop/native_window.h"
#include "overlay/shell/main_window.h"

namespace procscope {
namespace ui {
namespace {

constexpr double kLookSeconds = 0.25;
/// Longer than a game's frame, so that a running game sets the drawing rate.
constexpr double kFrameSeconds = 1.0 / 40;
/// ImGui sizes and scrolls many things a frame late, and a dialog's backdrop fades in.
constexpr int kFramesToSettle = 4;

NativeWindow::Size parse_size(std::string_view text) {
  const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
  const auto side = [&](std::string_view digits, int least) {
    const std::uint64_t length = parse_number(trim(digits)).value_or(0);
    if (std::cmp_less(length, least) || length > Settings::kLargestSide) {
      throw Error(fmt::format(
          "\"{0}\" is not a window size; write it as 1280x720, from {1}x{2} to {3}x{3}.",
          printable(text), Settings::kSmallestWidth, Settings::kSmallestHeight,
          Settings::kLargestSide));
    }
    return static_cast<int>(length);
  };
  return {side(text.substr(0, cross), Settings::kSmallestWidth),
          side(text.substr(std::min(cross + 1, text.size())), Settings::kSmallestHeight)};
}

/// The settings, and the file that they are saved to. A file that could not be read is not written.
class KeptSettings {
 public:
  explicit KeptSettings(bool read_only) : read_only_(read_only) {
    try {
      current = stored_ = read_settings(settings_path());
    } catch (const Error& error) {
      give_up(error);
    }
  }

  void store() {
    if (read_only_ || current == stored_) return;
    try {
      write_settings(settings_path(), current);
      stored_ = current;
    } catch (const Error& error) {
      give_up(error);
    }
  }

  Settings current;
  /// A failure to read or write the file, to show to the user.
  std::optional<Notice> trouble;

 private:
  void give_up(const Error& error) {
    spdlog::warn("{}", error.what());
    trouble = {error.what(), true};
    read_only_ = true;
  }

  bool read_only_;
  Settings stored_;
};

/// Draws a frame when the user or the game has done something, and otherwise sleeps.
class FrameLoop {
 public:
  FrameLoop(Launcher& launcher, const WindowOptions& options)
      : options_(options),
        settings_(!options.screenshot.empty()),
        native_(options.size.empty()
                    ? NativeWindow::Size{settings_.current.width, settings_.current.height}
                    : parse_size(options.size),
                !options.size.empty()),
        app_(launcher, options, settings_.current,
             [this] {
               if (!woken_.exchange(true)) NativeWindow::wake();
             }),
        main_window_(app_) {}

  void run() {
    while (!native_.close_requested() && !app_.quit &&
           (options_.quit == nullptr || !*options_.quit)) {
      wait();
      app_.update(NativeWindow::now());
      if (NativeWindow::now() >= next_look_) look_around();
      if (options_.screenshot.empty()) {
        if (frames_owed_ > 0) draw();
      } else if (app_.started() || options_.target.empty()) {
        take_screenshot();
        break;
      }
    }
    app_.close();
    settings_.store();
  }

 private:
  void wait() {
    const double until = frames_owed_ > 0 ? drawn_at_ + kFrameSeconds : next_look_;
    const bool stirred = native_.wait(until - NativeWindow::now());
    if (woken_.exchange(false) || stirred) frames_owed_ = kFramesToSettle;
    if (!options_.screenshot.empty()) frames_owed_ = 0;
  }

  void look_around() {
    next_look_ = NativeWindow::now() + kLookSeconds;
    if (options_.size.empty() && !native_.minimised()) {
      settings_.current.width = native_.size().width;
      settings_.current.height = native_.size().height;
    }
    settings_.store();
    if (auto trouble = std::exchange(settings_.trouble, std::nullopt)) {
      app_.requests.notices.push_back(std::move(*trouble));
    }
    if (main_window_.look_around(NativeWindow::now()) || !app_.requests.notices.empty()) {
      frames_owed_ = kFramesToSettle;
    }
  }

  NativeWindow::Appearance appearance() const {
    const Settings& settings = settings_.current;
    NativeWindow::Appearance appearance{
        .title = "procscope", .zoom = settings.zoom, .japanese = app_.shows_japanese()};
    if (const App::Document* document = app_.document()) {
      const View& view = document->connection->view();
      const char* state = view.closed ? " (ended)"
                          : view.past ? " (past)"
                          : view.stop ? " (paused)"
                                      : "";
      const std::string name = std::filesystem::path(document->name).filename().string();
      appearance.title = fmt::format("{}{} - procscope", printable(name), state);
      appearance.floating = settings.floating && !view.playable;
      appearance.opacity = appearance.floating ? settings.opacity : 1;
    }
    return appearance;
  }

  void draw(const std::filesystem::path& screenshot = {}) {
    drawn_at_ = NativeWindow::now();
    --frames_owed_;
    native_.set_appearance(appearance());
    if (native_.minimised()) return;
    main_window_.draw(native_.begin_frame(), drawn_at_);
    // Send these first, because showing the frame waits for the display.
    app_.send_requests();
    native_.end_frame(screenshot);
    if (std::exchange(app_.requests.animating, false)) frames_owed_ = std::max(frames_owed_, 1);
  }

  void take_screenshot() {
    // The pointer may happen to be over something that has a tooltip.
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouse;
    for (int i = 0; i < kFramesToSettle; ++i) draw();
    draw(options_.screenshot);
  }

  const WindowOptions& options_;
  std::atomic<bool> woken_ = false;
  KeptSettings settings_;
  /// Declared before `app_` so that it outlives it: panels hold textures, and sessions wake the
  /// window.
  NativeWindow native_;
  App app_;
  MainWindow main_window_;

  int frames_owed_ = kFramesToSettle;
  double drawn_at_ = 0, next_look_ = 0;
};

}  // namespace
}  // namespace ui

void run_window(Launcher& launcher, const WindowOptions& options) {
  ui::FrameLoop(launcher, options).run();
}

}  // namespace procscope
