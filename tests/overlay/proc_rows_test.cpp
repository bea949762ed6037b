#include "overlay/panels/proc/proc_rows.h"

#include <gtest/gtest.h>

namespace procscope::ui {
namespace {

/// The rows after a view with these procs, as in "1 (2) 3", where 2 has ended. Those from 1000 on
/// share a script.
std::string after(ProcRows& rows, Frame frame, const std::vector<LifetimeId>& ids, double now,
                  bool hold = false) {
  View view{.frame = frame};
  for (const LifetimeId id : ids) {
    view.snapshot.procs.push_back({.id = id});
    view.snapshot.procs.back().script =
        Address(static_cast<std::uint32_t>(std::min<LifetimeId>(id, 1000)));
  }
  rows.update(view, now, hold);
  std::string text;
  for (const ProcRows::Row& row : rows.rows()) {
    const std::string id = std::to_string(row.key);
    text += (text.empty() ? "" : " ") + (row.index ? id : "(" + id + ")");
  }
  return text;
}

TEST(ProcRows, AnEndedProcKeepsItsPlaceAndThenGoes) {
  ProcRows rows;
  after(rows, 0, {1, 2, 3}, 0);
  EXPECT_EQ(after(rows, 1, {1, 4, 3}, 0.1), "1 (2) 4 3");
  EXPECT_EQ(after(rows, 2, {4, 3}, 1), "(1) (2) 4 3");
  EXPECT_EQ(after(rows, 3, {4, 3}, 2), "(1) 4 3");
}

TEST(ProcRows, AScriptsShortLivesShareOneRowSoThatTheOthersStandStill) {
  ProcRows rows;
  after(rows, 0, {1, 1000, 3}, 0);
  EXPECT_EQ(after(rows, 1, {1, 3}, 0.1), "1 (1000) 3");
  EXPECT_EQ(after(rows, 2, {1, 1001, 3}, 0.2), "1 1001 3");
  EXPECT_EQ(after(rows, 3, {1, 1002, 3}, 0.3), "1 1002 3");
  EXPECT_EQ(after(rows, 4, {1, 3}, 0.4), "1 (1002) 3");
}

TEST(ProcRows, NoRowGoesFromUnderTheMouse) {
  ProcRows rows;
  after(rows, 0, {1, 2}, 0);
  after(rows, 1, {2}, 1, true);
  EXPECT_EQ(after(rows, 2, {2}, 60, true), "(1) 2");
}

TEST(ProcRows, GoingBackInTimeEndsNothing) {
  ProcRows rows;
  after(rows, 50, {1, 2, 3}, 0);
  EXPECT_EQ(after(rows, 49, {1}, 0.1), "1");
}

TEST(ProcRows, AProcEveryFrameDoesNotPileUp) {
  ProcRows rows;
  for (LifetimeId id = 2; id < 500; ++id) after(rows, id, {1, id}, static_cast<double>(id), true);
  EXPECT_LT(rows.rows().size(), 20U);
}

}  // namespace
}  // namespace procscope::ui
