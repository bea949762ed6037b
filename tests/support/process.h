#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/files.h"

namespace procscope::test {

/// Only a hang takes this long, even under sanitizers on a busy machine.
constexpr std::chrono::seconds kPatience{120};

/// Polls until `condition` holds, and returns whether it did in time.
bool eventually(const std::function<bool()>& condition, std::chrono::seconds limit = kPatience);

struct Outcome {
  /// The exit status, or 128 plus the signal that killed it.
  int status = 0;
  std::string out, err;
};

/// A child with a pipe for its input and files for its output. It is killed with this object.
class Process {
 public:
  /// `environment` holds NAME=VALUE entries to set, and bare names to unset. The child gets XDG
  /// folders of its own unless they are named there.
  explicit Process(const std::vector<std::string>& command,
                   const std::vector<std::string>& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t pid() const { return pid_; }
  void signal(int number) const;
  bool exited();

  void write(std::string_view text) const;
  /// Waits for the next whole line of its output. Throws if none comes.
  std::string read_line();
  /// All that it has printed so far.
  std::string out() const;
  std::string err() const;

  /// Closes its input and waits for it to exit. Throws if it does not.
  Outcome finish(std::chrono::seconds limit = kPatience);

 private:
  TempDir folder_;
  pid_t pid_ = 0;
  int input_ = -1;
  std::size_t consumed_ = 0;
  std::optional<int> status_;
};

/// The built program followed by `arguments`, as a command for Process.
std::vector<std::string> procscope_command(std::vector<std::string> arguments);

/// Runs the built program to its end.
Outcome run_procscope(std::vector<std::string> arguments, std::string_view input = {});

}  // namespace procscope::test
