#include "support/places.h"
#include "support/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace flyover::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

nlohmann::json checked(const std::string& scene) {
    const ScratchFolder folder;
    // The null vendor file leaves the program with no OpenGL driver.
    const ProgramRun run = run_flyover({"check", folder.write("a.toml", "version = 1\n" + scene), "--json"},
                                       {}, {{"__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null"}});
    EXPECT_EQ(run.exit_code, 0) << run;
    return run.json();
}

std::vector<std::string> check_warnings(const std::string& scene) {
    return checked(scene).at("warnings");
}

constexpr const char* plain_at_100 = "terrain = { source = 'flat', height = 100, detail = 0 }\n";

TEST(Check, AChaseKeepsItsDistanceInWingspans) {
    const nlohmann::json frame =
        checked("aircraft.wingspan = 110\ncamera = { mode = 'chase', pitch = 0 }\nflight.key = [{ time = 0, "
                "position = [0, 900, 0] }, { time = 1, position = [0, 900, -50] }]")
            .at("frames")
            .at(0);
    EXPECT_NEAR(frame.at("camera").at("position").at(2), 180, 0.1);
}

TEST(Check, TheSummaryCountsOneDegreeInTheSingular) {
    const ScratchFolder folder;
    const std::string scene = std::string("version = 1\n") + plain_at_100 +
                              "camera.key = [{ time = 0, position = [0, 150, 0], heading = 10 }, { time = 2, "
                              "position = [20, 150, 0], heading = 12 }]";
    const ProgramRun run = run_flyover({"check", folder.write("a.toml", scene)});
    EXPECT_THAT(run.output + run.errors, HasSubstr("turns at up to 1 degree a second")) << run;
}

TEST(Check, ReportsEachFrameWithNoOpenGl) {
    const nlohmann::json report =
        checked(std::string(plain_at_100) +
                "output.fps = 2\nworld = { latitude = 0, longitude = 0, time = 2024-06-20T12:01:42Z }\n"
                "camera.key = [{ time = 0, position = [0, 150, 0], heading = 10, pitch = -5, roll = 3 }, { "
                "time = 2, position = [20, 150, 0], heading = 30, roll = 3 }]");
    ASSERT_EQ(report.at("frames").size(), 4);
    const nlohmann::json& frame = report.at("frames").at(2);
    EXPECT_EQ(frame.at("index"), 2);
    EXPECT_EQ(frame.at("time"), 1);
    EXPECT_TRUE(frame.at("subject").is_null());
    EXPECT_NEAR(frame.at("camera").at("position").at(0), 10, 1e-9);
    for (const auto& [name, value] : {std::pair{"heading", 20},
                                      {"pitch", -5},
                                      {"roll", 3},
                                      {"clearance", 50},
                                      {"fov", 45},
                                      {"turn_rate", 10}}) {
        EXPECT_NEAR(frame.at("camera").at(name), value, 0.01) << name;
    }
    EXPECT_NEAR(frame.at("sun").at("elevation"), 90 - 23.44, 0.05); // Noon on the equator at the solstice.
    EXPECT_TRUE(report.at("warnings").empty());
}

TEST(Check, SaysWhenAndWhereTheCameraIsUnderGround) {
    const std::string scene = std::string(plain_at_100) +
                              "output.fps = 1\ncamera.key = [{ time = 0, position = [0, 145, 0] }, { "
                              "time = 10, position = [1000, 45, 0] }]\n";
    EXPECT_THAT(check_warnings(scene),
                ::testing::ElementsAre(
                    HasSubstr("under ground from 5.00 s to 9.00 s (frames 5-9), by 45.0 m at [900, 55, 0]")));
    EXPECT_GE(checked(scene + "camera.clearance = 10").at("min_clearance"), 9.9);
}

TEST(Check, EstimatesTheDiskThatFramesWithEveryPassTake) {
    const ScratchFolder folder;
    const std::string scene = folder.write("a.toml", R"(version = 1
terrain = { kind = 'alps', forest = 0.5 }
camera = { mode = 'orbit', center = { x = 0, z = 0, agl = 0 }, distance = 3000, pitch = -40 }
output = { size = [320, 180], duration = 1, fps = 1, aov = 'depth,normal,id,level,class,motion,mattes' })");
    ASSERT_EQ(run_flyover({"render", scene, "-o", folder / "out"}).exit_code, 0);
    const auto taken = static_cast<double>(std::filesystem::file_size(folder / "out/frame_000000.exr") +
                                           std::filesystem::file_size(folder / "out/frame_000000.png"));
    EXPECT_NEAR(run_flyover({"check", scene, "--json"}).json().at("disk_bytes"), taken, taken / 4);
}

TEST(Check, WarnsOfAViolentTurn) {
    EXPECT_THAT(
        check_warnings(
            "camera.key = [{ time = 0, position = [0, 9, 0], heading = 0 }, { time = 1, heading = 120 }]"),
        ::testing::ElementsAre(AllOf(HasSubstr("turns violently"), HasSubstr("120 degrees a second"))));
}

