#include "debuginfo/names/own_names.h"

#include <algorithm>

#include "debuginfo/symbol_file.h"
#include "debuginfo/symbols/syntax.h"
#include "debuginfo/text_lines.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// The output guard recognises the file by this heading.
constexpr std::string_view kOwnNamesHeading =
    "; procscope names: an address and a name on each line. You may edit this file.\n";

/// A tab lets a name have spaces.
std::string own_name_line(Address address, std::string_view name) {
  const bool spaced = name.find(' ') != std::string_view::npos;
  return fmt::format("{:08X}{}{}", address.value(), spaced ? '\t' : ' ', name);
}

}  // namespace

std::filesystem::path own_names_path(const std::filesystem::path& game) {
  return std::filesystem::path(game).replace_extension(".names.sym");
}

Symbol own_name(Address address, std::string_view text) {
  if (address.value() < symbol_syntax::kLowestAddress) {
    throw Error(
        fmt::format("{} is not in the game's RAM or ROM. An offset in a GBA ROM needs "
                    "0x08000000 added.",
                    address));
  }
  if (text.size() > kNameLimit) {
    throw Error(fmt::format("A name may have at most {} bytes.", kNameLimit));
  }
  const Memory no_rom;
  const std::string line = own_name_line(address, text);
  symbol_syntax::Reading reading{no_rom};
  symbol_syntax::read_address_list_line(line, reading);
  const std::vector<Symbol>& read = reading.file.symbols;
  const auto reads_as_another_format = [&] {
    const Symbol found = parse_symbols(as_bytes(line), "the name").symbols.front();
    return found.name != text || found.address != read[0].address;
  };
  if (read.empty() || read[0].name != text || read[0].local || printable(text) != text ||
      parse_address(text) || reads_as_another_format()) {
    throw Error(
        fmt::format("\"{}\" cannot be a name in a symbol file. Use letters, digits, "
                    "spaces, _ and -, and nothing that reads as an address.",
                    printable(text)));
  }
  return read[0];
}

std::string with_own_name(std::string_view contents, const Symbol& symbol) {
  if (contents.empty()) contents = kOwnNamesHeading;
  const bool crlf = contents.find("\r\n") != std::string_view::npos;
  std::string text;
  while (!contents.empty()) {
    std::size_t length = std::min(contents.find_first_of("\r\n"), contents.size());
    length += contents.substr(length).starts_with("\r\n") ? 2U : 1U;
    const std::string_view line = contents.substr(0, length);
    contents.remove_prefix(line.size());
    std::string_view words = trim(line);
    const std::string_view first = take_word(words);
    if (first.size() < 7 || symbol_syntax::hex(first) != symbol.address.value()) text += line;
  }
  const std::string end = crlf ? "\r\n" : "\n";
  if (!text.empty() && !text.ends_with('\n') && !text.ends_with('\r')) text += end;
  return text + own_name_line(symbol.address, symbol.name) + end;
}

}  // namespace procscope
