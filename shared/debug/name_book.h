#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "debug/output_files.h"

namespace procscope {

/// The names that the user gives while debugging. They have priority over all other symbols.
class NameBook {
 public:
  /// `others` are the symbols of every other source, with the highest priority last. With an empty
  /// `path` the names last only as long as this object.
  NameBook(std::filesystem::path path, std::vector<Symbol> others)
      : path_(std::move(path)), others_(std::move(others)) {}

  const std::filesystem::path& path() const { return path_; }

  /// Adds a name, and returns the table of all symbols. It reads the file again, so the user's own
  /// edits are kept. Throws Error, having changed nothing, if `files` refuses the file or it cannot
  /// be written.
  std::shared_ptr<const SymbolTable> add(const Symbol& symbol, const OutputFiles& files);

 private:
  std::filesystem::path path_;
  std::vector<Symbol> others_;
  std::string contents_;
};

}  // namespace procscope
