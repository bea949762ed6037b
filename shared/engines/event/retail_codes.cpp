// The instructions of the retail games, under Event Assembler's long-standing names.
#include <algorithm>
#include <array>
#include <string_view>

#include "debuginfo/text_lines.h"
#include "engines/event/codes.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// `names` are those of `header` and of the sub-codes after it. A name in brackets is our own,
/// which Event Assembler lacks, and "-" skips a sub-code. `operands` follow each other from +2.
struct CodeRow {
  std::uint16_t header;
  std::string_view names, operands = {}, effect = {};
};

struct OperandType {
  std::string_view name;
  std::uint32_t width;
  EventOperand::Kind kind;
};

using As = EventOperand::Kind;

/// An operand is one of these words, or "name:word". Any other word is a halfword with that name.
/// "-" and "-byte" are not used by the game, and are zero. A number is a halfword that always has
/// that value.
constexpr std::array<OperandType, 18> kOperandTypes = {{
    {"slot", 16, As::Slot},
    {"slot4", 4, As::Slot},
    {"label", 16, As::Label},
    {"flag", 16, As::Flag},
    {"unit", 16, As::Unit},
    {"frames", 16, As::Decimal},
    {"x", 16, As::Decimal},
    {"y", 16, As::Decimal},
    {"position", 16, As::Position},
    {"place", 32, As::Position},
    {"script", 32, As::Pointer},
    {"units", 32, As::Pointer},
    {"routine", 32, As::Routine},
    {"word", 32, As::Number},
    {"byte", 8, As::Number},
    {"nibble", 4, As::Number},
    {"-", 16, As::Fixed},
    {"-byte", 8, As::Fixed},
}};

