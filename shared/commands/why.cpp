#include "commands/handlers.h"
#include "commands/output/json.h"
#include "commands/reports.h"
#include "explain/bottlenecks.h"

namespace procscope {

namespace {

Json addresses_json(const std::vector<Address>& addresses) {
  return array_of(addresses, [](Address address) { return json_of(address); });
}

}  // namespace

Reply why_report(const View& view, const Proc* proc) {
  const Guest guest = view.guest();
  if (proc != nullptr) {
    const Wait wait = why(view.waits(guest), *proc);
    return result(wait.sentence + '\n', {{"why", wait.sentence},
                                         {"chain", addresses_json(wait.chain)},
                                         {"circular", wait.circular}});
  }
  std::string text;
  Json roots = Json::array();
  for (const Bottleneck& root : bottlenecks(view.waits(guest))) {
    text += root.sentence + '\n';
    roots.push_back({{"proc", json_of(root.proc)},
                     {"waiters", addresses_json(root.waiters)},
                     {"why", root.sentence}});
  }
  return result(text.empty() ? "No proc waits on another.\n" : text, {{"bottlenecks", roots}});
}

handlers::Result handlers::why(Debugger& debugger, Arguments& arguments) {
  const auto view = debugger.view();
  const Proc* proc = arguments.empty() ? nullptr : &arguments.proc(*view);
  arguments.finish();
  return why_report(*view, proc);
}

}  // namespace procscope
