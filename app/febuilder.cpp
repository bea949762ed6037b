#include "app/febuilder.h"

#include <spdlog/spdlog.h>

#include "debuginfo/names/retail_names.h"
#include "debuginfo/text_lines.h"
#include "guest/error.h"
#include "guest/file.h"
#include "guest/text.h"
#include "platform/files.h"

namespace procscope {

std::filesystem::path febuilder_folder(const std::string& given) {
  if (!given.empty() && !is_febuilder_folder(given)) {
    throw Error(given +
                ": this is not FEBuilderGBA's folder. Give the one that has "
                "FEBuilderGBA.exe and config/data.");
  }
  const std::filesystem::path note = platform::settings_folder() / "febuilder.txt";
  std::error_code ignored;
  std::filesystem::path folder;
  try {
    if (!given.empty()) {
      folder = std::filesystem::absolute(given, ignored);
      std::filesystem::create_directories(note.parent_path(), ignored);
      platform::save_file(note, as_bytes(folder.string() + '\n'));
    } else if (std::filesystem::is_regular_file(note, ignored)) {
      const Bytes text = read_file(note, "setting", kMebibyte);
      folder = std::string(TextLines(as_text(text), note.string()).next().value_or(""));
    }
  } catch (const Error& error) {
    spdlog::warn("{} FEBuilderGBA's folder is not remembered.", printable(error.what()));
  }
  return folder;
}

}  // namespace procscope
