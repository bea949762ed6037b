#include "engines/event/waits.h"

#include <algorithm>

#include "engines/event/mistakes.h"
#include "engines/proc/wording.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// A proc that events wait for. Some have a name; the others are known by their script.
struct AwaitedProc {
  std::string_view name;
  std::uint32_t fe8u_script = 0;
  std::string_view symbol = {};
};

constexpr AwaitedProc kMapFade{"BMXFADE"}, kScriptedMove{"E_MuCtr"}, kMovingUnit{"MOVEUNIT"};
constexpr AwaitedProc kCamera{"GENS"};
constexpr AwaitedProc kDialogue{"", 0x08591358, "gProcScr_Talk"};
constexpr AwaitedProc kKeyWait{"", 0x085913F0, "gProcScr_TalkWaitForInput"};
constexpr AwaitedProc kChoice{"", 0x085914B0, "gProcScr_TalkChoice"};
constexpr AwaitedProc kPictureText{"", 0x08A01DBC, "gProcScr_CgTextMain"};
constexpr AwaitedProc kTutorialBox{"", 0x08A016E0, "gProcScr_BoxDialogue"};
constexpr AwaitedProc kDeathFade{"", 0x089A2C80, "ProcScr_MuDeathFade"};
constexpr AwaitedProc kWarp{"", 0x0859B4D0};

/// An instruction of FE8 that runs again each frame until something is over.
struct Poll {
  std::uint16_t header, mask;
  std::string_view what;
  const AwaitedProc* proc = nullptr;
};

constexpr std::array<Poll, 14> kPolls = {{
    {0x3000, 0xFF00, "every scripted move to end", &kScriptedMove},
    {0x342E, 0xFFFF, "a unit to fade away", &kDeathFade},
    {0x412F, 0xFFFF, "a warp to end", &kWarp},
    {0x8900, 0xFF00, "the world map to stop scrolling"},
    {0x9900, 0xFF00, "a node to appear"},
    {0xA500, 0xFF00, "the sprites to finish fading"},
    {0xAC00, 0xFF00, "a sprite to arrive"},
    {0xAE00, 0xFF00, "the map to darken"},
    {0xB100, 0xFF00, "the text window to open or close"},
    {0xB300, 0xFF00, "the fade to end"},
    {0xB700, 0xFF00, "the drawn map to close, which needs WM_WAITFORFXCLEAR1 first"},
    {0xBA00, 0xFF00, "a highlight to go, which needs WM_HIGHLIGHTCLEAR1 first"},
    {0xBE00, 0xFF00, "a dot to go, which needs WM_FXCLEAR1 first"},
    {0x2F00, 0xFF00, "one of the four move slots to be free", &kMovingUnit},
}};

class WaitReader {
 public:
  WaitReader(const EventGuest& game, const Snapshot& snapshot, const Proc& proc,
             const EventScript& event)
      : game_(game),
        snapshot_(snapshot),
        proc_(proc),
        event_(event),
        instruction_(decode_event_instruction(game, event.cursor)) {}

  EventWait read() {
    if (proc_.lock != 0) return locked();
    if (!on_loop()) {
      const bool starting = proc_.cursor <= loop();
      return wait(Kind::Nothing, starting ? "comes first: the event is starting"
                                          : "was the last: the event is ending");
    }
    if (auto fades = find({kMapFade}); !fades.empty()) {
      return wait_for("comes after the map's fade,", std::move(fades));
    }
    if (!game_.engine.is_fe8()) return older_wait();
    if (event_.callback) return loading();
    if (!instruction_) return wait(Kind::Nothing, "cannot be read");
    if (instruction_->code == fe8::kStall) return stall(*instruction_);
    if (instruction_->code == fe8::kTextEnd) return dialogue();
    for (const Poll& poll : kPolls) {
      if ((instruction_->header & poll.mask) == poll.header) return polling(poll);
    }
    return ready(*instruction_);
  }

 private:
  using Kind = EventWait::Kind;
  using Procs = std::vector<const Proc*>;

