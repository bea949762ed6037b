#include "commands/reports/stats.h"

#include <fmt/core.h>

#include "commands/output/json.h"
#include "commands/output/table.h"
#include "explain/life_stats.h"
#include "formats/log_reader.h"
#include "formats/log_symbols.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

constexpr std::size_t kPrintedAtOnce = 64 * 1024;
constexpr std::size_t kMostIdsShown = 20;

Json doer_json(const LifeNames& names, const Doer& doer) {
  return {{"script", json_of(doer.script)},
          {"name", json_of(names.name(doer.script))},
          {"at", json_of(doer.place)},
          {"at_symbol", json_of(names.symbol(doer.place))}};
}

Json ender_json(const LifeNames& names, const Doer& ender) {
  Json json = doer_json(names, ender);
  json["reason"] = to_string(ender.reason);
  return json;
}

Json life_json(const LifeNames& names, const Life& life) {
  return {{"id", life.id},
          {"script", json_of(life.script)},
          {"start", life.start},
          {"end", json_of(life.end)},
          {"frames", json_of(life.length())},
          {"existing", life.existing},
          {"lost", life.lost},
          {"started_by", life.existing ? Json() : doer_json(names, life.starter)},
          {"ended_by", life.end && !life.lost ? ender_json(names, life.ender) : Json()}};
}

std::string life_text(const LifeNames& names, const Life& life) {
  std::string text = fmt::format("{} #{}: ", names.label(life.script), life.id);
  text += life.existing ? fmt::format("already alive in frame {}; ", life.start)
                        : fmt::format("started in frame {} by {}; ", life.start,
                                      names.describe(life.starter));
  if (!life.end) return text + "still alive\n";
  if (life.lost) return text + fmt::format("lost in a gap in frame {}\n", *life.end);
  text += fmt::format("ended in frame {} by {}", *life.end, describe_ender(names, life.ender));
  const auto length = life.length();
  return text + (length ? "; " + counted(*length, "frame") : "") + '\n';
}

Json script_stats_json(const LifeNames& names, const ScriptStats& stats) {
  const auto tally = [&](const ScriptStats::Tally& doers, const auto& convert) {
    return array_of(by_count(doers), [&](const auto& entry) {
      Json json = convert(names, entry.first);
      json["count"] = entry.second;
      return json;
    });
  };
  const Json frames = {{"measured", stats.measured},
                       {"shortest", stats.shortest},
                       {"mean", stats.mean()},
                       {"longest", stats.longest}};
  return {{"script", json_of(stats.script)},
          {"name", json_of(names.name(stats.script))},
          {"symbol", json_of(names.symbol(stats.script))},
          {"lives", stats.lives},
          {"alive", stats.alive},
          {"existing", stats.existing},
          {"lost", stats.lost},
          {"frames", stats.measured != 0 ? frames : Json()},
          {"started_by", tally(stats.starters, doer_json)},
          {"ended_by", tally(stats.enders, ender_json)}};
}

std::string scripts_table(const LifeNames& names, const std::vector<ScriptStats>& scripts) {
  Rows rows = {
      {"script", "lives", "alive", "shortest", "mean", "longest", "started by", "ended by"}};
  for (const ScriptStats& stats : scripts) {
    const auto length = [&](const std::string& text) { return stats.measured != 0 ? text : "-"; };
    rows.push_back({names.label(stats.script), std::to_string(stats.lives),
                    std::to_string(stats.alive.size()), length(std::to_string(stats.shortest)),
                    length(fmt::format("{:.1f}", stats.mean())),
                    length(std::to_string(stats.longest)), main_starter(names, stats),
                    main_ender(names, stats)});
  }
  return table_text(rows, {1, 2, 3, 4, 5});
}

std::string script_stats_text(const LifeNames& names, const ScriptStats& stats) {
  std::string text =
      fmt::format("\n{}: {}", names.label(stats.script), counted(stats.lives, "lifetime"));
  if (stats.measured != 0) {
    text += stats.shortest == stats.longest
                ? ", of " + counted(stats.longest, "frame")
                : fmt::format(", of {} to {} frames, {:.1f} on average", stats.shortest,
                              stats.longest, stats.mean());
  }
  Rows rows;
  const auto add = [&](std::uint64_t count, const std::string& what) {
    if (count != 0) rows.push_back({"  " + std::to_string(count), what});
  };
  for (const auto& [doer, count] : by_count(stats.starters)) {
    add(count, "started by " + names.describe(doer));
  }
  add(stats.existing, "already alive");
  for (const auto& [doer, count] : by_count(stats.enders)) {
    const bool says_where = doer.reason == EndReason::Script || doer.reason == EndReason::Parent;
    add(count, "ended by " + describe_ender(names, doer) +
                   (says_where && doer.place ? " (" + names.describe(doer) + ")" : ""));
  }
  add(stats.lost, "lost in a gap");
  std::string ids;
  for (std::size_t i = 0; i < std::min(stats.alive.size(), kMostIdsShown); ++i) {
    ids += fmt::format(" #{}", stats.alive[i]);
  }
  add(stats.alive.size(),
      "still alive:" + ids + (stats.alive.size() > kMostIdsShown ? " ..." : ""));
  return text + '\n' + table_text(rows, {0});
}

