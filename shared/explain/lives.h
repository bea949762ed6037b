#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "trace/timeline.h"

namespace procscope {

/// Who started or ended a proc.
struct Doer {
  /// The script of the proc whose turn it was. Null if it was outside any proc's turn.
  Address script;
  /// The script's instruction that did it, or else the native call.
  Address place;
  /// Only for an end.
  EndReason reason = EndReason::Unknown;

  // NOLINTNEXTLINE(modernize-use-nullptr): as for Address.
  auto operator<=>(const Doer&) const = default;
};

/// One lifetime of a proc, as far as it was seen.
struct Life {
  LifetimeId id = 0;
  Address script;
  Frame start = 0;
  /// Empty while it is alive.
  std::optional<Frame> end;
  /// The proc was alive before tracing began, so `start` is only when it was first seen.
  bool existing = false;
  /// The proc disappeared during a gap, so `end` is only when it was last seen.
  bool lost = false;
  Doer starter, ender;

  /// Empty unless both its start and its end were seen.
  std::optional<Frame> length() const {
    return end && *end >= start && !existing && !lost ? std::optional(*end - start) : std::nullopt;
  }
};

/// The names of the addresses in a set of lifetimes.
struct LifeNames {
  /// As raw bytes, by the script's address: the name of its first proc.
  std::unordered_map<Address, std::string> procs;
  /// Of scripts and of places, as in "Routine+0x10".
  std::unordered_map<Address, std::string> symbols;

  std::optional<std::string> name(Address script) const;
  std::optional<std::string> symbol(Address address) const;
  /// The name, else the symbol, else the address. These two are printable.
  std::string label(Address script) const;
  /// As in "Chapter, at StartUnit+0x1C".
  std::string describe(const Doer& doer) const;
};

using LifeSink = std::function<void(const Life&)>;

/// Turns a log's records into lives, and keeps only those that have not ended.
class LifeReader : public RecordSink {
 public:
  /// `sink` gets each life when it ends, and those that are still alive at close().
  explicit LifeReader(LifeSink sink) : sink_(std::move(sink)) {}

  void write(const Record& record) override;
  void close() override;

  const LifeNames& names() const { return names_; }
  std::uint64_t gaps() const { return gaps_; }

 private:
  void start(Frame frame, const ProcStarted& started);
  void end(Frame frame, const ProcEnded& ended);
  template <typename ProcRecord>
  Doer doer_of(const ProcRecord& record);
  Address script_of(LifetimeId id) const;

  LifeSink sink_;
  LifeNames names_;
  std::map<LifetimeId, Life> alive_;
  /// The most recently ended lifetimes, with their scripts. A proc's turn can continue after its
  /// end.
  std::array<std::pair<LifetimeId, Address>, 256> just_ended_{};
  std::size_t ends_ = 0;
  std::uint64_t gaps_ = 0;
  std::optional<Frame> gap_frame_;
};

/// Gives `sink` each life that `timeline` holds, in no special order, and returns their names.
LifeNames read_lives(const Timeline& timeline, const SymbolTable& symbols, const LifeSink& sink);

}  // namespace procscope
