#include "formats/log_file.h"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "formats/logs/format.h"
#include "formats/output_file.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// Large enough that system calls cost almost nothing, and small enough to stay in the cache.
constexpr std::size_t kBatchSize = 64 * 1024;

struct FormatRow {
  std::string_view extension;
  std::unique_ptr<LogFormat> (*make)();
};

constexpr std::array<FormatRow, 4> kFormats = {{
    {".jsonl", make_jsonl_format},
    {".csv", make_csv_format},
    {".txt", make_text_format},
    {".json", make_perfetto_format},
}};

std::unique_ptr<LogFormat> format_for(const std::filesystem::path& path) {
  for (const FormatRow& row : kFormats) {
    if (equal_ignoring_case(path.extension().string(), row.extension)) return row.make();
  }
  std::error_code ignored;
  const bool is_pipe_or_device = std::filesystem::is_other(path, ignored);
  if (path == "-" || is_pipe_or_device) return make_jsonl_format();
  throw Error(fmt::format(
      "{}: the extension names no log format. Use .jsonl, .csv, .txt, or .json for Perfetto; "
      "or - for standard output.",
      path.string()));
}

class LogFile final : public RecordSink, public EventScriptSink {
 public:
  LogFile(const std::filesystem::path& path, const LogHeader& header)
      : format_(format_for(path)), file_(path, OutputKind::Log) {
    format_->begin(header, lines_);
    flush();
  }
  ~LogFile() override { close_quietly(*this); }

  void write(const Record& record) override {
    format_->add(record, lines_);
    if (lines_.text().size() >= kBatchSize) flush();
  }

  void write(const EventScriptLine& line) override {
    format_->add_event_script(line, lines_);
    if (lines_.text().size() >= kBatchSize) flush();
  }

  void advance(Frame /*frame*/) override {
    if (!lines_.text().empty() && file_.due()) flush();
  }

  void close() override {
    if (std::exchange(closed_, true)) return;
    format_->finish(lines_);
    flush();
    file_.close();
  }

 private:
  void flush() {
    const std::string_view text = lines_.text();
    lines_.clear();
    file_.write(text);
  }

  std::unique_ptr<LogFormat> format_;
  OutputFile file_;
  TextBuffer lines_;
  bool closed_ = false;
};

}  // namespace

std::string lifetime_label(const ProcStarted& start) {
  if (start.name && !start.name->empty()) return printable(*start.name);
  return start.symbol ? printable(*start.symbol) : to_string(start.script);
}

std::unique_ptr<RecordSink> open_log(const std::filesystem::path& path, const LogHeader& header) {
  return std::make_unique<LogFile>(path, header);
}

}  // namespace procscope
