#include "cli/film_fixture.h"

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

class TonemapCommandTest : public testing::FilmTest {
protected:
    /// The worst difference, in codes, from the documented formulas worked in doubles.
    double error_against_formulas(const Image& light, const std::string& png,
                                  const std::function<double(double value, double average)>& formula) const {
        double log_sum = 0;
        for (std::size_t i = 0; i < light.samples.size(); i += 3) {
            const auto sample = [&](int channel) { return std::max(light.samples[i + channel], 0.F); };
            log_sum += std::log(0.2126 * sample(0) + 0.7152 * sample(1) + 0.0722 * sample(2) + 1e-5);
        }
        const double average = std::exp(log_sum / static_cast<double>(light.pixel_count()));
        const Image shown = pixels(png);
        double worst = 0;
        for (std::size_t i = 0; i < light.samples.size(); i += 7) {
            const double expected = std::min(formula(std::max(light.samples[i], 0.F), average), 1.0);
            worst = std::max(worst, 255 * std::abs(shown.samples.at(i) - expected));
        }
        return worst;
    }

    double first_code(const std::string& png) const { return std::round(255 * pixels(png).samples[0]); }
};

TEST_F(TonemapCommandTest, ARenderedExrGivesBackItsPng) {
    int job = 0;
    for (const char* options :
         {"", "--operator agx --bloom 0.1 --ev 0.3 --png-bits 16 --set tone.ev=[{time=0,ev=0},{time=1,ev=3}]",
          "--operator reinhard --white 3 --gamma 2.2 --metering frame --set output.exr=float --aov depth"}) {
        run(fmt::format("render scene.toml -o {} --frames 0,7 {}", ++job, options));
        run(fmt::format("tonemap {0} -o again{0}", job));
        for (const int frame : {0, 7}) {
            EXPECT_EQ(files_in(fmt::format("again{}", job)).at(frame_name(frame, "png")),
                      files_in(std::to_string(job)).at(frame_name(frame, "png")))
                << options;
        }
    }
    // Metering again starts from absolute light, whatever gain the file was stored with.
    run("tonemap 1/frame_000007.exr -o a.png --metering frame --key 0.3 --operator linear --gamma 1 --dither "
        "off");
    run("tonemap 3/frame_000007.exr -o b.png --metering frame --key 0.3 --operator linear --gamma 1 --dither "
        "off");
    EXPECT_NEAR(first_code("a.png"), first_code("b.png"), 1);
}

TEST_F(TonemapCommandTest, TheFormulasHoldWithinOneCodeOnRealMaps) {
    SKIP_WITHOUT_SHARED_DATA();
    std::filesystem::create_directory_symlink(testing::shared_file("data/env"), folder / "maps");
    run("tonemap maps -o classic --operator reinhard --metering frame --key 1 --luminance-range 0.1,2 "
        "--gamma 2.2");
    run("tonemap maps -o plain --exposure 0.75 --ev 1");
    int maps = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "maps")) {
        if (entry.path().extension() != ".exr" && entry.path().extension() != ".hdr") {
            continue;
        }
        ++maps;
        const Image light = linear_rgb(read_image(entry.path()));
        const std::string png = entry.path().stem().string() + ".png";
        const auto classic = [](double value, double average) {
            const double exposed = value / std::clamp(average, 0.1, 2.0);
            return std::pow(exposed / (1 + exposed), 1 / 2.2);
        };
        const auto plain = [](double value, double) {
            const double exposed = 1.5 * value;
            return exposed < 0.0031308 ? 12.92 * exposed : 1.055 * std::pow(exposed, 1 / 2.4) - 0.055;
        };
        EXPECT_LT(error_against_formulas(light, "classic/" + png, classic), 0.51) << png;
        EXPECT_LT(error_against_formulas(light, "plain/" + png, plain), 0.51) << png;
    }
    EXPECT_GE(maps, 8);
}

