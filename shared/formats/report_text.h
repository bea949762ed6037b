#pragma once

#include <span>
#include <string>
#include <vector>

#include "debug/view.h"

namespace procscope {

// Reports for people, each as whole lines with no control codes.

/// As in "Fade (#41)".
std::string proc_title(const Guest& guest, const Proc& proc);

/// The trees, and any damage.
std::string tree_text(const View& view);
std::string aps_text(const View& view);
/// All that `show` prints.
std::string show_text(const View& view);
std::string findings_text(std::span<const Finding> findings);
std::string costs_text(const View& view);
/// `symbol_files` has a line for each file that was read.
std::string info_text(const View& view, const std::vector<std::string>& symbol_files);

/// Pads the cells so that they line up. The columns in `right` are aligned to the right.
std::string table_text(const std::vector<std::vector<std::string>>& rows,
                       std::initializer_list<std::size_t> right = {});

}  // namespace procscope
