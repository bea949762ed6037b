#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "trace/record.h"

namespace procscope {

/// Which procs started and ended in each frame of a run, in about 12 bytes for each proc. A proc is
/// identified by its name, or else its script's symbol, so that two builds can be compared.
class Story {
 public:
  /// The first difference between two runs.
  struct Parting {
    Frame frame = 0;
    /// Raw bytes; empty for a proc with neither a name nor a symbol.
    std::string proc;
    bool is_end = false;
    /// How often it happened in that frame, in each of the two runs.
    std::uint32_t old_count = 0, new_count = 0;
  };

  /// Takes each record of the run, including replayed records.
  void observe(const Record& record);
  /// The run has gone back to the start of `frame`.
  void go_back(Frame frame);
  /// Forgets the entries after the run's current position.
  void cut() { entries_.resize(next_); }

  /// Each story is complete up to the start of frame `old_frames` or `new_frames`, and may hold a
  /// part of that frame. The order within a frame is ignored.
  static std::optional<Parting> compare(const Story& old_story, Frame old_frames,
                                        const Story& new_story, Frame new_frames);

 private:
  struct Entry {
    std::uint32_t frame = 0;
    /// An index into `labels_`.
    std::uint32_t label : 31 = 0;
    std::uint32_t is_end : 1 = 0;
  };

  std::uint32_t intern(const std::string& label);
  void add(Frame frame, std::uint32_t label, bool is_end);

  std::vector<Entry> entries_;
  /// The run's current position, as an index into `entries_`.
  std::size_t next_ = 0;
  std::vector<std::string> labels_;
  std::unordered_map<std::string, std::uint32_t> label_indices_;
  /// By LifetimeId, since the record of an end names no script.
  std::vector<std::uint32_t> label_of_;
};

}  // namespace procscope
