// What the window asks of the Debugger. A label is the console command that does the same.
#pragma once

#include <functional>
#include <type_traits>

#include "debug/reply.h"
#include "trace/timeline.h"

namespace procscope::ui::request {

/// Calls `function` with the Debugger and `arguments`. A function that returns void is a move.
template <typename Function, typename... Values>
Request call(std::string label, Function function, Values... arguments) {
  return {std::move(label), [=](Debugger& debugger) -> std::optional<Reply> {
            if constexpr (std::is_void_v<std::invoke_result_t<Function, Debugger&, Values...>>) {
              std::invoke(function, debugger, arguments...);
              return std::nullopt;
            } else {
              return std::invoke(function, debugger, arguments...);
            }
          }};
}

Request resume(std::optional<Frame> frames = {});
Request pause();
/// Null means the proc whose turn it is.
Request next(const Proc* proc);
Request finish(const Proc* proc);
/// Null means any proc.
Request advance(const Proc* proc);

/// Wraps `request` so that it is skipped, with an empty reply, if the game is running by then.
Request if_stopped(Request request);
Request why();

Request go_to(Position position);
Request go_to_frame(Frame frame);
Request go_to_lifetime(const Span& life, bool end);
Request go_to_finding(std::uint64_t number);

Request add_breakpoint(const Breakpoint& breakpoint);
Request remove_breakpoint(const Breakpoint& breakpoint);
Request enable_breakpoint(const Breakpoint& breakpoint, bool enabled);
/// `base` is the address of a live proc or an AP slot.
Request watch(const View& view, Address base, const std::string& field);

}  // namespace procscope::ui::request
