#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "overlay/panel_context.h"

namespace procscope::ui {

/// Asks for a file to open or to write. It starts in the folder where it last was.
class FileBrowser {
 public:
  void ask(FileRequest request);
  bool is_open() const { return request_.has_value(); }
  void draw(bool escape);

 private:
  struct Entry {
    std::string name;
    bool folder = false;
  };

  void enter(const std::filesystem::path& folder);
  /// These return whether the question has been answered.
  bool draw_entries();
  bool accept();

  std::optional<FileRequest> request_;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  bool all_files_ = false;
  /// What is typed: a name in `folder_`, or a whole path.
  std::string name_;
  bool focus_name_ = false;
  /// Why the last step did not work.
  std::string problem_;
  /// The file that the user has been warned about replacing.
  std::filesystem::path doomed_;
};

}  // namespace procscope::ui
