// The vectors are what the games' own engine code did. The demo's engine has to do the same, or
// nothing that is tested on the demo would say anything about the games.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "demo/gba/vectors/case.h"
#include "guest/text.h"
#include "history/run.h"
#include "mgba-plugin/cartridge.h"
#include "tests/demo/vector_cases.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/files.h"
#include "tests/support/gba_record.h"

namespace procscope::test {
namespace {

using Lines = std::vector<std::string>;

constexpr Address kPool(0x02024E68);
constexpr std::uint32_t kSlots = 64, kSlotSize = 0x6C;

/// A cartridge that has run to its end in libmgba, with nothing of procscope's in it.
struct BareRun {
  explicit BareRun(const VectorCartridge& cartridge)
      : gba(folder.write("case.gba", as_text(cartridge.rom))) {
    gba.run(cartridge.frames);
    record.drain(gba.memory());
  }

  TempDir folder;
  BareGba gba;
  GbaRecordReader record;
};

Lines recorded_events(const ProcVector& vector, const GbaRecordReader& record) {
  Lines lines;
  std::uint32_t frame = 0;
  for (const GbaRecorded& entry : record.entries()) {
    const auto add = [&](std::string_view what, const std::string& rest) {
      lines.push_back(fmt::format("{} {} {}{}", frame, what, entry.slot, rest));
    };
    const Address address(entry.address);
    if (entry.kind == RECORD_VECTOR_FRAME) frame = entry.address;
    if (entry.kind == RECORD_EXEC) add("exec", " " + vector.place(address));
    if (entry.kind == RECORD_END) add("end", "");
    if (entry.kind == RECORD_START) {
      add("start",
          fmt::format(" {} {}{}", vector.scripts.at(address),
                      entry.other >= RECORD_TREE ? "tree" : "", entry.other % RECORD_TREE));
    }
    if (entry.kind == RECORD_VECTOR_CALLBACK) {
      const auto argument = static_cast<std::int32_t>(entry.address);
      add("callback", " " + vector.callbacks.at(entry.other) +
                          (argument != VECTOR_NONE ? fmt::format(" {}", argument) : ""));
    }
  }
  return lines;
}

Lines survivors(const ProcVector& vector, const Memory& memory) {
  Lines lines;
  for (std::uint32_t slot = 0; slot < kSlots; ++slot) {
    const Address proc = kPool + slot * kSlotSize;
    if (!memory.pointer(proc)) continue;
    lines.push_back(fmt::format("{} {} {} {}", slot, vector.place(memory.pointer(proc + 4)),
                                memory.u16(proc + 0x24).value(), memory.u8(proc + 0x28).value()));
  }
  return lines;
}

/// Writes a log in the vectors' words.
class VectorLog : public RecordSink {
 public:
  VectorLog(const ProcVector& vector, Lines& lines) : vector_(vector), lines_(lines) {}

  void write(const Record& record) override {
    const auto add = [&](std::string_view what, LifetimeId id, const std::string& rest) {
      lines_.push_back(fmt::format("{} {} {}{}", record.frame - 1, what, slots_.at(id), rest));
    };
    if (const auto* start = std::get_if<ProcStarted>(&record.what)) {
      slots_[start->id] = (start->address - kPool) / kSlotSize;
      add("start", start->id,
          fmt::format(" {} {}{}", vector_.scripts.at(start->script),
                      start->parent != 0 ? "" : "tree",
                      start->parent != 0 ? slots_.at(start->parent) : start->tree.value()));
    } else if (const auto* exec = std::get_if<ProcExecuted>(&record.what)) {
      add("exec", exec->id, " " + vector_.place(exec->at));
    } else {
      add("end", std::get<ProcEnded>(record.what).id, "");
    }
  }

 private:
  const ProcVector& vector_;
  Lines& lines_;
  std::map<LifetimeId, std::uint32_t> slots_;
};

class Vectors : public testing::TestWithParam<const char*> {
 protected:
  Bytes runner = load_rom(demo_rom(GetParam())).bytes;
};

TEST_P(Vectors, TheDemosEngineRunsEveryProcCaseAsTheGamesDo) {
  ASSERT_EQ(proc_vector_count(), 28);
  for (std::size_t i = 0; i < proc_vector_count(); ++i) {
    const ProcVector vector = proc_vector(i, runner);
    const BareRun run(vector);
    EXPECT_EQ(recorded_events(vector, run.record), vector.events) << vector.name;
    EXPECT_EQ(survivors(vector, run.gba.memory()), vector.survivors) << vector.name;
  }
}

TEST_P(Vectors, TheDemosEngineTimesEveryApCaseAsTheGamesDo) {
  ASSERT_EQ(ap_vector_count(), 14);
  for (std::size_t i = 0; i < ap_vector_count(); ++i) {
    const ApVector vector = ap_vector(i, runner);
    const BareRun run(vector);
    std::vector<std::vector<int>> states;
    for (const GbaRecorded& entry : run.record.entries()) {
      if (entry.kind == RECORD_VECTOR_FRAME) states.emplace_back();
      if (entry.kind == RECORD_VECTOR_VALUE)
        states.back().push_back(static_cast<int>(entry.address));
    }
    EXPECT_EQ(states, vector.states) << vector.name;
  }
}

TEST_P(Vectors, TheLogOfEveryProcCaseHasItsStartsInstructionsAndEndsAndNoFinding) {
  for (std::size_t i = 0; i < proc_vector_count(); ++i) {
    const ProcVector vector = proc_vector(i, runner);
    Lines expected = vector.events;
    std::erase_if(expected,
                  [](const std::string& line) { return matches_wildcard("* callback *", line); });

    Lines logged;
    procscope::Run run(open_cartridge({vector.name, vector.rom}), {.analyses = {.findings = true}});
    run.start_log(std::make_unique<VectorLog>(vector, logged), true);
    while (run.position().frame < vector.frames) run.advance();
    EXPECT_EQ(logged, expected) << vector.name;
    for (const Finding& finding : run.findings())
      ADD_FAILURE() << vector.name << ": " << finding.message;
  }
}

INSTANTIATE_TEST_SUITE_P(Builds, Vectors, testing::Values("vectors", "vectors-O0"));

}  // namespace
}  // namespace procscope::test
