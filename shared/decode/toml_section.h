#pragma once

#include <toml++/toml.h>

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace procscope {

/// A table of a user's TOML file. Keys match in any letter case, a missing table is an empty one,
/// and each mistake is an Error that names its line.
class TomlSection {
 public:
  TomlSection(const toml::node* node, std::string_view source);

  const toml::node* take(std::string_view key);
  TomlSection section(std::string_view key) { return {take(key), source_}; }
  TomlSection section(const toml::node& node) const { return {&node, source_}; }
  std::vector<std::pair<std::string, const toml::node*>> entries() const;
  /// The items of a list; empty if there is no such key.
  std::vector<const toml::node*> list(std::string_view key);

  /// An integer, or text that holds one.
  std::uint32_t number(const toml::node& node, std::uint32_t most = UINT32_MAX) const;
  std::string text(const toml::node& node) const;
  /// The index of the name that `node` holds.
  std::size_t choice(const toml::node& node, std::span<const std::string_view> names) const;

  /// These leave `value` as it is if there is no such key.
  void read(std::string_view key, std::uint32_t& value, std::uint32_t most = UINT32_MAX);
  void read(std::string_view key, std::uint16_t& value);
  void read(std::string_view key, std::string& value);
  void read(std::string_view key, bool& value);

  /// Throws Error for a key that was never read, since a misspelt key would silently do nothing.
  void finish() const;
  [[noreturn]] void fail(const toml::node& node, std::string_view problem) const;

 private:
  const toml::table* table_ = nullptr;
  std::string_view source_;
  std::set<std::string> known_;
};

}  // namespace procscope
