#pragma once

#include <memory>

#include "overlay/panel.h"

namespace procscope::ui {

struct Settings;
class Transcript;

std::unique_ptr<Panel> make_procs_panel();
std::unique_ptr<Panel> make_ap_slots_panel();
std::unique_ptr<Panel> make_battle_panel();
std::unique_ptr<Panel> make_game_panel(const Settings& settings);
std::unique_ptr<Panel> make_script_panel();
std::unique_ptr<Panel> make_inspector_panel();
std::unique_ptr<Panel> make_timeline_panel();
std::unique_ptr<Panel> make_definition_panel();
std::unique_ptr<Panel> make_events_panel();
std::unique_ptr<Panel> make_findings_panel();
std::unique_ptr<Panel> make_profile_panel();
std::unique_ptr<Panel> make_stats_panel();
std::unique_ptr<Panel> make_breakpoints_panel();
std::unique_ptr<Panel> make_code_panel();
std::unique_ptr<Panel> make_stack_panel();
std::unique_ptr<Panel> make_memory_panel();
std::unique_ptr<Panel> make_console_panel(const Transcript& transcript);

}  // namespace procscope::ui
