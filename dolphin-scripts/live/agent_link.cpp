#include "dolphin-scripts/live/agent_link.h"

#include <algorithm>
#include <array>
#include <random>

#include "decode/discovery.h"
#include "dolphin-scripts/agent/protocol.h"
#include "dolphin-scripts/engine.h"
#include "dolphin-scripts/live/routines.h"
#include "guest/error.h"
#include "guest/format.h"

namespace procscope {

namespace {

constexpr std::array<std::pair<EventKind, std::uint32_t>, 8> kRecordKinds = {{
    {EventKind::StartCall, KIND_START_CALL},
    {EventKind::EndCall, KIND_END_CALL},
    {EventKind::FrameEnd, KIND_FRAME},
    {EventKind::Start, KIND_START},
    {EventKind::End, KIND_END},
    {EventKind::Reset, KIND_RESET},
    {EventKind::Instruction, KIND_INSTRUCTION},
    {EventKind::Write, KIND_WRITE},
}};

/// Never 0, and random, so that it differs from any number that a savestate may hold.
std::uint32_t fresh_number() { return std::random_device()() | 1U; }

}  // namespace

AgentLink::AgentLink(const GuestRam& ram, const Profile& profile, const std::string& description)
    : ram_(ram), profile_(profile), hooks_(ram, profile) {
  if (!ram_.shared().try_lock()) {
    throw Error(
        fmt::format("{} already has a procscope attached. Close that one, or pass "
                    "--read-only to watch without hooks.",
                    description));
  }
}

AgentLink::~AgentLink() {
  if (session_ != 0 && hooks_.has_code()) {
    set_state(STATE_WANTED, 0);
    hooks_.remove();
  }
  ram_.shared().unlock();
}

std::uint32_t AgentLink::state(std::uint32_t field) const {
  return ram_.load(Address(AGENT_STATE) + field);
}

void AgentLink::set_state(std::uint32_t field, std::uint32_t value) const {
  ram_.store(Address(AGENT_STATE) + field, value);
}

AgentRecord AgentLink::record(std::uint32_t index) const {
  const Address start = kStore + STORE_RING + index % RING_RECORDS * RECORD_SIZE;
  const auto word = [&](std::uint32_t field) { return ram_.load(start + field); };
  return {.kind = word(RECORD_KIND),
          .time = word(RECORD_TIME),
          .first = Address(word(RECORD_FIRST)),
          .second = Address(word(RECORD_SECOND)),
          .third = Address(word(RECORD_THIRD)),
          .by = Address(word(RECORD_BY)),
          .at = Address(word(RECORD_AT))};
}

void AgentLink::beat() {
  if (session_ == 0 || rewound_) return;
  // Nobody else writes the beat, so another value there came with a savestate.
  if (ram_.replace(Address(AGENT_STATE) + STATE_BEAT, beat_, beat_ + 1)) {
    ram_.store(kStore + STORE_LATE_BEAT, ++beat_);
  } else {
    rewound_ = std::chrono::steady_clock::now();
  }
}

const char* AgentLink::loss() {
  beat();
  if (rewound_) return "a savestate was loaded";
  const bool intact = hooks_.intact();
  if (state(STATE_WANTED) != session_) return "procscope did not answer, so the game went on";
  return intact ? nullptr : "the game overwrote the hooks";
}

bool AgentLink::savestate_is_loading() const {
  // A savestate overwrites STATE_BEAT early and STORE_LATE_BEAT last. If the second does not change
  // within this time, no savestate is loading: the game itself cleared STATE_BEAT.
  constexpr std::chrono::seconds kLongestLoad{1};
  return rewound_ && ram_.load(kStore + STORE_LATE_BEAT) == beat_ &&
         std::chrono::steady_clock::now() - *rewound_ < kLongestLoad;
}

void AgentLink::offer_session() {
  hooks_.place_code();
  const Address counter = profile_.at(Site::FrameCounter);
  set_state(STATE_FREE_LIST, profile_.at(Site::FreeList).value());
  set_state(STATE_FREE_LIST_SIZE, 4 * profile_.proc.slots);
  set_state(STATE_FREE_TOP, profile_.at(Site::FreeTop).value());
  set_state(STATE_REGISTRY, profile_.at(Site::Registry).value());
  // If the frame counter is not known, use a word that never changes.
  set_state(STATE_FRAME_COUNTER, kMem1.contains(counter) ? counter.value() : AGENT_CODE);
  write_kinds();
  write_watches();

  rewound_.reset();
  set_state(STATE_BEAT, beat_ = fresh_number());
  set_state(STATE_WANTED, session_ = fresh_number());
}

std::optional<AgentRecord> AgentLink::join() {
  if (session_ == 0 || loss() != nullptr) {
    if (savestate_is_loading()) return std::nullopt;
    const Memory memory = settled_copy(game_memory(ram_.region()), profile_);
    if (verify(memory, profile_).kind != Verdict::Kind::Confirmed) return std::nullopt;
    obstacle_ = hooks_.obstacle();
    if (obstacle_) return std::nullopt;
    offer_session();
  }
  hooks_.hook_dictionaries();

  if (ram_.load(kStore + STORE_ANSWER) != session_) return std::nullopt;
  if (state(STATE_SERVING) != session_ && state(STATE_WANTED) == session_ && loss() == nullptr) {
    obstacle_ =
        "Dolphin hides the game's writes; turn off \"Enable Write-Back Cache\" in its "
        "Config > Advanced";
    return std::nullopt;
  }
  const std::uint32_t head = state(STATE_HEAD);
  const AgentRecord hello = record(head - 1);
  if (hello.kind != KIND_HELLO || hello.first.value() != session_) return std::nullopt;
  taken_ = head;
  hooks_.hook_dictionaries();
  hook_routines();
  return hello;
}

void AgentLink::hook_routines() {
  events_ = {EventKind::Attached, EventKind::FrameEnd, EventKind::Reset,       EventKind::Gap,
             EventKind::Start,    EventKind::End,      EventKind::Instruction, EventKind::Write};
  if (hooks_.hook_routine(profile_.at(Site::ProcStart), KIND_START_CALL)) {
    events_ |= {EventKind::StartCall};
    hooks_.hook_routine(find_start_blocking(game_memory(ram_.region()), profile_),
                        KIND_WRAPPER_CALL);
  }
  if (hooks_.hook_routine(profile_.at(Site::ProcEnd), KIND_END_CALL))
    events_ |= {EventKind::EndCall};
  set_state(STATE_FRAME_TICKS,
            hooks_.hook_routine(profile_.at(Site::ProcRun), KIND_FRAME) ? 0 : TICKS_PER_FRAME);
}

const std::vector<AgentRecord>& AgentLink::take() {
  constexpr std::uint32_t kBatch = 256;
  records_.clear();
  beat();
  if (rewound_) return records_;
  set_state(STATE_TAIL, taken_);

  const std::uint32_t backlog = state(STATE_HEAD) - taken_;
  if (backlog == 0) return records_;
  for (std::uint32_t i = 0; i < std::min(backlog, kBatch); ++i)
    records_.push_back(record(taken_++));
  // A savestate may have been loaded while the records were being copied.
  beat();
  if (rewound_) records_.clear();
  return records_;
}

void AgentLink::set_interest(const Interest& interest) {
  if (interest.watched.size() > WATCH_LIMIT) {
    throw Error(fmt::format("Dolphin can have {} watches at once. Delete one.", WATCH_LIMIT));
  }
  const bool same_watches = interest.watched == interest_.watched;
  interest_ = interest;
  beat();
  if (session_ == 0 || rewound_) return;
  write_kinds();
  if (!same_watches) write_watches();
}

void AgentLink::write_kinds() const {
  std::uint32_t holds = 1U << KIND_HELLO | 1U << KIND_UNHOOKED;
  for (const auto& [event, kind] : kRecordKinds) {
    if (interest_.stops.has(event)) holds |= 1U << kind;
  }
  set_state(STATE_HOLDS, holds);
  set_state(STATE_INSTRUCTIONS, interest_.events.has(EventKind::Instruction) ? 1 : 0);
}

void AgentLink::write_watches() const {
  const Memory memory(std::endian::big, {ram_.region()});
  set_state(STATE_WATCH_COUNT, 0);
  std::uint32_t count = 0;
  for (const AddressRange& range : interest_.watched) {
    if (!kMem1.contains(range.start) || !kMem1.contains(range.start + 3)) continue;
    const Address watch = kStore + STORE_WATCHES + count++ * WATCH_SIZE;
    ram_.store(watch + WATCH_ADDRESS, range.start.value());
    ram_.store(watch + WATCH_MASK, ~0U << (32 - 8 * range.size));
    ram_.store(watch + WATCH_LAST, memory.u32(range.start).value_or(0));
  }
  set_state(STATE_WATCH_COUNT, count);
}

}  // namespace procscope
