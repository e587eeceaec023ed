#include "cli/film_fixture.h"

#include <nlohmann/json.hpp>

namespace flyover {
namespace {

class SweepCommandTest : public testing::FilmTest {
protected:
    /// A black quarter, a grey half and a quarter that is at 0.6.
    static Image three_tones() {
        Image light(8, 4, 3, 0.2F);
        std::fill_n(light.at(0, 0), 24, 0.F);
        std::fill_n(light.at(0, 3), 24, 0.6F);
        return light;
    }
};

TEST_F(SweepCommandTest, WritesEveryCombinationAsTonemapWouldWithItsMeasures) {
    write_light("tones.exr", three_tones());
    const nlohmann::json report =
        run("sweep tones.exr -o looks --ev -3:3:1 --gamma srgb,1.0,1 --operator linear,aces --json").json();
    EXPECT_EQ(report, nlohmann::json::parse(read_file(folder / "looks/sweep.json")));
    ASSERT_EQ(report["images"].size(), 7 * 2 * 2);
    for (const nlohmann::json& image : report["images"]) {
        EXPECT_TRUE(exists("looks/" + image["file"].get<std::string>())) << image;
    }
    const nlohmann::json& doubled = report["images"][7 + 4];
    EXPECT_EQ(doubled["file"], "operator=linear_gamma=1_ev=1/tones.png");
    EXPECT_EQ(nlohmann::json({doubled["ev"], doubled["gamma"], doubled["clipped"], doubled["crushed"]}),
              nlohmann::json({1, 1, 0.25, 0.25}));
    EXPECT_NEAR(doubled["mean"], 0.5 * 0.4 + 0.25, 1e-3);

    const std::string suggested = report["suggested"]["folder"];
    run("tonemap tones.exr -o chosen.png " + report["suggested"]["options"].get<std::string>());
    EXPECT_TRUE(read_file(folder / "chosen.png") ==
                read_file(folder / ("looks/" + suggested + "/tones.png")));
}

TEST_F(SweepCommandTest, SuggestsTheStopsThatADarkPictureLacks) {
    Image light(64, 1, 3);
    for (int x = 0; x < light.width; ++x) {
        std::fill_n(light.at(x, 0), 3, 0.18F / 16 * std::exp2(static_cast<float>(x - 32) / 16));
    }
    write_light("dark.exr", light);
    EXPECT_EQ(run("sweep dark.exr -o looks --ev -2:8:1 --json").json()["suggested"]["ev"], 4);
}

TEST_F(SweepCommandTest, RefusesOptionsThatItsSourceWouldIgnore) {
    write_light("tones.exr", three_tones());
    for (const std::string option :
         {"--set sky.haze=2", "--samples 4", "--device cpu", "--shaders .", "--contexts 1"}) {
        expect_refusal("sweep tones.exr -o looks --ev 0,1 " + option, "is not a scene");
    }
    for (const std::string option : {"--layer left", "--fps 24"}) {
        expect_refusal("sweep scene.toml -o looks --ev 0,1 " + option, "is a scene");
    }
}

TEST_F(SweepCommandTest, ASceneSweptIsTheSceneRendered) {
    run("sweep scene.toml -o looks --frames 5 --ev 0,1 --bloom 0,0.1 --metering smooth,frame");
    run("render scene.toml -o out --frames 5 --ev 1 --bloom 0.1");
    EXPECT_EQ(files_in("looks").at("metering=smooth_bloom=0.1_ev=1/frame_000005.png"),
              files_in("out").at("frame_000005.png"));
}

TEST_F(SweepCommandTest, RefusesBadListsBeforeAnyWork) {
    const std::map<std::string, std::string> refusals{
        {"--ev 0:2:0", "never reaches its end"},     {"--ev 2:0:1", "never reaches its end"},
        {"--ev 0:1:1e-12", "more than 1000 values"}, {"--gamma 2.2,0", "--gamma: '0'"},
        {"--gamma 1:2", "FIRST:LAST:STEP"},          {"--ev 0:10:0.1 --gamma 1:2:0.1", "the limit is 1000"}};
    for (const auto& [lists, phrase] : refusals) {
        expect_refusal("sweep scene.toml -o looks " + lists, phrase);
    }
    EXPECT_FALSE(exists("looks"));
}

TEST_F(SweepCommandTest, AFolderIsTheSameInShardsAndEachLookEncodes) {
    for (int frame = 0; frame < 60; ++frame) {
        write_light("film/" + frame_name(frame, "exr"), Image(64, 32, 3, static_cast<float>(frame) / 60));
    }
    const std::string job = "sweep film --ev 0,1 --frames 0-39 --size 32x32 -o ";
    EXPECT_THAT(run(job + "whole").errors,
                ::testing::StartsWith("writing 2 looks of 40 sources at 32x16: about"));
    run(job + "parts --shard 3/3");
    run(job + "parts --shard 1/3");
    EXPECT_THAT(run(job + "parts --resume").errors, ::testing::HasSubstr("of 13 sources"));
    const auto files = files_in("whole");
    EXPECT_EQ(files_in("parts"), files);
    const auto is_on_sheet = [](const auto& file) {
        return file.first.find(".thumbnails") != std::string::npos;
    };
    EXPECT_EQ(std::ranges::count_if(files, is_on_sheet), 12);
    EXPECT_EQ(run("encode whole/ev=1 -o look.mp4 --json").json()["frame_count"], 40);
}

} // namespace
} // namespace flyover
