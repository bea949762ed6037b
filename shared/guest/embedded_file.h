#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace procscope {

/// A file that the build put into the program: see cmake/Embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::span<const std::uint8_t> bytes;
};

}  // namespace procscope
