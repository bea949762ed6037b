#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string_view>

#include "guest/memory.h"

namespace procscope {

constexpr std::uint64_t kMebibyte = 1U << 20U;

/// Reads a whole file. `what` is its kind in the user's words, as in "ROM" or "key file".
/// Throws Error if it cannot be read, or, before reading any, if it is larger than `limit` bytes.
Bytes read_file(const std::filesystem::path& path, std::string_view what, std::uint64_t limit);

/// Writes beside `path` and renames, so that a failure leaves the old file whole. Throws Error.
void write_file_atomically(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);
/// The standard library cannot force a file's data onto the disk, so the caller passes `sync`. It
/// is called before the rename, and must return false with errno set if it fails.
void write_file_atomically(const std::filesystem::path& path, std::span<const std::uint8_t> bytes,
                           bool (*sync)(std::FILE*));

}  // namespace procscope
