#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "debug/name_book.h"
#include "debuginfo/symbol_file.h"

namespace procscope {

/// The symbol files of one game. Files that the user named have priority over files that were found
/// automatically.
class SymbolSet {
 public:
  /// Throws Error if one of the `named` files cannot be read.
  explicit SymbolSet(const std::vector<std::string>& named, Memory rom = {});

  /// Adds files that were found automatically. A file that cannot be read only gives a warning.
  void add_found(const std::vector<std::filesystem::path>& paths);
  /// Adds a demo's symbols, and its source files.
  void add_built_in(std::span<const std::uint8_t> elf, std::string_view name);
  /// Adds the name lists for a retail game, with the lowest priority. `rom` is its file, or empty.
  void add_retail_names(const std::filesystem::path& rom, const std::filesystem::path& febuilder);
  /// Adds the names that the `name` command saved beside `game`, with the highest priority.
  void add_own_names(const std::filesystem::path& game);
  /// Call this last: it moves the symbols out of the set.
  NameBook into_name_book();

  std::shared_ptr<const SymbolTable> table();
  DebugInfo debug_info() const;
  std::shared_ptr<const SourceFiles> sources() const;
  std::vector<std::string> descriptions() const;
  const std::vector<std::filesystem::path>& paths() const { return paths_; }

 private:
  void add(SymbolFile file, bool named);

  Memory rom_;
  /// A later file has priority over an earlier one.
  std::vector<SymbolFile> files_;
  std::size_t found_count_ = 0;
  std::span<const EmbeddedFile> built_in_sources_;
  std::filesystem::path own_names_;
  std::vector<std::filesystem::path> paths_;
  std::shared_ptr<const SymbolTable> table_;
};

}  // namespace procscope