// clang-format off
constexpr CodeRow kFe8Rows[] = {
    {0x0020, "NOP"},
    {0x0120, "ENDA ENDB"},
    {0x0220, "EVBIT_F - - - - - - - EVBIT_T", "bit"},
    {0x0221, "ENUF - - - - - - - ENUT", "flag"},
    {0x0320, "CHECK_EVBIT", "bit"},
    {0x0321, "CHECK_EVENTID", "flag"},
    {0x0420, "RANDOMNUMBER", "most"},
    {0x0540, "SVAL", "slot value:word"},
    {0x0620, "SADD SSUB SMUL SDIV SMOD SAND SORR SXOR SLSL SLSR", "result:slot4 left:slot4 right:slot4"},
    {0x0720, "SENQUEUE - SDEQUEUE", "slot"},
    {0x0721, "SENQUEUE"},
    {0x0820, "LABEL", "label"},
    {0x0920, "GOTO", "label"},
    {0x0A40, "CALL", "- script"},
    {0x0B40, "(START_EVENT)", "- script", "runs that event after this one"},
    {0x0B41, "(SET_TUTORIAL)", "kind script"},
    {0x0C40, "BEQ BNE BGE BGT BLE BLT", "label left:slot right:slot"},
    {0x0D40, "ASMC ASMC2", "- routine"},
    {0x0E20, "STAL STAL_SKIP STAL2 STAL3", "frames"},
    {0x0F20, "COUNTER_CHECK - COUNTER_INC COUNTER_DEC", "counter:byte"},
    {0x0F21, "COUNTER_SET", "counter:byte value:byte"},
    {0x1020, "EVBIT_MODIFY", "mode"},
    {0x1120, "IGNORE_KEYS", "keys"},
    {0x1220, "MUSC", "song"},
    {0x1322, "MUSCFAST - MUSCMID - MUSCSLOW", "song"},
    {0x1420, "MUSS", "song"},
    {0x1421, "MURE", "speed"},
    {0x1520, "MUSI MUNO"},
    {0x1620, "SOUN", "sound"},
    {0x1720, "FADU FADI FAWU FAWI", "speed"},
    {0x1860, "STARTFADE ENDFADE"},
    {0x1862, "FADECOLORS", "palettes speed red green blue"},
    {0x1920, "CHECK_MODE CHECK_CHAPTER_NUMBER CHECK_HARD CHECK_TURNS CHECK_ENEMIES CHECK_OTHERS"},
    {0x1926, "CHECK_SKIRMISH CHECK_TUTORIAL CHECK_MONEY CHECK_EVENTID CHECK_POSTGAME"},
    {0x1A20, "TEXTSTART REMOVEPORTRAITS CGTEXTSTART TUTORIALTEXTBOXSTART SOLOTEXTBOXSTART _0x1A25"},
    {0x1B20, "TEXTSHOW TEXTSHOW2", "text"},
    {0x1B22, "REMA"},
    {0x1C20, "TEXTCONT"},
    {0x1D20, "TEXTEND"},
    {0x1F20, "FACE_MOVE", "from:byte to:byte"},
    {0x2020, "TEXTCLOSE"},
    {0x2140, "BACG", "background"},
    {0x2141, "_0x2141", "background mode speed", "changes the background and the text mode"},
    {0x2142, "BACKGROUND_TOCOLOR", "background colour speed"},
    {0x2143, "BACKGROUND_FROMCOLOR", "- colour speed"},
    {0x2220, "CLEAN"},
    {0x2320, "HIDEMAP"},
    {0x2420, "SHOWMAP"},
    {0x2520, "LOMA", "chapter"},
    {0x2620, "CAMERA - - - - - - - CAMERA_CENTERED", "position"},
    {0x2621, "CAM1 - - - - - - - CAMERA_CENTERED", "unit"},
    {0x2720, "TILECHANGE TILEREVERT", "change"},
    {0x2820, "WEATHER WEA1", "weather"},
    {0x2920, "VCWF (VCWF_SHOWN)", "range"},
    {0x2A20, "MNTS MNCH MNC2 MNC3 MNC4", "chapter"},
    {0x2B20, "LOADCONFIG_COUNT LOADCONFIG_RANDOM_POS_PROPORTION", "number"},
    {0x2B22, "LOADCONFIG_DISABLE_DEFINED_MOVEMENT"},
    {0x2C40, "LOAD1 LOAD2 LOAD3", "restriction units"},
    {0x2C43, "LOAD4", "restriction"},
    {0x2D20, "UNIT_COLORS", "blue:nibble red:nibble green:nibble"},
    {0x2E20, "CHECK_AT", "position"},
    {0x2E21, "CHECK_ACTIVE"},
    {0x2F40, "MOVE - - - - - - - MOVE_CLOSEST", "speed unit position"},
    {0x2F41, "MOVEONTO - - - - - - - MOVE_NEXTTO", "speed unit target:unit"},
    {0x2F42, "MOVE_1STEP - - - - - - - MOVE_1STEP_CLOSEST", "speed unit direction"},
    {0x2F43, "MOVEFORCED", "speed unit unused"},
    {0x2F4B, "MOVE_DEFINED_CLOSEST", "- unit"},
    {0x3020, "ENUN"},
    {0x3120, "SHOW_ATTACK_RANGE", "unit"},
    {0x3121, "HIDE_ATTACK_RANGE"},
    {0x3240, "SPAWN_ALLY SPAWN_NPC SPAWN_ENEMY", "character position"},
    {0x324F, "SPAWN_CUTSCENE_ALLY", "character position"},
    {0x3320, "CHECK_EXISTS CHECK_STATUS CHECK_ALIVE CHECK_DEPLOYED CHECK_ACTIVEID", "unit"},
    {0x3325, "CHECK_ALLEGIANCE CHECK_COORDS CHECK_CLASS CHECK_LUCK", "unit"},
    {0x3420, "REMU REVEAL CUSA CUSN CUSE SET_HP SET_ENDTURN _0x3427 SET_STATE (REDRAW_UNITS)", "unit"},
    {0x342A, "CLEA CLEN CLEE", "unused"},
    {0x342D, "KILL DISA_IF DISA", "unit"},
    {0x3540, "RECLASS", "unit class"},
    {0x3541, "SWITCH_CLASSES", "unit character"},
    {0x3640, "CHECK_INAREA", "unit position size:position"},
    {0x3720, "GIVEITEMTO GIVEITEMTOMAIN", "unit"},
    {0x3722, "GIVETOSLOT3", "", "takes the gold in slot 3"},
    {0x3820, "SET_ACTIVE", "unit"},
    {0x3920, "CHAI", "character"},
    {0x3921, "CHAI", "position"},
    {0x3A40, "NOTIFY", "text sound unused"},
    {0x3A41, "BROWNBOXTEXT", "text place"},
    {0x3B20, "CUMO - - - CURSOR_FLASHING", "position"},
    {0x3B21, "CUMO - - - CURSOR_FLASHING", "unit"},
    {0x3B22, "CURE"},
    {0x3C20, "CHECK_CURSOR"},
    {0x3C21, "SET_CURSOR", "position"},
    {0x3D20, "DISABLEOPTIONS DISABLEWEAPONS", "mask"},
    {0x3E20, "PREP"},
    {0x3F40, "FIGHT FIGHT_MAP", "attacker:unit defender:unit weapon:byte ballista:byte"},
    {0x3F42, "FIGHT_SCRIPT"},
    {0x4040, "PROM", "unit class item"},
    {0x4120, "WARPOUT WARPIN", "position"},
    {0x4120, "WARP_OUT WARP_IN", "0xFFFF", "at the position in slot B"},
    {0x412F, "ENDWARP"},
    {0x4220, "EARTHQUAKE_START", "kind"},
    {0x422F, "EARTHQUAKE_END"},
    {0x4320, "SUMMONUNIT", "unit"},
    {0x4420, "BREAKSTONE", "unit"},
    {0x4520, "GLOWING_CROSS", "unit"},
    {0x452F, "END_GLOWING_CROSS"},

    {0x8340, "WM_SETCAM", "- x y"},
    {0x8440, "_0x8440", "unused node unused", "puts the camera on a node"},
    {0x8540, "WM_CENTERCAMONLORD"},
    {0x8680, "WM_MOVECAM", "unused x y to_x:x to_y:y speed delay:frames"},
    {0x8780, "WM_MOVECAMTO", "- x y node speed delay:frames"},
    {0x8880, "_0x8880", "unused x y sprite speed delay:frames unused", "moves the camera to a sprite"},
    {0x8920, "WM_WAITFORCAM"},
    {0x9040, "WM_DRAWPATH", "unused path unused"},
    {0x9140, "WM_DRAWPATH2", "unused path unused"},
    {0x9240, "WM_REMOVEPATH", "- path"},
    {0x9340, "WM_LOADLOCATION2", "unused node unused"},
    {0x9440, "WM_REMOVELOCATION", "unused node unused"},
    {0x9540, "WM_LOADLOCATION3", "unused node unused"},
    {0x9640, "DRAWPATH3", "unused path unused", "reveals a path's far node"},
    {0x9720, "WM_CREATENEXTDESTINATION"},
    {0x9920, "WM_WAITFORFX"},
    {0x9A40, "WM_SETDESTINATION", "unused node unused"},
    {0x9B40, "_0x9B40", "unused node unused", "marks a node as the story's"},
    {0x9D40, "_0x9D40", "unused node unused", "takes that mark off a node"},
    {0x9E60, "PUTSPRITE", "- sprite class:byte -byte faction:byte -byte node"},
    {0xA040, "REMSPRITE", "- sprite"},
    {0xA140, "WM_MAKELORDVISIBLE", "- sprite"},
    {0xA240, "WM_MAKELORDDISAPPEAR"},
    {0xA340, "WM_FADEINSPRITE", "unused sprite frames"},
    {0xA440, "WM_FADEOUTSPRITE", "unused sprite frames"},
    {0xA520, "WM_WAITFORSPRITELOAD"},
    {0xA640, "_0xA640", "unused sprite node", "puts a sprite on a node"},
    {0xA760, "WM_PUTSPRITE", "unused sprite unused x y"},
    {0xA8C0, "WM_PUTMOVINGSPRITE", "unused sprite easing x y to_x:x to_y:y frames flags delay:frames unused"},
    {0xA980, "WM_MOVESPRITETO", "unused sprite flags from to speed delay:frames"},
    {0xAA40, "_0xAA40", "unused sprite unused", "pauses a sprite"},
    {0xAB40, "_0xAB40", "unused sprite unused", "resumes a sprite"},
    {0xAC40, "WM_WAITFORSPRITES", "unused sprite unused"},
    {0xAD40, "_SATURATE_COLORS", "unused frames unused", "darkens the map"},
    {0xAE20, "(WM_WAITFORDARK)"},
    {0xAF40, "WM_SHOWTEXTWINDOW", "unused speed blend"},
    {0xB120, "WM_WAITFORTEXT", "", "waits for the window, not the text"},
    {0xB240, "WM_FADEOUT", "unused unused unused"},
    {0xB320, "WM_TEXTDECORATE", "", "waits for WM_FADEOUT"},
    {0xB460, "WM_SHOWDRAWNMAP", "unused x y flags unused"},
    {0xB520, "WM_WAITFORFXCLEAR1", "", "lets the drawn map close"},
    {0xB680, "WM_MOVECAM2", "unused x y to_x:x to_y:y speed delay:frames"},
    {0xB720, "WM_WAITFORFXCLEAR2", "", "waits until the drawn map is gone"},
    {0xB840, "WM_HIGHLIGHT", "unused region unused"},
    {0xB940, "WM_HIGHLIGHTCLEAR1", "unused region unused", "lets a highlight go"},
    {0xBA40, "WM_HIGHLIGHTCLEAR2", "unused region unused", "waits until it is gone"},
    {0xBC60, "PLACEDOT", "- - palette:byte -byte node:byte -byte effect:byte"},
    {0xBD40, "WM_FXCLEAR1", "unused dot unused", "lets a dot go"},
    {0xBE40, "WM_FXCLEAR2", "unused dot unused", "waits until it is gone"},
    {0xC120, "SKIPWN", "", "leaves the map after this event"},
    {0xC220, "_0xC220", "", "no fade at the end"},
    {0xC360, "WM_SPAWNLORD", "unused sprite character node unused"},
    {0xC460, "WM_SHOWPORTRAIT", "- - face:byte -byte flags"},
    {0xC540, "WM_CLEARPORTRAIT", "side flags delay:frames"},
    {0xC640, "WM_TEXT", "- text"},
    {0xC720, "WM_TEXTSTART"},
    {0xC920, "WM_REMOVETEXT"},
};

