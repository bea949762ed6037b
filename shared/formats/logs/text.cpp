#include <unordered_map>

#include "formats/logs/format.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// The depth could grow without limit if each proc starts the next and outlives its parent.
constexpr std::size_t kDeepestIndent = 40;

class TextFormat final : public LogFormat {
 public:
  void begin(const LogHeader& header, TextBuffer& out) override {
    out << "procscope log of " << printable(header.game) << ", ";
    out << (header.exact ? "exact" : "not exact: a proc that lives within one frame may be missed");
    out << "\n  frame  event\n";
  }

  void add(const Record& record, TextBuffer& out) override {
    out << fmt::format("{:7}  ", record.frame);
    std::visit([&](const auto& what) { write(what, out); }, record.what);
    out << "\n";
  }

 private:
  struct Life {
    std::size_t depth = 0;
    std::string label;
  };

  void write(const ProcStarted& start, TextBuffer& out) {
    const std::size_t depth = depth_under(start.parent);
    alive_[start.id] = {depth, lifetime_label(start)};
    out << indent(depth) << "start " << who(start.id);
    if (start.parent == 0 && start.tree) out << " in tree " << *start.tree;
    if (start.existing) out << ", already alive";
    write_cause(start, out);
  }

  void write(const ProcExecuted& exec, TextBuffer& out) const {
    out << indent(depth_under(exec.id)) << who(exec.id) << " " << exec.at << "  ";
    out << printable(exec.text);
  }

  void write(const ProcEnded& end, TextBuffer& out) {
    const auto found = alive_.find(end.id);
    out << indent(found != alive_.end() ? found->second.depth : 0) << "end " << who(end.id);
    out << " after " << counted(end.frames, "frame") << " (" << to_string(end.reason) << ")";
    write_cause(end, out);
    alive_.erase(end.id);
  }

  void write(const ApStarted& start, TextBuffer& out) const { write_ap("start", start, out); }
  void write(const ApEnded& end, TextBuffer& out) const { write_ap("end", end, out); }
  static void write(const Gap& gap, TextBuffer& out) { out << "gap: " << printable(gap.why); }

  template <typename ProcRecord>
  void write_cause(const ProcRecord& record, TextBuffer& out) const {
    if (record.by != 0 && record.by != record.id) out << ", by " << who(record.by);
    if (const auto place = place_label(record)) out << ", from " << *place;
  }

  template <typename ApRecord>
  void write_ap(std::string_view verb, const ApRecord& ap, TextBuffer& out) const {
    out << indent(depth_under(ap.by)) << verb << " AP " << ap.slot << " " << definition_label(ap);
    if (ap.by != 0) out << ", by " << who(ap.by);
  }

  std::size_t depth_under(LifetimeId id) const {
    const auto found = alive_.find(id);
    return found != alive_.end() ? std::min(found->second.depth + 1, kDeepestIndent) : 0;
  }

  static std::string indent(std::size_t depth) { return fmt::format("{:{}}", "", 2 * depth); }

  std::string who(LifetimeId id) const {
    const auto found = alive_.find(id);
    return found != alive_.end() ? fmt::format("{} #{}", found->second.label, id)
                                 : fmt::format("#{}", id);
  }

  std::unordered_map<LifetimeId, Life> alive_;
};

}  // namespace

std::unique_ptr<LogFormat> make_text_format() { return std::make_unique<TextFormat>(); }

}  // namespace procscope
