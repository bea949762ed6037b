#include "overlay/shell/opener.h"

#include <utility>

#include "guest/error.h"
#include "history/failure.h"

namespace procscope::ui {
namespace {

bool is_over(const std::future<std::unique_ptr<Connection>>& attempt) {
  return attempt.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

void Opener::open(const std::string& target, Companions companions,
                  std::shared_ptr<const CarryOver> old) {
  cancel();
  old_run_ = std::move(old);
  companions_ = std::move(companions);
  target_ = target;
}

void Opener::cancel() {
  if (attempt_.valid()) abandoned_.push_back(std::move(attempt_));
  target_.clear();
  obstacle_.clear();
  next_try_ = 0;
}

std::unique_ptr<Connection> Opener::poll(double now) {
  abandoned_.remove_if(is_over);
  if (target_.empty()) return nullptr;
  if (!attempt_.valid()) {
    if (now < next_try_) return nullptr;
    attempt_ = std::async(
        std::launch::async, [this, target = target_, companions = companions_, old = old_run_] {
          if (old)
            return std::make_unique<Connection>(
                target, launcher_.open_rebuilt(target, companions, options_, *old));
          return is_saved_log(target)
                     ? std::make_unique<Connection>(target, *launcher_.log_symbols(target))
                     : std::make_unique<Connection>(target,
                                                    launcher_.open(target, companions, options_));
        });
  }
  if (!is_over(attempt_)) return nullptr;

  try {
    std::unique_ptr<Connection> connection = attempt_.get();
    cancel();
    return connection;
  } catch (const std::exception& error) {
    if (!launcher_.is_external(target_)) {
      cancel();
      throw Error(failure_text(error));
    }
    obstacle_ = failure_text(error);
    next_try_ = now + 1;
    return nullptr;
  }
}

}  // namespace procscope::ui
