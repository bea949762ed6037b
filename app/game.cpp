#include "app/game.h"

#include <spdlog/spdlog.h>

#include "app/cli/subcommands.h"
#include "app/demos.h"
#include "app/event/raws.h"
#include "app/febuilder.h"
#include "app/symbol_set.h"
#include "decode/profile_file.h"
#include "dolphin-scripts/dolphin.h"
#include "formats/file_types.h"
#include "formats/key_file.h"
#include "formats/log_file.h"
#include "formats/recording_file.h"
#include "guest/file.h"
#include "guest/text.h"
#include "mgba-plugin/cartridge.h"
#include "mgba-plugin/stock/stock.h"
#include "platform/process.h"

namespace procscope {

namespace {

constexpr std::uint64_t kProfileLimit = 16 * kMebibyte;
constexpr Address kRomStart(0x08000000);

/// Whether `target` is `emulator` or "emulator:...".
bool names(std::string_view target, std::string_view emulator) {
  return equal_ignoring_case(target.substr(0, target.find(':')), emulator);
}

/// The number after the colon, if there is one.
std::optional<int> suffix_of(const std::string& target, std::string_view what, std::uint64_t most) {
  const std::size_t colon = target.find(':');
  if (colon == std::string::npos) return std::nullopt;
  const auto number = parse_number(std::string_view(target).substr(colon + 1));
  if (!number || *number == 0 || *number > most) {
    throw Error(fmt::format("{}: what follows the colon must be {}.", target, what));
  }
  return static_cast<int>(*number);
}

std::span<const std::uint8_t> demo_file(const std::string& target, std::string_view extension) {
  std::string all;
  for (const EmbeddedFile& file : demo_files()) {
    if (equal_ignoring_case(file.name, target + std::string(extension))) return file.bytes;
    if (!file.name.ends_with(".elf")) continue;
    all += (all.empty() ? "" : ", ") + std::string(file.name.substr(0, file.name.size() - 4));
  }
  throw Error(fmt::format("There is no {}. There are: {}.", target, all));
}

TargetOptions target_options(const Options& options, SymbolSet& symbols) {
  TargetOptions target{.symbols = symbols.table()};
  if (options.game.find_first_of("./\\") != std::string::npos) {
    const Bytes toml = read_file(options.game, "profile", kProfileLimit);
    target.profile = parse_profile(as_text(toml), options.game);
  } else if (!options.game.empty()) {
    target.profile = builtin_profile(options.game);
  }
  return target;
}

Game with_symbols(std::unique_ptr<Target> target, SymbolSet& symbols, bool started_here) {
  return {.target = std::move(target),
          .run = {.symbols = symbols.table(),
                  .debug_info = symbols.debug_info(),
                  .sources = symbols.sources()},
          .symbol_files = symbols.descriptions(),
          .files = symbols.paths(),
          .started_here = started_here,
          .names = symbols.into_name_book()};
}

void add_input(Game& game, const Options& options, const CarryOver* old) {
  if (!options.keys.empty()) {
    KeyScript keys = read_key_file(options.keys);
    game.keys_length = keys.length();
    game.run.keys = [script = std::move(keys)](Frame frame) { return script.at(frame); };
  }
  // After a rebuild the recording is not read again: it opens only with the build that made it, and
  // the old run already has all of its input.
  if (options.replay.empty() || old != nullptr) return;
  RecordingFile file = read_recording(options.replay);
  if (file.cut_short) {
    spdlog::warn("{} was cut short. It holds {}.", printable(options.replay),
                 counted(file.recording.input.size(), "frame"));
  }
  const std::string now = game.target->states()->emulator_version();
  if (file.recording.origin.emulator_version != now) {
    spdlog::warn("{} was recorded on {}, and this is {}. The replay may drift.",
                 printable(options.replay), printable(file.recording.origin.emulator_version), now);
  }
  game.run.replay = std::move(file.recording);
}

Game open_gba(const Options& options, Use use, bool demo, const CarryOver* old) {
  if (!options.replay.empty() && !(options.state.empty() && options.save.empty())) {
    throw Error("A recording holds its own first state and save. Leave out --state and --save.");
  }
  const auto elf = demo ? demo_file(options.target, ".elf") : std::span<const std::uint8_t>();
  if (demo && !options.patch.empty()) throw Error("--patch needs a ROM file to apply it to.");
  Rom rom = demo ? rom_from_elf(elf, options.target) : load_rom(options.target, options.patch);

  SymbolSet symbols(options.symbols, Memory(std::endian::little, {{kRomStart, rom.bytes}}));
  if (demo) symbols.add_built_in(elf, options.target);
  if (!demo) symbols.add_found(symbol_files_beside(options.target));
  if (!options.patch.empty()) symbols.add_found(symbol_files_beside(options.patch));
  if (!demo) symbols.add_own_names(options.patch.empty() ? options.target : options.patch);

  CartridgeOptions cartridge{.state = options.state, .save = options.save, .bios = options.bios};
  // Only the window writes the battery save. A headless run must be the same on every machine, and
  // a replayed recording may be someone else's game.
  cartridge.keep_battery = use == Use::Window && options.replay.empty();
  if (cartridge.keep_battery && !demo) cartridge.battery = battery_path(options.target);
  if (old != nullptr) cartridge.save_from = old->first_state;

  // The retail game's name lists are added after this line, so that they are not used to find the
  // engine: a hack may have moved it.
  const TargetOptions target = target_options(options, symbols);
  symbols.add_retail_names(demo ? "" : options.target, febuilder_folder(options.febuilder));
  Game game = with_symbols(open_cartridge(std::move(rom), cartridge, target), symbols, true);
  if (!demo) game.files.insert(game.files.begin(), options.target);
  if (!options.patch.empty()) game.files.emplace_back(options.patch);
  add_input(game, options, old);
  add_raws(game, options.raws, demo ? "" : options.target);
  return game;
}

/// Dolphin's own symbol maps are named after the game's id, which is the first six bytes of memory.
void add_dolphin_maps(SymbolSet& symbols, const Target& target) {
  const auto id = target.memory().bytes(target.profile().ram.at(0).start, 6);
  symbols.add_found(dolphin_symbol_maps(as_text(id)));
}

Game start_in_dolphin(const Options& options, Use use, bool demo) {
  // `log` without --frames means that the user wants to play the game while it is logged.
  const bool played = options.subcommand == subcommands::log && !options.frames;
  const bool unattended = use == Use::Look || (use == Use::Batch && !played);
  const bool no_display = !platform::has_display();
  DolphinLaunch launch{.game = options.target,
                       .headless = options.headless || unattended || no_display ||
                                   !options.screenshot.empty() || (demo && use != Use::Window),
                       .unthrottled = unattended && !options.read_only,
                       .read_only = options.read_only};
  SymbolSet symbols(options.symbols);
  if (demo) {
    launch.game = "demo.dol";
    launch.image = demo_file(options.target, ".dol");
    symbols.add_built_in(demo_file(options.target, ".elf"), options.target);
  } else {
    symbols.add_found(symbol_files_beside(options.target));
    symbols.add_own_names(options.target);
  }
  auto target = start_dolphin(launch, target_options(options, symbols));
  if (!demo) add_dolphin_maps(symbols, *target);
  return with_symbols(std::move(target), symbols, true);
}

Game attach_to_dolphin(const Options& options, Use use) {
  const auto pid = suffix_of(options.target, "Dolphin's process id", INT32_MAX);
  SymbolSet symbols(options.symbols);
  for (const RunningDolphin& dolphin : find_dolphins()) {
    if (dolphin.has_game && pid.value_or(dolphin.pid) == dolphin.pid) {
      symbols.add_found(dolphin_symbol_maps(dolphin.game_id, dolphin.pid));
    }
  }
  const bool read_only = options.read_only || use == Use::Look;
  return with_symbols(attach_dolphin(pid, read_only, target_options(options, symbols)), symbols,
                      false);
}

Game open_dolphin_dump(const Options& options) {
  SymbolSet symbols(options.symbols);
  auto target = open_dump(options.target, target_options(options, symbols));
  add_dolphin_maps(symbols, *target);
  return with_symbols(std::move(target), symbols, false);
}

Game attach_to_mgba(const Options& options) {
  const auto port = static_cast<std::uint16_t>(
      suffix_of(options.target, "a port", UINT16_MAX).value_or(kStockMgbaPort));
  SymbolSet symbols(options.symbols);
  return with_symbols(open_stock_mgba(port, target_options(options, symbols)), symbols, false);
}

void refuse_cartridge_options(const Options& options) {
  for (const auto& [name, value] :
       {std::pair("--keys", &options.keys), std::pair("--state", &options.state),
        std::pair("--save", &options.save), std::pair("--patch", &options.patch),
        std::pair("--bios", &options.bios), std::pair("--replay", &options.replay),
        std::pair("--record", &options.record)}) {
    if (value->empty()) continue;
    throw Error(
        fmt::format("{} works on a cartridge (.gba, .elf, .zip, demo:gba), and {} is not one.",
                    name, options.target));
  }
}

}  // namespace

bool is_running_emulator(const std::string& target) {
  return names(target, "dolphin") || names(target, "mgba");
}

Game open_game(const Options& options, Use use, const CarryOver* old) {
  const std::string& target = options.target;
  if (file_type(target) == FileType::SavedLog) {
    throw Error(fmt::format("{0} is a log, not a game. \"procscope {0}\" opens it.", target));
  }
  const bool demo = names(target, "demo");
  const bool starts_dolphin =
      demo ? lower_case(target).starts_with("demo:gc") : is_dolphin_game(target);
  if (!starts_dolphin && !is_running_emulator(target) && !is_dolphin_dump(target)) {
    return open_gba(options, use, demo, old);
  }
  refuse_cartridge_options(options);
  if (starts_dolphin) return start_in_dolphin(options, use, demo);
  if (names(target, "dolphin")) return attach_to_dolphin(options, use);
  if (!names(target, "mgba")) return open_dolphin_dump(options);
  Game game = attach_to_mgba(options);
  add_raws(game, options.raws, {});
  return game;
}

std::unique_ptr<Debugger> debug_game(Game game, const Options& options) {
  game.run.history = options.history_mebibytes * kMebibyte;
  auto debugger =
      std::make_unique<Debugger>(std::move(game.target), std::move(game.run), input_files(options));
  debugger->keep_names_in(std::move(game.names));
  return debugger;
}

}  // namespace procscope
