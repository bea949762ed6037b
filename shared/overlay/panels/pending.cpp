#include "overlay/panels/panels.h"

namespace procscope::ui {
namespace {

class Blank : public Panel {
  void draw(const PanelContext& /*context*/) override {}
};

}  // namespace

std::unique_ptr<Panel> make_ap_slots_panel() { return std::make_unique<Blank>(); }
std::unique_ptr<Panel> make_definition_panel() { return std::make_unique<Blank>(); }
std::unique_ptr<Panel> make_timeline_panel() { return std::make_unique<Blank>(); }

}  // namespace procscope::ui
