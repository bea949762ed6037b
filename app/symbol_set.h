#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "debug/name_book.h"
#include "debuginfo/symbol_file.h"

namespace procscope {

/// The symbol files of one game. Those that the user named win over those that were found.
class SymbolSet {
 public:
  /// Throws Error if one of the `named` files cannot be read.
  explicit SymbolSet(const std::vector<std::string>& named, Memory rom = {});

  /// A file that nobody asked for only warns if it cannot be read.
  void add_found(const std::vector<std::filesystem::path>& paths);
  void add_built_in(std::span<const std::uint8_t> elf, std::string_view name);
  /// The lists for a retail game, which lose to all others. `rom` is its file, or empty.
  void add_retail_names(const std::filesystem::path& rom, const std::filesystem::path& febuilder);
  /// What `name` has kept beside `game`, which wins over all others.
  void add_own_names(const std::filesystem::path& game);
  /// Call this last: it takes the symbols.
  NameBook into_name_book();

  std::shared_ptr<const SymbolTable> table();
  DebugInfo debug_info() const;
  std::shared_ptr<const SourceFiles> sources() const;
  std::vector<std::string> descriptions() const;
  const std::vector<std::filesystem::path>& paths() const { return paths_; }

 private:
  void add(SymbolFile file, bool named);

  Memory rom_;
  /// The later wins.
  std::vector<SymbolFile> files_;
  std::size_t found_count_ = 0;
  std::filesystem::path own_names_;
  std::vector<std::filesystem::path> paths_;
  std::shared_ptr<const SymbolTable> table_;
};

}  // namespace procscope
