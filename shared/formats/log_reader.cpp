#include "formats/log_reader.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>
#include <system_error>

#include "debuginfo/text_lines.h"
#include "formats/logs/format.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// Far longer than any line that we write. It limits the memory used on a file that is not a log.
constexpr std::size_t kLineLimit = 64 * 1024;
constexpr std::string_view kEventLetters = "abcdefghijklmnopqrstuvwxyz0123456789_";
constexpr double kFramesPerSecond = 60;
/// Centuries of play. Below it, sums of frames cannot overflow, and doubles hold them exactly.
constexpr std::uint64_t kNumberLimit = std::uint64_t{1} << 48U;

/// The members of one line. One that is absent counts as null; one of the wrong type throws Error.
class Members {
 public:
  explicit Members(const nlohmann::json& object) : object_(object) {}

  std::optional<std::string> text(std::string_view key) const {
    const nlohmann::json* value = find(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_string()) throw wrong(key, "text");
    return value->get<std::string>();
  }

  template <typename Number>
  std::optional<Number> number(std::string_view key) const {
    const nlohmann::json* value = find(key);
    if (value == nullptr) return std::nullopt;
    const auto limit = std::min<std::uint64_t>(std::numeric_limits<Number>::max(), kNumberLimit);
    if (!value->is_number_unsigned() || value->get<std::uint64_t>() > limit) {
      throw wrong(key, "a whole number in range");
    }
    return value->get<Number>();
  }

  template <typename Number = std::uint64_t>
  Number required(std::string_view key) const {
    const std::optional<Number> value = number<Number>(key);
    if (!value) throw Error(fmt::format("\"{}\" is missing", key));
    return *value;
  }

  LifetimeId id(std::string_view key) const { return number<LifetimeId>(key).value_or(0); }

  Address address(std::string_view key) const {
    const std::optional<Address> address = parse_address(text(key).value_or("0x0"));
    if (!address) throw wrong(key, "an address");
    return *address;
  }

  std::optional<bool> flag(std::string_view key) const {
    const nlohmann::json* value = find(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_boolean()) throw wrong(key, "true or false");
    return value->get<bool>();
  }

 private:
  const nlohmann::json* find(std::string_view key) const {
    const auto found = object_.find(key);
    return found == object_.end() || found->is_null() ? nullptr : &*found;
  }

  static Error wrong(std::string_view key, std::string_view expected) {
    return Error{fmt::format("\"{}\" is not {}", key, expected)};
  }

  const nlohmann::json& object_;
};

EndReason reason_named(std::string_view name) {
  for (const EndReason reason :
       {EndReason::Script, EndReason::Parent, EndReason::Ended, EndReason::Reset}) {
    if (to_string(reason) == name) return reason;
  }
  return EndReason::Unknown;
}

template <typename ApRecord>
ApRecord ap_record(const Members& line) {
  return {line.required<std::uint32_t>("slot"), line.address("definition"), line.id("by"),
          line.text("symbol")};
}

template <typename ProcRecord>
ProcRecord with_cause(ProcRecord record, const Members& line) {
  record.by = line.id("by");
  record.caller = line.address("caller");
  record.caller_symbol = line.text("caller_symbol");
  record.instruction = line.address("instruction");
  record.instruction_symbol = line.text("instruction_symbol");
  return record;
}

