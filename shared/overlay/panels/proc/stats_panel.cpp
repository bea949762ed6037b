#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "explain/life_stats.h"
#include "overlay/panels/panels.h"
#include "overlay/widgets/lifetime_text.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

/// A row of either table. Its text is formatted once, so that it is quick to sort and to draw.
struct StatsRow {
  struct Cell {
    double number = 0;
    std::string text;
  };

  Address script;
  LifetimeId id = 0;
  std::vector<Cell> cells;
};

struct StatsColumn {
  const char* title;
  /// In ems. Columns with 0 share the remaining width.
  float width = 0;
};

constexpr auto kScriptColumns = std::to_array<StatsColumn>({{"Script"},
                                                            {"Lives", 3.6F},
                                                            {"Alive", 3.4F},
                                                            {"Min", 3},
                                                            {"Mean", 3.8F},
                                                            {"Max", 3},
                                                            {"Started by"},
                                                            {"Ended by"}});
constexpr auto kLifeColumns = std::to_array<StatsColumn>(
    {{"Id", 3.6F}, {"Start", 3.8F}, {"End", 3.8F}, {"Frames", 4.4F}, {"Started by"}, {"Ended by"}});
/// The list of one script's lives keeps only the newest.
constexpr std::size_t kMostLivesListed = 5'000;

StatsRow::Cell number_cell(std::optional<std::uint64_t> number, const char* otherwise = "-") {
  if (!number) return {-1, otherwise};
  return {static_cast<double>(*number), std::to_string(*number)};
}

StatsRow script_row(const LifeNames& names, const ScriptStats& stats) {
  const auto length = [&](Frame frames) {
    return number_cell(stats.measured != 0 ? std::optional(frames) : std::nullopt);
  };
  StatsRow::Cell mean = number_cell(std::nullopt);
  if (stats.measured != 0) mean = {stats.mean(), fmt::format("{:.1f}", stats.mean())};
  return {stats.script,
          0,
          {{0, names.label(stats.script)},
           number_cell(stats.lives),
           number_cell(stats.alive.size()),
           length(stats.shortest),
           mean,
           length(stats.longest),
           {0, main_starter(names, stats)},
           {0, main_ender(names, stats)}}};
}

StatsRow life_row(const LifeNames& names, const Life& life) {
  const std::string ender = life.lost ? "lost in a gap" : describe_ender(names, life.ender);
  return {life.script,
          life.id,
          {number_cell(life.id),
           number_cell(life.start),
           number_cell(life.end, "alive"),
           number_cell(life.length()),
           {0, life.existing ? "already alive" : names.describe(life.starter)},
           {0, life.end ? ender : ""}}};
}

class StatsPanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    refresh(context);
    if (script_) {
      if (link("All scripts")) return choose({});
      ImGui::SameLine();
      clipped_text(title_);
    }
    if (context.timeline.partial())
      clipped_text(what_was_dropped(context.timeline), colour::kWarning);
    if (rows_.empty())
      return hint("How often each script has lived, and for how long, shows here.");

    const bool of_lives = static_cast<bool>(script_);
    const StatsRow* clicked = of_lives ? draw_table(context, "lives", kLifeColumns)
                                       : draw_table(context, "scripts", kScriptColumns);
    if (clicked == nullptr) return;
    if (of_lives) {
      context.select_lifetime(clicked->id);
    } else {
      choose(clicked->script);
    }
  }

 private:
  using Stamp = std::tuple<std::size_t, Frame, std::optional<Position>>;

  void choose(Address script) {
    script_ = script;
    counted_.reset();
  }

  /// Counting takes longer as lifetimes are added, so the time between refreshes grows with them.
  void refresh(const PanelContext& context) {
    const Timeline& timeline = context.timeline;
    const std::optional<Stop>& stop = context.view.stop;
    const Stamp stamp{timeline.lifetime_count(), timeline.last_frame(),
                      stop ? std::optional(stop->position) : std::nullopt};
    if (counted_ == stamp) return;
    if (counted_ && context.now < next_count_) {
      context.requests.animating = true;
      return;
    }
    counted_ = stamp;
    next_count_ = context.now + 0.25 + static_cast<double>(timeline.lifetime_count()) / 50'000;
    rows_.clear();
    sorted_ = false;
    if (script_) {
      list_lives(context);
    } else {
      LifeStats stats;
      const LifeNames names =
          read_lives(timeline, context.guest.symbols, [&](const Life& life) { stats.add(life); });
      for (const ScriptStats& script : stats.scripts()) rows_.push_back(script_row(names, script));
    }
  }

  void list_lives(const PanelContext& context) {
    std::vector<Life> lives;
    const LifeNames names =
        read_lives(context.timeline, context.guest.symbols, [&](const Life& life) {
          if (life.script == script_) lives.push_back(life);
        });
    title_ = fmt::format("{}: {}", names.label(script_), counted(lives.size(), "lifetime"));
    std::ranges::sort(lives, std::ranges::greater(), &Life::id);
    if (lives.size() > kMostLivesListed) {
      lives.resize(kMostLivesListed);
      title_ += fmt::format(", of which these are the newest {}", lives.size());
    }
    for (const Life& life : lives) rows_.push_back(life_row(names, life));
  }

  /// Returns the row that was clicked, or null.
  const StatsRow* draw_table(const PanelContext& context, const char* name,
                             std::span<const StatsColumn> columns) {
    // A narrow pane leaves out "Started by" and "Ended by". The list of lifetimes still has them.
    if (!script_ && ImGui::GetContentRegionAvail().x < em(44))
      columns = columns.first(columns.size() - 2);
    const int count = static_cast<int>(columns.size());
    if (!ImGui::BeginTable(
            fmt::format("{}{}", name, count).c_str(), count,
            ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Sortable))
      return nullptr;
    ImGui::TableSetupScrollFreeze(0, 1);
    for (const StatsColumn& column : columns) {
      ImGuiTableColumnFlags flags =
          column.width != 0
              ? ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_PreferSortDescending
              : ImGuiTableColumnFlags_WidthStretch;
      if (&column == &columns[1]) flags |= ImGuiTableColumnFlags_DefaultSort;
      ImGui::TableSetupColumn(column.title, flags, em(column.width));
    }
    ImGui::TableHeadersRow();
    if (ImGuiTableSortSpecs* specs = ImGui::TableGetSortSpecs(); specs->SpecsDirty || !sorted_) {
      sort_rows(rows_, [](const StatsRow& it, int column) {
        const StatsRow::Cell& cell = it.cells[static_cast<std::size_t>(column)];
        return std::tie(cell.number, cell.text);
      });
      specs->SpecsDirty = false;
      sorted_ = true;
    }

    const StatsRow* clicked = nullptr;
    for_each_in_sight(rows_.size(), [&](std::size_t i) {
      const StatsRow& shown = rows_[i];
      for (std::size_t column = 0; column < columns.size(); ++column) {
        ImGui::TableNextColumn();
        if (column == 0 &&
            row(static_cast<int>(i), shown.id != 0 && shown.id == context.selection.id))
          clicked = &shown;
        clipped_text(shown.cells[column].text);
      }
    });
    ImGui::EndTable();
    return clicked;
  }

  /// The script whose lifetimes are listed. Null while the summary of all scripts is shown.
  Address script_;
  std::string title_;
  std::vector<StatsRow> rows_;
  bool sorted_ = false;
  std::optional<Stamp> counted_;
  double next_count_ = 0;
};

}  // namespace

std::unique_ptr<Panel> make_stats_panel() { return std::make_unique<StatsPanel>(); }

}  // namespace procscope::ui
