#include "support/places.h"
#include "world/motion/worlds.h"
#include "world/space/sphere.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

namespace flyover::testing {
namespace {

/// Follows a log of one fix a second over a plain at 100 m. `place_m` gives world positions.
World follow_log(int seconds, const std::function<glm::dvec3(int)>& place_m,
                 const std::vector<std::string>& overrides = {}) {
    std::string csv = "time,lat,lon,alt_m\n";
    for (int second = 0; second <= seconds; ++second) {
        const glm::dvec3 fix_m = place_m(second);
        const GeoPoint geo = geo_from_world({46, 8}, xz(fix_m));
        csv += fmt::format("{},{:.7f},{:.7f},{:.1f}\n", second, geo.latitude_deg, geo.longitude_deg, fix_m.y);
    }
    const ScratchFolder folder;
    return motion_world(fmt::format("world = {{ latitude = 46, longitude = 8 }}\nterrain = {{ source = "
                                    "'flat', height = 100, detail = 0 }}\n"
                                    "camera.mode = 'follow'\noutput.duration = 20\nflight.track = '{}'",
                                    folder.write("log.csv", csv).string()),
                        overrides);
}

TEST(TrackFlight, FitsTheLogToTheFilmAndSkipsItsStop) {
    // Half an hour's walk, an hour's lunch with the receiver wandering, and another half hour.
    std::mt19937 random(4);
    std::normal_distribution step_m(0.0, 0.6);
    glm::dvec2 error_m(0);
    const World world = follow_log(7200, [&](int second) {
        error_m = 0.98 * error_m + glm::dvec2{step_m(random), step_m(random)};
        return glm::dvec3{1.4 * (std::min(second, 1800) + std::max(second - 5400, 0)) + error_m.x, 130,
                          error_m.y};
    });
    EXPECT_TRUE(world.course().on_ground);
    EXPECT_NEAR(subject_m(world, 0).x, 0, 10);
    EXPECT_NEAR(subject_m(world, 20).x, 5040, 10);
    for (int tenths = 30; tenths < 170; tenths += 5) {
        EXPECT_NEAR(subject_m(world, (tenths + 5) / 10.0).x - subject_m(world, tenths / 10.0).x,
                    5040 / 18.0 / 2, 35)
            << tenths;
        EXPECT_NEAR(subject_m(world, tenths / 10.0).y, 102, 0.1);
    }
    EXPECT_NEAR(world.at(20).instruments.elapsed_s, 7200, 10);
    EXPECT_NEAR(world.at(20).instruments.distance_m, 5040, 250);
}

TEST(TrackFlight, LeavesOutSpikesAndSaysSo) {
    const World world = follow_log(600, [](int second) {
        return glm::dvec3(30 * second, second == 200 ? 9000 : 1000,
                          second == 300 || second == 301 ? 50'000 : 0);
    });
    for (const RoutePoint& point : world.course().route) {
        ASSERT_NEAR(point.position_m.z, 0, 1);
        ASSERT_NEAR(point.position_m.y, 1000, 1);
    }
    EXPECT_THAT(world.course().repairs,
                ::testing::ElementsAre("left out 2 stray points", "smoothed over 1 stray height"));
}

TEST(TrackFlight, BridgesAGapAndSaysSo) {
    const World world = follow_log(
        600, [](int second) { return glm::dvec3(10 * second + (second > 300 ? 3000 : 0), 1000, 0); });
    EXPECT_THAT(world.course().repairs,
                ::testing::ElementsAre(::testing::HasSubstr("gap of 3.0 km that begins 3.0 km along")));
    EXPECT_NEAR(subject_m(world, 10).x, 4500, 100);
}

TEST(TrackFlight, KeepsAFlightAboveGroundThatItsLogGoesUnder) {
    const World world = follow_log(600, [](int second) { return glm::dvec3(30 * second, 2.0 * second, 0); });
    EXPECT_FALSE(world.course().on_ground);
    for (const RoutePoint& point : world.course().route) {
        ASSERT_GT(point.position_m.y, 100);
    }
    EXPECT_NEAR(subject_m(world, 10).y, 600, 1);
}

TEST(TrackFlight, CanFlyAPartOfTheLog) {
    const World world = follow_log(600, [](int second) { return glm::dvec3(30 * second, 1000, 0); },
                                   {"flight.part=0.25,0.5"});
    EXPECT_NEAR(subject_m(world, 0).x, 4500, 5);
    EXPECT_NEAR(subject_m(world, 20).x, 9000, 5);
}

/// Glides east, with ten turns of a thermal every 400 s.
glm::dvec3 thermalling_m(int second) {
    const int circling_s = std::max(second % 400 - 200, 0);
    const double angle = glm::radians(18.0 * circling_s);
    const int glided_s = second / 400 * 200 + std::min(second % 400, 200);
    return {12.0 * glided_s + 50 * std::sin(angle), 1200.0 - 1.5 * (second % 400) + 3 * circling_s,
            50 * (1 - std::cos(angle))};
}

TEST(FollowCamera, LooksAheadAndDoesNotSpinWithTheThermals) {
    const World world = follow_log(1600, thermalling_m);
    for (int frame = 0; frame < 600; ++frame) {
        ASSERT_NEAR(camera_attitude(world, frame / 30.0).heading_deg, 90, 45);
        ASSERT_LT(camera_m(world, frame / 30.0).x, subject_m(world, frame / 30.0).x);
    }
}

TEST(FollowCamera, OpensAndClosesOnTheWholeRouteInAnyShapeOfFrame) {
    for (const auto& [width, height] : {std::pair{160, 90}, {90, 160}, {90, 90}}) {
        const World world = follow_log(
            1600, thermalling_m, {"camera.overview=4,4", fmt::format("output.size={},{}", width, height)});
        // 1 is the frame's edge.
        const auto outwardness = [&](double time_s, const glm::dvec3& place_m) {
            const glm::dvec2 seen = glm::abs(on_screen(world, time_s, place_m));
            return std::max(seen.x, seen.y);
        };
        for (const double time_s : {0.0, 20.0}) {
            double furthest = 0;
            for (const RoutePoint& point : world.course().route) {
                furthest = std::max(furthest, outwardness(time_s, point.position_m));
            }
            EXPECT_THAT(furthest, ::testing::AllOf(::testing::Gt(0.5), ::testing::Lt(0.95))) << width;
        }
        for (int frame = 0; frame < 600; ++frame) {
            ASSERT_LT(outwardness(frame / 30.0, subject_m(world, frame / 30.0)), 0.95)
                << width << " " << frame;
        }
    }
}

} // namespace
} // namespace flyover::testing
