#include "formats/logs/format.h"

namespace procscope {

namespace {

/// Writes a line up to its closing brace.
struct Fields {
  TextBuffer& out;
  Frame frame;

  TextBuffer& event(std::string_view name) const {
    return out << R"({"event":")" << name << R"(","frame":)" << frame;
  }

  void operator()(const ProcStarted& start) const {
    event("start") << R"(,"id":)" << Json{start.id};
    out << R"(,"address":)" << Json{start.address} << R"(,"script":)" << Json{start.script};
    out << R"(,"name":)" << Json{start.name} << R"(,"symbol":)" << Json{start.symbol};
    out << R"(,"parent":)" << Json{start.parent} << R"(,"tree":)" << Json{start.tree};
    cause(start);
    if (start.existing) out << R"(,"existing":true)";
  }

  void operator()(const ProcExecuted& exec) const {
    event("exec") << R"(,"id":)" << Json{exec.id};
    out << R"(,"at":)" << Json{exec.at} << R"(,"text":)" << Json{exec.text};
  }

  void operator()(const ProcEnded& end) const {
    event("end") << R"(,"id":)" << Json{end.id} << R"(,"name":)" << Json{end.name};
    out << R"(,"frames":)" << end.frames << R"(,"reason":")" << to_string(end.reason) << "\"";
    cause(end);
  }

  void operator()(const ApStarted& start) const { ap("ap_start", start); }
  void operator()(const ApEnded& end) const { ap("ap_end", end); }
  void operator()(const Gap& gap) const {
    event("gap") << R"(,"why":)" << Json{gap.why};
    if (gap.exact) out << R"(,"exact":)" << (*gap.exact ? "true" : "false");
  }

  template <typename ProcRecord>
  void cause(const ProcRecord& record) const {
    out << R"(,"by":)" << Json{record.by} << R"(,"caller":)" << Json{record.caller};
    out << R"(,"caller_symbol":)" << Json{record.caller_symbol};
    out << R"(,"instruction":)" << Json{record.instruction};
    out << R"(,"instruction_symbol":)" << Json{record.instruction_symbol};
  }

  template <typename ApRecord>
  void ap(std::string_view name, const ApRecord& record) const {
    event(name) << R"(,"slot":)" << record.slot;
    out << R"(,"definition":)" << Json{record.definition} << R"(,"by":)" << Json{record.by};
    out << R"(,"symbol":)" << Json{record.symbol};
  }
};

class JsonlFormat final : public LogFormat {
 public:
  void begin(const LogHeader& header, TextBuffer& out) override {
    out << R"({"event":"header","schema":)" << kLogSchema << R"(,"game":)" << Json{header.game};
    out << R"(,"exact":)" << (header.exact ? "true" : "false") << "}\n";
  }

  void add(const Record& record, TextBuffer& out) override {
    std::visit(Fields{out, record.frame}, record.what);
    out << "}\n";
  }

  void add_event_script(const EventScriptLine& line, TextBuffer& out) override {
    Fields{out, line.frame}.event("event_exec") << R"(,"id":)" << Json{line.id};
    out << R"(,"at":)" << Json{line.at} << R"(,"text":)" << Json{line.text} << "}\n";
  }
};

}  // namespace

std::unique_ptr<LogFormat> make_jsonl_format() { return std::make_unique<JsonlFormat>(); }

}  // namespace procscope
