#include "cli/film_fixture.h"
#include "image/png_writer.h"

namespace flyover {
namespace {

class EncodeCommandTest : public testing::FilmTest {
protected:
    /// Saturated colours and greys, in stripes 32 pixels wide.
    static Image stripes(int width, int height) {
        constexpr std::array<std::array<float, 3>, 7> colours{{{0.9F, 0.1F, 0.1F},
                                                               {0.1F, 0.8F, 0.2F},
                                                               {0.1F, 0.2F, 0.9F},
                                                               {0.9F, 0.8F, 0.1F},
                                                               {0, 0, 0},
                                                               {0.5F, 0.5F, 0.5F},
                                                               {1, 1, 1}}};
        Image image(width, height, 3);
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                std::ranges::copy(colours.at(x / 32), image.at(x, y));
            }
        }
        return image;
    }

    void write_greys(const std::string& name, const std::map<int, float>& greys, int width = 16) const {
        for (const auto& [number, grey] : greys) {
            folder.write(fmt::format("{}{}.png", name, number),
                         encode_png(picture_from(Image(width, 16, 3, grey))));
        }
    }

    std::string probed(const std::string& video, const std::string& entries) {
        return shell("ffprobe -v error -count_frames -of compact=p=0 -show_entries stream=" + entries + " " +
                     video)
            .output;
    }

    /// Raw planes, so that the test applies the standard's matrix itself.
    std::string decoded(const std::string& video, const std::string& format) {
        return shell("ffmpeg -v error -i " + video + " -f rawvideo -pix_fmt " + format + " -").output;
    }
};

TEST_F(EncodeCommandTest, GradedFramesKeepTheRateAndTheMarksOfTheirJob) {
    run("render scene.toml -o film");
    run("sweep film -o looks --ev 0,1");
    run("encode looks/ev=1 -o look.mp4");
    EXPECT_EQ(probed("look.mp4", "r_frame_rate"), "r_frame_rate=24/1\n");
    run("sweep film -o looks --ev 0,1 --size 24x14 --frames 0-5 --force");
    expect_refusal("encode looks/ev=1/ -o look.mp4", "a job that --force replaced");

    run("tonemap film -o graded");
    run("tonemap film -o graded --fps 50");
    run("encode graded -o graded.mp4");
    EXPECT_EQ(probed("graded.mp4", "r_frame_rate"), "r_frame_rate=50/1\n");
}

TEST_F(EncodeCommandTest, H264DecodesToThePngsColoursByBt709AtAnOddSize) {
    const Picture picture = picture_from(stripes(223, 33));
    for (int frame = 0; frame < 3; ++frame) {
        folder.write("frames/" + frame_name(frame, "png"), encode_png(picture));
    }
    run("encode frames -o film.mp4");
    const std::string planes = decoded("film.mp4", "yuv444p");
    constexpr int plane = 224 * 34;
    ASSERT_EQ(planes.size(), 3 * 3 * plane);
    for (int x = 16; x < picture.width; x += 32) {
        const auto code = [&](int index) { return std::uint8_t(planes[(6 + index) * plane + 16 * 224 + x]); };
        const double luma = (code(0) - 16) / 219.0;
        const double blue = luma + 1.8556 * (code(1) - 128) / 224;
        const double red = luma + 1.5748 * (code(2) - 128) / 224;
        const std::array rgb{red, (luma - 0.2126 * red - 0.0722 * blue) / 0.7152, blue};
        for (int channel = 0; channel < 3; ++channel) {
            EXPECT_NEAR(255 * rgb[channel], picture.row(16)[3 * x + channel], 3) << x;
        }
    }
}

TEST_F(EncodeCommandTest, EachKindHasItsTagsFrameCountAndRate) {
    run("render scene.toml -o out --set output.fps=29.97 --video direct.mp4");
    const std::string bt709 = "color_range=tv|color_space=bt709|color_transfer=bt709|color_primaries=bt709";
    const std::map<std::string, std::string> kinds{
        {"film.mkv", "h264|pix_fmt=yuv420p|" + bt709},
        {"film.mov", "prores|pix_fmt=yuv422p10le|" + bt709},
        {"hdr.mp4 --hdr10", "hevc|pix_fmt=yuv420p10le|color_range=tv|color_space=bt2020nc|"
                            "color_transfer=smpte2084|color_primaries=bt2020"}};
    const std::string entries = "codec_name,pix_fmt,color_range,color_space,color_transfer,color_primaries,r_"
                                "frame_rate,nb_read_frames";
    for (const auto& [arguments, tags] : kinds) {
        run("encode out -o " + arguments);
        EXPECT_EQ(probed(words(arguments)[0], entries),
                  "codec_name=" + tags + "|r_frame_rate=30000/1001|nb_read_frames=15\n");
    }
    EXPECT_EQ(probed("direct.mp4", entries), probed("film.mkv", entries));
    EXPECT_THAT(shell("ffprobe -v error -show_frames -read_intervals %+#1 hdr.mp4").output,
                ::testing::HasSubstr("max_luminance=10000000/10000"));
    run("encode out -o film.gif --fps 25");
    EXPECT_EQ(probed("film.gif", "codec_name,r_frame_rate,nb_read_frames"),
              "codec_name=gif|r_frame_rate=25/1|nb_read_frames=15\n");
}

TEST_F(EncodeCommandTest, Hdr10KeepsLightAboveWhite) {
    write_light("light/0.exr", Image(64, 64, 3, 1));
    write_light("light/1.exr", Image(64, 64, 3, 300 / 203.F));
    run("encode light -o film.mp4 --hdr10 --crf 1");
    const std::string planes = decoded("film.mp4", "yuv420p10le");
    ASSERT_EQ(planes.size(), 2 * 64 * 64 * 3);
    const auto luma = [&](std::size_t at) { return std::uint8_t(planes[at]) + 256 * planes[at + 1]; };
    // The narrow-range PQ codes of 203 and 300 cd/m².
    EXPECT_NEAR(luma(0), 573, 2);
    EXPECT_NEAR(luma(planes.size() / 2), 609, 2);
}

TEST_F(EncodeCommandTest, JoinsFoldersInOrderAndCountsByNumberNotByName) {
    write_greys("b/shot", {{9, 0.2F}, {10, 0.4F}});
    write_greys("a/take.", {{1001, 0.6F}, {1002, 0.8F}});
    run("encode b a -o film.mp4");
    const std::string greys = decoded("film.mp4", "gray");
    ASSERT_EQ(greys.size(), 4 * 256);
    for (int frame = 0; frame < 4; ++frame) {
        EXPECT_NEAR(std::uint8_t(greys[256 * frame]), 51 * (frame + 1), 3);
    }
}

TEST_F(EncodeCommandTest, NamesGapsMixedSizesAndDamagedFrames) {
    write_greys("gaps/f", {{1, 0}, {2, 0}, {6, 0}, {8, 0}});
    expect_refusal("encode gaps -o film.mp4", "numbered 3-5,7");
    write_greys("wide/f", {{1, 0}}, 32);
    expect_refusal("encode wide gaps -o film.mp4 --frames 0", "is 16x16");
    folder.write("wide/f2.png", read_file(folder / "wide/f1.png").substr(0, 60));
    expect_refusal("encode wide -o film.mp4", "f2.png");
    expect_refusal("encode wide -o film.mp4 --hdr10", "no EXR frames");
    EXPECT_FALSE(exists("film.mp4"));
    run("encode gaps -o film.mp4 --allow-gaps");
    EXPECT_EQ(probed("film.mp4", "nb_read_frames"), "nb_read_frames=4\n");
}

} // namespace
} // namespace flyover
