#include "overlay/widgets/japanese_font.h"

#include <algorithm>
#include <array>
#include <vector>

#include "guest/text.h"
#include "platform/files.h"

namespace procscope::ui {

bool needs_japanese_font(std::string_view text) {
  // These bytes begin U+3000 to U+9FFF, and the half-width and full-width forms.
  return std::ranges::any_of(as_bytes(text), [](std::uint8_t byte) {
    return (byte >= 0xE3 && byte <= 0xE9) || byte == 0xEF;
  });
}

std::filesystem::path find_japanese_font() {
  namespace fs = std::filesystem;
  constexpr std::array<std::string_view, 10> kFiles = {"notosanscjk-regular.ttc",
                                                       "notosanscjkjp-regular.otf",
                                                       "vl-gothic-regular.ttf",
                                                       "ipag.ttf",
                                                       "ipaexg.ttf",
                                                       "takaogothic.ttf",
                                                       "droidsansfallbackfull.ttf",
                                                       "msgothic.ttc",
                                                       "yugothr.ttc",
                                                       "meiryo.ttc"};
  std::vector<fs::path> folders = {platform::home_folder() / ".local/share/fonts",
                                   platform::home_folder() / ".fonts", "/usr/local/share/fonts",
                                   "/usr/share/fonts"};
  if (const auto windows = platform::environment("WINDIR"))
    folders.push_back(fs::path(*windows) / "Fonts");

  for (const fs::path& folder : folders) {
    std::error_code error;
    for (fs::recursive_directory_iterator
             file(folder, fs::directory_options::skip_permission_denied, error),
         end;
         !error && file != end; file.increment(error)) {
      if (std::ranges::count(kFiles, lower_case(file->path().filename().string())) != 0)
        return file->path();
    }
  }
  return {};
}

}  // namespace procscope::ui
