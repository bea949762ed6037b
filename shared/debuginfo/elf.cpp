#include "debuginfo/elf.h"

#include <fmt/core.h>

#include <utility>

#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

// The offsets of fields in each kind of record.
namespace elf_header {
constexpr std::size_t kClass = 4, kData = 5, kType = 16, kMachine = 18, kEntry = 24;
constexpr std::size_t kSegments = 28, kSections = 32, kSegmentStride = 42, kSectionStride = 46;
constexpr std::size_t kSectionNames = 50, kEnd = 52;
}  // namespace elf_header
namespace elf_segment {
constexpr std::size_t kType = 0, kOffset = 4, kPhysicalAddress = 12, kFileSize = 16;
}  // namespace elf_segment
namespace elf_section {
constexpr std::size_t kName = 0, kType = 4, kFlags = 8, kAddress = 12, kOffset = 16, kSize = 20;
constexpr std::size_t kLink = 24;
}  // namespace elf_section
namespace elf_symbol {
constexpr std::size_t kName = 0, kValue = 4, kSize = 8, kInfo = 12, kSection = 14, kEnd = 16;
}  // namespace elf_symbol

constexpr std::uint32_t kRelocatableFile = 1;
constexpr std::uint32_t kPowerPcMachine = 20, kArmMachine = 40;
constexpr std::uint32_t kLoadSegment = 1;
constexpr std::uint32_t kNullSection = 0, kSymbolSection = 2, kNoBitsSection = 8;
constexpr std::uint32_t kAllocatedFlag = 2, kExecutableFlag = 4, kCompressedFlag = 0x800;

std::string_view string_at(std::span<const std::uint8_t> strings, std::uint32_t offset) {
  if (offset >= strings.size()) return {};
  const std::string_view rest = as_text(strings).substr(offset, kNameLimit + 1);
  return rest.substr(0, rest.find('\0'));
}

}  // namespace

bool Elf::has_magic(std::span<const std::uint8_t> bytes) {
  return as_text(bytes).starts_with("\177ELF");
}

Elf::Elf(std::span<const std::uint8_t> bytes, std::string name)
    : bytes_(bytes), name_(std::move(name)) {
  if (!has_magic(bytes)) throw Error(fmt::format("{}: this is not an ELF file.", name_));
  const Span header = slice(bytes, 0, elf_header::kEnd);
  for (const std::size_t field : {elf_header::kClass, elf_header::kData}) {
    if (header[field] != 1 && header[field] != 2) fail();
  }
  is_64_bit_ = header[elf_header::kClass] == 2;
  if (header[elf_header::kData] == 2) byte_order_ = std::endian::big;
}

Elf::Machine Elf::machine() const {
  const std::uint32_t machine = is_64_bit_ ? 0U : u16(bytes_, elf_header::kMachine);
  if (machine == kArmMachine) return Machine::Arm;
  return machine == kPowerPcMachine ? Machine::PowerPc : Machine::Other;
}

Address Elf::entry() const { return Address(u32(bytes_, elf_header::kEntry)); }

bool Elf::relocatable() const { return u16(bytes_, elf_header::kType) == kRelocatableFile; }

bool Elf::is_placed(const Symbol& symbol) const {
  return symbol.section == Symbol::kAbsolute ||
         (symbol.section != Symbol::kUndefined && !relocatable());
}

std::vector<Elf::Segment> Elf::segments() const {
  std::vector<Segment> segments;
  for (const Span header : table(elf_header::kSegments, elf_header::kSegmentStride)) {
    const std::uint32_t size = u32(header, elf_segment::kFileSize);
    if (u32(header, elf_segment::kType) != kLoadSegment || size == 0) continue;
    segments.push_back({Address(u32(header, elf_segment::kPhysicalAddress)),
                        slice(bytes_, u32(header, elf_segment::kOffset), size)});
  }
  return segments;
}