  EventWait wait(Kind kind, std::string text) const {
    return {kind, instruction_, {}, std::move(text)};
  }
  EventWait wait_for(std::string_view verb, Procs procs, Kind kind = Kind::Game) const {
    const std::string among =
        procs.size() > 1 ? fmt::format("{} procs, such as ", procs.size()) : "";
    std::string text = fmt::format("{} {}{}", verb, among, mention(game_.guest, *procs[0]));
    return {kind, instruction_, std::move(procs), std::move(text)};
  }

  Procs find(std::initializer_list<AwaitedProc> kinds) const {
    Procs found;
    for (const AwaitedProc& kind : kinds) {
      const Symbol* symbol = kind.symbol.empty() ? nullptr : game_.guest.symbols.find(kind.symbol);
      const Address script = symbol != nullptr
                                 ? symbol->address
                                 : Address(game_.engine.retail_fe8u ? kind.fe8u_script : 0);
      for (const Proc& proc : snapshot_.procs) {
        if (kind.name.empty() ? proc.script == script : proc.name == kind.name)
          found.push_back(&proc);
      }
    }
    return found;
  }

  /// The REPEAT of the proc's own script that runs the event.
  Address loop() const {
    const bool short_script = game_.guest.memory.u32(proc_.script + 3 * 8) == 0x03U;
    return proc_.script + (short_script ? 3 : 4) * 8;
  }
  bool on_loop() const { return proc_.repeat && proc_.cursor == loop() + 8; }

  void step_back() {
    if (auto earlier = event_instruction_before(game_, event_.script, event_.cursor)) {
      instruction_ = std::move(earlier);
    }
  }

  /// Whether the instruction starts a blocking child even while the event is being skipped.
  static bool blocks_in_a_skip(const EventInstruction& instruction) {
    constexpr std::array<std::uint32_t, 7> kCodes = {0x1A, 0x1B, 0x37, 0x3E, 0x3F, 0x40, 0xBF};
    return std::ranges::count(kCodes, instruction.code) != 0 ||
           (instruction.code == fe8::kAsmc && instruction.sub_code() != 1);
  }

  EventWait locked() {
    Procs children;
    for (const Proc& other : snapshot_.procs) {
      const bool blocks = (other.flags & game_.guest.profile.proc.blocking_flag) != 0;
      if (other.parent == proc_.address && blocks) children.push_back(&other);
    }
    if (children.empty()) return wait(Kind::Game, "comes after game code unlocks the proc");
    if (game_.engine.is_fe8()) {
      const auto earlier = event_instruction_before(game_, event_.script, event_.cursor);
      if (event_.skipping() && (event_.timer > 0 || !earlier || !blocks_in_a_skip(*earlier))) {
        return wait_for("comes after the skip's fade,", std::move(children));
      }
      // The cursor stays on a MOVE while the camera scrolls to its unit.
      const bool camera_before = earlier && earlier->code == 0x26;
      if (instruction_ && instruction_->code == fe8::kMove && !camera_before &&
          children[0]->name == kCamera.name) {
        return wait_for("waits for", std::move(children));
      }
    }
    step_back();
    const std::uint32_t code = game_.engine.is_fe8() && instruction_ ? instruction_->code : 0;
    if (code == 0x3E || code == 0xBF) {
      return wait_for("is waiting for the player to leave", std::move(children), Kind::Player);
    }
    if (code == 0x37) {
      return wait_for("may be waiting for a key, in", std::move(children), Kind::Player);
    }
    return wait_for("waits for", std::move(children));
  }

  EventWait loading() {
    step_back();
    if (!instruction_ || instruction_->code != 0x2C) return in_callback();
    const std::string what =
        fmt::format("has yet to load the unit at {}, and waits for",
                    printable(game_.guest.symbols.describe(event_.unit_to_load)));
    Procs busy = find({kCamera, kScriptedMove, kMovingUnit});
    if (busy.empty()) return wait(Kind::Game, what + " the camera or a free move slot");
    return wait_for(what, std::move(busy));
  }

  EventWait in_callback() const {
    const Address routine = game_.guest.profile.code_address(event_.callback);
    return wait(Kind::Game, fmt::format("waits in {}, which runs instead of the script",
                                        printable(game_.guest.symbols.describe(routine))));
  }