TEST_F(TonemapCommandTest, BadSamplesAreCountedAndDoNotSpread) {
    Image light(32, 32, 3, 0.18F);
    *light.at(10, 10) = NAN;
    *light.at(12, 10) = INFINITY;
    *light.at(14, 10) = *light.at(16, 10) = -5;
    write_light("bad.exr", light);
    const testing::ProgramRun result = run("tonemap bad.exr -o bad.png --bloom 0.1 --metering frame",
                                           {{"__EGL_VENDOR_LIBRARY_FILENAMES", "none"}});
    EXPECT_THAT(result.errors, ::testing::HasSubstr("2 negative, 1 NaN and 1 infinite"));
    EXPECT_NEAR(255 * *pixels("bad.png").at(11, 12), 118, 2);
}

TEST_F(TonemapCommandTest, ShowsTheDisplayWindowInRec709) {
    const testing::ProgramRun made =
        shell("oiiotool --pattern constant:color=0.2,0.1,0.1 4x4 3 --origin +2+1 --fullsize 8x6+0+0 "
              "--attrib:type=float[8] "
              "chromaticities 0.708,0.292,0.170,0.797,0.131,0.046,0.3127,0.3290 -o wide.exr");
    ASSERT_EQ(made.exit_code, 0) << made;
    run("tonemap wide.exr -o wide.png --gamma 1 --png-bits 16");
    const Image shown = pixels("wide.png");
    ASSERT_EQ(std::pair(shown.width, shown.height), std::pair(8, 6));
    EXPECT_EQ(*shown.at(1, 1), 0);
    // ITU-R BT.2407 gives 1.6605 and -0.1246 as the red and green of Rec. 2020's red.
    EXPECT_NEAR(shown.at(2, 1)[0], 0.1 + 0.16605, 1e-3);
    EXPECT_NEAR(shown.at(2, 1)[1], 0.1 - 0.01246, 1e-3);
}

TEST_F(TonemapCommandTest, MetersAnyonesFramesSmoothlyAndTheSameInShards) {
    for (int frame = 0; frame < 90; ++frame) {
        write_light(fmt::format("film/shot.{}.exr", 1001 + frame),
                    Image(4, 4, 3, frame < 40 ? 0.01F : 0.08F));
    }
    const std::string options = " --metering smooth --gamma 1 --exposure 0.5 --png-bits 16";
    run("tonemap film -o whole" + options);
    const auto gain_stops = [&](int frame) {
        const float shown = pixels(fmt::format("whole/shot.{}.png", 1001 + frame)).samples[0];
        return std::log2(shown / (frame < 40 ? 0.01 : 0.08));
    };
    EXPECT_NEAR(gain_stops(0), std::log2(0.09 / 0.01), 0.02);
    EXPECT_NEAR(gain_stops(89), std::log2(0.09 / 0.08), 0.03);
    for (int frame = 1; frame < 90; ++frame) {
        ASSERT_NEAR(gain_stops(frame), gain_stops(frame - 1), 0.1) << frame;
    }
    run("tonemap film -o parts --shard 2/3" + options);
    run("tonemap film -o parts --resume" + options);
    EXPECT_EQ(files_in("parts"), files_in("whole"));
    expect_refusal("tonemap film -o whole --resume --ev 1" + options, "ev was unset and is now 1");
}

TEST_F(TonemapCommandTest, RefusesWhatWouldLoseAFile) {
    write_light("maps/a.exr", Image(4, 4, 3, 1));
    write_light("maps/b.exr", Image(4, 4, 3, 1));
    folder.write("maps/a.png", "someone's");
    const auto before = files_in("maps");
    expect_refusal("tonemap maps -o maps", "--force");
    expect_refusal("tonemap maps -o one.png", "name a folder");
    expect_refusal("tonemap maps/a.exr -o maps/a.exr", "writes PNG");
    expect_refusal("tonemap scene.toml -o one.png", "scene.toml");
    EXPECT_EQ(files_in("maps"), before);
}

} // namespace
} // namespace flyover
