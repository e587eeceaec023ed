#include "core/files.h"
#include "image/read.h"
#include "support/places.h"
#include "support/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace flyover {
namespace {

using ::testing::HasSubstr;

class CompareCommandTest : public ::testing::Test {
protected:
    void place(const std::string& oracle, const std::string& name) const {
        folder.write(name, read_file(testing::source_file("tests/compare/oracles") / oracle));
    }

    testing::ProgramRun compare(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "compare");
        return testing::run_flyover(arguments, folder.path());
    }

    testing::ScratchFolder folder;
};

TEST_F(CompareCommandTest, SaysWhereATreeIsMissingAndDrawsItInTheHeatMap) {
    place("missing_tree.ref.png", "-it's 100% é.png");
    place("missing_tree.test.png", "b.png");
    const testing::ProgramRun run =
        compare({"--json", "--diff", "maps/heat.png", "--", "-it's 100% é.png", "b.png"});
    ASSERT_EQ(run.exit_code, 1) << run;
    const nlohmann::json verdict = run.json();
    EXPECT_EQ(verdict["pass"], false);
    EXPECT_NEAR(verdict["flip"]["mean"].get<double>(), 0.003542, 1e-5);
    const int x = verdict["region"]["x"];
    const int y = verdict["region"]["y"];
    EXPECT_THAT(verdict["reasons"][0].get<std::string>(),
                HasSubstr("(" + std::to_string(x) + ", " + std::to_string(y) + ")"));
    const Image heat = read_image(folder / "maps/heat.png").color;
    EXPECT_GT(*heat.at(x + 4, y + 4), 0.7);
    EXPECT_EQ(*heat.at(0, 0), 0);
}

TEST_F(CompareCommandTest, TheSamePixelsInOtherEncodingsAreEqual) {
    place("hue.ref.png", "a.png");
    place("hdr_noise.ref.exr", "a.exr");
    const testing::ProgramRun made =
        testing::run_tool({"oiiotool", "a.png",    "--ch",      "R,G,B,A=1", "-d",
                           "uint16",   "-o",       "deep.png",  "--ch",      "G",
                           "-o",       "grey.png", "--ch",      "0,0,0",     "-d",
                           "uint8",    "-o",       "three.png", "a.exr",     "-d",
                           "float",    "--tile",   "32",        "32",        "--compression",
                           "piz",      "-o",       "tiled.exr"},
                          folder.path());
    ASSERT_EQ(made.exit_code, 0) << made;
    for (const auto& [a, b] :
         {std::pair{"a.png", "deep.png"}, {"grey.png", "three.png"}, {"a.exr", "tiled.exr"}}) {
        const testing::ProgramRun run = compare({a, b, "--exact", "--json"});
        EXPECT_EQ(run.exit_code, 0) << run;
        EXPECT_TRUE(run.json().at("psnr").is_null());
    }
}

TEST_F(CompareCommandTest, FoldersFailWhenEmptyOrOneSidedAndMeasureFlicker) {
    make_folder(folder / "a");
    make_folder(folder / "b");
    EXPECT_EQ(compare({"a", "b"}).exit_code, 1);
    for (const char* name : {"a/f1.png", "a/f2.png", "b/f1.png"}) {
        place("exposure.ref.png", name);
    }
    folder.write("b/._f1.png", "a Mac's resource fork");
    EXPECT_THAT(compare({"a", "b"}).output, HasSubstr("the test folder lacks"));
    EXPECT_EQ(compare({"b", "a"}).exit_code, 1);
    EXPECT_EQ(compare({"a", "b", "--frames", "0"}).exit_code, 0);

    place("exposure.test.png", "b/f2.png");
    const nlohmann::json verdict =
        compare({"a", "b", "--max-mean=1", "--max-region=1", "--max-flicker=0.01", "--json", "--diff=heat"})
            .json();
    EXPECT_EQ(verdict["pass"], false);
    EXPECT_EQ(verdict["images"][1]["name"], "f2.png");
    EXPECT_EQ(verdict["images"][1]["pass"], true);
    EXPECT_NEAR(verdict["flicker"].get<double>(), 0.043, 0.005);
    EXPECT_TRUE(std::filesystem::exists(folder / "heat/f2.png"));
}

TEST_F(CompareCommandTest, BadInputIsNoVerdict) {
    place("hue.ref.png", "a.png");
    folder.write("cut.png", read_file(folder / "a.png").substr(0, 500));
    const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
        {{"a.png", "cut.png"}, "cut.png: is a damaged or truncated PNG"},
        {{"a.png", "absent.png"}, "absent.png: no such"},
        {{"a.png", "."}, "two images or two folders"},
        {{"a.png", "a.png", "--ppd", "0"}, "--ppd"},
        {{"a.png", "a.png", "--flip-curve", "hables"}, "did you mean 'hable'"},
        {{"a.png", "a.png", "--diff", "./a.png"}, "choose another name"}};
    for (const auto& [arguments, message] : mistakes) {
        const testing::ProgramRun run = compare(arguments);
        EXPECT_EQ(run.exit_code, 2) << run;
        EXPECT_THAT(run.errors, HasSubstr(message));
    }
}

} // namespace
} // namespace flyover