/// Returns nothing for an unknown event, which a later release may have added.
std::optional<Record> to_record(const Members& line) {
  const std::string event = line.text("event").value_or("");
  Record record;
  if (event == "exec") {
    record.what = ProcExecuted{line.id("id"), line.address("at"), line.text("text").value_or("")};
  } else if (event == "start") {
    record.what = with_cause(ProcStarted{.id = line.required("id"),
                                         .address = line.address("address"),
                                         .script = line.address("script"),
                                         .name = line.text("name"),
                                         .symbol = line.text("symbol"),
                                         .parent = line.id("parent"),
                                         .tree = line.number<std::uint32_t>("tree"),
                                         .existing = line.flag("existing").value_or(false)},
                             line);
  } else if (event == "end") {
    record.what = with_cause(ProcEnded{.id = line.required("id"),
                                       .name = line.text("name"),
                                       .frames = line.required("frames"),
                                       .reason = reason_named(line.text("reason").value_or(""))},
                             line);
  } else if (event == "ap_start") {
    record.what = ap_record<ApStarted>(line);
  } else if (event == "ap_end") {
    record.what = ap_record<ApEnded>(line);
  } else if (event == "gap") {
    record.what = Gap{line.text("why").value_or(""), line.flag("exact")};
  } else if (event == "header") {
    throw Error("a second log begins here; give each a file of its own");
  } else if (event.empty() || event.find_first_not_of(kEventLetters) != std::string::npos) {
    throw Error("\"event\" is missing, or is not a word in lower case");
  } else {
    return std::nullopt;
  }
  record.frame = line.required("frame");
  record.seconds = static_cast<double>(record.frame) / kFramesPerSecond;
  return record;
}

LogHeader to_header(const Members& line) {
  if (line.text("event") != "header") {
    throw Error("this is not a .jsonl log from procscope, which begins with a header event");
  }
  if (const std::uint64_t schema = line.required("schema"); schema > kLogSchema) {
    throw Error(
        fmt::format("this log has schema {}, and this release reads up to {}; "
                    "open it with a newer procscope",
                    schema, kLogSchema));
  }
  return {line.text("game").value_or(""), line.flag("exact").value_or(false)};
}

class LogReader {
 public:
  LogReader(std::istream& stream, std::string_view source) : stream_(stream), source_(source) {}

  LogSummary read_into(RecordSink& sink) {
    std::optional<Frame> last;
    while (const std::optional<std::string_view> line = next_line()) {
      const std::optional<Record> record = interpret(*line);
      if (!record) continue;
      if (record->frame >= summary_.frames) {
        sink.advance(record->frame);
        summary_.frames = record->frame + 1;
      }
      summary_.length += last && record->frame >= *last ? record->frame - *last : 1;
      last = record->frame;
      sink.write(*record);
    }
    if (!has_header_) throw Error(fmt::format("{}: this log is empty.", source_));
    sink.advance(last ? *last + 1 : 0);
    return summary_;
  }

 private:
  std::optional<std::string_view> next_line() {
    ++number_;
    stream_.getline(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
    const auto count = static_cast<std::size_t>(stream_.gcount());
    if (stream_.bad()) throw at_line("the file cannot be read");
    if (count == 0) return std::nullopt;
    const std::string_view line(buffer_.data(), count - (stream_.good() ? 1 : 0));
    const std::string_view text = number_ == 1 ? without_byte_order_mark(line, source_) : line;
    if (stream_.fail()) throw at_line("a log has no line this long");
    return trim(text);
  }

  std::optional<Record> interpret(std::string_view line) {
    if (line.empty()) return std::nullopt;
    const auto object = nlohmann::json::parse(line, nullptr, /*allow_exceptions=*/false);
    try {
      if (!has_header_) {
        summary_.header = to_header(Members(object));
        has_header_ = true;
      } else if (object.is_object()) {
        return to_record(Members(object));
      } else if (stream_.peek() == std::istream::traits_type::eof()) {
        summary_.cut_short = true;
      } else {
        throw Error("this is not a JSON object; delete the line to open the rest");
      }
    } catch (const Error& error) {
      throw at_line(error.what());
    }
    return std::nullopt;
  }

  Error at_line(std::string_view what) const {
    return Error{fmt::format("{}:{}: {}.", source_, number_, what)};
  }

  std::istream& stream_;
  std::string_view source_;
  std::string buffer_ = std::string(kLineLimit, '\0');
  std::size_t number_ = 0;
  bool has_header_ = false;
  LogSummary summary_;
};

}  // namespace

LogSummary read_log(std::istream& stream, std::string_view source, RecordSink& sink) {
  return LogReader(stream, source).read_into(sink);
}

LogSummary read_log(const std::filesystem::path& path, RecordSink& sink) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw Error(fmt::format("{}: cannot read this log: {}.", path.string(),
                            std::generic_category().message(errno)));
  }
  return read_log(file, path.string(), sink);
}

}  // namespace procscope
