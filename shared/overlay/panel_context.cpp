#include "overlay/panel_context.h"

#include "debug/carry_over.h"
#include "target/gba.h"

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

void PanelContext::select_counterparts(const View& old, const Selection& selected) const {
  const auto moved = [&](Address address) { return counterpart(old, address, guest.symbols); };
  if (const Proc* before = selected.proc_in(old)) {
    if (const Proc* proc = counterpart(old, *before, view)) select_proc(*proc);
  }
  if (selected.script && moved(selected.script->script)) {
    selection.script = {moved(selected.script->script), moved(selected.script->at)};
  }
  selection.definition = moved(selected.definition);
  const Ap* before = selected.ap ? old.snapshot.ap_in_slot(*selected.ap) : nullptr;
  const Ap* ap = selected.ap ? view.snapshot.ap_in_slot(*selected.ap) : nullptr;
  if (before != nullptr && ap != nullptr && ap->definition == moved(before->definition))
    selection.ap = selected.ap;
}

void PanelContext::show_script(ScriptPlace place) const {
  selection.script = place;
  reveal(PanelId::Script);
}

void PanelContext::show_code(Address code) const {
  selection.code = code;
  reveal(PanelId::Code);
}

void PanelContext::show_address(Address address) const {
  const auto kind = view.debug_info.kind_at(address);
  // With no ELF, an address in the ROM is taken as code: it is more often a caller than a table.
  const bool is_code = kind ? *kind != CodeKind::Data : !gba::is_ram(address);
  if (is_code && view.registers) return show_code(view.profile->code_address(address));
  selection.data = address;
  reveal(PanelId::Memory);
}

void PanelContext::show_finding(const Finding& finding) const {
  selection.code = finding.caller;
  if (const auto slot = guest.profile.ap_slot_of(finding.ap)) select_ap(*slot);
  if (finding.definition) selection.definition = finding.definition;
  if (finding.id != 0) {
    select_lifetime(finding.id);
  } else if (const Proc* proc = view.snapshot.proc_at(finding.proc)) {
    select_proc(*proc);
  }
  requests.explain = finding.kind;
  reveal(finding.kind.starts_with("battle-") ? PanelId::Battle : PanelId::Findings);
}

void PanelContext::show_definition(Address definition) const {
  selection.definition = definition;
  reveal(PanelId::Definition);
}

}  // namespace procscope::ui
