#pragma once

// Finding and starting Dolphin, and reaching its memory.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace procscope::platform {

/// The processes that have Dolphin's name or have created its shared memory, whoever owns them.
/// Wrapper scripts that only started a Dolphin are left out. Sorted by pid.
std::vector<int> dolphin_processes();
/// The Dolphin that `pid` started, if that is a wrapper script of Dolphin's name; else `pid`.
int behind_wrapper(int pid);

/// The memory that a Dolphin gives to its game. It stays readable, frozen, after the game is gone.
class SharedRam {
 public:
  virtual ~SharedRam() = default;
  /// From physical address 0. Writable only if it was opened so.
  virtual std::span<std::uint8_t> bytes() const = 0;
  /// Whether Dolphin still runs the game that this belongs to.
  virtual bool in_use() const = 0;
  /// Takes a lock that only one debugger can hold. It is released when its process ends, even by a
  /// crash.
  virtual bool try_lock() = 0;
  virtual void unlock() = 0;
};

/// The first `size` bytes, or null if the process runs no game. Throws Error if there is no such
/// process, or we may not look into it.
std::shared_ptr<SharedRam> open_shared_ram(int pid, std::size_t size, bool writable);

/// The user folders that the Dolphin `pid` may use, or with no pid any Dolphin, in the order that
/// Dolphin prefers them.
std::vector<std::filesystem::path> dolphin_user_folders(std::optional<int> pid);

/// The name of the program to start.
std::string dolphin_program_name(bool headless);
/// Searches the PATH, and the system's places for games or installed programs.
std::optional<std::filesystem::path> find_program(std::string_view name);

/// A program and all processes that it starts. They end when this object is destroyed, or when this
/// process ends in any way. On Windows, a program with files to save keeps running if this process
/// is killed.
class Child {
 public:
  virtual ~Child() = default;
  virtual bool running() const = 0;
  /// The pid of the process that has created Dolphin's shared memory, once there is one.
  virtual std::optional<int> emulator() const = 0;
};

/// The program's output goes to `output`. If it has `files_to_save`, it is asked to quit and never
/// killed, so that it can ask its user first. Throws Error.
std::unique_ptr<Child> start_child(const std::vector<std::string>& command,
                                   const std::filesystem::path& output, bool files_to_save);

}  // namespace procscope::platform
