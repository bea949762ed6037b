#include "overlay/settings/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "guest/error.h"
#include "guest/file.h"
#include "guest/text.h"
#include "platform/files.h"

namespace procscope {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Companions, symbols, patch, state)
}

namespace procscope::ui {
namespace {

using Json = nlohmann::json;

constexpr int kVersion = 1;
constexpr std::size_t kRecentLimit = 10;

/// Calls `visit` with the key and the member of each setting that is stored as it is.
template <typename SomeSettings, typename Visit>
void for_each_plain(SomeSettings& settings, Visit visit) {
  visit("width", settings.width);
  visit("height", settings.height);
  visit("zoom", settings.zoom);
  visit("splits", settings.splits);
  visit("tab", settings.tab);
  visit("integer_scaling", settings.integer_scaling);
  visit("floating", settings.floating);
  visit("opacity", settings.opacity);
  visit("sound", settings.sound);
  visit("volume", settings.volume);
  visit("recent", settings.recent);
  visit("breakpoints", settings.breakpoints);
  visit("companions", settings.companions);
  visit("layout", settings.layout);
}

/// A kind of thing that a game button can be bound to.
struct Device {
  const char* key;
  int Binding::*code;
  std::string (*name)(int);
  std::optional<int> (*parse)(std::string_view);
};
constexpr Device kDevices[] = {
    {"keys", &Binding::key, key_name, parse_key},
    {"gamepad", &Binding::pad_button, pad_button_name, parse_pad_button},
};

void read_bindings(const Json& names, const Device& device, Bindings& bindings) {
  for (const auto& [button, name] : names.get<std::map<std::string, std::string>>()) {
    std::size_t index = 0;
    while (index < bindings.size() && !equal_ignoring_case(binding_name(index), button)) ++index;
    const auto code = device.parse(name);
    if (index == bindings.size() || (!code && !name.empty())) {
      throw Error(fmt::format(R"("{}": "{}" under "{}" is not a game button and its key)",
                              printable(button), printable(name), device.key));
    }
    bindings[index].*device.code = code.value_or(kUnbound);
  }
}

Settings parse(const Json& json) {
  if (const int version = json.at("version").get<int>(); version > kVersion) {
    throw Error(fmt::format("it is version {}, from a later procscope", version));
  }
  Settings settings;
  for_each_plain(settings, [&](const char* key, auto& value) { value = json.value(key, value); });
  for (const Device& device : kDevices) {
    if (json.contains(device.key)) read_bindings(json[device.key], device, settings.bindings);
  }
  settings.width = std::clamp(settings.width, Settings::kSmallestWidth, Settings::kLargestSide);
  settings.height = std::clamp(settings.height, Settings::kSmallestHeight, Settings::kLargestSide);
  settings.zoom = std::clamp(settings.zoom, Settings::kSmallestZoom, Settings::kLargestZoom);
  settings.opacity = std::clamp(settings.opacity, Settings::kLeastOpacity, 1.0F);
  settings.volume = std::clamp(settings.volume, 0.0F, 1.0F);
  return settings;
}

}  // namespace

void Settings::add_recent(const std::string& target) {
  std::erase(recent, target);
  recent.insert(recent.begin(), target);
  recent.resize(std::min(recent.size(), kRecentLimit));
}

std::filesystem::path settings_path() { return platform::settings_folder() / "window.json"; }

Settings read_settings(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return {};
  const Bytes bytes = read_file(path, "settings file", 16 * kMebibyte);
  const auto refusal = [&](std::string_view why) {
    return Error(fmt::format(
        "{}: cannot use these settings: {}. Until you fix or delete the file, the window uses "
        "its defaults and keeps no changes.",
        path.string(), printable(why)));
  };
  try {
    return parse(Json::parse(bytes, nullptr, true, /*ignore_comments=*/true));
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw refusal(what.substr(what.find(' ') + 1));
  } catch (const Error& error) {
    throw refusal(error.what());
  }
}

void write_settings(const std::filesystem::path& path, const Settings& settings) {
  Json json = {{"version", kVersion}};
  for_each_plain(settings, [&](const char* key, const auto& value) { json[key] = value; });
  for (const Device& device : kDevices) {
    for (std::size_t i = 0; i < settings.bindings.size(); ++i) {
      json[device.key][std::string(binding_name(i))] =
          device.name(settings.bindings[i].*device.code);
    }
  }
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(path.parent_path(), reported_by_the_write);
  platform::save_file(path,
                      as_bytes(json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"));
}

}  // namespace procscope::ui
