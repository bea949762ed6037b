// The file that `name` writes, which the user may have edited.

#include "debuginfo/names/own_names.h"
#include "debuginfo/symbol_file.h"
#include "guest/text.h"
#include "tests/fuzz/fuzz_target.h"

namespace procscope::test {

namespace {

/// The input's first line is a name, and the rest is the file.
void run_names(FuzzInput input) {
  const std::string_view text = as_text(input);
  const std::string_view name = text.substr(0, text.find('\n'));
  const std::string_view file = text.substr(std::min(name.size() + 1, text.size()));
  const Symbol symbol = own_name(Address(0x08001000), trim(name));

  const std::string alone = with_own_name("", symbol);
  const SymbolTable read(parse_symbols(as_bytes(alone), "names").symbols);
  require(read.describe(symbol.address) == symbol.name, "a name that is taken is given back");

  const std::string once = with_own_name(file, symbol);
  parse_symbols(as_bytes(once), "names");
  if (file.find("8001000") == std::string_view::npos) {
    require(once.starts_with(file), "other lines stay as they are");
  }
}

std::vector<std::string> names_seeds() {
  return {"Fade\n", "my hud\n; procscope names\r\n08001000 Old\r\n02001000\tmy counter"};
}

}  // namespace

FuzzTarget names_target() { return {"names", run_names, names_seeds}; }

}  // namespace procscope::test
