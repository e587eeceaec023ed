#include "support/places.h"
#include "support/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace flyover {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// The first word of each indented line under a heading of some help.
std::vector<std::string> words_under(const std::string& help, const std::string& heading) {
    std::istringstream lines(help.substr(help.find(heading + "\n") + heading.size() + 1));
    std::vector<std::string> words;
    for (std::string line; std::getline(lines, line) && !line.empty();) {
        if (line.find_first_not_of(' ') == 2) {
            std::istringstream(line) >> words.emplace_back();
        }
    }
    return words;
}

std::vector<std::string> offered_completions(const std::string& line) {
    const testing::ProgramRun run = testing::run_tool(
        {"bash", "-c",
         R"(source <("$0" --bash-completion); COMP_WORDS=()" + line +
             R"(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _flyover; echo "${COMPREPLY[@]}")",
         testing::flyover_program()});
    EXPECT_EQ(run.errors, "");
    std::istringstream words(run.output);
    return {std::istream_iterator<std::string>(words), {}};
}

TEST(Usage, EveryCommandHasExamplesAManSectionAndCompletions) {
    const testing::ScratchFolder folder;
    const auto page = folder.write("flyover.1", testing::run_flyover({"--man"}).output);
    const testing::ProgramRun man =
        testing::run_tool({"man", "--warnings", "--local-file", page}, {}, {{"MANWIDTH", "400"}});
    EXPECT_EQ(man.errors, "");

    const std::vector<std::string> commands =
        words_under(testing::run_flyover({"--help"}).output, "Subcommands:");
    ASSERT_THAT(commands, Contains("render"));
    EXPECT_THAT(offered_completions("flyover ''"), ::testing::IsSupersetOf(commands));
    for (const std::string& command : commands) {
        const std::string help = testing::run_flyover({"help", command}).output;
        EXPECT_THAT(help, HasSubstr("Examples:\n  flyover " + command));
        EXPECT_THAT(man.output, HasSubstr("\n   flyover " + command + " "));
        const std::vector<std::string> offered = offered_completions("flyover " + command + " --");
        for (const std::string& names : words_under(help, "Options:")) {
            const std::string name = names.substr(names.find("--"));
            EXPECT_THAT(offered, Contains(name)) << command;
            EXPECT_NE(man.output.find(name), std::string::npos) << command << name;
        }
    }
}

TEST(Usage, CompletionOffersChoicesAndLeavesFilesToTheShell) {
    EXPECT_THAT(offered_completions("flyover ren"), ElementsAre("render"));
    EXPECT_THAT(offered_completions("flyover render a.toml --quality ''"),
                ElementsAre("draft", "standard", "high"));
    EXPECT_THAT(offered_completions("flyover render isl"), ::testing::IsEmpty());
}

TEST(Usage, MistakesExitWithTwoAndSayWhatWasMeant) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
        {{}, "Subcommands:"},
        {{"rendr", "a.toml"}, "did you mean 'render'?"},
        {{"help", "comapre"}, "did you mean 'compare'?"},
        {{"--verison"}, "did you mean '--version'?"},
        {{"--quiet", "check"}, "a command must come before '--quiet'"},
        {{"render", "a.toml", "--qualty", "high"}, "did you mean '--quality'?"},
        {{"render", "a.toml"}, "--output is required"},
        {{"render", "a.toml", "-o", "a", "--size", "--quiet"}, "needs a value"},
        {{"compare", "a", "b", "--ppd", "nan"}, "'nan' is not a number"}};
    for (const auto& [arguments, message] : mistakes) {
        const testing::ProgramRun run = testing::run_flyover(arguments);
        EXPECT_EQ(run.exit_code, 2) << run;
        EXPECT_THAT(run.errors, HasSubstr(message));
        EXPECT_EQ(run.output, "");
    }
    EXPECT_EQ(testing::run_flyover({"rendr", "--json"}).json()["exit_code"], 2);
}

TEST(Usage, AResultThatCannotBeWrittenIsAFailure) {
    const testing::ProgramRun run =
        testing::run_tool({"sh", "-c", R"("$0" --version >/dev/full)", testing::flyover_program()});
    EXPECT_EQ(run.exit_code, 3) << run;
}

} // namespace
} // namespace flyover
