#include "app/symbol_set.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "app/demos.h"
#include "debuginfo/names/own_names.h"
#include "debuginfo/names/retail_names.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

SymbolSet::SymbolSet(const std::vector<std::string>& named, Memory rom) : rom_(std::move(rom)) {
  for (const std::string& path : named) {
    add(read_symbol_file(path, rom_), true);
    paths_.emplace_back(path);
  }
}

void SymbolSet::add_found(const std::vector<std::filesystem::path>& paths) {
  for (const std::filesystem::path& path : paths) {
    if (std::ranges::find(paths_, path) != paths_.end()) continue;
    paths_.push_back(path);
    try {
      add(read_symbol_file(path, rom_), false);
    } catch (const Error& error) {
      spdlog::warn("{} Going on without it.", printable(error.what()));
    }
  }
}

void SymbolSet::add_built_in(std::span<const std::uint8_t> elf, std::string_view name) {
  SymbolFile file = parse_symbols(elf, name);
  file.debug_info = DebugInfo(elf, std::string(name));
  built_in_sources_ = demo_sources();
  add(std::move(file), false);
}

void SymbolSet::add_retail_names(const std::filesystem::path& rom,
                                 const std::filesystem::path& febuilder) {
  std::vector<std::string> problems;
  std::vector<SymbolFile> lists = retail_names(rom_, rom, febuilder, problems);
  for (const std::string& problem : problems) {
    spdlog::warn("{} Going on without it.", printable(problem));
  }
  if (lists.empty()) return;
  files_.insert(files_.begin(), std::move_iterator(lists.begin()), std::move_iterator(lists.end()));
  found_count_ += lists.size();
  table_.reset();
}

void SymbolSet::add_own_names(const std::filesystem::path& game) {
  own_names_ = own_names_path(game);
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(own_names_, ignored)) return;
  try {
    add(read_symbol_file(own_names_), true);
  } catch (const Error& error) {
    spdlog::warn("{} Going on without it.", printable(error.what()));
  }
}

NameBook SymbolSet::into_name_book() {
  std::vector<Symbol> others;
  for (SymbolFile& file : files_) {
    if (file.source != own_names_.string())
      std::ranges::move(file.symbols, std::back_inserter(others));
  }
  return {own_names_, std::move(others)};
}

void SymbolSet::add(SymbolFile file, bool named) {
  spdlog::log(file.lines_not_understood != 0 ? spdlog::level::warn : spdlog::level::info, "{}",
              printable(describe(file)));
  const std::size_t place = named ? files_.size() : found_count_++;
  files_.insert(files_.begin() + static_cast<std::ptrdiff_t>(place), std::move(file));
  table_.reset();
}

std::shared_ptr<const SymbolTable> SymbolSet::table() {
  if (table_) return table_;
  std::vector<Symbol> all;
  for (const SymbolFile& file : files_)
    all.insert(all.end(), file.symbols.begin(), file.symbols.end());
  table_ = std::make_shared<const SymbolTable>(std::move(all));
  return table_;
}

DebugInfo SymbolSet::debug_info() const {
  DebugInfo all;
  for (const SymbolFile& file : files_) all = all.merged(file.debug_info);
  return all;
}

std::shared_ptr<const SourceFiles> SymbolSet::sources() const {
  std::error_code unknown;
  std::vector<std::filesystem::path> folders;
  for (const std::filesystem::path& path : paths_) {
    folders.push_back(std::filesystem::absolute(path, unknown).parent_path());
  }
  folders.push_back(std::filesystem::current_path(unknown));
  return std::make_shared<const SourceFiles>(folders, built_in_sources_);
}

std::vector<std::string> SymbolSet::descriptions() const {
  std::vector<std::string> lines(files_.size());
  std::ranges::transform(files_, lines.begin(),
                         [](const SymbolFile& file) { return describe(file); });
  return lines;
}

}  // namespace procscope
