#pragma once

#include <memory>
#include <string>

#include "commands/commands.h"
#include "debug/debugger.h"
#include "debuginfo/symbol_file.h"
#include "mgba-plugin/cartridge.h"
#include "overlay/shell/main_window.h"
#include "overlay/widgets/theme.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/files.h"
#include "tests/support/process.h"

namespace procscope::test {

/// The whole window on a GBA demo in the embedded mGBA, with no display. It starts paused.
class DemoApp : private Launcher {
 public:
  explicit DemoApp(const std::string& demo, Frame frames, ImVec2 size = {1366, 768})
      : options_{.target = demo, .frames = frames},
        app(*this, options_, settings, [] {}),
        window_(app) {
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = size;
    ui::apply_theme(1);
    ImGui::GetIO().Fonts->Build();
    settings.sound = false;
    if (!await([&] { return app.started(); })) throw std::runtime_error(app.failure());
    settle();
  }

  /// Draws a frame, and returns its text as ImGui's own log has it.
  std::string draw(const ui::UserInput& input = {}) {
    now_ += 1.0 / 60;
    app.update(now_);
    ImGui::NewFrame();
    ImGui::LogToClipboard();
    window_.draw(input, now_);
    ImGui::LogFinish();
    app.send_requests();
    ImGui::Render();
    const char* text = ImGui::GetClipboardText();
    return text != nullptr ? text : "";
  }

  bool await(const std::function<bool()>& condition) {
    return eventually([&] {
      draw();
      return condition();
    });
  }
  bool shows(std::string_view words) { return draw().find(words) != std::string::npos; }
  /// Waits for every request's answer.
  void settle() {
    draw();
    if (!await([&] { return connection().idle(); })) throw std::runtime_error("no answer came");
    draw();
  }

  void press(std::string_view key) { draw({.presses = {{ui::parse_chord(key).value()}}}); }
  void click(ImVec2 at, ImGuiMouseButton button = ImGuiMouseButton_Left) {
    ImGui::GetIO().MousePos = at;
    for (const bool down : {false, false, true, false, false}) {
      ImGui::GetIO().MouseDown[button] = down;
      draw();
    }
  }
  void ask(Request request) {
    app.send(std::move(request));
    settle();
  }

  ui::Connection& connection() const { return *app.document()->connection; }
  const View& view() const { return connection().view(); }

 private:
  Opened open(const std::string& target, const Companions& /*companions*/,
              SessionOptions session) override {
    RunOptions run;
    run.history = RunOptions::kDefaultHistory;
    run.symbols = std::make_shared<SymbolTable>(
        read_symbol_file(demo_rom(target).replace_extension(".elf")).symbols);
    auto debugger = std::make_unique<Debugger>(open_cartridge(load_rom(demo_rom(target)), {}), run);
    return {.session = std::make_unique<Session>(std::move(debugger), std::move(session))};
  }
  Opened open_rebuilt(const std::string& /*target*/, const Companions& companions,
                      SessionOptions session, const CarryOver& /*old*/) override {
    return open(rebuilt_as, companions, std::move(session));
  }
  bool is_external(const std::string& /*target*/) const override { return false; }
  std::vector<Choice> running() const override { return {}; }
  std::vector<Choice> demos() const override { return {}; }

  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_{ImGui::CreateContext(),
                                                                  ImGui::DestroyContext};
  WindowOptions options_;
  double now_ = 0;

 public:
  /// The demo that a new build turns out to be.
  std::string rebuilt_as;
  ui::Settings settings;
  ui::App app;

 private:
  ui::MainWindow window_;
};

}  // namespace procscope::test