// Only the engine's table has the sizes of these instructions, so we can name them but cannot write
// them as source.
constexpr CodeRow kFe7Rows[] = {
    {0x00, "(END) (END)"},
    {0x02, "(STAL) (STAL) (STAL)", "frames"},
    {0x0A, "(ENDA)"},
    {0x3B, "(ENUN)"},
    {0x3E, "(ASMC) (ASMC) (ASMC) (WAIT_UNTIL) (WAIT_WHILE)", "- routine"},
    {0x43, "(HALT)"},
    {0x44, "(LABEL) (GOTO)", "- label"},
    {0x58, "(JUMP)", "- script"},
    {0xCB, "(CALL)", "- script"},
};
constexpr CodeRow kFe7jRows[] = {
    {0x00, "(END) (END)"},
    {0x42, "(LABEL)", "- label"},
    {0xCC, "(CALL)", "- script"},
};
constexpr CodeRow kFe6Rows[] = {
    {0x00, "(END) (END)"},
    {0x02, "(STAL)", "- frames"},
    {0x06, "(ENDA)"},
    {0x14, "(ENUN)"},
    {0x17, "(ASMC) (WAIT_UNTIL) (WAIT_WHILE)", "- routine"},
    {0x1A, "(HALT)"},
    {0x1B, "(LABEL) (GOTO)", "- label"},
    {0x25, "(JUMP)", "- script"},
};
// clang-format on

