// The `stack` and `blame` commands.

#include "commands/native/calls.h"

#include <algorithm>

#include "commands/handlers.h"
#include "commands/native/native.h"
#include "commands/output/table.h"
#include "cpu/where.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

Json routine_json(const Call& call) { return call.routine.empty() ? Json() : Json(call.routine); }

}  // namespace

Json source_json(const std::optional<SourceLine>& source) {
  return source ? Json{{"file", source->file}, {"line", source->line}} : Json();
}

std::string source_text(const View& view, const SourceLine& source) {
  const auto file = view.sources->read(source);
  const bool has_line = source.line - 1 < file->lines.size();
  return printable(to_string(source)) +
         (has_line ? fmt::format("  {}", trim(file->lines[source.line - 1])) : "");
}

std::string stack_text(const Stack& stack, std::string_view indent, std::size_t most) {
  Rows rows;
  const std::size_t shown = stack.size() > most + 1 ? most : stack.size();
  for (std::size_t i = 0; i < shown; ++i) {
    const Call& call = stack[i];
    if (call.interrupted) rows.push_back({fmt::format("{}    in an interrupt of", indent)});
    rows.push_back({fmt::format("{}#{}", indent, i), to_string(call.address),
                    call.routine.empty() ? "?" : call.routine,
                    call.source ? printable(to_string(*call.source)) : "",
                    call.guessed ? "(a guess)" : ""});
    const bool turn_begins = i + 1 == stack.size() || stack[i + 1].turn_text != call.turn_text;
    if (turn_begins && !call.turn_text.empty()) {
      rows.push_back({fmt::format("{}    in the turn of {}", indent, call.turn_text)});
    }
  }
  if (shown < stack.size())
    rows.push_back({fmt::format("{}and {} more", indent, stack.size() - shown)});
  return table_text(rows);
}

Json stack_json(const Stack& stack) {
  return array_of(stack, [](const Call& call) -> Json {
    return {{"address", to_string(call.address)},
            {"routine", routine_json(call)},
            {"source", source_json(call.source)},
            {"proc", json_of(call.turn.proc)},
            {"guessed", call.guessed},
            {"turn", call.turn_text.empty() ? Json() : Json(call.turn_text)},
            {"interrupted", call.interrupted}};
  });
}

Json blame_json(const std::optional<Blame>& blame) {
  const Store store = blame ? blame->write.store : Store();
  const Call top = blame && !blame->stack.empty() ? blame->stack.front() : Call();
  return {{"frame", blame ? Json(store.position.frame) : Json()},
          {"address", json_of(top.address)},
          {"routine", routine_json(top)},
          {"source", source_json(top.source)},
          {"proc", json_of(top.turn.proc)},
          {"previous", store.size != 0 ? Json(store.previous) : Json()},
          {"value", store.size != 0 ? Json(store.value) : Json()},
          {"from", json_of(store.from)},
          {"message", blame ? blame->sentence + "." : "Nothing has written it in this run."},
          {"stack", stack_json(blame ? blame->stack : Stack())}};
}

Reply stack_reply(Debugger& debugger) {
  const Stack stack = debugger.stack();
  Reply reply = result(stack_text(stack, "", stack.size()), {{"calls", stack_json(stack)}});
  reply.view = debugger.view();
  reply.stack = std::make_shared<const Stack>(stack);
  return reply;
}

Reply blame_reply(Debugger& debugger, AddressRange range) {
  constexpr std::size_t kMostCalls = 8;
  const std::optional<Blame> blame = debugger.blame(range);
  const auto view = debugger.view();
  std::string text = view->program().describe_data(range) + ": ";
  if (!blame) return result(text + "nothing has written it in this run.\n", blame_json(blame));

  const Store& store = blame->write.store;
  text += blame->sentence + ".";
  if (store.size != 0) {
    const std::string part = store.size == range.size
                                 ? "It"
                                 : view->program().describe_data({store.address, store.size});
    text += store.value == store.previous
                ? fmt::format(" {} was 0x{:X} already.", part, store.value)
                : fmt::format(" {} went from 0x{:X} to 0x{:X}.", part, store.previous, store.value);
  }
  text += '\n';
  if (!blame->stack.empty() && blame->stack.front().source) {
    text += "  " + source_text(*view, *blame->stack.front().source) + '\n';
  }
  Reply reply = result(text + stack_text(blame->stack, "  ", kMostCalls), blame_json(blame));
  reply.blame = std::make_shared<const Blame>(*blame);
  return reply;
}

handlers::Result handlers::stack(Debugger& debugger, Arguments& arguments) {
  arguments.finish();
  return stack_reply(debugger);
}

handlers::Result handlers::blame(Debugger& debugger, Arguments& arguments) {
  const Place place = parse_data(debugger.view()->program(), arguments.word("a place in memory"));
  arguments.finish();
  return blame_reply(debugger, {place.address, place.size});
}

}  // namespace procscope
