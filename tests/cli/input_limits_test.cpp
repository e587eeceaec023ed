#include "support/places.h"
#include "support/program.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

// The limits of scenes and tracks in docs/limits.md, each met with 1 GB of memory and 30 s of processor time.

namespace flyover::testing {
namespace {

ProgramRun check_under_caps(const ScratchFolder& folder, const std::string& scene,
                            const std::string& option = "--quiet") {
    folder.write("a.toml", "version = 1\n" + scene);
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    return run_flyover({"check", "a.toml", option}, folder.path()); // Sanitizers reserve terabytes.
#else
    return run_tool(
        {"prlimit", "--data=1000000000", "--cpu=30", flyover_program(), "check", "a.toml", option},
        folder.path());
#endif
}

std::string repeated_text(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

TEST(SceneLimits, WhatIsPastThemIsRefusedByName) {
    const std::string orbit = "camera.mode = 'orbit'\n";
    const std::string flown = "camera.mode = 'chase'\nflight.control = [{ speed = 50 }]\n";
    const std::string tracked = orbit + "flight.track = 'a.gpx'\n";
    const std::vector<std::pair<std::string, std::string>> scenes{
        {repeated_text("#              \n", 1 << 20), "16777216"},
        {"#" + std::string(16'000, '-'), "limit of 16000 bytes"},
        {"a = " + std::string(7000, '['), "nested"},
        {repeated_text("a.", 7900) + "a = 1", "unknown key"},
        {repeated_text("[[camera.key]]\n", 100'001), "the limit is 100000"},
        {orbit + "output = { duration = 86400, fps = 1000 }", "limit of 10000000 frames"},
        {orbit + "output.duration = 1e9", "0 to 86400"},
        {orbit + "output.size = [16384, 16384]", "million in all"},
        {flown + "output.duration = 3601", "3600 s at most"},
        {flown + repeated_text("[[checkpoint]]\ntime = 0\n", 1001), "1000 checkpoints"},
        {tracked + repeated_text("[[flight.stop]]\ndistance = 1\n", 201), "200 stops"},
        {tracked + repeated_text("[[flight.pace]]\ndistance = 1\n", 201), "200 changes of pace"},
        {tracked + repeated_text("[[companion]]\ntrack = 'a.gpx'\n", 51), "50 companions"},
        {orbit + repeated_text("[[overlay.image]]\nfile = 'a.png'\n", 201), "200 images"},
        {orbit + repeated_text("[[sky.layer]]\n", 5), "the limit is 4"},
        {"camera.file = 'deep.gltf'", "nests over 256 deep"},
        {flown + "aircraft.model = 'wide.gltf'", "limit is 100000 nodes"}};
    const ScratchFolder folder;
    folder.write("deep.gltf", std::string(1'000'000, '[') + std::string(1'000'000, ']'));
    folder.write("wide.gltf",
                 R"({"asset": {"version": "2.0"}, "nodes": [{})" + repeated_text(",{}", 100'000) + "]}");
    for (const auto& [scene, message] : scenes) {
        const ProgramRun run = check_under_caps(folder, scene);
        EXPECT_EQ(run.exit_code, 2) << run;
        EXPECT_THAT(run.errors, ::testing::HasSubstr(message));
    }
    EXPECT_THAT(check_under_caps(folder, orbit + "output.duration = 86400", "--json").errors,
                ::testing::HasSubstr("limit of 200000"));
}

TEST(SceneLimits, TheMostKeysAndTheLongestFilmAreAccepted) {
    std::string scene = "output.duration = 86400\n";
    for (int i = 0; i < 100'000; ++i) {
        scene += fmt::format("[[camera.key]]\ntime = {}\nposition = [{}, 500, 0]\n", i * 0.5, i);
    }
    const ProgramRun run = check_under_caps(ScratchFolder(), scene);
    EXPECT_EQ(run.exit_code, 0) << run;
    EXPECT_THAT(run.output, ::testing::HasSubstr("2592000 frames"));
}

TEST(TrackLimits, AMillionPointsFlyAndOneMoreIsRefused) {
    std::string csv = "time,lat,lon,alt_m\n";
    for (int i = 0; i < 1'000'000; ++i) {
        csv += std::to_string(i) + ",46." + std::to_string(1'000'000 + i) + ",8,3000\n";
    }
    const ScratchFolder folder;
    const std::string scene = "camera.mode = 'follow'\nflight.track = 'log.csv'\n";
    folder.write("log.csv", csv);
    // A tenth of a degree.
    EXPECT_THAT(check_under_caps(folder, scene).output, ::testing::HasSubstr("flight: 11.1 km"));
    folder.write("log.csv", csv + "1000000,46.2,8,3000\n");
    EXPECT_THAT(check_under_caps(folder, scene).errors, ::testing::HasSubstr("limit of 1000000 points"));
    std::filesystem::resize_file(folder / "log.csv", 600U << 20U);
    EXPECT_THAT(check_under_caps(folder, scene).errors, ::testing::HasSubstr("limit for this kind of file"));
}

} // namespace
} // namespace flyover::testing
