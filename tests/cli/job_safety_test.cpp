#include "cli/film_fixture.h"
#include "image/png_writer.h"

#include <nlohmann/json.hpp>

// No job keeps a bad frame, whatever happens to its files or beside it.

namespace flyover {
namespace {

using ::testing::HasSubstr;

class JobSafetyTest : public testing::FilmTest {
protected:
    /// Damages a file in one of the ways that a power cut does.
    void damage(const std::string& name, int way) const {
        std::string bytes = read_file(folder / name);
        const std::size_t size = bytes.size();
        if (way == 0) {
            bytes.resize(size - 5);
        } else {
            std::fill(bytes.begin() + (way == 1 ? 0 : size * 3 / 4),
                      way == 3 ? bytes.begin() + size * 7 / 8 : bytes.end(), '\0');
        }
        folder.write(name, bytes);
    }

    /// Runs `meanwhile` once a long render has written its first frame, and gives the render's result.
    testing::ProgramRun during_render(const std::string& arguments, const std::string& meanwhile) {
        return shell(fmt::format(
            "flyover render scene.toml -o out --quiet --set output.fps=1000 --set output.duration=3 {} & "
            "id=$!\n"
            "trap 'kill -KILL $id 2> /dev/null || true' EXIT\n"
            "while [[ ! -e out/frame_000000.png ]] && kill -0 $id; do sleep 0.005; done\n{}\nwait $id",
            arguments, meanwhile));
    }
};

TEST_F(JobSafetyTest, ResumeDrawsDamagedFramesAgain) {
    run("render scene.toml -o out");
    const auto whole = files_in("out");
    for (int frame = 0; frame < 8; ++frame) {
        damage("out/" + frame_name(frame, frame < 4 ? "png" : "exr"), frame % 4);
    }
    expect_refusal("encode out -o film.mp4 --frames 3", "frame_000003.png: is a damaged");
    EXPECT_EQ(run("render scene.toml -o out --resume --json").json()["rendered"].size(), 8);
    EXPECT_EQ(files_in("out"), whole);
}

TEST_F(JobSafetyTest, ARecordThatWasEditedOutOfRangeIsNamed) {
    run("render scene.toml -o out --frames 0");
    const nlohmann::json whole = nlohmann::json::parse(read_file(folder / "out/frame.render.json"));
    for (const auto& [key, value] :
         {std::pair{"fps", 0}, {"frame_count", 2'000'000'000}, {"first_number", -1}}) {
        nlohmann::json edited = whole;
        edited[key] = value;
        folder.write("out/frame.render.json", edited.dump());
        expect_refusal("encode out -o film.mp4", "frame.render.json: its fps");
    }
}

TEST_F(JobSafetyTest, SweepAndTonemapMakeDamagedFilesAgain) {
    run("render scene.toml -o light --format exr --frames 0-3");
    run("tonemap light -o toned");
    run("sweep light -o swept --ev 0,1");
    const auto toned = files_in("toned");
    const auto swept = files_in("swept");
    for (int frame = 0; frame < 3; ++frame) {
        damage("toned/" + frame_name(frame, "png"), frame + 1);
    }
    damage("swept/ev=1/frame_000000.png", 3);
    damage("swept/measures/frame_000001.json", 2);
    damage("swept/ev=0/frame_000002.png", 0);
    EXPECT_EQ(run("tonemap light -o toned --resume --json").json()["kept_files"].size(), 1);
    run("sweep light -o swept --ev 0,1 --resume");
    EXPECT_EQ(files_in("toned"), toned);
    EXPECT_EQ(files_in("swept"), swept);
}

TEST_F(JobSafetyTest, ATileThatChangesStopsTheJobAndResumeKnowsIt) {
    shell("mkdir tiles; for x in 0 1; do gdal_create -q -outsize 8 8 -ot Int16 -burn 5$x -a_srs EPSG:4326 "
          "-a_ullr 8.$x 46.1 8.$((x + 1)) 46 tiles/$x.tif; done\n"
          "gdalbuildvrt -q all.vrt tiles/*.tif; cp tiles/1.tif whole.tif");
    for (const auto& [source, change] : {std::pair{"tiles", "truncate -s 300 tiles/1.tif"},
                                         {"all.vrt", "cp tiles/0.tif new; mv new tiles/1.tif"}}) {
        shell("rm -rf out; cp whole.tif tiles/1.tif");
        const std::string land =
            fmt::format("--quality draft --set terrain.file={} --set terrain.cover=gray", source);
        const testing::ProgramRun result = during_render(land, change);
        EXPECT_EQ(result.exit_code, 2) << result;
        EXPECT_THAT(result.errors, HasSubstr("1.tif: was changed or removed while in use"));
        shell("gdal_translate -q -scale 0 1 1 2 whole.tif tiles/1.tif");
        expect_refusal(
            "render scene.toml -o out --resume --frames 0 --set output.fps=1000 --set output.duration=3 " +
                land,
            "terrain.file");
    }
}

TEST_F(JobSafetyTest, AJobStopsWhenForceGivesItsFolderToAnother) {
    const testing::ProgramRun older =
        during_render("", "flyover render scene.toml -o out --force --ev 1 --quiet");
    EXPECT_EQ(older.exit_code, 2) << older;
    EXPECT_THAT(older.errors, HasSubstr("another job has taken this folder"));
    run("render scene.toml -o plain --ev 1");
    EXPECT_THAT(files_in("plain"), ::testing::IsSubsetOf(files_in("out")));
}

TEST_F(JobSafetyTest, ARenderStopsWhenTonemapTakesItsPngs) {
    run("render scene.toml -o light --format exr --frames 0");
    const testing::ProgramRun older = during_render("", "flyover tonemap light -o out --force --quiet");
    EXPECT_THAT(older.errors, HasSubstr("another job has taken this folder"));
}

TEST_F(JobSafetyTest, ASecondJobMayNotWriteTheSameVideo) {
    run("render scene.toml -o other");
    const testing::ProgramRun both = during_render(
        "--video film.mp4", "flyover encode other -o film.mp4 --quiet || echo $?; kill -KILL $id");
    EXPECT_EQ(both.output, "2\n");
    EXPECT_THAT(both.errors, HasSubstr("film.mp4: another job is writing it"));
    run("encode other -o film.mp4");
    EXPECT_EQ(shell("ls -A | grep -c '^.flyover' || true").output, "0\n");
}

TEST_F(JobSafetyTest, EncodeKeepsOverlaysInProRes) {
    folder.write("scene.toml",
                 std::string(quick_scene) + "[overlay]\nscale = 3\n[[overlay.title]]\ntext = 'HH'\n");
    run("render scene.toml -o out --size 128x72 --frames 0 --video direct.mov");
    run("encode out -o later.mov");
    shell("mkdir bare; cp out/*.exr out/*.json bare");
    EXPECT_THAT(run("encode bare -o bare.mov").errors, HasSubstr("overlays are left out"));
    shell("for v in direct later bare; do ffmpeg -v error -i $v.mov -frames:v 1 $v.png; done");
    const auto worst_difference = [&](const char* name) {
        const Image direct = pixels("direct.png");
        const Image other = pixels(name);
        return std::transform_reduce(
            direct.samples.begin(), direct.samples.end(), other.samples.begin(), 0.F,
            [](float a, float b) { return std::max(a, b); },
            [](float a, float b) { return std::abs(a - b); });
    };
    EXPECT_LT(worst_difference("later.png"), 3.0 / 255);
    EXPECT_GT(worst_difference("bare.png"), 0.1);
}

TEST_F(JobSafetyTest, EncodeKnowsThatALogoOrACreditIsAnOverlay) {
    folder.write("logo.png", encode_png(Picture(4, 4)));
    for (const char* overlay : {"image = [{ file = 'logo.png' }]", "credits = ['Mine']"}) {
        folder.write("scene.toml", std::string(quick_scene) + "[overlay]\n" + overlay);
        run("render scene.toml -o out --frames 0 --format exr --force");
        EXPECT_THAT(run("encode out -o film.mp4").errors, HasSubstr("overlays are left out")) << overlay;
    }
}

TEST_F(JobSafetyTest, TooLittleMemoryIsNotBlamedOnMesa) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "sanitizers reserve terabytes";
#endif
    int refusals = 0;
    for (const int megabytes : {15, 20, 25, 30}) {
        const testing::ProgramRun result = shell(
            fmt::format("prlimit --data={}000000 flyover render scene.toml -o out --frames 0", megabytes));
        EXPECT_THAT(result.errors, ::testing::Not(HasSubstr("install")));
        refusals += result.errors.find("error: out of memory") != std::string::npos ? 1 : 0;
    }
    EXPECT_GT(refusals, 0);
}

TEST_F(JobSafetyTest, AClosedPipeIsNotBlamedOnTheDisk) {
    run("render scene.toml -o out --frames 0");
    for (const char* command :
         {"check scene.toml --json", "check scene.toml", "reference", "--man", "compare out out"}) {
        const testing::ProgramRun result =
            shell(fmt::format("exec 3> >(true); wait $!; flyover {} >&3", command));
        EXPECT_THAT(result.errors,
                    ::testing::AnyOf(::testing::Not(HasSubstr("error")), HasSubstr("has closed the pipe")))
            << command;
    }
    EXPECT_THAT(shell("flyover reference > /dev/full").errors, HasSubstr("free some disk space"));
}

} // namespace
} // namespace flyover
