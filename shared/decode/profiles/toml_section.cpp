#include "decode/toml_section.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "guest/address.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

TomlSection::TomlSection(const toml::node* node, std::string_view source) : source_(source) {
  if (node == nullptr) return;
  table_ = node->as_table();
  if (table_ == nullptr) fail(*node, "this must be a table, as in { key = value }");
}

const toml::node* TomlSection::take(std::string_view key) {
  known_.emplace(key);
  const toml::node* found = nullptr;
  for (const auto& [name, node] : entries()) {
    if (!equal_ignoring_case(name, key)) continue;
    if (found != nullptr) fail(*node, fmt::format("\"{}\" is given twice", key));
    found = node;
  }
  return found;
}

std::vector<std::pair<std::string, const toml::node*>> TomlSection::entries() const {
  std::vector<std::pair<std::string, const toml::node*>> all;
  if (table_ == nullptr) return all;
  for (const auto& [key, node] : *table_) all.emplace_back(key.str(), &node);
  return all;
}

std::vector<const toml::node*> TomlSection::list(std::string_view key) {
  std::vector<const toml::node*> items;
  const toml::node* node = take(key);
  if (node == nullptr) return items;
  if (!node->is_array()) fail(*node, fmt::format("\"{}\" must be a list in square brackets", key));
  for (const toml::node& item : *node->as_array()) items.push_back(&item);
  return items;
}

std::uint32_t TomlSection::number(const toml::node& node, std::uint32_t most) const {
  std::optional<std::int64_t> value = node.value_exact<std::int64_t>();
  const std::string_view quoted = node.value_or(std::string_view());
  if (const auto address = parse_address(quoted)) {
    value = address->value();
  } else if (const auto written = parse_number(quoted)) {
    value = static_cast<std::int64_t>(*written);
  }
  if (!value || *value < 0 || *value > most) {
    fail(node, fmt::format("this must be a number from 0 to 0x{:X}", most));
  }
  return static_cast<std::uint32_t>(*value);
}

std::string TomlSection::text(const toml::node& node) const {
  if (!node.is_string()) fail(node, "this must be text in quotes");
  const std::string& value = node.as_string()->get();
  if (value.size() > kNameLimit)
    fail(node, fmt::format("a name may have at most {} bytes", kNameLimit));
  return printable(value);
}

std::size_t TomlSection::choice(const toml::node& node,
                                std::span<const std::string_view> names) const {
  const std::string name = text(node);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (equal_ignoring_case(names[i], name)) return i;
  }
  fail(node, fmt::format("\"{}\" is none of {}", name, fmt::join(names, ", ")));
}

void TomlSection::read(std::string_view key, std::uint32_t& value, std::uint32_t most) {
  if (const toml::node* node = take(key)) value = number(*node, most);
}

void TomlSection::read(std::string_view key, std::uint16_t& value) {
  if (const toml::node* node = take(key)) {
    value = static_cast<std::uint16_t>(number(*node, UINT16_MAX));
  }
}

void TomlSection::read(std::string_view key, std::string& value) {
  if (const toml::node* node = take(key)) value = text(*node);
}

void TomlSection::read(std::string_view key, bool& value) {
  const toml::node* node = take(key);
  if (node == nullptr) return;
  if (!node->is_boolean()) fail(*node, fmt::format("\"{}\" must be true or false", key));
  value = node->as_boolean()->get();
}

void TomlSection::finish() const {
  for (const auto& [name, node] : entries()) {
    if (known_.contains(lower_case(name))) continue;
    fail(*node, fmt::format("there is no key \"{}\" here. There are: {}", printable(name),
                            fmt::join(known_, ", ")));
  }
}

void TomlSection::fail(const toml::node& node, std::string_view problem) const {
  throw Error(fmt::format("{}, line {}: {}.", source_, node.source().begin.line, problem));
}

}  // namespace procscope
