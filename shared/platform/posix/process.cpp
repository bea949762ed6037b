#include "platform/process.h"

#include <dlfcn.h>

#include <atomic>
#include <csignal>
#include <deque>
#include <thread>

#include "guest/error.h"
#include "platform/files.h"

namespace procscope::platform {

void handle_signals(void (*handler)(Signal)) {
  static std::atomic<void (*)(Signal)> current;
  current = handler;
  struct sigaction action {};
  action.sa_handler = [](int number) {
    current.load()(number == SIGINT ? Signal::Interrupt : Signal::Terminate);
  };
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaction(number, &action, nullptr);
  action.sa_handler = SIG_IGN;
  for (const int number : {SIGPIPE, SIGXFSZ}) sigaction(number, &action, nullptr);
}

// GDB, the only such parent, gives its child a session of its own here.
void leave_ctrl_c_to_parent() {}

void sleep_for(std::chrono::nanoseconds time) { std::this_thread::sleep_for(time); }

void sharpen_timers() {}

bool has_display() { return environment("DISPLAY").has_value(); }

void* load_library(const std::string& file) {
  // Some libraries abort if malloc fails while they are loaded. So grow the heap first, and keep
  // its last block, or the system would take the free space back.
  std::deque<char> spare(4U << 20U);
  spare.erase(spare.begin(), spare.end() - 1);
  void* library = dlopen(file.c_str(), RTLD_LAZY);
  if (library == nullptr) throw Error(dlerror());
  return library;
}

void* find_in_library(void* library, const char* name) { return dlsym(library, name); }

}  // namespace procscope::platform