TEST(Check, WarnsOfASubjectBehindAMountain) {
    const nlohmann::json report =
        checked("terrain = { source = 'flat', detail = 0, mountain = [{ at = { x = 0, z = 0 }, radius = "
                "2000, height = 1000 }] }\noutput.fps = 2\n"
                "flight.key = [{ time = 0, position = [-12000, 200, -3000] }, { time = 40, position = "
                "[12000, 200, -3000] }]\n"
                "camera.key = [{ position = [0, 200, 4000], look_at = 'aircraft' }]");
    EXPECT_THAT(report.at("warnings").get<std::vector<std::string>>(),
                ::testing::ElementsAre(HasSubstr("hidden by the ground")));
    EXPECT_EQ(report.at("frames").at(0).at("subject").at("in_sight"), true);
    EXPECT_EQ(report.at("frames").at(40).at("subject").at("in_sight"), false);
}

TEST(Check, ReportsACrashAndTheScore) {
    const nlohmann::json report =
        checked(std::string(plain_at_100) +
                "camera.mode = 'chase'\ncheckpoint = [{ time = 2 }, { position = [0, 900, 0] }]\n"
                "flight.key = [{ time = 0, position = [0, 200, 0] }, { time = 10, position = [500, 0, 0] }]");
    EXPECT_NEAR(report.at("crash").at("time"), 5, 0.02);
    EXPECT_THAT(report.at("warnings").get<std::vector<std::string>>(),
                ::testing::Contains(HasSubstr("hits the ground at 5.0")));
    EXPECT_EQ(report.at("score"), 1);
    EXPECT_NEAR(report.at("checkpoints").at(0).at("passed_time"), 2, 1e-6);
    EXPECT_TRUE(report.at("checkpoints").at(1).at("passed_time").is_null());
}

TEST(Check, ATypoOrAMissingFileIsOneMessageAndExitCode2) {
    const ScratchFolder folder;
    folder.write("a.toml", "version = 1\n[camera]\nmod = 'orbit'\n");
    const ProgramRun typo = run_flyover({"check", "a.toml"}, folder.path());
    EXPECT_EQ(typo.exit_code, 2);
    EXPECT_EQ(typo.errors, "error: a.toml:3: camera.mod: unknown key; did you mean 'mode'?\n");
    const ProgramRun missing = run_flyover({"check", "b.toml", "--json"}, folder.path());
    EXPECT_EQ(missing.exit_code, 2);
    EXPECT_THAT(missing.json().at("error").get<std::string>(), HasSubstr("b.toml"));
    folder.write("a.toml", "version = 1\ncamera.mode = 'orbit'\n");
    folder.write("bad.glb", "not a model");
    folder.write("bad.hdr", "not a sky");
    for (const std::string key : {"aircraft.model=bad.glb", "sky.map=bad.hdr", "overlay.font=absent.ttf"}) {
        const ProgramRun run = run_flyover({"check", "a.toml", "--set", key}, folder.path());
        EXPECT_EQ(run.exit_code, 2);
        EXPECT_THAT(run.errors, HasSubstr(key.substr(key.find('=') + 1)));
    }
}

TEST(Check, TheTakeOffSceneLeavesItsRunwayAndPassesEveryRing) {
    const nlohmann::json report =
        run_flyover({"check", source_file("scenes/take-off.toml"), "--json"}).json();
    EXPECT_EQ(report.at("warnings"), nlohmann::json::array());
    EXPECT_LT(report.at("frames").front().at("subject").at("clearance"), 1.5);
    EXPECT_GT(report.at("frames").back().at("subject").at("clearance"), 30);
    EXPECT_GE(report.at("score"), 3);
    EXPECT_EQ(report.at("score"), report.at("checkpoints").size());
}

TEST(Preview, WritesASheetOfStillsFromFirstToLastWithAnEstimate) {
    const ScratchFolder folder;
    folder.write("a.toml", "version = 1\nsky.model = 'gradient'\ncamera.key = [{ time = 0, position = [0, 9, "
                           "0], heading = 0 }, { time = 1, heading = 120 }]");
    const ProgramRun run = run_flyover(
        {"preview", "a.toml", "-o", "out/sheet.png", "--size", "320x20", "--json"}, folder.path());
    ASSERT_EQ(run.exit_code, 0) << run;
    const nlohmann::json report = run.json();
    EXPECT_EQ(report.at("stills"), nlohmann::json({0, 4, 8, 12, 16, 20, 24, 29}));
    EXPECT_GT(report.at("render_seconds"), 0);
    EXPECT_EQ(report.at("warnings").size(), 1);
    EXPECT_GT(std::filesystem::file_size(folder / "out/sheet.png"), 10'000);
}

} // namespace
} // namespace flyover::testing
