#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/logs/json_string.h"
#include "guest/address.h"

namespace procscope {

/// Builds the lines of a log. Inline and with no format string to parse, because a line may be
/// written for every instruction of every proc.
class TextBuffer {
 public:
  std::string_view text() const { return {storage_.data(), size_}; }
  void clear() { size_ = 0; }

  TextBuffer& operator<<(std::string_view text) {
    std::ranges::copy(text, room(text.size()));
    size_ += text.size();
    return *this;
  }

  TextBuffer& operator<<(std::uint64_t number) {
    constexpr std::size_t kMostDigits = 20;
    char* const first = room(kMostDigits);
    size_ +=
        static_cast<std::size_t>(std::to_chars(first, first + kMostDigits, number).ptr - first);
    return *this;
  }

  TextBuffer& operator<<(Address address) {
    *this << "0x";
    char* const digits = room(8);
    for (unsigned i = 0; i < 8; ++i) {
      digits[i] = "0123456789ABCDEF"[address.value() >> (28 - 4 * i) & 0xFU];
    }
    size_ += 8;
    return *this;
  }

 private:
  char* room(std::size_t size) {
    if (storage_.size() - size_ < size) storage_.resize(2 * (size_ + size));
    return storage_.data() + size_;
  }

  std::vector<char> storage_;
  std::size_t size_ = 0;
};

/// Writes a value as JSON. An empty optional, a null address and the id 0 are all `null`.
template <typename Value>
struct Json {
  const Value& value;
};
template <typename Value>
Json(const Value&) -> Json<Value>;

inline TextBuffer& operator<<(TextBuffer& out, Json<std::string> json) {
  const bool plain = std::ranges::all_of(json.value, [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  });
  return plain ? out << "\"" << json.value << "\"" : out << json_string(json.value);
}

inline TextBuffer& operator<<(TextBuffer& out, Json<Address> json) {
  return json.value ? out << "\"" << json.value << "\"" : out << "null";
}

inline TextBuffer& operator<<(TextBuffer& out, Json<std::uint64_t> id) {
  return id.value != 0 ? out << id.value : out << "null";
}

inline TextBuffer& operator<<(TextBuffer& out, Json<std::optional<std::string>> json) {
  return json.value ? out << Json{*json.value} : out << "null";
}

inline TextBuffer& operator<<(TextBuffer& out, Json<std::optional<std::uint32_t>> json) {
  return json.value ? out << *json.value : out << "null";
}

}  // namespace procscope
