#include <fmt/core.h>
#include <gelf.h>

#include <memory>

#include "debuginfo/symbols/syntax.h"
#include "guest/error.h"
#include "guest/file.h"
#include "guest/text.h"

namespace procscope::symbol_syntax {

namespace {

/// Symbols may share one long name, so a file's size does not bound their memory.
constexpr std::uint64_t kUnpackedLimit = 256 * kMebibyte;

class ElfReader {
 public:
  ElfReader(std::span<const std::uint8_t> bytes, Reading& reading)
      : image_(bytes.begin(), bytes.end()), reading_(reading) {
    elf_version(EV_CURRENT);
    elf_.reset(elf_memory(image_.data(), image_.size()));
    if (!elf_ || gelf_getehdr(elf_.get(), &header_) == nullptr) throw damaged();
    if (header_.e_machine != EM_ARM && header_.e_machine != EM_PPC) {
      throw Error(
          fmt::format("{}: this ELF is for neither the GBA's ARM nor the GameCube's "
                      "PowerPC. Use the one that the game was built from.",
                      reading_.file.source));
    }
    // libelf takes a file whose section table is cut short for one with no sections.
    std::size_t sections = 0;
    if (elf_getshdrnum(elf_.get(), &sections) != 0 || sections < header_.e_shnum) throw damaged();
  }

  void read() {
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
      GElf_Shdr header;
      if (gelf_getshdr(section, &header) == nullptr) throw damaged();
      if (header.sh_type != SHT_SYMTAB) continue;
      Elf_Data* const table = elf_getdata(section, nullptr);
      Elf_Data* const names = elf_getdata(elf_getscn(elf_.get(), header.sh_link), nullptr);
      if (table == nullptr || names == nullptr || names->d_buf == nullptr) throw damaged();
      names_ = {static_cast<const char*>(names->d_buf), names->d_size};
      // The later name wins, and a linker's marker should lose to the function or object there.
      read_table(table, /*typed=*/false);
      read_table(table, /*typed=*/true);
      return;
    }
  }

 private:
  void read_table(Elf_Data* table, bool typed) {
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table, i, &symbol) != nullptr; ++i) {
      const int type = GELF_ST_TYPE(symbol.st_info);
      if (typed ? type != STT_FUNC && type != STT_OBJECT : type != STT_NOTYPE) continue;
      // Only the absolute symbols of an object file have their addresses yet.
      const bool placed =
          symbol.st_shndx == SHN_ABS || (symbol.st_shndx != SHN_UNDEF && header_.e_type != ET_REL);
      const std::string_view name = name_at(symbol.st_name);
      // $a, $t and $d mark what kind of bytes follow, and .L labels are the compiler's own.
      if (!placed || name.starts_with('$') || name.starts_with('.')) continue;

      unpacked_ += sizeof(Elf32_Sym) + name.size();
      if (unpacked_ > kUnpackedLimit) {
        throw Error(fmt::format("{}: this ELF's symbols come to more than the limit of {} MiB.",
                                reading_.file.source, kUnpackedLimit / kMebibyte));
      }
      reading_.add({.value = static_cast<std::uint32_t>(symbol.st_value),
                    .name = name,
                    .size = static_cast<std::uint32_t>(symbol.st_size),
                    .local = GELF_ST_BIND(symbol.st_info) == STB_LOCAL,
                    .kind = kind_of(symbol)});
    }
  }

  static Kind kind_of(const GElf_Sym& symbol) {
    const int type = GELF_ST_TYPE(symbol.st_info);
    if (type == STT_FUNC) return Kind::Function;
    return type == STT_NOTYPE && symbol.st_shndx == SHN_ABS ? Kind::Unknown : Kind::Data;
  }

  std::string_view name_at(std::size_t offset) const {
    if (offset >= names_.size()) return {};
    const std::string_view rest = names_.substr(offset, kNameLimit + 1);
    return rest.substr(0, rest.find('\0'));
  }

  Error damaged() const {
    return Error{fmt::format("{}: this ELF is truncated or damaged. Build or copy it again.",
                             reading_.file.source)};
  }

  /// libelf may write to the image that it is given.
  std::vector<char> image_;
  std::unique_ptr<Elf, decltype(&elf_end)> elf_{nullptr, elf_end};
  GElf_Ehdr header_{};
  std::string_view names_;
  std::uint64_t unpacked_ = 0;
  Reading& reading_;
};

}  // namespace

void read_elf(std::span<const std::uint8_t> bytes, Reading& reading) {
  ElfReader(bytes, reading).read();
}

}  // namespace procscope::symbol_syntax
