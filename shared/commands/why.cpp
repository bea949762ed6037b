#include "commands/findings.h"
#include "commands/handlers.h"
#include "commands/native/calls.h"
#include "commands/reports.h"

namespace procscope {

namespace {

Json addresses_json(const std::vector<Address>& addresses) {
  return array_of(addresses, [](Address address) { return json_of(address); });
}

Json reading_json(const Reading& reading) {
  return {{"name", reading.name},
          {"address", json_of(reading.range.start)},
          {"size", reading.range.size},
          {"value", reading.value},
          {"writer", reading.writer ? blame_json(reading.writer) : Json()}};
}

Json why_json(const Why& why) {
  std::string all;
  for (const std::string& sentence : why.sentences) all += (all.empty() ? "" : " ") + sentence;
  Json json = {{"why", all}};
  if (why.wait) {
    json["chain"] = addresses_json(why.wait->chain);
    json["circular"] = why.wait->circular;
  } else {
    json["bottlenecks"] = array_of(why.bottlenecks, [](const Bottleneck& root) -> Json {
      return {{"proc", json_of(root.proc)},
              {"waiters", addresses_json(root.waiters)},
              {"why", root.sentence}};
    });
  }
  json["source"] = source_json(why.source);
  json["dead"] = why.dead;
  json["finding"] = why.failure ? finding_json(*why.failure) : Json();
  json["stopped_trees"] = array_of(why.stopped_trees, [](const StoppedTree& stopped) -> Json {
    return {{"tree", stopped.tree}, {"lock", stopped.lock ? reading_json(*stopped.lock) : Json()}};
  });
  json["reads"] = array_of(why.readings, reading_json);
  return json;
}

}  // namespace

Reply why_report(const View& view, Why why) {
  std::string text;
  for (const std::string& sentence : why.sentences) text += sentence + '\n';
  if (why.dead) text += code_text(view, why.failure->source, why.failure->stack);
  Reply reply = result(text, why_json(why));
  reply.why = std::make_shared<const Why>(std::move(why));
  return reply;
}

handlers::Result handlers::why(Debugger& debugger, Arguments& arguments) {
  const auto view = debugger.view();
  const Proc* proc = arguments.empty() ? nullptr : &arguments.proc(*view);
  arguments.finish();
  return why_report(*view, debugger.why(proc));
}

}  // namespace procscope
