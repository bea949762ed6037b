#include <map>

#include "formats/logs/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

std::string text_cell(const std::optional<std::string>& raw) {
  if (!raw) return {};
  const std::string text = printable(*raw);
  std::string cell = "\"";
  // A spreadsheet treats a cell that starts with one of these as a formula, quoted or not.
  if (trim(text).find_first_of("=+-@") == 0) cell += '\'';
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::string address_cell(Address address) { return address ? to_string(address) : ""; }
std::string id_cell(LifetimeId id) { return id != 0 ? std::to_string(id) : ""; }
std::string_view flag_cell(bool flag) { return flag ? "true" : "false"; }

/// A row is written when its lifetime ends. Procs that are still alive are written when the log
/// ends.
class CsvFormat final : public LogFormat {
 public:
  void begin(const LogHeader& header, TextBuffer& out) override {
    exact_ = header.exact;
    out << "id,name,symbol,script,address,parent,tree,start_frame,start_caller,existing,exact,"
           "end_frame,frames,reason,by,end_caller,gap\n";
  }

  void add(const Record& record, TextBuffer& out) override {
    if (const auto* start = std::get_if<ProcStarted>(&record.what)) {
      alive_[start->id] = {record.frame, *start, exact_};
    } else if (const auto* gap = std::get_if<Gap>(&record.what)) {
      for (auto& [id, life] : alive_) life.gap = gap->why;
      exact_ = gap->exact.value_or(exact_);
    } else if (const auto* end = std::get_if<ProcEnded>(&record.what)) {
      const auto found = alive_.extract(end->id);
      if (!found) return;
      Life& life = found.mapped();
      if (end->name) life.start.name = end->name;
      write_start(life, out);
      out << record.frame << "," << end->frames << "," << to_string(end->reason) << ",";
      out << id_cell(end->by) << "," << address_cell(end->caller) << ",";
      out << text_cell(life.gap) << "\n";
    }
  }

  void finish(TextBuffer& out) override {
    for (const auto& [id, life] : alive_) {
      write_start(life, out);
      out << ",,,,," << text_cell(life.gap) << "\n";
    }
  }

 private:
  struct Life {
    Frame frame = 0;
    ProcStarted start;
    bool exact = false;
    /// Why events were lost while it was alive.
    std::optional<std::string> gap;
  };

  static void write_start(const Life& life, TextBuffer& out) {
    const ProcStarted& start = life.start;
    out << start.id << "," << text_cell(start.name) << "," << text_cell(start.symbol) << ",";
    out << address_cell(start.script) << "," << address_cell(start.address) << ",";
    out << id_cell(start.parent) << "," << (start.tree ? std::to_string(*start.tree) : "") << ",";
    out << life.frame << "," << address_cell(start.caller) << ",";
    out << flag_cell(start.existing) << "," << flag_cell(life.exact) << ",";
  }

  bool exact_ = false;
  std::map<LifetimeId, Life> alive_;
};

}  // namespace

std::unique_ptr<LogFormat> make_csv_format() { return std::make_unique<CsvFormat>(); }

}  // namespace procscope
