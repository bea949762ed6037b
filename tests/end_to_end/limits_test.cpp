#include <fmt/core.h>
#include <gtest/gtest.h>

#include <fstream>
#include <functional>

#include "guest/file.h"
#include "tests/support/process.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1
#endif
#endif

namespace procscope::test {
namespace {

namespace fs = std::filesystem;

/// Runs the program, which is killed if it takes more memory or CPU time than this.
Outcome run_capped(const std::vector<std::string>& arguments, std::uint64_t mebibytes, int seconds,
                   const fs::path& input = "/dev/null") {
  std::vector<std::string> command = procscope_command(arguments);
  command.insert(command.begin(), {"sh", "-c", R"(exec "$@" < "$0")", input});
#ifdef __SANITIZE_ADDRESS__
  // ASan reserves terabytes, so it must do the capping; and it needs more of both.
  command.insert(command.begin(), {"prlimit", fmt::format("--cpu={}", 5 * seconds)});
  return Process(command, {fmt::format("ASAN_OPTIONS=hard_rss_limit_mb={}", 2 * mebibytes + 512)})
      .finish();
#else
  command.insert(command.begin(), {"prlimit", fmt::format("--cpu={}", seconds),
                                   fmt::format("--data={}", mebibytes * kMebibyte)});
  return Process(command).finish();
#endif
}

class Limits : public testing::Test {
 protected:
  /// Its zeros take no room on the disk.
  fs::path padded(std::string_view name, std::string_view start, std::uint64_t size) const {
    fs::path path = folder.write(name, start);
    fs::resize_file(path, size);
    return path;
  }

  /// Exactly `size` bytes: `start`, as many of `line(0)`, `line(1)`... as fit, and blank lines.
  fs::path filled(std::string_view name, std::string start, std::uint64_t size,
                  const std::function<std::string(std::uint32_t)>& line) const {
    start.reserve(size);
    for (std::uint32_t i = 0; start.size() + 512 < size; ++i) start += line(i);
    start.resize(size, '\n');
    return folder.write(name, start);
  }

  static void expect_taken(std::vector<std::string> arguments, std::uint64_t mebibytes) {
    arguments.insert(arguments.end(), {"--frames", "10"});
    const Outcome outcome = run_capped(arguments, mebibytes, 30);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  /// With less memory than the file would take.
  static void expect_refused(const std::vector<std::string>& arguments, const char* limit) {
    const Outcome outcome = run_capped(arguments, 128, 5);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, limit, outcome.err);
  }

