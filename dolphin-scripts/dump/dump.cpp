#include "dolphin-scripts/dolphin.h"
#include "dolphin-scripts/dump/savestate.h"
#include "dolphin-scripts/engine.h"
#include "dolphin-scripts/live/patches.h"
#include "formats/file_types.h"
#include "guest/file.h"
#include "guest/text.h"
#include "trace/snapshot_events.h"

namespace procscope {

namespace {

class DumpTarget final : public Target {
 public:
  DumpTarget(std::string name, Memory memory, const TargetOptions& options)
      : name_(std::move(name)),
        memory_(std::move(memory)),
        profile_(find_engine(memory_, options, name_)),
        events_(attach_events(decode_snapshot({memory_, profile_, *options.symbols}), {})) {}

  std::string description() const override { return name_; }
  const Profile& profile() const override { return profile_; }
  Capabilities capabilities() const override {
    return {.events = {EventKind::Attached, EventKind::Start}, .runs = false};
  }
  const Memory& memory() const override { return memory_; }
  Memory capture() const override { return memory_; }
  Frame frame() const override { return 0; }
  void set_interest(const Interest& interest) override { wanted_ = interest.events; }

  RunResult run(EventSink& sink) override {
    while (delivered_ < events_.size()) {
      const Event& event = events_[delivered_++];
      const bool wanted = event.kind == EventKind::Attached || wanted_.has(event.kind);
      if (wanted && sink.on_event(event)) return RunResult::Stopped;
    }
    return RunResult::Closed;
  }

 private:
  std::string name_;
  Memory memory_;
  Profile profile_;
  std::vector<Event> events_;
  std::size_t delivered_ = 0;
  EventMask wanted_;
};

}  // namespace

bool is_dolphin_dump(const std::filesystem::path& path) {
  return file_type(path) == FileType::DolphinDump;
}

std::unique_ptr<Target> open_dump(const std::filesystem::path& path, const TargetOptions& options) {
  const std::string name = printable(path.string());
  const Region ram = ram_in_dump(read_file(path, "savestate or RAM dump", 512 * kMebibyte), name);
  try {
    return std::make_unique<DumpTarget>(name, game_memory(ram), options);
  } catch (const DolphinNotReady& error) {
    throw Error(error.what());  // Waiting will not change a file.
  }
}

}  // namespace procscope
