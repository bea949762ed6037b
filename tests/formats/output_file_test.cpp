#include "formats/output_file.h"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>

#include "tests/formats/sample_run.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

namespace fs = std::filesystem;

/// While it lives, a write past `bytes` is cut short and then fails, as on a full disk.
class SmallDisk {
 public:
  explicit SmallDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit small{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  ~SmallDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  sighandler_t handler_;
  rlimit before_{};
};

std::string error_opening(const fs::path& path, OutputKind kind = OutputKind::Log) {
  return error_of([&] { const OutputFile file(path, kind); });
}

TEST(OutputFile, OnAFullDiskItEndsWithTheLastLineThatFittedAndTakesNoMore) {
  const TempDir folder;
  OutputFile file(folder / "a.txt", OutputKind::Log);
  file.write("one\n");
  std::string error;
  {
    const SmallDisk disk(10);
    error = error_of([&] { file.write("two\nthree\n"); });
  }
  EXPECT_HAS(error, "a.txt: cannot write the log: File too large");
  EXPECT_EQ(error_of([&] { file.write("four\n"); }), error);
  EXPECT_EQ(read_text(folder / "a.txt"), "one\ntwo\n");
}

TEST(OutputFile, APathThatCannotBeWrittenIsNamedWithTheCause) {
  const TempDir folder;
  EXPECT_HAS(error_opening(folder / "none/a.txt"),
             "none/a.txt: cannot write the log: No such file");
  EXPECT_HAS(error_opening(folder.path()), "Is a directory");
}

TEST(OutputFile, AGamesFileIsNeverOverwrittenUnderAnyName) {
  const TempDir folder;
  const std::string rom("\x2E\0\0\xEA", 4);
  const std::string blank_save(0x8000, '\xFF');
  fs::create_symlink(folder.write("hack.GBA", rom), folder / "soft.txt");
  fs::create_hard_link(folder / "hack.GBA", folder / "hard.txt");
  folder.write("backup.txt", blank_save);

  for (const char* name : {"hack.GBA", "soft.txt", "hard.txt", "backup.txt", "hack.sav"}) {
    EXPECT_HAS(error_opening(folder / name), "will not be");
    EXPECT_HAS(error_opening(folder / name, OutputKind::Recording), "will not be");
  }
  EXPECT_EQ(read_text(folder / "hack.GBA"), rom);
  EXPECT_EQ(read_text(folder / "backup.txt"), blank_save);
  EXPECT_FALSE(fs::exists(folder / "hack.sav"));
}

TEST(OutputFile, AFileOfItsOwnSortIsReplaced) {
  const TempDir folder;
  OutputFile(folder.write("a.txt", "an older, longer log\n"), OutputKind::Log).write("new\n");
  OutputFile(folder.write("a.rec", "\x89PROCREC\r\n"), OutputKind::Recording).write("MAGIC");
  EXPECT_EQ(read_text(folder / "a.txt"), "new\n");
  EXPECT_EQ(read_text(folder / "a.rec"), "MAGIC");
}

}  // namespace
}  // namespace procscope::test
