#include <fmt/core.h>

#include "decode/script.h"
#include "explain/proc_data.h"
#include "guest/format.h"
#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/panels/native/calls.h"
#include "overlay/panels/panels.h"
#include "overlay/widgets/field_table.h"
#include "overlay/widgets/lifetime_text.h"
#include "overlay/widgets/linked_text.h"
#include "overlay/widgets/question.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

/// Begins a line of the summary, and leaves the cursor after its title.
void fact(std::string_view title) {
  const float x = ImGui::GetCursorPosX();
  text(title, colour::kDim);
  ImGui::SameLine();
  ImGui::SetCursorPosX(x + em(4));
}

void draw_title(std::string_view label, LifetimeId id, std::string_view state, ImU32 ink) {
  text(state, ink);
  ImGui::SameLine();
  const UseFont bold(Font::Bold);
  clipped_text(id != 0 ? fmt::format("{} #{}", label, id) : std::string(label));
}

void lifetime_link(const PanelContext& context, LifetimeId id) {
  if (link(fmt::format("{} #{}", lifetime_label(context.timeline, id), id))) {
    context.select_lifetime(id);
  }
}

/// "frame 12 by Battle #3", and under it the code that did it. A click on the frame sends
/// `go_there`.
void draw_cause(const PanelContext& context, std::string_view title, const Cause& cause,
                Request go_there) {
  fact(title);
  const std::string frame = fmt::format("frame {}", cause.frame);
  if (!can_move(context.view)) {
    text(frame);
  } else {
    if (link(frame, colour::kPast)) context.send(std::move(go_there));
    tooltip("Go to that moment");
  }
  if (cause.by != 0) {
    ImGui::SameLine(0, 0);
    text(" by ", colour::kDim);
    ImGui::SameLine(0, 0);
    lifetime_link(context, cause.by);
  }
  if (!cause.place()) return;
  fact("   from");
  if (!cause.instruction || !context.guest.memory.contains(cause.instruction)) {
    address_link(context, cause.place());
    return;
  }
  if (link(context.guest.symbols.describe(cause.instruction))) {
    context.show_script(place_of(context.guest, cause.instruction));
  }
  tooltip(describe_instruction_at(context.guest, cause.instruction));
}

void draw_script(const PanelContext& context, Address script) {
  fact("Script");
  if (context.guest.memory.contains(script)) {
    if (link(context.guest.symbols.describe(script))) context.show_script({script});
  } else {
    clipped_text(printable(context.guest.symbols.describe(script)));
  }
}

/// Whether the lifetime has ended at the moment that the view shows.
bool has_ended(const PanelContext& context, const Span& life) {
  const View& view = context.view;
  return !life.alive() && (!view.frame || (life.id <= view.tracker.last_id() &&
                                           view.snapshot.proc_with_id(life.id) == nullptr));
}

void draw_life(const PanelContext& context, const Span& life) {
  draw_script(context, life.script);
  if (life.parent != 0) {
    fact("Parent");
    lifetime_link(context, life.parent);
  }
  const Cause start = start_of(context.timeline, life);
  if (life.existing) {
    fact("Started");
    clipped_text(fmt::format("before frame {}, unseen", start.frame));
  } else {
    draw_cause(context, "Started", start, request::go_to_lifetime(life, false));
  }
  if (life.alive()) return;
  draw_cause(context, has_ended(context, life) ? "Ended" : "Will end",
             end_of(context.timeline, life), request::go_to_lifetime(life, true));
  fact("");
  wrapped_text(fmt::format("{}, after {}", how_it_ended(life.reason),
                           counted(life.end_frame() - life.start_frame(), "frame")),
               colour::kDim);
}

void draw_last_instructions(const PanelContext& context, const Lifetime& lifetime) {
  const UseFont mono(Font::Mono);
  for (const Dispatch& dispatch : lifetime.recent) {
    if (!dispatch.at) break;
    text(fmt::format("{:>6}", dispatch.frame), colour::kDim);
    tooltip("The frame in which it ran");
    ImGui::SameLine();
    std::string words = describe_instruction_at(context.guest, dispatch.at);
    if (dispatch.count > 1) words += fmt::format(" ×{}", dispatch.count);
    if (link(words, colour::kText)) context.show_script(place_of(context.guest, dispatch.at));
  }
}

class InspectorPanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    const Selection& selection = context.selection;
    const Proc* proc = context.selected_proc();
    const Span* life = context.timeline.find(selection.id);
    const Ap* ap = selection.ap ? context.view.snapshot.ap_in_slot(*selection.ap) : nullptr;
    if (proc != nullptr) {
      draw_proc(context, *proc);
      draw_pages(context, *proc, ap);
    } else if (life != nullptr) {
      const char* unended = context.view.frame ? "not started yet" : "still alive";
      draw_title(life->track->label, life->id, has_ended(context, *life) ? "ended" : unended,
                 colour::kDim);
      draw_life(context, *life);
      if (const Lifetime* lifetime = context.view.tracker.find(selection.id)) {
        heading("Last instructions");
        draw_last_instructions(context, *lifetime);
      }
    } else if (ap != nullptr) {
      heading(fmt::format("AP slot {}", ap->slot));
      draw_ap(context, *ap);
    } else {
      draw_why(context);
    }
  }

 private:
  enum class Page : std::uint8_t { Data, Header, Recent, Ap };
  static constexpr Frame kLongLag = 30;

  /// The full answer needs a replay, so while the game runs only the part that needs no replay is
  /// shown.
  void draw_why(const PanelContext& context) {
    const auto reply =
        context.view.registers ? why_.at_each_stop(context, request::why()) : nullptr;
    if (!context.view.snapshot.procs.empty()) heading("What the game waits for");
    if (reply && reply->why) {
      for (const std::string& sentence : reply->why->sentences) linked_text(context, sentence);
      const auto& failure = reply->why->failure;
      if (failure && failure->source) source_link(context, *failure->source, failure->caller);
    } else if (const Frame frames = context.view.frames_without_main_loop; frames > kLongLag) {
      // The procs only wait for the main loop, so none of them is to blame.
      wrapped_text(fmt::format("The main loop has not run for {} frames. {}", frames,
                               context.view.stop ? "Looking for the place where it is stuck…"
                                                 : "Pause the game to see where it is stuck."),
                   colour::kWarning);
    } else {
      for (const Bottleneck& root : bottlenecks(context.view.waits(context.guest)))
        linked_text(context, root.sentence);
    }
    hint("Select a proc to see what it waits for, who started it and what it holds.");
  }

  static void draw_proc(const PanelContext& context, const Proc& proc) {
    draw_title(proc_label(context.guest, proc), proc.id, to_string(proc.state),
               colour::of(proc.state));
    linked_text(context, why(context.view.waits(context.guest), proc).sentence);

    fact("Slot");
    text(fmt::format("{}, at {}", proc.slot, proc.address));
    const Lifetime* lifetime = context.view.tracker.find(proc.id);
    if (const Span* life = context.timeline.find(proc.id)) {
      draw_life(context, *life);
    } else {
      draw_script(context, proc.script);
    }
    if (lifetime != nullptr && lifetime->locked && proc.lock != 0) {
      draw_cause(context, "Locked", *lifetime->locked,
                 request::go_to_frame(lifetime->locked->frame));
    }
    ImGui::Spacing();
  }

  void draw_pages(const PanelContext& context, const Proc& proc, const Ap* ap) {
    const ProcLayout& layout = context.guest.profile.proc;
    const Lifetime* lifetime = context.view.tracker.find(proc.id);
    const auto offer = [&](const char* label, Page page, bool possible) {
      if (!possible && page_ == page) page_ = Page::Data;
      if (possible && page_button(label, page_ == page)) page_ = page;
    };
    offer("Own data", Page::Data, true);
    offer("Header", Page::Header, true);
    offer("Last instructions", Page::Recent, lifetime != nullptr && lifetime->recent[0].at);
    offer("AP", Page::Ap, ap != nullptr);
    ImGui::NewLine();

    // The engine sets the header at each start, so only the proc's own data can have leftovers.
    proc_.follow(
        context.view, {proc.address, layout.size}, proc.id,
        page_ == Page::Data ? context.view.leftovers.of(proc) : std::span<const std::uint8_t>());
    if (page_ == Page::Header) {
      proc_.draw_fields(context, layout.header);
    } else if (page_ == Page::Recent && lifetime != nullptr) {
      draw_last_instructions(context, *lifetime);
    } else if (page_ == Page::Ap && ap != nullptr) {
      draw_ap(context, *ap);
    } else {
      proc_.draw_fields(context, own_fields(context.guest, context.view.debug_info, proc));
      proc_.draw_words(context, layout.data_offset);
    }
  }

  void draw_ap(const PanelContext& context, const Ap& ap) {
    ap_.follow(context.view, {ap.address, context.guest.profile.ap_size});
    ap_.draw_fields(context, ap_fields());
  }

  Page page_ = Page::Data;
  Question why_;
  FieldTable proc_, ap_;
};

}  // namespace

std::unique_ptr<Panel> make_inspector_panel() { return std::make_unique<InspectorPanel>(); }

}  // namespace procscope::ui
