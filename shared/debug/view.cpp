#include "debug/view.h"

namespace procscope {

std::vector<std::string_view> capability_names(const View& view) {
  const Capabilities& can = view.capabilities;
  std::vector<std::string_view> names;
  if (can.runs) names.emplace_back("run");
  if (can.exact) names.emplace_back("step");
  if (can.events.has(EventKind::Write)) names.emplace_back("watch");
  if (can.cycles_per_frame != 0) names.emplace_back("cycles");
  if (view.playable) names.insert(names.end(), {"picture", "sound", "input"});
  if (view.rewinds) names.emplace_back("rewind");
  return names;
}

}  // namespace procscope
