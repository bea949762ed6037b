// The order of the layers, as docs/architecture.md gives it.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "tests/packaging/includes.h"
#include "tests/support/process.h"

namespace procscope::test {
namespace {

/// "engines/*" is each engine but the procs, and "engines" the tables that list them.
constexpr auto kLayers = std::to_array<std::string_view>(
    {"guest", "decode", "trace", "platform", "debuginfo", "formats", "target", "cpu",
     "engines/proc", "engines/*", "engines", "history", "explain", "debug", "commands", "overlay"});

bool is_plugin(std::string_view layer) {
  return layer == "mgba-plugin" || layer == "dolphin-scripts";
}

/// `path` is a file's, as an include names it.
std::string layer_of(const std::string& path) {
  const std::size_t first = path.find('/');
  const std::size_t second = path.find('/', first + 1);
  return path.substr(0, path.starts_with("engines/") && second != path.npos ? second : first);
}

/// Its place in kLayers; past the end for what is not there.
std::size_t place_of(std::string_view layer) {
  if (layer.starts_with("engines/") && layer != "engines/proc") layer = "engines/*";
  return static_cast<std::size_t>(std::ranges::find(kLayers, layer) - kLayers.begin());
}

bool may_include(const std::string& layer, const std::string& other) {
  if (layer == other || layer == "app") return true;
  if (is_plugin(layer)) return place_of(other) <= place_of("engines");
  return place_of(other) < place_of(layer);
}

std::string without_shared(const std::string& path) {
  return path.starts_with("shared/") ? path.substr(path.find('/') + 1) : path;
}

/// The product's C++ files, by the names that an include would give them.
std::map<std::string, std::filesystem::path> product_files() {
  std::map<std::string, std::filesystem::path> files;
  for (const char* top : {"shared", "mgba-plugin", "dolphin-scripts", "app"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(source_path(top))) {
      if (file.path().extension() != ".h" && file.path().extension() != ".cpp") continue;
      files[without_shared(file.path().lexically_relative(source_path("")))] = file;
    }
  }
  return files;
}

/// For each library, the shell command that the build compiles it with, less the file names.
std::map<std::string, std::string> compile_commands() {
  std::map<std::string, std::string> commands;
  for (const auto& entry : nlohmann::json::parse(read_text(build_path("compile_commands.json")))) {
    const std::string command = entry.at("command");
    const std::size_t end = command.find(" -o ");
    const std::filesystem::path object =
        entry.at("directory").get<std::string>() + "/" + command.substr(end + 4);
    const std::string place = object.lexically_relative(build_path(""));
    const std::string folder = place.substr(0, place.find("/CMakeFiles/"));
    if (folder.starts_with("shared/") || is_plugin(folder)) {
      commands[without_shared(folder)] = command.substr(0, end);
    }
  }
  return commands;
}

Outcome compile(const std::string& command, const std::string& source) {
  const TempDir folder;
  return Process({"sh", "-c", command + " -fsyntax-only \"$0\"", folder.write("a.cpp", source)})
      .finish();
}

TEST(Layers, AnIncludeAgainstTheOrderFailsToCompile) {
  const auto commands = compile_commands();
  const auto include = [&](const char* layer, const std::string& header) {
    return compile(commands.at(layer), "#include \"" + header + "\"\n");
  };
  EXPECT_EQ(include("debug", "history/failure.h").err, "");

  const auto files = product_files();
  for (const auto& [layer, header] : {std::pair{"guest", "decode/guest.h"},
                                      {"engines/proc", "engines/ap/rules.h"},
                                      {"engines/ap", "engines/findings.h"},
                                      {"history", "debug/debugger.h"},
                                      {"mgba-plugin", "history/failure.h"},
                                      {"dolphin-scripts", "history/failure.h"},
                                      {"dolphin-scripts", "mgba-plugin/cartridge.h"}}) {
    ASSERT_TRUE(files.contains(header)) << header;
    const Outcome outcome = include(layer, header);
    EXPECT_NE(outcome.status, 0) << layer << " can include " << header;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, header, outcome.err);
  }
}

TEST(Layers, TheCompilerFindsNoHeaderOfALaterLayerOrOfAnotherEngine) {
  const auto files = product_files();
  const auto commands = compile_commands();
  ASSERT_GT(commands.size(), 12U);
  for (const auto& [layer, command] : commands) {
    std::string source;
    for (const auto& [name, path] : files) {
      if (!name.ends_with(".h") || may_include(layer, layer_of(name))) continue;
      for (const std::string& spelling : {name, "shared/" + name}) {
        source += fmt::format("#if __has_include(\"{0}\")\n#error {0}\n#endif\n", spelling);
      }
    }
    const Outcome outcome = compile(command, source);
    EXPECT_EQ(outcome.status, 0) << layer << " sees:\n" << outcome.err;
  }
}

// The compiler does not catch a header that only later layers use, nor a path that climbs out.
TEST(Layers, EveryIncludeKeepsTheOrderAndNoneClimbsOutOfItsFolder) {
  const auto files = product_files();
  for (const auto& [name, path] : files) {
    const std::string layer = layer_of(name);
    EXPECT_TRUE(layer == "app" || is_plugin(layer) || place_of(layer) < kLayers.size()) << name;
    for (const std::string& header : includes_of(path)) {
      EXPECT_EQ(header.find("../"), header.npos) << name << " includes " << header;
      EXPECT_TRUE(!files.contains(header) || may_include(layer, layer_of(header)))
          << name << " includes " << header;
    }
  }
}

TEST(Layers, HistoryAndDebugIncludeNoApHeader) {
  const auto is_ap_header = [](const std::string& header) {
    return std::ranges::any_of(std::array{"/ap/", "/ap.h", "/ap_", "/sprite"},
                               [&](const char* part) { return header.find(part) != header.npos; });
  };
  int with_ap_header = 0;
  for (const auto& [name, path] : product_files()) {
    if (std::ranges::none_of(includes_of(path), is_ap_header)) continue;
    ++with_ap_header;
    EXPECT_FALSE(name.starts_with("history/") || name.starts_with("debug/")) << name;
  }
  EXPECT_GT(with_ap_header, 0);
}

}  // namespace
}  // namespace procscope::test
