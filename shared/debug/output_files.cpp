#include "debug/output_files.h"

#include "formats/key_file.h"
#include "formats/log_file.h"
#include "formats/recording_file.h"

namespace procscope {

OutputPaths OutputFiles::paths() const {
  const Outputs& outputs = run_.outputs();
  return {outputs.has_log() ? paths_.log : "",
          outputs.has(Outputs::InputFile::Recording) ? paths_.recording : "",
          outputs.has(Outputs::InputFile::Keys) ? paths_.keys : ""};
}

void OutputFiles::guard(const std::filesystem::path& path, OutputKind kind) const {
  guard_inputs(path, inputs_);
  const OutputPaths now = paths();
  for (const std::string& open : {now.log, now.recording, now.keys}) {
    if (!same_file(path, open)) continue;
    throw Error(path.string() +
                " is being written already. Turn that off first, or choose another name.");
  }
  guard_console_output(path, kind);
}

void OutputFiles::set_log(const std::filesystem::path& path, bool instructions,
                          bool event_scripts) {
  if (path.empty()) return run_.start_log(nullptr, false);
  guard(path, OutputKind::Log);
  run_.start_log(open_log(path, {run_.profile()->id, run_.capabilities().exact}), instructions,
                 event_scripts);
  paths_.log = path.string();
}

void OutputFiles::set_input_file(Outputs::InputFile which, const std::filesystem::path& path) {
  if (run_.keyframes() == nullptr) {
    throw Error("Only a cartridge in the embedded mGBA can be recorded.");
  }
  if (path.empty()) return run_.start_input_file(which, nullptr);
  const bool keys = which == Outputs::InputFile::Keys;
  guard(path, keys ? OutputKind::KeyFile : OutputKind::Recording);
  run_.start_input_file(which, keys ? open_key_recorder(path) : open_recorder(path, run_.origin()));
  (keys ? paths_.keys : paths_.recording) = path.string();
}

}  // namespace procscope
