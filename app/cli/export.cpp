// The subcommand that writes an AP's frames as a picture.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/batch.h"
#include "app/cli/subcommands.h"
#include "app/terminal.h"
#include "decode/script.h"
#include "decode/source_text.h"
#include "formats/output_guard.h"
#include "formats/png_file.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope::subcommands {

namespace {

Address place_named(const View& view, const std::string& text) {
  const auto address = resolve_address(*view.symbols, text);
  if (!address) {
    throw Error(fmt::format("\"{}\" is no symbol. Give an address, or pass --symbols FILE.", text));
  }
  return whole_address(view.memory, *address);
}

/// The AP in the slot that the options name, or the first AP with the definition that they name. If
/// no AP uses that definition, a placeholder that has only the definition.
Ap chosen_ap(const View& view, const Options& options) {
  // Smaller offsets are in the ROM's header, where no definition can be.
  constexpr std::uint64_t kHeaderSize = 0xC0;
  if (const auto slot = parse_number(options.what); slot && *slot < kHeaderSize) {
    if (const Ap* ap = view.snapshot.ap_in_slot(static_cast<std::uint32_t>(*slot))) return *ap;
    throw Error(
        fmt::format("There is no AP in slot {}. `procscope show` lists those in use.", *slot));
  }
  const Address definition = place_named(view, options.what);
  const auto user = std::ranges::find(view.snapshot.aps, definition, &Ap::definition);
  if (user != view.snapshot.aps.end()) return *user;
  if (options.tile_base || !decode_ap_tables(view.memory, definition))
    return {.definition = definition};
  throw Error(
      fmt::format("No AP uses {} in frame {}, so its tiles and palette are not known. Choose "
                  "another moment with "
                  "--frames or --state, or pass --tile-base, and --sheet if it streams its tiles.",
                  view.symbols->describe(definition), view.frame.value_or(0)));
}

}  // namespace

int export_frames(const Options& options) {
  if (!lower_case(options.output).ends_with(".png")) {
    throw Error(options.output + ": export writes a PNG. Give a name that ends in .png.");
  }
  guard_output(options.output, OutputKind::Picture);
  // With a savestate, the user wants the moment that it holds, so by default no frames are run.
  Options moment = options;
  if (!options.state.empty()) moment.frames = options.frames.value_or(0);
  const View view = look_at(open_game(options, Use::Look), moment);
  if (view.profile->ap_slots == 0) throw Error(view.profile->id + " has no APs to export.");

  Ap ap = chosen_ap(view, options);
  ap.tile_base = options.tile_base.value_or(ap.tile_base);
  if (!options.sheet.empty()) ap.graphics = place_named(view, options.sheet);
  const std::string name = printable(view.symbols->describe(ap.definition));
  const auto definition = decode_ap_definition(view.memory, ap.definition);
  if (!definition) {
    throw Error(name + " is not an AP definition. `procscope show` lists those in use.");
  }

  const IndexedImage image = draw_indexed_frames(view.memory, *definition, ap);
  write_indexed_png(options.output, image);
  const std::size_t frames = definition->frames.size();
  if (options.json) {
    const nlohmann::ordered_json report = {{"definition", to_string(ap.definition)},
                                           {"frames", frames},
                                           {"frame_width", image.width / frames},
                                           {"frame_height", image.height},
                                           {"colours", image.palette.size()}};
    print(report.dump() + '\n');
  } else {
    print(fmt::format("Wrote {} of {} to {}: each {} by {} pixels, in {} colours.\n",
                      counted(frames, "frame"), name, printable(options.output),
                      image.width / frames, image.height, image.palette.size()));
  }
  return 0;
}

}  // namespace procscope::subcommands
