#pragma once

#include <span>
#include <string>
#include <vector>

#include "debug/reply.h"

namespace procscope {

// Reports for programs, each as one line of JSON in ASCII, with no line end. Their fields are a
// contract: see docs/commands.md.

std::string show_json(const View& view);
std::string check_json(Frame frames, std::span<const Finding> findings);
std::string costs_json(const View& view);
std::string info_json(const View& view, const std::vector<std::string>& symbol_files);
std::string disassembly_json(Address address, const std::string& text);
std::string reply_json(const Reply& reply);

}  // namespace procscope
