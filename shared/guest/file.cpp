#include "guest/file.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

/// Creates a temporary file beside `path`. Its name is unique, even if another procscope is writing
/// the same file. Returns null, with errno set, if it cannot.
std::FILE* create_beside(const std::filesystem::path& path, std::filesystem::path& name) {
  for (int number = 1;; ++number) {
    name = path;
    name += fmt::format(".{}.part", number);
    std::FILE* file = std::fopen(name.string().c_str(), "wbx");
    if (file != nullptr || errno != EEXIST) return file;
  }
}

}  // namespace

Bytes read_file(const std::filesystem::path& path, std::string_view what, std::uint64_t limit) {
  const auto unreadable = [&](const std::error_code& error) {
    return Error(fmt::format("{}: cannot read this {}: {}.", path.string(), what, error.message()));
  };
  std::error_code error;
  // A pipe, such as a shell's <(...), has no size until it has been read.
  const bool is_pipe = std::filesystem::is_fifo(path, error);
  const std::uint64_t size = is_pipe ? 0 : std::filesystem::file_size(path, error);
  if (error) throw unreadable(error);
  if (size > limit) {
    throw Error(fmt::format("{}: this is {}, and the limit for a {} is {} MiB.", path.string(),
                            counted(size, "byte"), what, limit / kMebibyte));
  }

  Bytes bytes(size);
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
    throw unreadable(last_error());
  }
  for (char byte = 0; is_pipe && file.get(byte);) {
    if (bytes.size() == limit) {
      throw Error(fmt::format("{}: this pipe gives more than the limit for a {}, which is {} MiB.",
                              path.string(), what, limit / kMebibyte));
    }
    bytes.push_back(static_cast<std::uint8_t>(byte));
  }
  if (file.bad()) throw unreadable(last_error());
  return bytes;
}

void write_file_atomically(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
  write_file_atomically(path, bytes, [](std::FILE* /*file*/) { return true; });
}

void write_file_atomically(const std::filesystem::path& path, std::span<const std::uint8_t> bytes,
                           bool (*sync)(std::FILE*)) {
  // Renaming over a symbolic link would replace the link, and leave its target out of date.
  std::error_code error;
  std::filesystem::path real = std::filesystem::weakly_canonical(path, error);
  if (error) real = path;
  const auto unwritable = [&](const std::error_code& why) {
    return Error(fmt::format("{}: cannot write this file: {}.", path.string(), why.message()));
  };

  std::filesystem::path temporary;
  std::FILE* file = create_beside(real, temporary);
  if (file == nullptr) throw unwritable(last_error());
  const bool written = (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1) &&
                       std::fflush(file) == 0 && sync(file);
  error = written ? std::error_code() : last_error();
  if (std::fclose(file) != 0 && !error) error = last_error();
  if (!error) std::filesystem::rename(temporary, real, error);
  if (error) {
    std::error_code ignored;
    std::filesystem::remove(temporary, ignored);
    throw unwritable(error);
  }
}

}  // namespace procscope
