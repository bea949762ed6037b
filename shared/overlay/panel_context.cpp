#include "overlay/panel_context.h"

namespace procscope::ui {

ScriptPlace place_of(const Guest& guest, Address instruction) {
  const Symbol* script = guest.symbols.containing(instruction);
  return {script != nullptr ? script->address : instruction, instruction};
}

const Proc* Selection::proc_in(const View& view) const {
  return id != 0 ? view.snapshot.proc_with_id(id) : view.snapshot.proc_at(proc);
}

bool PanelContext::is_selected(const Proc& proc) const {
  return selection.id != 0 ? proc.id == selection.id : proc.address == selection.proc;
}

void PanelContext::select_proc(const Proc& proc) const {
  selection.id = proc.id;
  selection.proc = proc.address;
  selection.script.reset();
}

void PanelContext::select_lifetime(LifetimeId id) const {
  const Proc* proc = view.snapshot.proc_with_id(id);
  selection.id = id;
  selection.proc = proc != nullptr ? proc->address : Address();
  selection.script.reset();
}

void PanelContext::select_ap(std::uint32_t slot) const {
  selection.ap = slot;
  const Ap* ap = view.snapshot.ap_in_slot(slot);
  if (ap == nullptr) return;
  selection.definition = ap->definition;
  if (const Proc* owner = view.snapshot.proc_at(ap->owner)) select_proc(*owner);
}

void PanelContext::show_script(ScriptPlace place) const {
  selection.script = place;
  reveal(PanelId::Script);
}

void PanelContext::show_finding(const Finding& finding) const {
  if (const auto slot = guest.profile.ap_slot_of(finding.ap)) select_ap(*slot);
  if (finding.definition) selection.definition = finding.definition;
  if (finding.id != 0) {
    select_lifetime(finding.id);
  } else if (const Proc* proc = view.snapshot.proc_at(finding.proc)) {
    select_proc(*proc);
  }
  requests.explain = finding.kind;
  reveal(PanelId::Findings);
}

void PanelContext::show_definition(Address definition) const {
  selection.definition = definition;
  reveal(PanelId::Definition);
}

}  // namespace procscope::ui
