#include "engines/findings.h"

#include <bit>
#include <utility>

#include "engines/ap/rules.h"
#include "engines/battle/rules.h"
#include "engines/event/rules.h"

namespace procscope {

namespace {

constexpr std::array kRules = {pool_overflow_rule,    pool_pressure_rule,
                               ap_overflow_rule,      ap_leak_rule,
                               ap_bad_animation_rule, stale_end_rule,
                               end_dead_proc_rule,    double_free_rule,
                               orphan_rule,           missing_label_rule,
                               bad_opcode_rule,       bad_callback_rule,
                               deadlock_rule,         lock_underflow_rule,
                               script_loop_rule,      corruption_rule,
                               event_error_rule,      event_missing_label_rule,
                               event_no_end_rule,     event_loop_rule,
                               event_overflow_rule,   event_bad_instruction_rule,
                               battle_freeze_rule};
static_assert(kRules.size() <= 32, "Findings keeps a bit for each");

}  // namespace

std::span<const FindingKind> finding_kinds() {
  static const auto kinds = [] {
    std::array<FindingKind, kRules.size()> all;
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = kRules[i]()->kind();
    return all;
  }();
  return kinds;
}

Findings::ActiveRule::ActiveRule(std::unique_ptr<Rule> rule, const Profile& profile,
                                 EventMask available)
    : kind(rule->kind().name), rule_(std::move(rule)) {
  const Rule::Needs needs = rule_->needs(profile, available);
  events = (needs.events & available) | EventMask{EventKind::Reset, EventKind::Gap};
  with_memory = needs.with_memory & available;
  instructions = needs.instructions;
  sweeps = needs.sweeps;
}

Findings::ActiveRule::ActiveRule(const ActiveRule& other) { *this = other; }

Findings::ActiveRule& Findings::ActiveRule::operator=(const ActiveRule& other) {
  if (this == &other) return *this;
  kind = other.kind;
  events = other.events;
  with_memory = other.with_memory;
  instructions = other.instructions;
  sweeps = other.sweeps;
  rule_ = other->clone();
  return *this;
}

Findings::ActiveRule::~ActiveRule() = default;

Findings::Findings(const Profile& profile, EventMask available) : available_(available) {
  rules_.reserve(kRules.size());
  for (const auto& make : kRules) {
    std::unique_ptr<Rule> rule = make();
    if (!rule->needs(profile, available).active) continue;
    const EventMask events = rules_.emplace_back(std::move(rule), profile, available).events;
    observed_ |= events;
    for (std::size_t kind = 0; kind < observers_.size(); ++kind) {
      if (events.has(static_cast<EventKind>(kind))) observers_[kind] |= 1U << (rules_.size() - 1);
    }
  }
}

void Findings::choose_rules(const Profile& profile, EventMask available) {
  Findings fresh(profile, available);
  fresh.log_ = std::move(log_);
  *this = std::move(fresh);
}

std::vector<std::string_view> Findings::active_kinds() const {
  std::vector<std::string_view> names;
  names.reserve(rules_.size());
  for (const ActiveRule& rule : rules_) names.push_back(rule.kind);
  return names;
}

EventMask Findings::events() const {
  // The rules ask the Tracker who is running, who locked a proc and who drew an AP.
  const EventMask tracked = Tracker::kLifetimeEvents | Tracker::kTurnEvents |
                            EventMask{EventKind::Lock, EventKind::ApDraw};
  return (observed_ | tracked) & available_;
}

EventMask Findings::events_with_memory() const {
  EventMask kinds = {EventKind::FrameEnd};
  for (const ActiveRule& rule : rules_) kinds |= rule.with_memory;
  return kinds & available_;
}

void Findings::observe(const Event& event, const Guest& guest, const Tracker& tracker) {
  log_.touched.clear();
  if (!observed_.has(event.kind)) return;
  RuleContext context(log_, available_, guest, &tracker, &event, event.frame);
  for (auto rest = observers_[static_cast<std::size_t>(event.kind)]; rest != 0; rest &= rest - 1) {
    const ActiveRule& rule = rules_[static_cast<std::size_t>(std::countr_zero(rest))];
    context.kind_ = rule.kind;
    rule->observe(context, event);
  }
  if (event.kind == EventKind::Instruction) examine(context, event);
  if (event.kind == EventKind::FrameEnd && event.frame % kSweepPeriod == 0) sweep(context);
}

void Findings::inspect(const Guest& guest, std::optional<Frame> frame) {
  RuleContext context(log_, available_, guest, nullptr, nullptr, frame);
  for (const ActiveRule& rule : rules_) {
    context.kind_ = rule.kind;
    rule->inspect(context);
  }
}

std::size_t Findings::size_in_bytes() const {
  // About what a rule remembers of a busy game.
  constexpr std::size_t kRuleSize = 256;
  std::size_t size = sizeof(*this) + rules_.size() * (sizeof(ActiveRule) + kRuleSize);
  for (const Finding& finding : log_.all) size += sizeof(finding) + finding.message.size();
  return size;
}

void Findings::examine(RuleContext& context, const Event& event) {
  const Subject who = context.subject(event.proc);
  Examined& entry = examined_[(event.address.value() * 0x9E3779B1U >> 16U) % examined_.size()];
  if (entry.at == event.address && entry.script == who.script) return;

  const std::size_t touched = log_.touched.size();
  for (const ActiveRule& rule : rules_) {
    if (!rule.instructions) continue;
    context.kind_ = rule.kind;
    rule->examine(context, who, event.address);
  }
  if (log_.touched.size() == touched) entry = {event.address, who.script};
}

void Findings::sweep(RuleContext& context) {
  // A script in RAM may have been replaced.
  examined_ = {};
  log_.sighted_before = std::exchange(log_.sighted, {});
  context.sweeping_ = true;
  for (const ActiveRule& rule : rules_) {
    if (!rule.sweeps) continue;
    context.kind_ = rule.kind;
    rule->inspect(context);
  }
}

}  // namespace procscope
