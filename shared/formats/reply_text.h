#pragma once

#include <string>

#include "debug/reply.h"

namespace procscope {

/// A reply for people, as whole lines with no control codes.
std::string reply_text(const Reply& reply);

}  // namespace procscope
