#include <algorithm>
#include <mutex>
#include <set>

#include "debuginfo/dwarf_file.h"
#include "debuginfo/dwarf_tables.h"
#include "debuginfo/source_files.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope::dwarf {

namespace {

/// agbcc works out a line table's length by itself, and leaves out a byte for each row that repeats
/// a line number. The table really ends where the next one starts.
void repair_agbcc_lengths(const Elf& elf, File& file) {
  const std::span<std::uint8_t> tables = file.section(".debug_line");
  std::set<std::size_t> boundaries{tables.size()};
  std::vector<std::size_t> suspects;
  // After a damaged unit libdwarf cannot go back to the first, so this walk has a File of its own.
  File(elf).for_each_unit([&](const Die& unit) {
    const auto start = static_cast<std::size_t>(unit.number(DW_AT_stmt_list).value_or(-1));
    if (start >= tables.size()) return;
    boundaries.insert(start);
    if (unit.text(DW_AT_producer).starts_with("GNU C 2.9")) suspects.push_back(start);
  });
  if (file.byte_order() != std::endian::little) return;

  constexpr std::string_view kEndOfSequence("\0\1\1", 3);
  for (const std::size_t start : suspects) {
    const auto table = tables.subspan(start, *boundaries.upper_bound(start) - start);
    if (table.size() < 4 || !as_text(table).ends_with(kEndOfSequence)) continue;
    const std::size_t length = table.size() - 4;
    for (std::size_t i = 0; i < 4; ++i) table[i] = static_cast<std::uint8_t>(length >> (8 * i));
  }
}

class LineReader {
 public:
  LineReader(const File& file, Lines& lines) : file_(file), lines_(lines) {}

  void read(const Die& unit) {
    Dwarf_Unsigned version = 0;
    Dwarf_Small tables = 0;
    Dwarf_Line_Context context = nullptr;
    if (!unit.has(DW_AT_stmt_list)) return;
    if (!file_.call(dwarf_srclines_b, unit.get(), &version, &tables, &context)) return;
    const std::shared_ptr<void> owner(context, dwarf_srclines_dealloc_b);
    Dwarf_Line* rows = nullptr;
    Dwarf_Signed count = 0;
    if (!file_.call(dwarf_srclines_from_linecontext, context, &rows, &count)) return;

    files_by_number_.clear();
    std::vector<Lines::Row> sequence;
    for (Dwarf_Line row : std::span(rows, static_cast<std::size_t>(count))) {
      Dwarf_Addr address = 0;
      Dwarf_Unsigned line = 0;
      Dwarf_Bool ends = 0, statement = 0;
      file_.call(dwarf_lineaddr, row, &address);
      file_.call(dwarf_lineendsequence, row, &ends);
      const Address at(static_cast<std::uint32_t>(address));
      if (ends != 0) {
        add_sequence(sequence, at);
        sequence.clear();
        continue;
      }
      file_.call(dwarf_lineno, row, &line);
      file_.call(dwarf_linebeginstatement, row, &statement);
      sequence.push_back({.address = at,
                          .file = line == 0 ? 0 : file_of(row),
                          .line = static_cast<std::uint32_t>(line),
                          .statement = statement != 0});
    }
    if (!sequence.empty()) throw Error("a line table is cut short");
  }

 private:
  void add_sequence(const std::vector<Lines::Row>& sequence, Address end) {
    if (sequence.empty() || is_dropped(sequence.front().address.value())) return;
    const Lines::Row* last_real = nullptr;
    for (std::size_t i = 0; i < sequence.size(); ++i) {
      const Lines::Row& row = sequence[i];
      const Address next = i + 1 < sequence.size() ? sequence[i + 1].address : end;
      // Line 0 marks code that the optimiser made out of several lines, or of none.
      if (row.line != 0) last_real = &row;
      if (last_real == nullptr || row.address >= end || next < row.address) continue;
      lines_.rows.push_back({row.address, next - row.address, last_real->file, last_real->line,
                             row.statement && row.line != 0});
    }
  }

  std::uint32_t file_of(Dwarf_Line row) {
    Dwarf_Unsigned number = 0;
    file_.call(dwarf_line_srcfileno, row, &number);
    const auto known = files_by_number_.find(number);
    if (known != files_by_number_.end()) return known->second;

    char* joined = nullptr;
    if (!file_.call(dwarf_linesrc, row, &joined)) throw Error("a line has no file");
    const std::string path = normal_source_path(joined);
    dwarf_dealloc(file_.debug(), joined, DW_DLA_STRING);
    const auto [entry, added] =
        files_by_path_.try_emplace(path, static_cast<std::uint32_t>(lines_.files.size()));
    if (added) lines_.files.push_back(path);
    return files_by_number_[number] = entry->second;
  }

  const File& file_;
  Lines& lines_;
  /// For the current unit only.
  std::unordered_map<Dwarf_Unsigned, std::uint32_t> files_by_number_;
  std::unordered_map<std::string, std::uint32_t> files_by_path_;
};

}  // namespace

void read_lines(const Elf& elf, Lines& lines) {
  // libdwarf joins paths in static buffers.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  try {
    File file(elf);
    repair_agbcc_lengths(elf, file);
    LineReader reader(file, lines);
    lines.damage = file.for_each_unit([&](const Die& unit) { reader.read(unit); });
  } catch (const Error& error) {
    lines.damage = error.what();
  }
  std::ranges::sort(lines.rows, {},
                    [](const Lines::Row& row) { return std::pair(row.address, row.size); });
}

}  // namespace procscope::dwarf
