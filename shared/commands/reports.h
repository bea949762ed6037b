#pragma once

#include <span>
#include <string>
#include <vector>

#include "debug/reply.h"

namespace procscope {

// What the subcommands print. The JSON fields are a contract: see docs/commands.md.

Reply show_report(const View& view);
/// `symbol_files` has a line for each file that was read.
Reply info_report(const View& view, const std::vector<std::string>& symbol_files);
Reply profile_report(const View& view);
Reply check_report(const View& view, std::size_t ignored);
Reply disassembly_report(Address address, const std::string& text);
Reply why_report(const View& view, Why why);

}  // namespace procscope
