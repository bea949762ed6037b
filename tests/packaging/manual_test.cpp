#include <algorithm>
#include <set>
#include <sstream>

#include "decode/profile_file.h"
#include "tests/packaging/commands.h"

namespace procscope::test {
namespace {

using Words = std::set<std::string>;

std::string help(const std::string& subcommand) {
  return output_of(subcommand.empty() ? procscope_command({"--help"})
                                      : procscope_command({subcommand, "--help"}));
}

/// The first word of each line under a heading of --help; of "-o,--output", the long form.
Words listed_under(const std::string& heading, const std::string& help) {
  Words words;
  for (const std::string& line : lines_of(help.substr(help.find(heading) + heading.size() + 1))) {
    if (line.empty()) break;
    if (line[2] == ' ') continue;
    const std::string word = line.substr(2, line.find(' ', 2) - 2);
    words.insert(word.substr(word.find(',') + 1));
  }
  return words;
}

Words subcommands() { return listed_under("Subcommands:", help("")); }

/// The words of the tags of the paragraphs in a section of the man page.
Words tags_in(const std::string& section) {
  std::string page = read_text(source_path("packaging/procscope.1"));
  std::erase(page, '\\');
  const std::size_t start = page.find(".SH " + section);
  const std::vector<std::string> lines =
      lines_of(page.substr(start, page.find("\n.SH", start) - start));
  Words words;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (lines[i - 1] != ".TP") continue;
    std::istringstream tag(lines[i]);
    std::string macro, first;
    tag >> macro >> first;
    const std::size_t long_form = lines[i].find("--");
    if (long_form != std::string::npos) std::istringstream(lines[i].substr(long_form)) >> first;
    words.insert(first);
  }
  return words;
}

/// What Tab offers at the end of `procscope ARGUMENTS`, in a folder with one file.
Words completions(const std::string& arguments) {
  const TempDir folder;
  folder.write("my hack.gba", "");
  const auto lines = lines_of(output_of(
      {"bash", "-c", R"(cd "$1" && source "$2" && COMP_LINE="procscope $4" && COMP_WORDBREAKS=' :'
          COMP_POINT=${#COMP_LINE}
          _procscope "$3" "${COMP_LINE##*[ :]}"
          for word in "${COMPREPLY[@]}"; do echo "$word"; done)",
       "bash", folder.path(), source_path("packaging/procscope.bash"), build_path("bin/procscope"),
       arguments}));
  return {lines.begin(), lines.end()};
}

TEST(ManPage, ItHasExactlyTheSubcommandsAndOptionsOfHelp) {
  Words options = listed_under("Options:", help(""));
  for (const std::string& name : subcommands()) options.merge(listed_under("Options:", help(name)));
  EXPECT_EQ(tags_in("SUBCOMMANDS"), subcommands());
  EXPECT_EQ(tags_in("OPTIONS"), options) << "packaging/procscope.1 needs the same options";
}

TEST(Completion, ItOffersEachSubcommandAndExactlyItsOptions) {
  EXPECT_TRUE(std::ranges::includes(completions(""), subcommands()));
  EXPECT_EQ(completions("--"), listed_under("Options:", help("")));
  for (const std::string& name : subcommands()) {
    EXPECT_EQ(completions(name + " --"), listed_under("Options:", help(name)));
  }
}

TEST(Completion, ItOffersTargetsFilesAndValuesWhereEachBelongs) {
  EXPECT_EQ(completions("show m"), (Words{"mgba", "my hack.gba"}));
  EXPECT_EQ(completions("show --json demo:g"), (Words{"gba", "gc"}));
  EXPECT_EQ(completions("log dolphin -o "), Words{"my hack.gba"});
  EXPECT_EQ(completions("log dolphin --frames "), Words{});
  EXPECT_EQ(completions("disasm dolphin --syntax "), (Words{"c", "ea", "fe6", "fe7"}));
  for (const std::string& game : completions("show --game FE")) {
    EXPECT_NO_THROW(builtin_profile(game));
  }
}

}  // namespace
}  // namespace procscope::test
