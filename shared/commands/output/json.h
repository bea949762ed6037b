#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "debug/reply.h"

namespace procscope {

using Json = nlohmann::ordered_json;

inline std::string json_line(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

/// A console command's answer.
inline Reply result(std::string text, const Json& fields) {
  Json json = {{"ok", true}};
  json.update(fields);
  return {Reply::Kind::Result, std::move(text), json_line(json)};
}

/// What a subcommand prints.
inline Reply report(std::string text, const Json& fields) {
  Json json = {{"schema", 1}};
  json.update(fields);
  return {Reply::Kind::Result, std::move(text), json_line(json)};
}

/// An unknown value becomes JSON null.
inline Json json_of(Address address) { return address ? Json(to_string(address)) : Json(); }
template <typename Value>
Json json_of(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

inline Json symbol_json(const View& view, Address address) {
  const Symbol* symbol = view.symbols->at(address);
  return symbol != nullptr ? Json(symbol->name) : Json();
}

template <typename Items, typename Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

}  // namespace procscope