std::vector<EventOperand> operands_of(std::uint32_t header, std::string_view words) {
  std::vector<EventOperand> operands = {{.width = 16, .kind = As::Fixed, .fixed = header}};
  for (std::uint32_t position = 16; !words.empty();) {
    const std::string_view word = take_word(words);
    const std::string_view type_name = word.substr(word.find(':') + 1);
    const auto* known = std::ranges::find(kOperandTypes, type_name, &OperandType::name);
    const OperandType type =
        known != kOperandTypes.end() ? *known : OperandType{word, 16, As::Number};
    if (const auto number = parse_number(word)) {
      operands.push_back({{}, position, 16, As::Fixed, 1, static_cast<std::uint32_t>(*number)});
    } else if (type.kind != As::Fixed) {
      operands.push_back({std::string(before(word, ":")), position, type.width, type.kind,
                          type.kind == As::Position ? 2U : 1U});
    }
    position += type.width;
  }
  return operands;
}

std::vector<EventCode> codes_of(std::span<const CodeRow> rows, bool sized) {
  std::vector<EventCode> codes;
  for (const CodeRow& row : rows) {
    std::string_view names = row.names;
    for (std::uint32_t header = row.header; !names.empty(); ++header) {
      const std::string_view name = take_word(names);
      if (name == "-") continue;
      const bool ours = name.starts_with('(');
      codes.push_back({.name = std::string(ours ? name.substr(1, name.size() - 2) : name),
                       .size = sized ? (header >> 4U & 0xFU) * 2 : 0,
                       .operands = operands_of(header, row.operands),
                       .assembles = !ours,
                       .effect = std::string(row.effect)});
    }
  }
  return codes;
}

std::vector<EventCode> fe8_codes() {
  std::vector<EventCode> codes = codes_of(kFe8Rows, true);
  // Its sub-code is an operand.
  codes.push_back({.name = "FACE_SHOW",
                   .size = 4,
                   .operands = {{.position = 4, .width = 12, .kind = As::Fixed, .fixed = 0x1E2},
                                {.name = "side", .width = 4},
                                {.name = "face", .position = 16, .width = 16}}});
  return codes;
}

}  // namespace

std::span<const EventCode> retail_event_codes(EventGame game) {
  static const std::array<std::vector<EventCode>, 4> tables = {
      codes_of(kFe6Rows, false), codes_of(kFe7Rows, false), codes_of(kFe7jRows, false),
      fe8_codes()};
  return tables[static_cast<std::size_t>(game)];
}

}  // namespace procscope
