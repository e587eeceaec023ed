#include "cli/film_fixture.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

class RenderCommandTest : public testing::FilmTest {
protected:
    double exposure_stops(const std::string& exr) const {
        return -std::log2(read_image(folder / exr).white_luminance.value_or(NAN));
    }
};

TEST_F(RenderCommandTest, AFrameHasTheSameBytesAloneInASequenceAndOnOtherThreads) {
    ASSERT_EQ(
        shell("oiiotool --pattern noise:type=uniform:min=0:max=1 16x16 1 -d uint8 -o hills.png").exit_code,
        0);
    folder.write("world.toml", R"(version = 1
output = { size = [80, 45], fps = 2, aov = "depth,id" }
world = { time_scale = 300 }
sky = { clouds = 0.4 }
tone = { bloom = 0.04 }
overlay = { hud = true }
[terrain]
file = "hills.png"
extent = [4000, 4000]
heights = [-100, 400]
surroundings = "flat"
height = -50
forest = 0.5
[water]
[[camera.key]]
time = 0
position = [-1500, 700, 0]
heading = 90
pitch = -12
[[camera.key]]
time = 3
position = [-600, 500, 0]
heading = 130
)");
    run("render world.toml -o sequence --contexts 1");
    run("render world.toml -o threads --contexts 3", {{"LP_NUM_THREADS", "5"}});
    // One core for the tiles, and no thread at all for the driver.
    const testing::ProgramRun alone =
        shell("cores=$(taskset -cp $$ | grep -oP ': \\K[0-9]+'); LP_NUM_THREADS=0 "
              "taskset -c $cores flyover render world.toml -o alone --frames 4");
    ASSERT_EQ(alone.exit_code, 0) << alone;

    const auto sequence = files_in("sequence");
    EXPECT_EQ(sequence.size(), 2 * 6 + 1);
    EXPECT_NE(sequence.at(frame_name(3, "png")), sequence.at(frame_name(4, "png")));
    EXPECT_EQ(files_in("threads"), sequence);
    EXPECT_EQ(files_in("alone").size(), 3);
    EXPECT_THAT(files_in("alone"), ::testing::IsSubsetOf(sequence));
}

// Contexts that share a display of Mesa 22.3 often crash on this.
TEST_F(RenderCommandTest, ManyContextsGetThroughManySmallDraws) {
    folder.write("sea.toml", R"(version = 1
output = { size = [32, 18], fps = 100, samples = 8 }
[water]
[[camera.key]]
time = 0
position = [0, 100, 0]
[[camera.key]]
time = 1
position = [600, 100, 0]
)");
    run("render sea.toml -o out --format png --contexts 6");
    EXPECT_EQ(files_in("out").size(), 100 + 1);
}

TEST_F(RenderCommandTest, ExposureGlidesFromDarkGroundIntoALowSun) {
    const std::string setting =
        "version = 1\noutput = { size = [16, 9], format = 'exr' }\n"
        "sky = { sun = { elevation = 5, azimuth = 270 } }\nterrain = { source = 'flat' }\n";
    const auto key = [](int time_s, bool at_sun) {
        return fmt::format("[[camera.key]]\ntime = {}\nposition = [0, 300, 0]\nease = 1\n{}\n", time_s,
                           at_sun ? "heading = 270\npitch = 5" : "heading = 150\npitch = -60");
    };
    folder.write("turn.toml", setting + key(0, false) + key(1, false) + key(3, true) + key(5, true));
    folder.write("ground.toml", setting + key(0, false));
    folder.write("sun.toml", setting + key(0, true));
    for (const char* name : {"turn", "ground", "sun"}) {
        run(fmt::format("render {0}.toml -o {0} --quality draft", name));
    }

    std::vector<double> stops(150);
    for (int frame = 0; frame < 150; ++frame) {
        stops[frame] = exposure_stops("turn/" + frame_name(frame, "exr"));
    }
    EXPECT_GT(stops.front() - stops.back(), 3);
    EXPECT_NEAR(stops.front(), exposure_stops("ground/frame_000000.exr"), 0.02);
    EXPECT_NEAR(stops.back(), exposure_stops("sun/frame_000000.exr"), 0.02);
    for (int frame = 2; frame < 150; ++frame) {
        const double step = stops[frame] - stops[frame - 1];
        ASSERT_LT(std::abs(step), 0.1) << frame;
        ASSERT_NEAR(step, stops[frame - 1] - stops[frame - 2], 0.005) << "jitter at " << frame;
    }
}

TEST_F(RenderCommandTest, OverlaysReachThePngAndNeverTheExr) {
    run("render scene.toml -o plain --frames 3 --size 160x90");
    run("render scene.toml -o marked --frames 3 --size 160x90 --set overlay.hud=true");
    EXPECT_EQ(files_in("marked").at("frame_000003.exr"), files_in("plain").at("frame_000003.exr"));
    EXPECT_NE(files_in("marked").at("frame_000003.png"), files_in("plain").at("frame_000003.png"));
}

TEST_F(RenderCommandTest, APanoramaClaimsNoProjectionMatrix) {
    run("render scene.toml -o flat --frames 0");
    run("render scene.toml -o round --frames 0 --set camera.projection=equirect");
    EXPECT_THAT(read_file(folder / "flat/frame_000000.exr"), ::testing::HasSubstr("worldToNDC"));
    EXPECT_THAT(read_file(folder / "round/frame_000000.exr"),
                ::testing::Not(::testing::HasSubstr("worldToNDC")));
}