  const TempDir folder;
};

TEST_F(Limits, ARomMayHave32MiB) {
  const std::string rom = read_text(build_path("demo/gba/demo.gba"));
  expect_taken({"show", padded("a.gba", rom, 32 * kMebibyte)}, 256);
  expect_refused({"show", padded("a.gba", rom, 32 * kMebibyte + 1)}, "32 MiB");
  expect_refused({"show", padded("a.gba", rom, 4096 * kMebibyte)}, "32 MiB");
}

TEST_F(Limits, ASymbolFileMayHave256MiB) {
  const fs::path path = filled("a.sym", "", 256 * kMebibyte, [](std::uint32_t i) {
    return fmt::format("{:08X} Name{:_<240}\n", 0x09000000 + 4 * i, i);
  });
  expect_taken({"show", "demo:gba", "--symbols", path}, 1024);
  fs::resize_file(path, 256 * kMebibyte + 1);
  expect_refused({"show", "demo:gba", "--symbols", path}, "256 MiB");
}

TEST_F(Limits, AKeyFileMayHave16MiB) {
  const fs::path path = filled("a.keys", "", 16 * kMebibyte, [](std::uint32_t i) {
    return fmt::format("{}-{} Left+B\n", i, 2 * i);
  });
  expect_taken({"show", "demo:gba", "--keys", path}, 256);
  fs::resize_file(path, 16 * kMebibyte + 1);
  expect_refused({"show", "demo:gba", "--keys", path}, "16 MiB");
}

TEST_F(Limits, AProfileMayHave16MiB) {
  const fs::path path = filled("a.toml", "base = \"FE8U\"\n", 16 * kMebibyte, [](std::uint32_t i) {
    return fmt::format("[fields.Script{:_<200}]\ncount = {{ offset = 0x2C, type = \"u16\" }}\n", i);
  });
  expect_taken({"show", "demo:gba", "--game", path}, 512);
  fs::resize_file(path, 16 * kMebibyte + 1);
  expect_refused({"show", "demo:gba", "--game", path}, "16 MiB");
}

TEST_F(Limits, ASavestateMayUnpackTo512MiB) {
  // A header of Dolphin's that announces 513 MiB packed with LZ4.
  using namespace std::string_literals;
  const std::string header = "GFEE01\0\0"s + std::string(16, '\0') + "\x68\xBB\xAD\xBA\0\0\0\0"s +
                             "\1\0\1\0\0\0\0\0"s + "\0\0\x10\x20\0\0\0\0"s;
  expect_refused({"show", padded("GFEE01.s01", header, 4096)}, "512 MiB");
  expect_refused({"show", padded("mem1.raw", "", 4096 * kMebibyte)}, "512 MiB");
  expect_refused({"show", "demo:gba", "--state", padded("a.ss1", "", 513 * kMebibyte)}, "MiB");
  expect_refused({"show", "demo:gba", "--replay", padded("a.rec", "", 513 * kMebibyte)}, "512 MiB");
}

TEST_F(Limits, ARawsFileMayHave4MiB) {
  const fs::path path = filled("a.txt", "", 4 * kMebibyte, [](std::uint32_t i) {
    return fmt::format("CODE{}, 0x{:X}, 8, -game:FE8 -indexMode:8\n\tUnit, 2, 2\n", i, i % 999 + 1);
  });
  const std::vector<std::string> arguments = {"show",        "demo:gba/event", "--raws",
                                              folder.path(), "--frames",       "130"};
  const Outcome whole = run_capped(arguments, 256, 30);
  EXPECT_EQ(whole.status, 0);
  EXPECT_EQ(whole.err, "");
  fs::resize_file(path, 4096 * kMebibyte);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "4 MiB", run_capped(arguments, 256, 30).err);
}

TEST_F(Limits, ASourceFileMayHave16MiB) {
  const fs::path elf = folder.write("a.elf", read_text(build_path("demo/gba/null-call.elf")));
  fs::create_directories(folder / "demo/gba/mistakes");
  const fs::path path = filled("demo/gba/mistakes/null_call.c", "", 16 * kMebibyte,
                               [](std::uint32_t i) { return fmt::format("line {};\n", i + 1); });
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "line 6;", run_capped({"check", elf}, 256, 30).out);
  fs::resize_file(path, 4096 * kMebibyte);
  const Outcome outcome = run_capped({"check", elf}, 256, 30);
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "null_call.c:6", outcome.out);
}

TEST_F(Limits, APacketFromGdbMayHave16KiB) {
  const fs::path endless = padded("packet", "$", 160 * kMebibyte);
  std::ofstream(endless, std::ios::app) << "#00$qAttached#8f";
  const Outcome outcome = run_capped({"gdb", "demo:gba"}, 128, 30, endless);
  EXPECT_EQ(outcome.out, "-+$1#31");
}

TEST_F(Limits, ANameMayHave255Bytes) {
  const auto named = [&](std::size_t size) {
    return folder.write("a.sym", "09000000 " + std::string(size, 'n'));
  };
  expect_taken({"show", "demo:gba", "--symbols", named(255)}, 128);
  expect_refused({"show", "demo:gba", "--symbols", named(256)}, "255 bytes");
  expect_refused({"show", "demo:gba", "--symbols", named(10 * kMebibyte)}, "255 bytes");
}

}  // namespace
}  // namespace procscope::test
