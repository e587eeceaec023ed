#include "image/read.h"
#include "support/places.h"
#include "support/program.h"
#include "world/sky/almanac.h"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

namespace flyover {
namespace {

class SkyCommandTest : public ::testing::Test {
protected:
    std::string write_scene(const std::string& tables, double heading_deg, double pitch_deg) const {
        return folder.write("sky.toml",
                            fmt::format("version = 1\n{}\n[[camera.key]]\ntime = 0\nposition = [0, 10, 0]\n"
                                        "heading = {}\npitch = {}\n",
                                        tables, heading_deg, pitch_deg));
    }

    void render(const std::string& scene, std::vector<std::string> options) const {
        options.insert(options.begin(), {"render", scene, "-o", "out", "--device", "cpu", "--force"});
        const testing::ProgramRun run = testing::run_flyover(options, folder.path());
        ASSERT_EQ(run.exit_code, 0) << run;
    }

    Image frame(int index, const std::string& extension) const {
        return read_image(folder / fmt::format("out/frame_{:06}.{}", index, extension)).color;
    }

    testing::ScratchFolder folder;
};

TEST_F(SkyCommandTest, TheDiscsAreWhereCheckSaysAfterRefraction) {
    for (const auto& [body, time] :
         {std::pair{"sun", "2024-12-15T09:10:00Z"}, {"moon", "2024-12-15T09:10:00-12:00"}}) {
        const std::string tables =
            fmt::format("world = {{ latitude = -34, longitude = 18, time = {} }}\ncamera.fov = 2", time);
        const nlohmann::json place =
            testing::run_flyover({"check", write_scene(tables, 0, 0), "--json"}).json()["frames"][0][body];
        const Bearing seen = bearing_of(refracted(direction_of({place["elevation"], place["azimuth"]}), 10));
        render(write_scene(tables, seen.azimuth_deg, seen.elevation_deg),
               {"--size", "100x100", "--format", "exr", "--metering", "none", "--set", "output.exr=float"});
        const Image picture = frame(0, "exr");
        const float threshold = 0.1F * std::ranges::max(picture.samples);
        std::array<double, 3> sums{};
        for (int pixel = 0; pixel < 100 * 100; ++pixel) {
            const int row = pixel / 100;
            if (*picture.at(pixel % 100, row) > threshold) {
                sums = {sums[0] + 1, sums[1] + pixel % 100 - 49.5, sums[2] + row - 49.5};
            }
        }
        // A pixel is 0.02 degrees, and both discs are a little over half a degree wide.
        EXPECT_NEAR(sums[0], 580, 70) << body;
        EXPECT_LT(std::hypot(sums[1], sums[2]) / sums[0], 0.5) << body;
    }
}

TEST_F(SkyCommandTest, ARealPanoramaComesBackAsItself) {
    SKIP_WITHOUT_SHARED_DATA();
    const std::filesystem::path map = testing::shared_file("data/env/sunrise_1k.hdr");
    render(write_scene(fmt::format("sky.map = '{}'\ncamera.projection = 'equirect'\noutput.exr = 'float'",
                                   map.string()),
                       90, 0),
           {"--size", "1024x512", "--format", "exr", "--metering", "none"});
    EXPECT_TRUE(frame(0, "exr") == read_image(map).color);
}

TEST_F(SkyCommandTest, TheTimeLapseHasDayAndNightAndNoJump) {
    constexpr int frames = 1440;
    constexpr int step = 10;
    render(testing::source_file("scenes/time-lapse.toml"),
           {"--size", "48x27", "--quality", "draft", "--format", "png", "--frames",
            fmt::format("0-{}:{}", frames - 1, step)});
    std::vector<double> mean_codes;
    for (int index = 0; index < frames; index += step) {
        const std::vector<float> samples = frame(index, "png").samples;
        mean_codes.push_back(255 * std::accumulate(samples.begin(), samples.end(), 0.0) / samples.size());
    }
    EXPECT_LT(mean_codes.front(), 0.6 * mean_codes[mean_codes.size() / 2]);
    EXPECT_GT(std::ranges::min(mean_codes), 15);
    // The light itself changes by more than 20 stops, and by up to three between two of these frames.
    for (std::size_t i = 1; i < mean_codes.size(); ++i) {
        EXPECT_NEAR(mean_codes[i], mean_codes[i - 1], 3 * step) << "frame " << i * step;
    }
}

} // namespace
} // namespace flyover
