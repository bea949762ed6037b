#include <fmt/core.h>

#include <unordered_map>

#include "formats/logs/format.h"

namespace procscope {

namespace {

/// Chrome's trace format, in its array form. Only that form may lack its closing bracket, so a
/// truncated log still opens. Each comma starts a line, so that a closed log is valid JSON.
class PerfettoFormat final : public LogFormat {
 public:
  void begin(const LogHeader& header, TextBuffer& out) override {
    const std::string title = header.game + (header.exact ? "" : " (not exact)");
    out << R"([{"ph":"M","pid":1,"tid":1,"ts":0,"name":"process_name","args":{"name":)";
    out << Json{title} << "}}\n";
  }

  void add(const Record& record, TextBuffer& out) override {
    frame_ = record.frame;
    // A trace's clock cannot go back, so after a rewind the new records are placed after the old.
    if (record.seconds < seconds_) lead_ += seconds_ - record.seconds;
    seconds_ = record.seconds;
    microseconds_ = fmt::format("{:.3f}", (seconds_ + lead_) * 1e6);
    std::visit([&](const auto& what) { write(what, out); }, record.what);
  }

  void finish(TextBuffer& out) override { out << "]\n"; }

 private:
  /// An end is matched to its beginning by category, id and name.
  struct Slice {
    std::uint64_t id = 0;
    std::string name;
  };
  /// By a proc's id, or an AP's slot.
  using OpenSlices = std::unordered_map<std::uint64_t, Slice>;

  void write(const ProcStarted& start, TextBuffer& out) {
    const Slice& slice = procs_[start.id] = {start.id, lifetime_label(start)};
    async("b", "proc", slice.id, slice.name, out) << R"("start_frame":)" << frame_;
    out << R"(,"address":)" << Json{start.address} << R"(,"script":)" << Json{start.script};
    out << R"(,"symbol":)" << Json{start.symbol} << R"(,"parent":)" << Json{start.parent};
    out << R"(,"tree":)" << Json{start.tree} << R"(,"start_caller":)" << Json{start.caller};
    out << R"(,"started_by":)" << Json{start.by} << R"(,"started_from":)"
        << Json{place_label(start)};
    out << (start.existing ? R"(,"existing":true)" : "") << "}}\n";
    count("procs", procs_, out);
  }

  void write(const ProcExecuted& exec, TextBuffer& out) const {
    async("n", "proc", exec.id, exec.text, out) << R"("at":)" << Json{exec.at} << "}}\n";
  }

  void write(const ProcEnded& end, TextBuffer& out) {
    const auto found = procs_.extract(end.id);
    if (!found) return;
    async("e", "proc", end.id, found.mapped().name, out) << R"("end_frame":)" << frame_;
    out << R"(,"reason":")" << to_string(end.reason) << R"(","by":)" << Json{end.by};
    out << R"(,"end_caller":)" << Json{end.caller} << R"(,"ended_from":)" << Json{place_label(end)}
        << "}}\n";
    count("procs", procs_, out);
  }

  void write(const ApStarted& start, TextBuffer& out) {
    // Slices with the same id share a track, which keeps the first slice's name. So each use of a
    // slot gets a new id.
    const Slice& slice = aps_[start.slot] = {ap_uses_++, "AP " + definition_label(start)};
    async("b", "ap", slice.id, slice.name, out) << R"("start_frame":)" << frame_;
    out << R"(,"definition":)" << Json{start.definition};
    out << R"(,"slot":)" << start.slot << R"(,"started_by":)" << Json{start.by} << "}}\n";
    count("APs", aps_, out);
  }

  void write(const ApEnded& end, TextBuffer& out) {
    const auto found = aps_.extract(end.slot);
    if (!found) return;
    async("e", "ap", found.mapped().id, found.mapped().name, out) << R"("end_frame":)" << frame_;
    out << R"(,"ended_by":)" << Json{end.by} << "}}\n";
    count("APs", aps_, out);
  }

  void write(const Gap& gap, TextBuffer& out) const {
    event("i", out) << R"(,"s":"g","name":"gap","args":{"why":)" << Json{gap.why} << "}}\n";
  }

  TextBuffer& event(std::string_view phase, TextBuffer& out) const {
    return out << R"(,{"ph":")" << phase << R"(","pid":1,"tid":1,"ts":)" << microseconds_;
  }

  /// Writes as far as the opening of `args`.
  TextBuffer& async(std::string_view phase, std::string_view category, std::uint64_t id,
                    const std::string& name, TextBuffer& out) const {
    event(phase, out) << R"(,"cat":")" << category << R"(","id":")" << id;
    return out << R"(","name":)" << Json{name} << R"(,"args":{)";
  }

  void count(std::string_view pool, const OpenSlices& alive, TextBuffer& out) const {
    event("C", out) << R"(,"name":")" << pool << R"(","args":{"alive":)" << alive.size() << "}}\n";
  }

  Frame frame_ = 0;
  /// The last record's time, and how far the trace's clock is ahead of the game's.
  double seconds_ = 0, lead_ = 0;
  std::string microseconds_;
  OpenSlices procs_, aps_;
  std::uint64_t ap_uses_ = 0;
};

}  // namespace

std::unique_ptr<LogFormat> make_perfetto_format() { return std::make_unique<PerfettoFormat>(); }

}  // namespace procscope
