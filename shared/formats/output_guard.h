#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

/// Checks that protect the user's files from being overwritten. Each check throws Error and changes
/// nothing. They follow links, and recognise different spellings of the same path.
namespace procscope {

enum class OutputKind : std::uint8_t { Log, KeyFile, Recording, Savestate, Picture, Names };

/// As in "key file".
std::string_view to_string(OutputKind kind);
bool is_text(OutputKind kind);

/// Whether two paths lead to one regular file, or will once it is made.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Refuses a name with the extension of a game file, such as a ROM or a save, and an existing file
/// of another kind. Text may replace any text, as with a shell's `>`.
void guard_output(const std::filesystem::path& path, OutputKind kind);

/// The same for a console command, but stricter: text may replace only a file of the same kind.
void guard_console_output(const std::filesystem::path& path, OutputKind kind);

/// Refuses a path that leads to one of `inputs`.
void guard_inputs(const std::filesystem::path& path, std::span<const std::filesystem::path> inputs);

/// Writes a whole file under guard_output(). A failure leaves the old file as it was.
void write_output(const std::filesystem::path& path, OutputKind kind,
                  std::span<const std::uint8_t> bytes);

}  // namespace procscope
