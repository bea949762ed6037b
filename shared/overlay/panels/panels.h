#pragma once

#include <memory>

#include "overlay/panel.h"

namespace procscope::ui {

std::unique_ptr<Panel> make_procs_panel();
std::unique_ptr<Panel> make_ap_slots_panel();
std::unique_ptr<Panel> make_game_panel();
std::unique_ptr<Panel> make_script_panel();
std::unique_ptr<Panel> make_inspector_panel();
std::unique_ptr<Panel> make_timeline_panel();
std::unique_ptr<Panel> make_definition_panel();
std::unique_ptr<Panel> make_findings_panel();
std::unique_ptr<Panel> make_profile_panel();
std::unique_ptr<Panel> make_breakpoints_panel();
std::unique_ptr<Panel> make_console_panel();

}  // namespace procscope::ui