TEST_F(RenderCommandTest, WarnsOfSettingsThatCannotGiveWhatWasMeant) {
    const std::string job = "render scene.toml -o out --force --frames 0 --quiet ";
    EXPECT_EQ(run(job).errors, "");
    for (const auto& [options, warning] : std::map<std::string, std::string>{
             {"--set sky.rotation=90", "sky.rotation: has no effect"},
             {"--white 4", "white: has no effect"},
             {"--set terrain.source=flat --set terrain.lift=5", "terrain.lift: has no effect"},
             {"--set terrain.source=flat --set terrain.height=150",
              "under the ground or water in frame 0"}}) {
        EXPECT_THAT(run(job + options).errors, ::testing::HasSubstr(warning));
    }
    expect_refusal("check scene.toml --set lake[0].at={x=0,z=0}", "a lake needs land");
    expect_refusal("check scene.toml --set overlay.font=scene.toml", "font");
}

TEST_F(RenderCommandTest, CompareCountsFramesFromZeroWhateverTheirNumbers) {
    run("render scene.toml -o out --frames 2,3 --format png --set output.first_number=1001");
    const nlohmann::json images = run("compare out out --frames 3 --json").json()["images"];
    ASSERT_EQ(images.size(), 1);
    EXPECT_EQ(images[0]["name"], "frame_001004.png");
}

TEST_F(RenderCommandTest, BadInputGetsOneMessageAndLeavesNothing) {
    write_light("sky.exr", Image(64, 32, 3, 1));
    folder.write("cut.exr", read_file(folder / "sky.exr").substr(0, 400));
    folder.write("typo.toml", "version = 1\n[tone]\noperater = 'agx'\n");
    const std::map<std::string, std::string> refusals{
        {"typo.toml", "typo.toml:3"},
        {"absent.toml", "absent.toml: no such file"},
        {"scene.toml --set sky.model=map --set sky.map=absent.exr", "absent.exr"},
        {"scene.toml --set sky.model=map --set sky.map=cut.exr", "cut.exr"},
        {"scene.toml --size 100000x100000", "at most 16384 a side"},
        {"scene.toml --size 0x10", "--size"},
        {"scene.toml --frames 12", "the last is 11"},
        {"scene.toml --exposure -1", "--ev"},
        {"scene.toml --operator agz", "did you mean 'agx'"},
        {"scene.toml --format none", "--video"},
        {"scene.toml --format png --aov depth", "add exr"},
        {"scene.toml --video film.avi", ".mp4"},
        {"scene.toml --video film.mp4 --shard 1/2", "flyover encode"}};
    for (const auto& [arguments, phrase] : refusals) {
        expect_refusal("render -o out " + arguments, phrase);
        EXPECT_THAT(files_in("out"), ::testing::IsEmpty()) << arguments;
    }
    expect_refusal("render scene.toml -o sky.exr", "choose another name");
}

TEST_F(RenderCommandTest, AwkwardNamesWorkInEveryCommand) {
    const std::string name = "-Zoë's \"50%d\" a:b $x *";
    write_light(name + "sky.exr", Image(8, 4, 3, 1));
    folder.write(name + ".toml", quick_scene);
    const std::vector<std::vector<std::string>> commands{
        {"render", "-o", name, "--video", name + "/" + name + ".mp4", "--frames", "0-1", "--set",
         "output.name=-é %d", "--", name + ".toml"},
        {"encode", "-o", name + ".gif", "--frames", "0-1", "--", name},
        {"tonemap", "-o", name + "graded", "--", name},
        {"tonemap", "-o", name + ".png", "./" + name + "sky.exr"},
        {"sweep", "-o", name + "looks", "--ev", "-1,0", "--", name + "sky.exr"}};
    for (const std::vector<std::string>& command : commands) {
        const testing::ProgramRun result = testing::run_flyover(command, folder.path());
        EXPECT_EQ(result.exit_code, 0) << result;
    }
    for (const std::string& file :
         {"/" + name + ".mp4", "looks/ev=-1/" + name + "sky.png", std::string(".gif"),
          std::string("graded/-é %d_000001.png"), std::string(".png")}) {
        EXPECT_TRUE(exists(name + file)) << file;
    }
}

TEST_F(RenderCommandTest, TheProfileNamesStagesAndPassesThatAddUp) {
    const nlohmann::json report =
        run("render scene.toml -o out --frames 0-2 --profile --json --set output.first_number=1001").json();
    EXPECT_EQ(report["rendered"], nlohmann::json({0, 1, 2}));
    EXPECT_TRUE(exists("out/frame_001003.png"));
    std::map<std::string, int> calls;
    double sum_s = 0;
    for (const nlohmann::json& stage : report["profile"]) {
        calls[stage["stage"]] = stage["calls"];
        sum_s += stage["stage"] == "total" ? 0 : stage["per_frame"]["cpu"].get<double>();
    }
    EXPECT_EQ(std::tuple(calls["draw"], calls["tone"], calls["png"], calls["exr"]), std::tuple(3, 3, 3, 3));
    EXPECT_GE(calls["sky background"], 3);
    EXPECT_GT(sum_s, 0);
    EXPECT_NEAR(report["profile"].back()["per_frame"]["cpu"], sum_s, 1e-9);
}

} // namespace
} // namespace flyover
