#include "formats/logs/json_string.h"

#include <nlohmann/json.hpp>

namespace procscope {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/true,
                                   nlohmann::json::error_handler_t::replace);
}

}  // namespace procscope
