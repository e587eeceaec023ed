#include "support/places.h"
#include "support/program.h"

#include <gtest/gtest.h>

namespace flyover::testing {
namespace {

TEST(SeaFromAltitude, OneSampleLooksLikeSixtyFour) {
    const ScratchFolder folder;
    // Glitter, whitecaps and the horizon.
    folder.write("sea.toml", R"(version = 1
        output = { size = [240, 135], shutter = 0, format = ["png"] }
        world.wind.speed = 10
        sky.sun = { elevation = 30, azimuth = 25 }
        camera = { fov = 30, key = [{ time = 0, position = [0, 300, 0], heading = 0, pitch = -13 }] }
        [water])");
    for (const char* samples : {"1", "64"}) {
        const ProgramRun run =
            run_flyover({"render", "sea.toml", "-o", samples, "--samples", samples}, folder.path());
        ASSERT_EQ(run.exit_code, 0) << run;
    }
    const ProgramRun run = run_flyover(
        {"compare", "64/frame_000000.png", "1/frame_000000.png", "--max-mean", "0.04", "--max-region", "1"},
        folder.path());
    EXPECT_EQ(run.exit_code, 0) << run;
}

} // namespace
} // namespace flyover::testing
