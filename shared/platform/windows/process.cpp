#include "platform/process.h"

#include <atomic>

#include "guest/error.h"
#include "platform/terminal.h"
#include "platform/windows/api.h"

namespace procscope::platform {

namespace {

std::atomic<void (*)(Signal)> signal_handler;

/// Windows calls this on a new thread.
BOOL WINAPI on_console_event(DWORD event) {
  const bool interrupt = event == CTRL_C_EVENT;
  signal_handler.load()(interrupt ? Signal::Interrupt : Signal::Terminate);
  // Ctrl-C has already ended a read of the console, and the next read must be left alone.
  if (!interrupt || !is_terminal(stdin)) CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), nullptr);
  // When the console closes, the process ends as soon as this returns, or else after five seconds.
  if (!interrupt && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void handle_signals(void (*handler)(Signal)) {
  signal_handler = handler;
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

void leave_ctrl_c_to_parent() { SetConsoleCtrlHandler(nullptr, TRUE); }

void sleep_for(std::chrono::nanoseconds time) {
  // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which MinGW 10 does not have.
  constexpr DWORD kHighResolution = 2;
  const Handle timer(CreateWaitableTimerExW(nullptr, nullptr, kHighResolution, TIMER_ALL_ACCESS));
  // In tenths of a microsecond. A negative time counts from now.
  const LARGE_INTEGER due{.QuadPart = -(time.count() + 99) / 100};
  if (timer && SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE)) {
    WaitForSingleObject(timer.get(), INFINITE);
  } else {
    Sleep(static_cast<DWORD>(std::chrono::ceil<std::chrono::milliseconds>(time).count()));
  }
}

void sharpen_timers() { timeBeginPeriod(1); }

bool has_display() { return true; }

void* load_library(const std::string& file) {
  const HMODULE library = LoadLibraryW(widen(file).c_str());
  if (library == nullptr) throw Error(error_text());
  return library;
}

void* find_in_library(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

}  // namespace procscope::platform
