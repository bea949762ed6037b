// RAM dumps and savestates.

#include <gtest/gtest.h>
#include <lz4.h>

#include "decode/snapshot.h"
#include "guest/format.h"
#include "guest/text.h"
#include "tests/dolphin-scripts/listener.h"

namespace procscope::test {
namespace {

using testing::IsSubstring;

std::vector<std::string> tree_of(const Target& target) {
  const SymbolTable none;
  const Snapshot snapshot = decode_snapshot({target.memory(), target.profile(), none});
  std::vector<std::string> lines = snapshot.damage;
  for (const Proc& proc : snapshot.procs) {
    lines.push_back(fmt::format("{} {} {} {} {} {}", proc.address, proc.parent, proc.script,
                                proc.cursor, proc.timer, to_string(proc.state)));
  }
  return lines;
}

std::string little_endian(std::uint64_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

/// The header that Dolphin has written since it took up LZ4, which Debian's Dolphin has not.
std::string new_header(int compression, std::uint64_t size) {
  const std::string version = "Dolphin 2503";
  return "GFEE01" + std::string(18, '\0') + little_endian(0xBAADBABE + 172, 4) +
         little_endian(version.size(), 4) + version + little_endian(1, 2) +
         little_endian(static_cast<std::uint64_t>(compression), 2) + little_endian(0, 4) +
         little_endian(size, 8);
}

std::string lz4_block(const std::string& bytes) {
  const int size = static_cast<int>(bytes.size());
  std::string packed(static_cast<std::size_t>(LZ4_compressBound(size)), '\0');
  packed.resize(static_cast<std::size_t>(
      LZ4_compress_default(bytes.data(), packed.data(), size, static_cast<int>(packed.size()))));
  return little_endian(packed.size(), 4) + packed;
}

class Dump : public testing::Test {
 protected:
  /// Leaves the demo waiting in its first chapter, and returns the tree that it has there.
  static std::vector<std::string> play(Dolphin& dolphin) {
    dolphin.wait_frames(200);
    dolphin.hold();
    auto tree = tree_of(*attach_dolphin(dolphin.pid(), true, {}));
    EXPECT_EQ(tree.size(), alive_by_record(dolphin).size());
    EXPECT_GT(tree.size(), 10U);
    return tree;
  }

  std::unique_ptr<Target> open(std::string_view bytes) {
    return open_dump(folder.write("GFEE01.s01", bytes), {});
  }
  std::string refusal(std::string_view bytes) {
    return error_of([&] { open(bytes); });
  }

  TempDir folder;
};

TEST_F(Dump, ASavestateOfTheRealDolphinShowsTheTreeThatTheLiveGameHad) {
  Dolphin dolphin({.speed = 5, .window = true});
  const auto live = play(dolphin);
  const std::filesystem::path state = dolphin.save_state();
  EXPECT_TRUE(is_dolphin_dump(state));
#ifdef PROCSCOPE_LZO
  EXPECT_EQ(tree_of(*open_dump(state, {})), live);
  const std::string bytes = read_text(state);
  EXPECT_PRED_FORMAT2(IsSubstring, "cut short", refusal(bytes.substr(0, bytes.size() / 2)));
#else
  EXPECT_PRED_FORMAT2(IsSubstring, "LZO", refusal(read_text(state)));
#endif
}

TEST_F(Dump, NewerSavestatesShowItToo) {
  Dolphin dolphin({.speed = 5});
  const auto live = play(dolphin);
  const std::string sizes = little_endian(32U << 20U, 4) + little_endian(256U << 10U, 4) + '\1' +
                            little_endian(32U << 20U, 4) + std::string(5, '\0');
  const std::string state =
      "video" + sizes + "a decoy" + sizes + std::string(as_text(dolphin.ram())) + "CPU";

  const std::string packed = new_header(1, state.size()) + lz4_block(state);
  EXPECT_EQ(tree_of(*open(packed)), live);
  EXPECT_EQ(tree_of(*open(new_header(0, state.size()) + state)), live);
  EXPECT_PRED_FORMAT2(IsSubstring, "cut short", refusal(packed.substr(0, packed.size() - 1)));
}

TEST_F(Dump, ARawDumpReportsWhatIsAliveAndDoesNotRun) {
  Dolphin dolphin({.demo = "moved", .speed = 5});
  const auto live = play(dolphin);
  const std::string_view ram = as_text(dolphin.ram().first(24U << 20U));
  Listener listener(open(ram));
  EXPECT_EQ(tree_of(*listener.target), live);
  EXPECT_FALSE(listener.target->capabilities().runs);
  EXPECT_EQ(listener.target->run(listener), RunResult::Closed);
  EXPECT_EQ(listener.of_kind(EventKind::Start).size(), live.size());
  EXPECT_EQ(listener.events.back().kind, EventKind::Attached);

  EXPECT_PRED_FORMAT2(IsSubstring, "cut short, at 1000 of", refusal(ram.substr(0, 1000)));
}

TEST_F(Dump, EachBadFileGetsItsOwnMessage) {
  EXPECT_PRED_FORMAT2(IsSubstring, "neither a Dolphin savestate nor", refusal(""));
  EXPECT_PRED_FORMAT2(IsSubstring, "neither a Dolphin savestate nor",
                      refusal(std::string(999, 'x')));
  EXPECT_PRED_FORMAT2(IsSubstring, "no Fire Emblem proc engine",
                      refusal(std::string(24U << 20U, '\0')));
  EXPECT_PRED_FORMAT2(IsSubstring, "limit of 512 MiB", refusal(new_header(1, 1ULL << 40U)));
  EXPECT_PRED_FORMAT2(IsSubstring, "does not know", refusal(new_header(2, 4) + "zstd"));
  EXPECT_PRED_FORMAT2(IsSubstring, "corrupt", refusal(new_header(1, 3) + lz4_block("too long")));
  EXPECT_PRED_FORMAT2(IsSubstring, "no GameCube memory",
                      refusal(new_header(1, 4) + lz4_block("tiny")));
}

}  // namespace
}  // namespace procscope::test
