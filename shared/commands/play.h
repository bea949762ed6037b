// Playing the game, and writing it to files. Each function throws Error.
#pragma once

#include <filesystem>

#include "debug/reply.h"
#include "history/outputs.h"

namespace procscope {

Reply reset_game(Debugger& debugger);
Reply save_state(Debugger& debugger, const std::filesystem::path& path);
/// If the game is stopped, this starts a move and returns nullopt: the move's stop is the reply.
std::optional<Reply> load_state(Debugger& debugger, const std::filesystem::path& path);

/// An empty path closes the file.
Reply log_to(Debugger& debugger, const std::filesystem::path& path, bool instructions,
             bool event_scripts);
Reply record_to(Debugger& debugger, const std::filesystem::path& path, Outputs::InputFile which);

}  // namespace procscope