std::vector<Elf::Section> Elf::sections() const {
  const std::vector<Span> headers = section_headers();
  if (headers.empty()) return {};
  const std::size_t names_index = u16(bytes_, elf_header::kSectionNames);
  if (names_index >= headers.size()) fail();
  const Span names = contents(headers[names_index]);

  std::vector<Section> sections;
  for (const Span header : headers) {
    const std::uint32_t flags = u32(header, elf_section::kFlags);
    sections.push_back(
        {.name = string_at(names, u32(header, elf_section::kName)),
         .range = {Address(u32(header, elf_section::kAddress)), u32(header, elf_section::kSize)},
         .bytes = contents(header),
         .allocated = (flags & kAllocatedFlag) != 0,
         .executable = (flags & kExecutableFlag) != 0,
         .compressed = (flags & kCompressedFlag) != 0});
  }
  return sections;
}

std::vector<Elf::Symbol> Elf::symbols() const {
  const std::vector<Span> headers = section_headers();
  std::vector<Symbol> symbols;
  for (const Span header : headers) {
    if (u32(header, elf_section::kType) != kSymbolSection) continue;
    const std::uint32_t link = u32(header, elf_section::kLink);
    if (link >= headers.size()) fail();
    const Span names = contents(headers[link]);
    if (names.empty()) fail();
    for (Span rest = contents(header); rest.size() >= elf_symbol::kEnd;
         rest = rest.subspan(elf_symbol::kEnd)) {
      const int type = rest[elf_symbol::kInfo] % 16;
      const int binding = rest[elf_symbol::kInfo] / 16;
      // The enums are in the order of the file's own numbers.
      symbols.push_back({.name = string_at(names, u32(rest, elf_symbol::kName)),
                         .value = u32(rest, elf_symbol::kValue),
                         .size = u32(rest, elf_symbol::kSize),
                         .type = type <= 2 ? static_cast<Symbol::Type>(type) : Symbol::Type::Other,
                         .binding = binding <= 2 ? static_cast<Symbol::Binding>(binding)
                                                 : Symbol::Binding::Global,
                         .section = u16(rest, elf_symbol::kSection)});
    }
    break;
  }
  return symbols;
}

void Elf::fail() const {
  throw Error(fmt::format("{}: this ELF is truncated or damaged. Build or copy it again.", name_));
}

Elf::Span Elf::slice(Span bytes, std::uint64_t offset, std::uint64_t size) const {
  if (offset > bytes.size() || size > bytes.size() - offset) fail();
  return bytes.subspan(offset, size);
}

std::uint16_t Elf::u16(Span record, std::size_t offset) const {
  const Span two = slice(record, offset, 2);
  return static_cast<std::uint16_t>(byte_order_ == std::endian::big ? two[0] << 8U | two[1]
                                                                    : two[1] << 8U | two[0]);
}

std::uint32_t Elf::u32(Span record, std::size_t offset) const {
  const std::uint32_t first = u16(record, offset);
  const std::uint32_t second = u16(record, offset + 2);
  return byte_order_ == std::endian::big ? first << 16U | second : second << 16U | first;
}

/// The records of a table that the ELF header describes. In the header, the count of records comes
/// just after their stride.
std::vector<Elf::Span> Elf::table(std::size_t offset_field, std::size_t stride_field) const {
  if (is_64_bit_) {
    throw Error(
        fmt::format("{}: this is a 64-bit ELF. Use the one that the game was built from.", name_));
  }
  const std::uint64_t start = u32(bytes_, offset_field);
  const std::uint64_t stride = u16(bytes_, stride_field);
  std::vector<Span> records(u16(bytes_, stride_field + 2));
  for (std::size_t i = 0; i < records.size(); ++i) {
    records[i] = slice(bytes_, start + i * stride, stride);
  }
  return records;
}

std::vector<Elf::Span> Elf::section_headers() const {
  return table(elf_header::kSections, elf_header::kSectionStride);
}

Elf::Span Elf::contents(Span section_header) const {
  const std::uint32_t type = u32(section_header, elf_section::kType);
  const std::uint32_t size = u32(section_header, elf_section::kSize);
  if (type == kNullSection || type == kNoBitsSection || size == 0) return {};
  return slice(bytes_, u32(section_header, elf_section::kOffset), size);
}

}  // namespace procscope
