#include "debug/name_book.h"

#include "debuginfo/names/own_names.h"
#include "debuginfo/symbol_file.h"
#include "guest/file.h"
#include "guest/text.h"

namespace procscope {

std::shared_ptr<const SymbolTable> NameBook::add(const Symbol& symbol, const OutputFiles& files) {
  std::string contents = contents_;
  if (!path_.empty()) {
    files.guard(path_, OutputKind::Names);
    std::error_code ignored;
    const bool exists = std::filesystem::is_regular_file(path_, ignored);
    contents = as_text(exists ? read_file(path_, "file of names", 16 * kMebibyte) : Bytes());
  }
  contents = with_own_name(contents, symbol);
  const SymbolFile own = parse_symbols(as_bytes(contents), path_.string());
  if (!path_.empty()) write_output(path_, OutputKind::Names, as_bytes(contents));
  contents_ = std::move(contents);

  std::vector<Symbol> all = others_;
  all.insert(all.end(), own.symbols.begin(), own.symbols.end());
  return std::make_shared<const SymbolTable>(std::move(all));
}

}  // namespace procscope
