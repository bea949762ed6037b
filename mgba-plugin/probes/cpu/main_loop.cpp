#include "mgba-plugin/probes/cpu/main_loop.h"

#include <algorithm>

#include "mgba-plugin/machine/libmgba.h"

namespace procscope::mgba {

MainLoop::MainLoop(const Machine& machine, const Profile& profile, Taps& taps,
                   const CallTracker& calls, const EventQueue& events)
    : cpu_(machine.cpu()), calls_(calls), events_(events), run_routine_(profile.at(Site::ProcRun)) {
  if (const Address roots = profile.at(Site::Roots)) {
    roots_ = {roots + 4, 4 * (profile.proc.trees - 1)};
    taps.mark_loads(Owner::MainLoop, roots_);
  }
  if (run_routine_) taps.mark_branch(Owner::MainLoop, run_routine_);
}

void MainLoop::branched(Address target) {
  if (target == run_routine_) runs_tree();
}

void MainLoop::loaded(const Access& load) {
  if (roots_.contains(load.address)) runs_tree();
}

void MainLoop::runs_tree() {
  const auto is_under_way = [&](const Call& call) {
    return call.kind == Call::Kind::Interrupt ||
           (call.kind == Call::Kind::Turn && reg(cpu_, ARM_SP) <= call.stack_pointer);
  };
  if (std::ranges::none_of(calls_.state(), is_under_way)) note_alive();
}

}  // namespace procscope::mgba
