#include "cli/film_fixture.h"

#include <nlohmann/json.hpp>

#include <random>

namespace flyover {
namespace {

class LongJobTest : public testing::FilmTest {
protected:
    /// Shell lines that start a render and signal it a moment after a file has appeared. They set `code`.
    static std::string signal_render(const std::string& arguments, const std::string& file,
                                     const char* signal, double delay_s = 0) {
        return fmt::format("nice -n 19 flyover render scene.toml {} & id=$!\n"
                           "while [[ ! -e {} ]] && kill -0 $id; do sleep 0.002; done\n"
                           "sleep {}; kill -{} $id; code=0; wait $id || code=$?\n",
                           arguments, file, delay_s, signal);
    }

    /// Without the hidden files that a killed process was still writing.
    std::map<std::string, std::size_t> visible_files_in(const std::string& name) const {
        auto files = files_in(name);
        std::erase_if(files, [](const auto& file) { return file.first.starts_with('.'); });
        return files;
    }

    /// A stand-in for ffmpeg, for the `PATH` that this gives.
    std::map<std::string, std::string> with_ffmpeg(const std::string& script) const {
        const std::filesystem::path program = folder.write("bin/ffmpeg", "#!/bin/bash\n" + script);
        std::filesystem::permissions(program, std::filesystem::perms::owner_all);
        return {{"PATH", program.parent_path().string() + ":" + std::getenv("PATH")}};
    }
};

// Long enough that a signal always arrives before the end.
constexpr const char* many_frames = " --set output.fps=240 --quality draft";

TEST_F(LongJobTest, KillsAtRandomMomentsLeaveWholeFramesAndResumeFinishesThem) {
    run(std::string("render scene.toml -o plain") + many_frames);
    const auto plain = files_in("plain");
    std::mt19937 random(1);
    for (const bool gently : {false, true, false, false}) {
        const int frame = static_cast<int>(visible_files_in("out").size() / 2 + 4 + random() % 8);
        const testing::ProgramRun result = shell(
            signal_render(std::string("-o out --resume") + many_frames, "out/" + frame_name(frame, "png"),
                          gently ? "INT" : "KILL", static_cast<double>(random() % 100) * 1e-4) +
            "exit $code");
        EXPECT_EQ(result.exit_code, gently ? 130 : 137) << result;
        EXPECT_THAT(gently ? files_in("out") : visible_files_in("out"), ::testing::IsSubsetOf(plain));
    }
    const auto kept_since = std::filesystem::last_write_time(folder / "out/frame_000000.png");
    const nlohmann::json report =
        run(std::string("render scene.toml -o out --resume --json") + many_frames).json();
    EXPECT_GE(report["kept"].size(), 16);
    EXPECT_EQ(report["kept"].size() + report["rendered"].size(), 120);
    EXPECT_TRUE(std::filesystem::last_write_time(folder / "out/frame_000000.png") == kept_since);
    EXPECT_EQ(files_in("out"), plain);
}

TEST_F(LongJobTest, FourShardsWithOneKilledAndResumedMakeThePlainFilm) {
    const std::string options = " --set output.fps=320 --quality draft";
    run("render scene.toml -o plain" + options);
    const testing::ProgramRun farm =
        shell("for shard in 1 2 4; do flyover render scene.toml -o farm --shard $shard/4" + options +
              " & others+=($!); done\n" +
              signal_render("-o farm --shard 3/4" + options, "farm/frame_000080.png", "KILL") +
              "for id in \"${others[@]}\"; do wait $id; done; exit $code");
    EXPECT_EQ(farm.exit_code, 137) << farm;
    expect_refusal("encode farm -o film.mp4", "-119; render them with --resume");
    run("render scene.toml -o farm --shard 3/4 --resume" + options);
    EXPECT_EQ(files_in("farm"), files_in("plain"));
}

TEST_F(LongJobTest, TheManualsGnuParallelRecipeMakesThePlainFilm) {
    const std::string page = read_file(testing::source_file("docs/rendering.md"));
    const std::size_t start = page.find("```sh\nparallel ") + 6;
    folder.write("trip.toml", quick_scene);
    const testing::ProgramRun recipe =
        shell("export PARALLEL_HOME=$PWD\n" + page.substr(start, page.find("```", start) - start));
    EXPECT_EQ(recipe.exit_code, 0) << recipe;
    run("render trip.toml -o plain --video plain.mp4");
    EXPECT_EQ(files_in("farm"), files_in("plain"));
    EXPECT_TRUE(read_file(folder / "farm.mp4") == read_file(folder / "plain.mp4"));
}

TEST_F(LongJobTest, AFullDiskLeavesWholeFramesAndTheOlderVideo) {
    if (shell("mkdir disk; unshare --map-root-user --mount mount -t tmpfs none disk").exit_code != 0) {
        GTEST_SKIP() << "this system lets no user mount a small disk of their own";
    }
    folder.write("fill", "mount -t tmpfs -o size=64k none disk\n"
                         "echo older > disk/film.mp4\n"
                         "flyover render scene.toml -o disk --quiet; echo render $?\n"
                         "cat /dev/zero > disk/filler 2> /dev/null\n"
                         "flyover encode plain -o disk/film.mp4 --quiet; echo encode $?\n"
                         "rm disk/filler; cp -a disk out\n");
    run("render scene.toml -o plain");
    const testing::ProgramRun full = shell("unshare --map-root-user --mount bash fill");
    EXPECT_EQ(full.output, "render 3\nencode 3\n") << full;
    EXPECT_THAT(full.errors, ::testing::ContainsRegex("^error: disk/frame_[^\n]*No space left[^\n]*\n"
                                                      "error: disk/film.mp4: not written.*No space left"));
    EXPECT_EQ(read_file(folder / "out/film.mp4"), "older\n");
    std::filesystem::remove(folder / "out/film.mp4");
    EXPECT_THAT(files_in("out"), ::testing::IsSubsetOf(files_in("plain")));
    EXPECT_FALSE(run("render scene.toml -o out --resume --json").json()["kept"].empty());
    EXPECT_EQ(files_in("out"), files_in("plain"));
}

TEST_F(LongJobTest, AnFfmpegThatDiesIsQuotedAndTheOlderVideoSurvives) {
    folder.write("video/film.mp4", "older");
    const auto before = files_in("video");
    const std::map<std::string, std::string> endings{
        {"file=${*: -1}; head -c 5000 > \"${file#file:}\"; echo 'out of luck' >&2; exit 7",
         "code 7 after 0 frames, saying:\nout of luck"},
        {"PATH=${PATH#*:}; head -c 20160 | ffmpeg \"$@\"; kill -KILL $$", "killed by signal 9"},
        {"PATH=${PATH#*:}; head -c 20160 | ffmpeg \"$@\"; cat > /dev/null", "after 5 frames"}};
    for (const auto& [script, phrase] : endings) {
        const testing::ProgramRun result =
            attempt("render scene.toml -o out --resume --video video/film.mp4", with_ffmpeg(script));
        EXPECT_EQ(result.exit_code, 3) << result;
        EXPECT_THAT(result.errors, ::testing::HasSubstr(phrase));
        EXPECT_EQ(files_in("video"), before);
    }
    const testing::ProgramRun absent = attempt("encode out -o video/film.mp4", {{"PATH", "/nowhere"}});
    EXPECT_EQ(absent.exit_code, 3);
    EXPECT_THAT(absent.errors, ::testing::HasSubstr("apt install ffmpeg"));

    run("render scene.toml -o out --resume --video video/film.mp4");
    run("render scene.toml -o none --format none --video plain.mp4");
    EXPECT_TRUE(read_file(folder / "video/film.mp4") == read_file(folder / "plain.mp4"));
}

TEST_F(LongJobTest, ResumeNoticesAChangeInAFileThatAModelNames) {
    folder.write("kite.obj", "mtllib kite.mtl\nusemtl sail\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("kite.mtl", "newmtl sail\nKd 1 0 0\nmap_Kd lost.png\n");
    folder.write("scene.toml",
                 std::string(quick_scene) + "[[object]]\nmodel = 'kite.obj'\nposition = [0, 100, -9]");
    const std::string job = "render scene.toml -o out --resume --frames 0 --contexts 2";
    const std::string errors = run(job).errors;
    EXPECT_NE(errors.find("warning: "), std::string::npos);
    EXPECT_EQ(errors.find("warning: "), errors.rfind("warning: "));
    run(job);
    folder.write("kite.mtl", "newmtl sail\nKd 0 1 0\n");
    expect_refusal(job, "model has changed");
}

TEST_F(LongJobTest, ResumeDoesNotTakeGradedFramesForItsOwn) {
    run("render scene.toml -o out");
    const auto plain = files_in("out");
    run("tonemap out -o out --ev 2 --force");
    expect_refusal("render scene.toml -o out --resume", "see tonemap.json");
    run("render scene.toml -o out --resume --format exr");
    run("render scene.toml -o out --resume --force");
    EXPECT_EQ(files_in("out"), plain);
}

TEST_F(LongJobTest, ResumeNamesWhatChanged) {
    write_light("sky.exr", Image(8, 4, 3, 1));
    const std::string job = "render scene.toml -o out --resume --frames 0 --set sky.model=map --set sky.map=";
    run(job + "sky.exr");
    const auto before = files_in("out");
    std::filesystem::copy(folder / "sky.exr", folder / "moved.exr");
    EXPECT_EQ(run(job + "moved.exr --json").json()["kept"].size(), 1);
    expect_refusal(job + "sky.exr --size 50x28", "output.size was 48x28 and is now 50x28");
    expect_refusal(job + "sky.exr --ev 1 --set camera.key[1].pitch=31",
                   "pitch was 30 and is now 31, tone.ev");
    write_light("sky.exr", Image(8, 4, 3, 2));
    expect_refusal(job + "sky.exr", "sky.map has changed");
    EXPECT_EQ(files_in("out"), before);

    nlohmann::json record = nlohmann::json::parse(read_file(folder / "out/frame.render.json"));
    record["flyover"] = "0.0.1";
    folder.write("out/frame.render.json", record.dump());
    expect_refusal(job + "moved.exr", "was version 0.0.1");
}

TEST_F(LongJobTest, ForceDeletesNothingAndNeverPassesOldFramesForNew) {
    folder.write("out/frame_000001.png", "someone's");
    folder.write("out/notes.txt", "mine");
    expect_refusal("render scene.toml -o out", "--force");
    run("render scene.toml -o out --force");
    run("render scene.toml -o out --force --ev 1 --frames 0-4");
    EXPECT_TRUE(exists("out/frame_000011.png"));
    expect_refusal("encode out -o film.mp4", "frame_000005.png: is left from a job");
    EXPECT_EQ(run("render scene.toml -o out --ev 1 --resume --json").json()["kept"].size(), 5);

    folder.write("plain/notes.txt", "mine");
    run("render scene.toml -o plain --ev 1");
    EXPECT_EQ(files_in("out"), files_in("plain"));
}

} // namespace
} // namespace flyover
