#include "trace/timeline.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

namespace procscope {
namespace {

Record start(Frame frame, LifetimeId id, std::string name, LifetimeId parent = 0,
             std::uint32_t tree = 3) {
  const Address script(0x08000000U + static_cast<std::uint8_t>(name[0]));
  return {frame, 0,
          ProcStarted{
              .id = id, .script = script, .name = std::move(name), .parent = parent, .tree = tree}};
}

Record end(Frame frame, LifetimeId id, EndReason reason = EndReason::Script, LifetimeId by = 0) {
  return {frame, 0, ProcEnded{.id = id, .reason = reason, .by = by}};
}

Timeline timeline_of(const std::vector<Record>& records,
                     std::size_t limit = Timeline::kDefaultLimit) {
  Timeline timeline(limit);
  for (const Record& record : records) timeline.write(record);
  timeline.close();
  return timeline;
}

/// A line for each track: its indented label and its lifetimes.
std::string outline(const Timeline& timeline, Moment from = 0, Moment to = Span::kOpen) {
  std::string text;
  for (const Track* track : timeline.proc_tracks(from, to)) {
    text += std::string(track->depth, ' ') + track->label;
    for (const Span& span : track->spans) text += " #" + std::to_string(span.id);
    text += '\n';
  }
  return text;
}

/// All that it knows.
std::string dump(const Timeline& timeline) {
  std::string text = outline(timeline);
  auto tracks = timeline.proc_tracks(0, Span::kOpen);
  for (const Track* track : timeline.ap_tracks(0, Span::kOpen)) tracks.push_back(track);
  for (const Track* track : tracks) {
    for (const Span& span : track->spans) {
      text += std::to_string(span.start) + '-' + std::to_string(span.end) + ' ' +
              std::string(to_string(span.reason)) + std::to_string(span.by) + '\n';
    }
  }
  for (Frame frame = 0; frame <= timeline.last_frame(); ++frame) {
    text += std::to_string(timeline.pool_use().peak(frame, frame)) + ' ';
  }
  return text + std::to_string(timeline.lifetime_count()) + std::to_string(timeline.gaps().size());
}

/// A run in which procs start under any that is alive, and end in any order.
std::vector<Record> any_run(Frame frame, LifetimeId id, std::vector<LifetimeId> alive) {
  std::vector<Record> records;
  const auto below = [](std::size_t count) {
    return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count));
  };
  for (int left = *rc::gen::inRange(1, 400); left > 0; --left) {
    frame += below(3) / 2;
    const std::size_t choice = below(12);
    if (choice == 0) {
      records.push_back(
          {frame, 0, ApStarted{static_cast<std::uint32_t>(below(2)), Address(8), id}});
    } else if (choice == 1) {
      records.push_back({frame, 0, ApEnded{static_cast<std::uint32_t>(below(2)), Address(8), id}});
    } else if (choice < 7 || alive.empty()) {
      const std::size_t parent = below(alive.size() + 1);
      records.push_back(start(frame, ++id, std::string(1, "ABC"[below(3)]),
                              parent < alive.size() ? alive[parent] : 0));
      alive.push_back(id);
    } else {
      std::swap(alive[below(alive.size())], alive.back());
      records.push_back(end(frame, alive.back(), EndReason::Ended, id));
      alive.pop_back();
    }
  }
  return records;
}

TEST(Timeline, ProcsNestUnderTheirParentsAndShareARowUnlessTheyOverlap) {
  const Timeline timeline =
      timeline_of({start(0, 1, "Map"), start(1, 2, "Fade", 1), start(2, 3, "Unit", 1), end(3, 2),
                   start(4, 4, "Fade", 1), start(4, 5, "Unit", 1), start(5, 6, "Walk", 5),
                   start(6, 7, "Hud", 0, 1)});
  EXPECT_EQ(outline(timeline),
            "tree 1\n Hud #7\ntree 3\n Map #1\n  Fade #2 #4\n  Unit #3\n  Unit #5\n   Walk #6\n");
  EXPECT_EQ(outline(timeline, 0, 1.9), "tree 3\n Map #1\n  Fade #2 #4\n");
}

TEST(Timeline, ALifetimeIsKnownByItsNameElseItsSymbolElseItsAddress) {
  const Timeline timeline =
      timeline_of({{0, 0, ProcStarted{.id = 1, .name = "a\nb", .symbol = "ProcScr_A"}},
                   {0, 0, ProcStarted{.id = 2, .symbol = "ProcScr_B"}},
                   {0, 0, ProcStarted{.id = 3, .script = Address(0x0859168C)}}});
  EXPECT_EQ(outline(timeline), "no tree\n a\\x0Ab #1\n ProcScr_B #2\n 0x0859168C #3\n");
}

TEST(Timeline, ALifeWithinOneFrameHasAWidthAndItsPlaceInTheOrder) {
  const Timeline timeline =
      timeline_of({start(7, 1, "A"), end(7, 1, EndReason::Ended, 9), start(7, 2, "A")});
  const Span& first = *timeline.find(1);
  EXPECT_EQ(std::tuple(first.start, first.end, timeline.find(2)->start),
            std::tuple(7.25, 7.5, 7.75));
  EXPECT_EQ(std::tuple(first.end_frame(), first.reason, first.by),
            std::tuple(7U, EndReason::Ended, 9U));
  EXPECT_TRUE(timeline.find(2)->alive());
}

