// The files that users give us.

#include <zstd.h>

#include <algorithm>
#include <sstream>

#include "debuginfo/symbol_file.h"
#include "decode/discovery.h"
#include "decode/profile_file.h"
#include "decode/script.h"
#include "decode/snapshot.h"
#include "formats/key_file.h"
#include "formats/log_reader.h"
#include "formats/logs/format.h"
#include "formats/recording_file.h"
#include "guest/text.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/fuzz/small_game.h"
#include "tests/support/files.h"

namespace procscope::test {

namespace {

using namespace std::string_literals;

std::string version_1(const std::string& name) {
  return read_text(source_path("tests/formats/data/v1/" + name));
}

void run_symbols(FuzzInput input) {
  // Each word of this ROM points into it, so that any key of a 6c_name list is good.
  static const Memory kRom(std::endian::little,
                           {Region::owning(Address(0x08000000), Bytes(0x1000, 0x08))});
  const SymbolFile file = parse_symbols(input, "input", kRom);
  require(file.lines_not_understood <= file.lines_read, "only lines that were read are counted");
  const SymbolTable table(file.symbols);
  for (const Symbol& symbol : file.symbols) {
    require(!symbol.name.empty() && symbol.name.size() <= kNameLimit, "names are within limits");
    require(table.find(symbol.name) && table.at(symbol.address), "every symbol can be found");
  }
}

std::vector<std::string> symbol_seeds() {
  std::vector<std::string> seeds = files_in("tests/formats/data/symbols");
  for (const std::string name : {"sample.elf", "sample.o", "sample.map"}) {
    seeds.push_back(read_text(build_path("tests/formats/" + name)));
  }
  return seeds;
}

void run_keys(FuzzInput input) {
  const KeyScript script(as_text(input), "input");
  for (const Frame frame : {Frame{0}, Frame{3}, Frame{1000}, ~Frame{0}}) {
    require(script.at(frame).buttons < 1U << kButtonNames.size(), "only real buttons are held");
  }
}

std::vector<std::string> key_seeds() {
  return {version_1("run.keys"), "1..5: a, start // go\r\n7- L R ; hold\r\n9 -\r\n"};
}

/// Writes what it is given in every format.
struct AllFormats : RecordSink {
  void write(const Record& record) override {
    jsonl->add(record, as_jsonl);
    for (const auto& format : others) format->add(record, as_others);
  }

  std::unique_ptr<LogFormat> jsonl = make_jsonl_format();
  std::array<std::unique_ptr<LogFormat>, 3> others = {make_csv_format(), make_text_format(),
                                                      make_perfetto_format()};
  TextBuffer as_jsonl, as_others;
};

std::string rewritten_log(std::string_view text) {
  std::istringstream stream{std::string(text)};
  AllFormats sink;
  sink.jsonl->begin({}, sink.as_jsonl);
  read_log(stream, "input", sink);
  for (const auto& format : sink.others) format->finish(sink.as_others);
  require(std::ranges::none_of(as_bytes(sink.as_others.text()),
                               [](std::uint8_t byte) { return byte < ' ' && byte != '\n'; }),
          "no log has a control code");
  return std::string(sink.as_jsonl.text());
}

void run_log(FuzzInput input) {
  const std::string once = rewritten_log(as_text(input));
  require(rewritten_log(once) == once, "a log that was written reads back the same");
}

void run_recording(FuzzInput input) {
  const Recording recording = parse_recording(input, "input").recording;
  if (recording.input.size() > 0) recording.input.at(recording.input.size() - 1);
}

/// A mutation never gets past a block's checksum, so this packs blocks from parts of the input,
/// each of which has a byte before it for its size.
void run_recording_blocks(FuzzInput input) {
  static const std::string kHead = version_1("run.rec").substr(0, 16);
  std::string file = kHead;
  while (!input.empty()) {
    const FuzzInput block = input.subspan(1, std::min<std::size_t>(input[0], input.size() - 1));
    input = input.subspan(1 + block.size());
    std::string packed(ZSTD_compressBound(block.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), block.data(), block.size(), 1));
    for (const std::size_t size : {packed.size(), ~packed.size()}) {
      for (unsigned shift = 0; shift < 32; shift += 8) file += static_cast<char>(size >> shift);
    }
    file += packed;
  }
  run_recording(as_bytes(file));
}

std::vector<std::string> recording_block_seeds() {
  return {"\17Ocrc!\1\0\0\0v\1\0\0\0s"s + "\26I\0\0\0\0\0\0\0\0\1\0\2\340sum!\1\0\0\0s"s + "\1E"};
}

void run_profile(FuzzInput input) {
  const Profile profile = parse_profile(as_text(input), "input");
  const SmallGame game(profile.thumb ? 0 : 1);
  const Guest guest{game.memory, profile, game.symbols};
  verify(game.memory, profile);
  discover(game.memory, profile);
  for (const Proc& proc : decode_snapshot(guest).procs) decode_script(guest, proc.script);

  // What is printed builds on a built-in engine, so it need hold only for a profile that does.
  if (!as_text(input).starts_with("base = \"FE8U\"\n[")) return;
  const Profile printed = parse_profile(profile_to_toml(profile), "printed");
  require(printed.pool() == profile.pool() && printed.ap_slots == profile.ap_slots,
          "a profile that was printed reads back the same");
}

std::vector<std::string> profile_seeds() {
  std::vector<std::string> seeds = files_in("shared/decode/profiles", ".toml");
  seeds.push_back(read_text(source_path("tests/decode/profile-v1.toml")));
  seeds.emplace_back("base = \"FE8U\"\n[proc]\nslots = 80\nsize = 0x70\n[ap]\nslots = 2\n");
  return seeds;
}

}  // namespace

std::vector<FuzzTarget> file_targets() {
  return {
      {"symbols", run_symbols, symbol_seeds},
      {"keys", run_keys, key_seeds},
      {"log", run_log, [] { return std::vector{version_1("run.jsonl")}; }},
      {"recording", run_recording, [] { return std::vector{version_1("run.rec")}; }},
      {"recording_blocks", run_recording_blocks, recording_block_seeds},
      {"profile", run_profile, profile_seeds},
  };
}

}  // namespace procscope::test
