#include "core/process.h"

#include "support/places.h"

#include <gmock/gmock.h>

#include <fstream>
#include <thread>

namespace flyover {
namespace {

using ::testing::HasSubstr;

TEST(Process, PassesArgumentsFolderAndEnvironmentUntouched) {
    const testing::ScratchFolder folder;
    const ProcessResult result = run_process(
        {.arguments = {"sh", "-c", R"(printf '%s|%s' "$1" "$GREETING"; touch here; echo bad >&2; exit 7)",
                       "-", "$a 'b"},
         .folder = folder.path(),
         .environment = {{"GREETING", "h=i"}}});
    EXPECT_EQ(result.output, "$a 'b|h=i");
    EXPECT_EQ(result.errors, "bad\n");
    EXPECT_EQ(result.describe(), "exited with code 7");
    EXPECT_TRUE(std::filesystem::exists(folder / "here"));
}

TEST(Process, TellsAMissingProgramAndASignal) {
    EXPECT_THAT(run_process({{"flyover-no-such-program"}}).describe(), HasSubstr("could not be started"));
    EXPECT_THAT(run_process({{"sh", "-c", "kill -TERM $$"}}).describe(), HasSubstr("signal 15"));
}

TEST(Process, ATimeoutKillsTheChildsChildrenToo) {
    const ProcessResult result =
        run_process({.arguments = {"sh", "-c", "sleep 500 & echo $!; wait"}, .timeout_s = 1});
    ASSERT_EQ(result.ending, ProcessResult::Ending::timed_out);
    const auto is_running = [&] {
        std::string command; // A zombie has none.
        std::ifstream("/proc/" + std::to_string(std::stoi(result.output)) + "/cmdline") >> command;
        return !command.empty();
    };
    for (int tries = 0; tries < 1000 && is_running(); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    EXPECT_FALSE(is_running());
}

TEST(Process, KeepsBothEndsOfLongOutput) {
    const ProcessResult result = run_process({.arguments = {"seq", "100000"}, .kept_output_bytes = 14});
    EXPECT_EQ(result.output, "1\n2\n3\n4\n[588881 bytes left out]\n100000\n");
}

TEST(Process, StreamsMoreThanAPipeHoldsAndSurvivesAReaderThatQuits) {
    const std::string bytes(3'000'000, 'x');
    ChildProcess echo({{"cat"}});
    EXPECT_TRUE(echo.write(bytes));
    EXPECT_TRUE(echo.finish().output == bytes);

    ChildProcess quitter({{"false"}});
    EXPECT_FALSE(quitter.write(bytes));
    EXPECT_EQ(quitter.finish().code, 1);
}

TEST(Process, AShellSplitsItsLineBackIntoTheSameWords) {
    const std::string line = shell_line({"printf", "[%s]", "it's", "", "a b", "$HOME;*"});
    EXPECT_EQ(run_process({{"sh", "-c", line}}).output, "[it's][][a b][$HOME;*]");
}

} // namespace
} // namespace flyover
