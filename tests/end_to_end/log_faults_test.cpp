#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>

#include "tests/support/process.h"

namespace procscope::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> log_to(const fs::path& path) {
  return procscope_command(
      {"log", "demo:gba/crowded", "--frames", "100", "--instructions", "-o", path});
}

std::string whole_log(const fs::path& path) {
  EXPECT_EQ(Process(log_to(path)).finish().status, 0);
  return read_text(path);
}

void expect_refusal(const Outcome& outcome, const char* cause) {
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(lines_of(outcome.err).size(), 1U) << outcome.err;
  EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, outcome.err);
}

void expect_whole_lines_of(const std::string& whole, const std::string& part) {
  EXPECT_TRUE(part.ends_with('\n'));
  EXPECT_TRUE(whole.starts_with(part));
}

/// A named pipe that is read only when a test says so.
class Pipe {
 public:
  explicit Pipe(const fs::path& path) {
    mkfifo(path.c_str(), 0600);
    end_ = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    fcntl(end_, F_SETPIPE_SZ, 4096);
    fcntl(end_, F_SETFL, 0);
  }
  ~Pipe() { close(end_); }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  /// Waits until `writer` is asleep with something in the pipe.
  bool blocks(const Process& writer) const {
    const fs::path status = "/proc/" + std::to_string(writer.pid()) + "/stat";
    return eventually([&] {
      int waiting = 0;
      ioctl(end_, FIONREAD, &waiting);
      std::string line;
      std::getline(std::ifstream(status), line);
      return waiting > 0 && line.find(") S ") != std::string::npos;
    });
  }

  std::string read_to_end() const {
    std::string text;
    std::array<char, 100> piece{};
    for (ssize_t size = 0; (size = read(end_, piece.data(), piece.size())) > 0;) {
      text.append(piece.data(), static_cast<std::size_t>(size));
    }
    return text;
  }

 private:
  int end_ = -1;
};

TEST(LogFaults, OnAFullDiskEachFormatKeepsEveryLineThatFitted) {
  constexpr std::size_t kRoom = 1500;
  const TempDir folder;
  for (const char* name : {"a.jsonl", "a.csv", "a.txt", "a.json"}) {
    SCOPED_TRACE(name);
    const std::string whole = whole_log(folder / name);
    std::vector<std::string> command = log_to(folder / name);
    command.insert(command.begin(), {"prlimit", "--fsize=" + std::to_string(kRoom)});
    expect_refusal(Process(command).finish(), "cannot write the log");
    EXPECT_EQ(read_text(folder / name), whole.substr(0, whole.rfind('\n', kRoom - 1) + 1));
  }
  expect_refusal(Process(log_to("/dev/full")).finish(), "No space left");
}

TEST(LogFaults, APathThatCannotBeALogGetsOneMessageAndLosesNothing) {
  const TempDir folder;
  expect_refusal(Process(log_to(folder / "none/a.jsonl")).finish(), "No such file");
  expect_refusal(Process(log_to(folder / "a.xml")).finish(), ".jsonl, .csv, .txt");

  const std::string bytes = read_text(build_path("demo/gba/demo.gba"));
  const fs::path rom = folder.write("hack.gba", bytes);
  fs::create_hard_link(rom, folder / "link.txt");
  for (const fs::path& path : {rom, folder / "link.txt"}) {
    EXPECT_EQ(run_procscope({"log", rom, "--frames", "1", "-o", path}).status, 2);
    EXPECT_EQ(run_procscope({"check", rom, "--frames", "1", "--record", path}).status, 2);
  }
  EXPECT_TRUE(read_text(rom) == bytes);
}

TEST(LogFaults, ASlowReaderOnAPipeLosesNothing) {
  const TempDir folder;
  const Pipe pipe(folder / "pipe");
  Process writer(log_to(folder / "pipe"));
  ASSERT_TRUE(pipe.blocks(writer));
  EXPECT_TRUE(pipe.read_to_end() == whole_log(folder / "a.jsonl"));
  EXPECT_EQ(writer.finish().status, 0);
}

TEST(LogFaults, KilledWhileItsReaderLagsItLeavesWholeLines) {
  const TempDir folder;
  const Pipe pipe(folder / "pipe");
  Process writer(log_to(folder / "pipe"));
  ASSERT_TRUE(pipe.blocks(writer));
  writer.signal(SIGKILL);
  expect_whole_lines_of(whole_log(folder / "a.jsonl"), pipe.read_to_end());
}

TEST(LogFaults, CtrlCWhileItsReaderLagsStillClosesTheLog) {
  const TempDir folder;
  const Pipe pipe(folder / "pipe");
  Process writer(log_to(folder / "pipe"));
  ASSERT_TRUE(pipe.blocks(writer));
  writer.signal(SIGINT);
  expect_whole_lines_of(whole_log(folder / "a.jsonl"), pipe.read_to_end());
  EXPECT_EQ(writer.finish().status, 0);
}

TEST(LogFaults, CtrlCAgainGivesUpOnAReaderThatHasStopped) {
  const TempDir folder;
  const Pipe pipe(folder / "pipe");
  Process writer(log_to(folder / "pipe"));
  ASSERT_TRUE(pipe.blocks(writer));
  ASSERT_TRUE(eventually([&] {
    writer.signal(SIGINT);
    return writer.exited();
  }));
  expect_refusal(writer.finish(), "stopped reading");
}

TEST(LogFaults, AReaderThatLeavesEndsTheRunWithOneMessage) {
  const TempDir folder;
  std::optional<Pipe> pipe(std::in_place, folder / "pipe");
  Process writer(log_to(folder / "pipe"));
  ASSERT_TRUE(pipe->blocks(writer));
  pipe.reset();
  expect_refusal(writer.finish(), "reader has gone");
}

}  // namespace
}  // namespace procscope::test
