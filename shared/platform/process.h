#pragma once

// What this process needs for itself.

#include <chrono>
#include <string>

namespace procscope::platform {

enum class Signal {
  /// Ctrl-C.
  Interrupt,
  /// The terminal has closed, or the system asks the program to end.
  Terminate
};

/// From now on a signal only calls `handler`, and interrupts a blocked read of standard input. A
/// closed pipe or a file size limit makes the write fail instead of ending the process. `handler`
/// may run at any moment and on any thread, so it must touch nothing but atomics.
void handle_signals(void (*handler)(Signal));

/// From now on Ctrl-C is only for the program that started this one, and shares its terminal.
void leave_ctrl_c_to_parent();

/// Unlike std::this_thread::sleep_for(), this is accurate below a millisecond on every system.
void sleep_for(std::chrono::nanoseconds time);

/// From now on the standard library's timed waits are right to a millisecond or so.
void sharpen_timers();

/// Whether a window can be shown.
bool has_display();

/// Loads a shared library, and never unloads it. Throws Error, whose text is only the system's
/// reason.
void* load_library(const std::string& file);
/// Null if the library has no such function or variable.
void* find_in_library(void* library, const char* name);

}  // namespace procscope::platform