/// Notes on why the figures may be incomplete.
std::string stats_caveats(const LogSummary& log, std::uint64_t gaps) {
  std::string text;
  if (log.cut_short) text += "The log was cut short, and is read up to there.\n";
  if (!log.header.exact) text += "The log was made from snapshots, which miss short lives.\n";
  if (gaps != 0) {
    text += fmt::format("The log has {}. A proc that lived through one counts twice.\n",
                        counted(gaps, "gap"));
  }
  return text;
}

class StatsReport {
 public:
  StatsReport(const StatsQuery& query, const std::function<void(std::string_view)>& print)
      : query_(query),
        print_(print),
        id_(query.proc.starts_with('#') ? parse_number(query.proc.substr(1)) : std::nullopt),
        reader_([this](const Life& life) { add(life); }) {}

  void run(const SymbolTable& symbols) {
    if (query_.json) pending_ = lists_lives() ? R"({"schema":1,"lives":[)" : R"({"schema":1,)";
    LogSymbols named(reader_, symbols);
    const LogSummary log = read_log(query_.log, named);
    reader_.close();
    if (lists_lives() && lives_ == 0) {
      throw Error(
          fmt::format("{0} has no proc \"{1}\". \"procscope stats {0}\" lists those it has.",
                      query_.log.string(), printable(query_.proc)));
    }
    print_(pending_ + (query_.json ? closing_json(log) : closing_text(log)));
  }

 private:
  bool lists_lives() const { return !query_.proc.empty(); }

  bool is_wanted(const Life& life) {
    if (id_) return life.id == *id_;
    const auto fits = [&](const std::optional<std::string>& text) {
      return text && (matches_wildcard(query_.proc, *text) ||
                      matches_wildcard(query_.proc, printable(*text)));
    };
    const LifeNames& names = reader_.names();
    return fits(names.name(life.script)) || fits(names.symbol(life.script)) || query_.proc == "*" ||
           parse_address(query_.proc) == life.script;
  }

  void add(const Life& life) {
    if (query_.quit != nullptr && *query_.quit) throw Error("Stopped before the end of the log.");
    if (lists_lives() && !is_wanted(life)) return;
    stats_.add(life);
    ++lives_;
    if (!lists_lives()) return;
    if (query_.json && lives_ > 1) pending_ += ',';
    pending_ += query_.json ? json_line(life_json(reader_.names(), life))
                            : life_text(reader_.names(), life);
    if (pending_.size() >= kPrintedAtOnce) print_(std::exchange(pending_, {}));
  }

  std::string closing_json(const LogSummary& log) const {
    const Json scripts = array_of(stats_.scripts(), [&](const ScriptStats& stats) {
      return script_stats_json(reader_.names(), stats);
    });
    const std::string object = json_line({{"game", log.header.game},
                                          {"exact", log.header.exact},
                                          {"frames", log.length},
                                          {"cut_short", log.cut_short},
                                          {"gaps", reader_.gaps()},
                                          {"lifetimes", lives_},
                                          {"scripts", scripts}});
    // The object's opening brace has been written already.
    return (lists_lives() ? "]," : "") + object.substr(1) + '\n';
  }

  std::string closing_text(const LogSummary& log) const {
    const std::vector<ScriptStats> scripts = stats_.scripts();
    std::string text;
    if (lists_lives()) {
      for (const ScriptStats& stats : scripts) text += script_stats_text(reader_.names(), stats);
    } else {
      text = fmt::format("{} of {} in {}. Lengths are in frames.\n", counted(lives_, "lifetime"),
                         counted(scripts.size(), "script"), counted(log.length, "frame"));
      if (!scripts.empty()) text += scripts_table(reader_.names(), scripts);
    }
    return text + stats_caveats(log, reader_.gaps());
  }

  const StatsQuery& query_;
  const std::function<void(std::string_view)>& print_;
  std::optional<LifetimeId> id_;
  LifeReader reader_;
  LifeStats stats_;
  std::uint64_t lives_ = 0;
  std::string pending_;
};

}  // namespace

void print_stats(const StatsQuery& query, const SymbolTable& symbols,
                 const std::function<void(std::string_view)>& print) {
  StatsReport(query, print).run(symbols);
}

}  // namespace procscope
