#include "formats/recording_file.h"

#include <gtest/gtest.h>
#include <zstd.h>

#include "guest/text.h"
#include "tests/formats/sample_run.h"
#include "tests/support/files.h"
#include "tests/support/process.h"

namespace procscope::test {
namespace {

using namespace std::string_literals;

RunOrigin sample_origin() { return {0xA47246AE, "0.10.1", Bytes(1000, 0x5A)}; }

/// Written from docs/formats.md alone: a block of frames 0 to 3, then one that replaces frame 3.
std::string version_1() { return read_text(source_path("tests/formats/data/v1/run.rec")); }

RecordingFile recording_in(const std::string& bytes) {
  return parse_recording(as_bytes(bytes), "a.rec");
}

std::string recording_error(const std::string& bytes) {
  return error_of([&] { recording_in(bytes); });
}

void expect_sample(const RecordingFile& file) {
  const auto& [origin, input] = file.recording;
  EXPECT_FALSE(file.cut_short);
  EXPECT_EQ(origin.rom_checksum, 0xA47246AE);
  EXPECT_EQ(origin.emulator_version, "0.10.1");
  EXPECT_EQ(origin.first_state, Bytes(1000, 0x5A));
  ASSERT_EQ(input.size(), 4U);
  EXPECT_EQ(input.at(0).buttons, 0x3FF);
  EXPECT_EQ(input.at(1).checksum, 0x12345678U);
  ASSERT_TRUE(input.at(2).state);
  EXPECT_EQ(*input.at(2).state, (Bytes{1, 2, 3}));
  EXPECT_EQ(input.at(3).buttons, 2);
  EXPECT_TRUE(input.at(3).reset);
}

/// The fixture up to its first state, and then a block that unpacks to `contents`.
std::string with_block(const std::string& contents) {
  std::string packed(ZSTD_compressBound(contents.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), contents.data(), contents.size(), 1));
  std::string file = version_1();
  file.resize(24 + static_cast<std::uint8_t>(file[16]));
  for (const std::size_t size : {packed.size(), ~packed.size()}) {
    for (unsigned shift = 0; shift < 32; shift += 8) file += static_cast<char>(size >> shift);
  }
  return file + packed;
}

TEST(RecordingFile, AVersion1RecordingOpens) { expect_sample(recording_in(version_1())); }

TEST(RecordingFile, WhatIsWrittenComesBackWithTheWayTakenLast) {
  const TempDir folder;
  const auto recorder = open_recorder(folder / "a.rec", sample_origin());
  recorder->write(0, {.buttons = 0x3FF});
  recorder->write(1, {.checksum = 0x12345678});
  recorder->write(2, {.state = std::make_shared<const Bytes>(Bytes{1, 2, 3})});
  recorder->write(3, {.buttons = 1});
  recorder->write(4, {.buttons = 1});
  recorder->write(3, {.buttons = 2, .reset = true});
  recorder->close();
  expect_sample(read_recording(folder / "a.rec"));
}

TEST(RecordingFile, ARecordingOpensWhileItIsBeingWritten) {
  const TempDir folder;
  const auto recorder = open_recorder(folder / "a.rec", sample_origin());
  EXPECT_TRUE(read_recording(folder / "a.rec").cut_short);
  for (Frame frame = 0; frame < 10; ++frame) recorder->write(frame, {});
  EXPECT_TRUE(eventually([&] {
    recorder->idle();
    return read_recording(folder / "a.rec").recording.input.size() == 10;
  }));
}

TEST(RecordingFile, OneCutAtAnyByteOpensUpToTheCutOrIsNamedTruncated) {
  const std::string whole = version_1();
  const std::size_t origin_end = 24 + static_cast<std::uint8_t>(whole[16]);
  for (std::size_t size = 0; size < origin_end; ++size) {
    EXPECT_HAS(recording_error(whole.substr(0, size)), "truncated");
  }
  for (std::size_t size = origin_end; size < whole.size(); ++size) {
    EXPECT_TRUE(recording_in(whole.substr(0, size)).cut_short) << size;
  }
  EXPECT_EQ(recording_in(whole.substr(0, whole.size() - 1)).recording.input.size(), 4U);
  EXPECT_TRUE(recording_in(whole.substr(0, origin_end) + std::string(4096, '\0')).cut_short);
}

TEST(RecordingFile, ADamagedByteIsNamedCorruptOrChangesNothing) {
  const std::string whole = version_1();
  for (std::size_t at = 16; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] ^= 0x01;
    const std::string error = recording_error(damaged);
    if (error == "no error") {
      expect_sample(recording_in(damaged));
    } else {
      EXPECT_HAS(error, "corrupt");
    }
  }
}

TEST(RecordingFile, AForeignOrNewerFileIsNamedAsSuch) {
  EXPECT_HAS(recording_error("120 A\n"), "not a procscope recording");
  std::string newer = version_1();
  newer[12] = 3;
  EXPECT_HAS(recording_error(newer), "version 3, and this release reads up to 2");
}

TEST(RecordingFile, BlocksThatMakeNoSenseAreNamedCorrupt) {
  EXPECT_HAS(recording_error(with_block("I\5\0\0\0\0\0\0\0\0\0"s)), "frames are missing");
  EXPECT_HAS(recording_error(with_block("I\0\0\0\0\0\0\0\0\0\x80\xFF\xFF\xFF\xFF"s)), "middle of");
  EXPECT_HAS(recording_error(with_block("O")), "out of place");
}

TEST(RecordingFile, OneThatWouldUnpackPastTheLimitIsRefusedBeforeItDoes) {
  std::string file = with_block(std::string(100'000, 'I'));
  // The last byte of the four in a zstd frame's header that give its size.
  file[file.rfind("\x28\xB5\x2F\xFD") + 8] = 0x40;
  EXPECT_HAS(recording_error(file), "limit of 512 MiB");
}

}  // namespace
}  // namespace procscope::test
