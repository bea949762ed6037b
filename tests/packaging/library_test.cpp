#include <gtest/gtest.h>

#include "guest/text.h"
#include "tests/packaging/commands.h"
#include "tests/support/fake_guest.h"

namespace procscope::test {
namespace {

std::string code_block(const std::string& markdown, const std::string& language) {
  const std::size_t start = markdown.find('\n', markdown.find("```" + language)) + 1;
  return markdown.substr(start, markdown.find("```", start) - start);
}

TEST(Library, TheDocumentedExampleBuildsAgainstTheInstalledPackageAndListsProcs) {
  const TempDir folder;
  const std::string docs = read_text(source_path("docs/library.md"));
  folder.write("CMakeLists.txt", code_block(docs, "cmake"));
  folder.write("main.cpp", code_block(docs, "cpp"));

  // Installed in one place and used from another, so that no path can be built in.
  output_of(
      {CMAKE, "--install", build_path(""), "--component", "library", "--prefix", folder / "a"});
  std::filesystem::rename(folder / "a", folder / "b");
  output_of({CMAKE, "-S", folder.path(), "-B", folder / "build", "-G", "Ninja",
             "-DCMAKE_PREFIX_PATH=" + (folder / "b").string(),
             std::string("-DCMAKE_CXX_COMPILER=") + COMPILER,
             std::string("-DCMAKE_EXE_LINKER_FLAGS=") + LINK_OPTIONS});
  output_of({CMAKE, "--build", folder / "build"});

  FakeGuest game("FE9U");
  const Address parent = game.start(game.words({0, 0}), Address(3));
  game.set(parent, game.profile.proc.lock, 1);
  const auto dump = folder.write("mem1.raw", as_text(game.memory.regions().front().bytes));
  EXPECT_EQ(output_of({folder / "build/list_procs", dump}),
            to_string(game.profile.proc.script.pointer(game.memory, parent)) + ": blocked\n");
}

}  // namespace
}  // namespace procscope::test
