#include <fmt/core.h>

#include <unordered_map>

#include "formats/log_format.h"

namespace procscope {

namespace {

/// Chrome's trace format, in its array form: that alone may lack its closing bracket, so a log
/// that was cut short still opens. Commas lead, so that a log that was closed is plain JSON.
class PerfettoFormat final : public LogFormat {
 public:
  void begin(const LogHeader& header, TextBuffer& out) override {
    const std::string title = header.game + (header.exact ? "" : " (not exact)");
    out << R"([{"ph":"M","pid":1,"tid":1,"ts":0,"name":"process_name","args":{"name":)";
    out << Json{title} << "}}\n";
  }

  void add(const Record& record, TextBuffer& out) override {
    frame_ = record.frame;
    microseconds_ = fmt::format("{:.3f}", record.seconds * 1e6);
    std::visit([&](const auto& what) { write(what, out); }, record.what);
  }

  void finish(TextBuffer& out) override { out << "]\n"; }

 private:
  /// An end is matched to its beginning by category, id and name, so the names are kept.
  using Names = std::unordered_map<std::uint64_t, std::string>;

  void write(const ProcStarted& start, TextBuffer& out) {
    const std::string& name = procs_[start.id] = lifetime_label(start);
    async("b", "proc", start.id, name, out) << R"("start_frame":)" << frame_;
    out << R"(,"address":)" << Json{start.address} << R"(,"script":)" << Json{start.script};
    out << R"(,"symbol":)" << Json{start.symbol} << R"(,"parent":)" << Json{start.parent};
    out << R"(,"tree":)" << Json{start.tree} << R"(,"start_caller":)" << Json{start.caller};
    out << (start.existing ? R"(,"existing":true)" : "") << "}}\n";
    count("procs", procs_, out);
  }

  void write(const ProcExecuted& exec, TextBuffer& out) const {
    async("n", "proc", exec.id, exec.text, out) << R"("at":)" << Json{exec.at} << "}}\n";
  }

  void write(const ProcEnded& end, TextBuffer& out) {
    const auto found = procs_.extract(end.id);
    if (!found) return;
    async("e", "proc", end.id, found.mapped(), out) << R"("end_frame":)" << frame_;
    out << R"(,"reason":")" << to_string(end.reason) << R"(","by":)" << Json{end.by};
    out << R"(,"end_caller":)" << Json{end.caller} << "}}\n";
    count("procs", procs_, out);
  }

  void write(const ApStarted& start, TextBuffer& out) {
    const std::string& name = aps_[start.slot] = "AP " + to_string(start.definition);
    async("b", "ap", start.slot, name, out) << R"("start_frame":)" << frame_;
    out << R"(,"slot":)" << start.slot << R"(,"started_by":)" << Json{start.by} << "}}\n";
    count("APs", aps_, out);
  }

  void write(const ApEnded& end, TextBuffer& out) {
    const auto found = aps_.extract(end.slot);
    if (!found) return;
    async("e", "ap", end.slot, found.mapped(), out) << R"("end_frame":)" << frame_;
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

  void count(std::string_view pool, const Names& alive, TextBuffer& out) const {
    event("C", out) << R"(,"name":")" << pool << R"(","args":{"alive":)" << alive.size() << "}}\n";
  }

  Frame frame_ = 0;
  std::string microseconds_;
  Names procs_, aps_;
};

}  // namespace

std::unique_ptr<LogFormat> make_perfetto_format() { return std::make_unique<PerfettoFormat>(); }

}  // namespace procscope
