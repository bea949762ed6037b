#pragma once

#include <string>

#include "debug/reply.h"

namespace procscope {

inline Reply message(std::string text) { return {Reply::Kind::Message, std::move(text)}; }

/// For people: whole lines, with no control codes.
std::string reply_text(const Reply& reply);
/// For programs: one line of JSON in ASCII, with no line end.
std::string reply_json(const Reply& reply);

}  // namespace procscope
