#include "formats/log_reader.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "tests/formats/sample_run.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

struct Loaded : RecordSink {
  explicit Loaded(const std::string& text) {
    std::istringstream stream(text);
    summary = read_log(stream, "a.jsonl", *this);
  }
  void write(const Record& record) override { records.push_back(record); }

  LogSummary summary;
  std::vector<Record> records;
};

std::string log_v1() { return read_text(source_path("tests/formats/data/v1/run.jsonl")); }

std::string log_error(const std::string& text) {
  return error_of([&] { const Loaded log(text); });
}

TEST(LogReader, AVersion1LogGivesEveryFieldHoweverItWasSaved) {
  const TempDir folder;
  for (const std::string& text : as_people_save(log_v1())) {
    const Loaded log(text);
    EXPECT_EQ(log.summary.header.game, "FE8U");
    EXPECT_TRUE(log.summary.header.exact);
    EXPECT_EQ(log.summary.frames, 61U);
    EXPECT_FALSE(log.summary.cut_short);
    EXPECT_EQ(write_log(folder / "a.jsonl", log.records),
              write_log(folder / "b.jsonl", sample_records()));
  }
}

TEST(LogReader, AGapKeepsWhetherWhatFollowsIsExact) {
  const std::string gap = R"({"event":"gap","frame":70,"time":2,"why":"paused","exact":false})";
  const Loaded log(log_v1() + gap + "\n");
  EXPECT_EQ(std::get<Gap>(log.records.back().what).exact, false);
}

TEST(LogReader, ALogCutAtAnyByteGivesTheLinesBeforeTheCut) {
  const std::string text = log_v1();
  for (std::size_t size = text.find('\n'); size < text.size(); ++size) {
    const Loaded log(text.substr(0, size));
    // A line that lacks only its line feed is whole.
    const auto whole_lines = std::ranges::count(text.substr(0, size + 1), '\n');
    EXPECT_EQ(std::ssize(log.records), whole_lines - 1) << size;
    EXPECT_EQ(log.summary.cut_short, text[size] != '\n' && text[size - 1] != '\n') << size;
  }
}

TEST(LogReader, EventsAndFieldsFromALaterReleaseAreSkipped) {
  const Loaded log(log_v1() + R"({"event":"sound","frame":61})" + "\n" +
                   R"({"event":"gap","frame":62,"why":"x","more":[1]})");
  ASSERT_EQ(log.records.size(), 8U);
  EXPECT_EQ(log.records.back().frame, 62U);
}

TEST(LogReader, DamageIsNamedWithItsLine) {
  EXPECT_HAS(log_error(log_v1() + "{oops\n{}\n"), "a.jsonl:9: this is not a JSON object");
  EXPECT_HAS(log_error(log_v1() + R"({"event":"gap","frame":-1})"),
             "a.jsonl:9: \"frame\" is not a whole number");
  EXPECT_HAS(log_error(log_v1() + R"({"event":"exec","frame":1,"at":"x"})"),
             "\"at\" is not an address");
  EXPECT_HAS(log_error(log_v1() + R"({"event":"Gap","frame":1})"), "lower case");
  EXPECT_HAS(log_error(log_v1() + log_v1()), "a.jsonl:9: a second log");
  EXPECT_HAS(log_error(log_v1() + std::string(100'000, '[')), "no line this long");
}

TEST(LogReader, AForeignEmptyOrNewerFileIsNamedAsSuch) {
  EXPECT_HAS(log_error("id,name\n1,x\n"), "not a .jsonl log from procscope");
  EXPECT_HAS(log_error(""), "empty");
  EXPECT_HAS(log_error("\xFF\xFE{"), "UTF-16");
  EXPECT_HAS(log_error(R"({"event":"header","schema":2})"), "newer procscope");
}

}  // namespace
}  // namespace procscope::test
