#include "commands/name.h"

#include "commands/handlers.h"
#include "cpu/where.h"
#include "debuginfo/names/own_names.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

Reply name_address(Debugger& debugger, Address address, const std::string& text) {
  const Symbol symbol = own_name(address, trim(text));
  const auto view = debugger.view();
  const Symbol* taken = view->symbols->find(symbol.name);
  if (taken != nullptr && taken->address != symbol.address) {
    throw Error(
        fmt::format("{} is the name of {} already. Choose another.", symbol.name, taken->address));
  }
  const std::filesystem::path file = debugger.add_name(symbol);
  return message(fmt::format("{} is now {}. {}", symbol.address, symbol.name,
                             file.empty()
                                 ? "This game has no file, so the name lasts until you leave."
                                 : "That is kept in " + printable(file.string()) + "."));
}

handlers::Result handlers::name(Debugger& debugger, Arguments& arguments) {
  const std::string where = arguments.word("an address or a symbol");
  std::string text = arguments.word("a name");
  while (!arguments.empty()) text += ' ' + arguments.word("a name");
  // A proc's slot is reused by other procs, so the name is given to its script.
  const Address address = where.starts_with('#')
                              ? Arguments(where).proc(*debugger.view()).script
                              : parse_data(debugger.run().program(), where).address;
  return name_address(debugger, address, text);
}

}  // namespace procscope