TEST(Timeline, RecentlyEndedLeavesOutApsAndTheFuture) {
  const Timeline timeline = timeline_of({start(0, 1, "A"),
                                         start(0, 2, "B"),
                                         start(0, 3, "C"),
                                         end(1, 2),
                                         {1, 0, ApStarted{4, Address(8), 1}},
                                         end(2, 1),
                                         {2, 0, ApEnded{4, Address(8), 1}},
                                         end(3, 3)});
  EXPECT_EQ(timeline.recently_ended(5, 2), (std::vector{timeline.find(1), timeline.find(2)}));
  EXPECT_EQ(timeline.recently_ended(1, 9), std::vector{timeline.find(3)});
  ASSERT_EQ(timeline.ap_tracks(0, 9).size(), 1U);
  EXPECT_EQ(timeline.ap_tracks(0, 9)[0]->key, 4U);
}

TEST(Timeline, PastItsLimitItForgetsWhatEndedFirstAndKeepsWhatLives) {
  std::vector<Record> records = {start(0, 1, "Map"), start(0, 2, "Once", 1), end(0, 2)};
  for (LifetimeId id = 3; id < 1000; ++id) {
    records.push_back(start(id, id, "Tick", 1));
    records.push_back(end(id, id));
  }
  const Timeline timeline = timeline_of(records, 2);
  EXPECT_EQ(outline(timeline), "tree 3\n Map #1\n  Tick #998 #999\n");
  EXPECT_EQ(timeline.find(997), nullptr);
  EXPECT_EQ(timeline.first_frame(), 998U);
  EXPECT_EQ(timeline.pool_use().peak(998, 999), 2U);
  EXPECT_TRUE(timeline.partial());
}

TEST(Timeline, AWrongLogIsTakenAsFarAsItMakesSense) {
  std::vector<Record> records = {end(5, 77), start(5, 1, "A", 1), start(6, 1, "Twice"),
                                 end(2, 1),  end(9, 1),           {9, 0, ApEnded{3, {}, 0}}};
  for (LifetimeId id = 2; id < 5000; ++id) records.push_back(start(UINT64_MAX, id, "Deep", id - 1));
  const Timeline timeline = timeline_of(records);
  EXPECT_EQ(timeline.find(1)->end_frame(), 6U) << "time does not go back";
  EXPECT_TRUE(timeline.partial());
  for (const Track* track : timeline.proc_tracks(0, Span::kOpen)) ASSERT_LE(track->depth, 64U);
}

RC_GTEST_PROP(Timeline, ARewindLeavesWhatAStraightRunToThereWould, ()) {
  const std::vector<Record> first = any_run(0, 0, {});
  const Frame cut = *rc::gen::resize(100, rc::gen::inRange<Frame>(0, first.back().frame + 1));
  Timeline rewound = timeline_of(first);
  rewound.rewind(cut);

  Timeline straight;
  std::vector<LifetimeId> alive;
  LifetimeId last = 0;
  for (const Record& record : first) {
    if (record.frame >= cut) break;
    straight.write(record);
    if (const auto* started = std::get_if<ProcStarted>(&record.what))
      alive.push_back(last = started->id);
    if (const auto* ended = std::get_if<ProcEnded>(&record.what)) std::erase(alive, ended->id);
  }
  for (const Record& record : any_run(cut, last, alive)) {
    rewound.write(record);
    straight.write(record);
  }
  rewound.close();
  straight.close();
  RC_ASSERT(dump(rewound) == dump(straight));
}

RC_GTEST_PROP(Timeline, BarsCoverEachSpanInRangeOnceAndMergeOnlyShortOnes, ()) {
  const Timeline timeline = timeline_of(any_run(0, 0, {}));
  const Moment from = *rc::gen::inRange(0, 40);
  const Moment to = from + *rc::gen::inRange(1, 100);
  const double grain = *rc::gen::element(0.01, 2.0, 15.0);
  for (const Track* track : timeline.proc_tracks(0, Span::kOpen)) {
    const auto bars = track->bars(from, to, grain);
    for (const Span& span : track->spans) {
      if (span.end < from || span.start > to) continue;
      const auto holds = [&](const Track::Bar& bar) {
        return bar.first->start <= span.start && span.start <= bar.last->start;
      };
      RC_ASSERT(std::ranges::count_if(bars, holds) == 1);
      RC_ASSERT(span.end - span.start < grain || std::ranges::find_if(bars, holds)->count == 1U);
    }
    RC_ASSERT(static_cast<double>(bars.size()) <= 2 * (to - from) / grain + 3);
  }
}

RC_GTEST_PROP(PoolUse, ThePeakOfARangeIsTheMostThatWereAliveInIt, ()) {
  const auto counts =
      *rc::gen::container<std::vector<std::uint16_t>>(500, rc::gen::arbitrary<std::uint16_t>());
  const auto below = [](Frame end) {
    return *rc::gen::resize(100, rc::gen::inRange<Frame>(0, end));
  };
  PoolUse use;
  for (Frame i = 0; i < counts.size(); ++i) use.set(2 * i, counts[i]);
  const Frame kept = below(counts.size()) + 1;
  use.rewind(2 * kept);

  const Frame last = below(2 * counts.size());
  const Frame first = below(last + 1);
  use.forget_before(first);
  std::uint32_t most = 0;
  for (Frame frame = first > 0 ? first - 1 : 0; frame <= last; ++frame) {
    most = std::max<std::uint32_t>(most, counts[std::min(frame / 2, kept - 1)]);
  }
  RC_ASSERT(use.peak(first, last) == most);
}

}  // namespace
}  // namespace procscope
