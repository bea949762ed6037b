#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "debug/view.h"
#include "formats/output_guard.h"

namespace procscope {

/// The output files that the user has asked a Run to write. Each method throws Error, having
/// changed nothing, if a file is refused.
class OutputFiles {
 public:
  /// `inputs` are the files that the run was opened with, which no command may write over.
  OutputFiles(Run& run, std::vector<std::filesystem::path> inputs)
      : run_(run), inputs_(std::move(inputs)) {}

  /// An empty path closes the file.
  void set_log(const std::filesystem::path& path, bool instructions, bool event_scripts = false);
  void set_input_file(Outputs::InputFile which, const std::filesystem::path& path);
  /// Refuses a file that this run reads or writes, and an existing one of another kind.
  void guard(const std::filesystem::path& path, OutputKind kind) const;

  /// The files being written. One that has been closed, or has failed, is left out.
  OutputPaths paths() const;

 private:
  Run& run_;
  std::vector<std::filesystem::path> inputs_;
  OutputPaths paths_;
};

}  // namespace procscope
