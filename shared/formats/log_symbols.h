#pragma once

#include <map>
#include <optional>
#include <string>

#include "guest/symbols.h"
#include "trace/record.h"

namespace procscope {

/// Passes a log's records on, and collects the symbols that they name. An address that has no name
/// in the log gets its name from `given`. The log's own names win, because they come from the build
/// that ran.
class LogSymbols : public RecordSink {
 public:
  LogSymbols(RecordSink& next, const SymbolTable& given) : next_(next), given_(given) {}

  void write(const Record& record) override;
  void advance(Frame frame) override { next_.advance(frame); }

  /// Describes each address that has been named so far.
  SymbolTable table() const;

 private:
  /// `name` may end in an offset, as in "Routine+0x10".
  void keep(Address address, const std::optional<std::string>& name);
  void name_start(Address address, std::optional<std::string>& name);
  void name_place(Address address, std::optional<std::string>& name);

  RecordSink& next_;
  const SymbolTable& given_;
  std::map<Address, Symbol> symbols_;
};

}  // namespace procscope
