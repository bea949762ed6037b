#include "overlay/dialogs/file_browser.h"

#include <algorithm>
#include <utility>

#include "guest/error.h"
#include "guest/text.h"
#include "overlay/dialogs/dialog.h"
#include "overlay/widgets/widgets.h"
#include "platform/files.h"

namespace procscope::ui {
namespace fs = std::filesystem;
namespace {

fs::path home() {
  const fs::path folder = platform::home_folder();
  return folder.empty() ? "/" : folder;
}

}  // namespace

void FileBrowser::ask(FileRequest request) {
  request_ = std::move(request);
  name_ = request_->save_as;
  all_files_ = false;
  doomed_.clear();
  std::error_code error;
  enter(folder_.empty() ? fs::current_path(error) : folder_);
}

void FileBrowser::enter(const fs::path& folder) {
  focus_name_ = true;
  std::error_code error;
  fs::directory_iterator listing(folder, error);
  problem_ = error ? folder.string() + ": " + error.message() : "";
  if (error) return;

  folder_ = fs::weakly_canonical(folder, error);
  entries_.clear();
  for (; listing != fs::directory_iterator(); listing.increment(error)) {
    Entry entry{listing->path().filename().string(), listing->is_directory(error)};
    const bool wanted = entry.folder || request_->extensions.empty() ||
                        std::ranges::any_of(request_->extensions, [&](const std::string& ending) {
                          return matches_wildcard("*" + ending, entry.name);
                        });
    if (all_files_ || (wanted && !entry.name.starts_with('.')))
      entries_.push_back(std::move(entry));
  }
  if (folder_ == folder_.root_path()) {
    for (const fs::path& root : platform::root_folders()) {
      if (root != folder_) entries_.push_back({root.string(), true});
    }
  }
  std::ranges::sort(entries_, {}, [](const Entry& entry) {
    return std::pair(!entry.folder, lower_case(entry.name));
  });
}

bool FileBrowser::accept() {
  const std::string_view name = trim(name_);
  if (request_->is_name && request_->is_name(std::string(name))) {
    request_->chosen(name);
    return true;
  }
  const fs::path path = name.starts_with("~/") ? home() / name.substr(2) : folder_ / name;
  std::error_code error;
  if (fs::is_directory(path, error)) {
    name_ = request_->save_as;
    enter(path);
    return false;
  }
  focus_name_ = true;
  const bool exists = fs::exists(path, error);
  if (request_->save_as.empty() && !exists) {
    problem_ = path.string() + ": there is no such file.";
    return false;
  }
  if (!request_->save_as.empty() && exists && std::exchange(doomed_, path) != path) {
    problem_ = path.filename().string() + " is already there. Save again to replace it.";
    return false;
  }
  try {
    request_->chosen(path);
  } catch (const Error& failure) {
    problem_ = failure.what();
    return false;
  }
  folder_ = path.parent_path();
  return true;
}

bool FileBrowser::draw_entries() {
  const Entry* clicked = nullptr;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::kBackdrop);
  if (begin_child("entries", {0, above_buttons(2)}, 0, true)) {
    if (entries_.empty()) hint("Nothing in this folder fits.");
    for_each_in_sight(entries_.size(), [&](std::size_t i) {
      const Entry& entry = entries_[i];
      if (row(static_cast<int>(i), entry.name == name_)) clicked = &entry;
      clipped_text(printable(entry.name) + (entry.folder && !entry.name.ends_with('\\') ? "/" : ""),
                   entry.folder ? colour::kLink : colour::kText);
    });
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();

  if (clicked == nullptr) return false;
  if (clicked->folder) {
    enter(folder_ / clicked->name);
    return false;
  }
  return std::exchange(name_, clicked->name) == clicked->name && accept();
}

void FileBrowser::draw(bool escape) {
  if (!request_ || !begin_dialog("files", request_->title, {44, 30})) return;
  if (ImGui::Button("↑ Up")) enter(folder_.parent_path());
  ImGui::SameLine();
  if (ImGui::Button("Home")) enter(home());
  ImGui::SameLine();
  if (ImGui::Checkbox("All files", &all_files_)) enter(fs::path(folder_));
  ImGui::SameLine(0, em(1));
  clipped_text(printable(folder_.string()), colour::kDim);

  bool done = draw_entries();

  ImGui::SetNextItemWidth(-1);
  if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
  bool accepted = ImGui::InputTextWithHint(
      "##name", "a name, or a whole path", &name_,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  accepted |= ImGui::Button(request_->save_as.empty() ? "Open" : "Save", {em(5), 0});
  ImGui::SameLine();
  done |= ImGui::Button("Cancel", {em(5), 0}) || escape;
  ImGui::SameLine();
  clipped_text(printable(problem_), colour::kWarning);

  done = done || (accepted && accept());
  end_dialog(done);
  if (done) request_.reset();
}

}  // namespace procscope::ui