  EventWait stall(const EventInstruction& instruction) const {
    if (event_.skipping()) return ready(instruction);
    if (never_counts_down(instruction)) {
      if (instruction.sub_code() % 2 == 1) return wait(Kind::Player, "is waiting for a key: B");
      return wait(Kind::Forever, "never ends, since it only counts from 1 to 32767 frames");
    }
    return event_.timer > 0 ? sleeping() : ready(instruction);
  }

  EventWait sleeping() const {
    const auto frames = static_cast<std::uint64_t>(event_.timer);
    return wait(Kind::Time, fmt::format("has {} left", counted(frames, "frame")));
  }

  EventWait dialogue() const {
    if (!find({kKeyWait, kChoice}).empty()) return wait(Kind::Player, "is waiting for a key");
    if (!find({kPictureText, kTutorialBox}).empty()) {
      return wait(Kind::Player, "shows text, and may be waiting for a key");
    }
    Procs dialogues = find({kDialogue});
    if (!dialogues.empty()) return wait_for("waits for the dialogue,", std::move(dialogues));
    return wait(Kind::Player, "waits for the text to end, and so may be waiting for a key");
  }

  EventWait polling(const Poll& poll) const {
    Procs procs = poll.proc != nullptr ? find({*poll.proc}) : Procs();
    if (poll.proc == &kMovingUnit && procs.size() < 4) {
      const bool camera_follows = (event_.bits & 0x200U) != 0;
      procs = camera_follows ? find({kCamera}) : Procs();
    }
    if (!procs.empty()) return wait_for("waits for", std::move(procs));
    // find() always sees a proc that has a name. So if it found none, the instruction is not
    // waiting.
    if (instruction_ && poll.proc != nullptr && !poll.proc->name.empty())
      return ready(*instruction_);
    return wait(Kind::Game, fmt::format("waits for {}", poll.what));
  }

  EventWait ready(const EventInstruction& instruction) const {
    const std::string suspicion = suspect_hang(game_, event_, instruction);
    if (suspicion.empty()) return wait(Kind::Nothing, "comes next, and waits for nothing");
    return wait(Kind::Nothing, "comes next. If the game is frozen, this may be why: " + suspicion);
  }

  EventWait older_wait() {
    if (event_.timer > 0 || event_.callback) {
      step_back();
      return event_.timer > 0 ? sleeping() : in_callback();
    }
    const std::string name =
        instruction_ ? mnemonic({game_.guest, game_.engine}, *instruction_) : std::string();
    if (name == "HALT") return wait(Kind::Forever, "waits for ever");
    if (name == "WAIT_UNTIL") return wait(Kind::Game, "waits until that routine returns true");
    if (name == "WAIT_WHILE") return wait(Kind::Game, "waits while that routine returns true");
    if (name == "ENUN") {
      Procs moving = find({kMovingUnit});
      if (!moving.empty()) return wait_for("waits for", std::move(moving));
      return wait(Kind::Game, "waits while a unit moves");
    }
    return wait(Kind::Nothing,
                "comes next, or is waiting for something that procscope cannot tell");
  }

  const EventGuest& game_;
  const Snapshot& snapshot_;
  const Proc& proc_;
  const EventScript& event_;
  /// The instruction at the cursor, unless step_back() has been called.
  std::optional<EventInstruction> instruction_;
};

}  // namespace

EventWait event_wait(const EventGuest& game, const Snapshot& snapshot, const Proc& proc,
                     const EventScript& event) {
  return WaitReader(game, snapshot, proc, event).read();
}

std::string event_clause(const EventGuest& game, const EventScript& event, const EventWait& wait,
                         std::string_view since) {
  const Address at = wait.instruction ? wait.instruction->address : event.cursor;
  const std::string place = place_and_callers(game.guest, event, at);
  if (!wait.instruction) return fmt::format("runs an event script at {}, outside memory", place);
  return fmt::format("{} the event script at {}, where{} {} {}",
                     event.skipping() ? "skips" : "runs", place, since,
                     describe(game, *wait.instruction), wait.text);
}

}  // namespace procscope
