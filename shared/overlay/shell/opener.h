#pragma once

#include <future>
#include <list>
#include <memory>
#include <string>

#include "overlay/shell/connection.h"

namespace procscope::ui {

/// Opens targets off the window's thread, and waits for an emulator that is not there yet.
class Opener {
 public:
  /// Each session gets `options`.
  Opener(Launcher& launcher, SessionOptions options)
      : launcher_(launcher), options_(std::move(options)) {}

  /// Cancels any other attempt. With `old`, the target is a new build of that run's game.
  void open(const std::string& target, Companions companions = {},
            std::shared_ptr<const CarryOver> old = {});
  void cancel();
  /// The target once it is open, and null until then. Throws Error if it cannot be opened, except
  /// for an external emulator, which is tried again every second.
  std::unique_ptr<Connection> poll(double now);

  /// What is being opened, or empty.
  const std::string& target() const { return target_; }
  /// The companions of the last open().
  const Companions& companions() const { return companions_; }
  const std::shared_ptr<const CarryOver>& old_run() const { return old_run_; }
  /// Why the last try failed, while waiting for the next; else empty.
  const std::string& obstacle() const { return obstacle_; }

 private:
  using Attempt = std::future<std::unique_ptr<Connection>>;

  Launcher& launcher_;
  SessionOptions options_;
  std::string target_, obstacle_;
  Companions companions_;
  std::shared_ptr<const CarryOver> old_run_;
  Attempt attempt_;
  double next_try_ = 0;
  /// Cancelled attempts. They are kept until they finish, because destroying one would block the
  /// window.
  std::list<Attempt> abandoned_;
};

}  // namespace procscope::ui
