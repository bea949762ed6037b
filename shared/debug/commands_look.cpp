#include <fmt/core.h>

#include "debug/command_handlers.h"
#include "debug/commands.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope::handlers {

namespace {

Result show(Debugger& debugger, const Arguments& arguments, decltype(Reply::what) what) {
  arguments.finish();
  return Reply{std::move(what), debugger.view()};
}

}  // namespace

Result where(Debugger& debugger, Arguments& arguments) {
  return show(debugger, arguments, Reply::Where{});
}

Result tree(Debugger& debugger, Arguments& arguments) {
  return show(debugger, arguments, Reply::Tree{});
}

Result aps(Debugger& debugger, Arguments& arguments) {
  if (arguments.empty()) return show(debugger, arguments, Reply::Aps{});
  const std::uint32_t slot = ap_slot(*debugger.view(), arguments);
  if (debugger.view()->snapshot.ap_in_slot(slot) == nullptr) {
    throw Error(fmt::format("AP slot {} is free. \"ap\" lists those in use.", slot));
  }
  return show(debugger, arguments, Reply::Aps{slot});
}

Result inspect(Debugger& debugger, Arguments& arguments) {
  return show(debugger, arguments,
              Reply::Inspection{arguments.proc_or_current(*debugger.view()).address});
}

Result list(Debugger& debugger, Arguments& arguments) {
  return show(debugger, arguments,
              Reply::Listing{arguments.proc_or_current(*debugger.view()).address});
}

Result why(Debugger& debugger, Arguments& arguments) {
  const Address proc = arguments.empty() ? Address() : arguments.proc(*debugger.view()).address;
  return show(debugger, arguments, Reply::Why{proc});
}

Result findings(Debugger& debugger, Arguments& arguments) {
  return show(debugger, arguments, Reply::FindingList{});
}

Result help(Debugger& /*debugger*/, Arguments& arguments) {
  if (arguments.empty()) return Reply{Reply::Help{}};
  const std::string name = arguments.word("a command");
  const Command* command = find_command(name);
  if (command == nullptr) {
    throw Error(fmt::format("There is no command \"{}\". \"help\" lists them.", printable(name)));
  }
  return Reply{Reply::Help{std::string(command->name)}};
}

Result quit(Debugger& /*debugger*/, Arguments& arguments) {
  arguments.finish();
  return Reply{Reply::Message{}};
}

}  // namespace procscope::handlers
