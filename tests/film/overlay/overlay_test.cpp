#include "film/overlay/overlay.h"

#include "film/overlay/photo_times.h"
#include "world/world.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace flyover {
namespace {

/// 3 km due north in 30 s, 500 m up, with rings a third and two thirds of the way.
constexpr const char* northward_flight = R"(version = 1
camera = { mode = "chase" }
checkpoint = [{ time = 10 }, { time = 20 }]
flight.key = [{ time = 0, position = [0, 500, 0] }, { time = 30, position = [0, 500, -3000] }]
)";

/// A camera 500 m up that looks north with a view 90 degrees high.
constexpr const char* still_camera = R"(version = 1
output = { duration = 10 }
camera = { fov = 90, key = [{ time = 0, position = [0, 500, 0], heading = 0, pitch = 0 }] }
)";

Picture overlaid(const std::string& scene, double time_s, int width = 640, int height = 360) {
    const World world(parse_scene(scene));
    Picture picture(width, height);
    Overlay(world).draw(picture, time_s);
    return picture;
}

/// The light in a window given as shares of the frame, as a share of the whole frame in white.
double light_in(const Picture& picture, Point corner = {0, 0}, Point opposite = {1, 1}) {
    double sum = 0;
    for (auto y = static_cast<int>(corner.y * picture.height); y < opposite.y * picture.height; ++y) {
        for (auto x = static_cast<int>(corner.x * picture.width); x < opposite.x * picture.width; ++x) {
            sum += picture.value(x, y, 1);
        }
    }
    return sum / picture.width / picture.height;
}

TEST(Overlays, DrawNothingUnasked) {
    EXPECT_EQ(light_in(overlaid(northward_flight, 15)), 0);
}

TEST(Overlays, CoverTheSameShareAtAnySizeAndKeepOffTheEdgesInPortrait) {
    const std::string scene =
        std::string(northward_flight) +
        "[overlay]\nhud = true\nstats = true\nprofile = true\n[[overlay.title]]\n"
        "text = 'A long title that needs wrapping, with Donaudampfschifffahrtsgesellschaften'";
    EXPECT_NEAR(light_in(overlaid(scene, 15, 1280, 720)) / light_in(overlaid(scene, 15)), 1, 0.08);
    const Picture portrait = overlaid(scene, 15, 360, 640);
    EXPECT_GT(light_in(portrait), 0.01);
    EXPECT_EQ(light_in(portrait, {0.02, 0.01}, {0.98, 0.99}), light_in(portrait));
}

TEST(Overlays, TheScoreChangesOnlyAtRings) {
    const auto score = [](double time_s) {
        return light_in(overlaid(std::string(northward_flight) + "overlay.hud = true", time_s), {0.75, 0},
                        {1, 0.2});
    };
    EXPECT_EQ(score(1), score(9));
    EXPECT_NE(score(9), score(14));
    EXPECT_NE(score(14), score(25));
}

TEST(Overlays, ReadingsAreTheCamerasWhereThereIsNoFlight) {
    const World world(
        parse_scene("version = 1\ncamera.key = [{ time = 0, position = [0, 500, 0], heading = 0 },"
                    "{ time = 10, position = [600, 500, 800] }]"));
    const Journey journey(world);
    const Instruments midway = journey.at(world.at(5)).instruments;
    EXPECT_NEAR(midway.speed_m_s, 100, 0.1);
    EXPECT_NEAR(midway.distance_m, 500, 0.5);
    EXPECT_NEAR(journey.profile().points.back().distance_m, 1000, 1);
}

TEST(Overlays, TheHeightGainedSumsTheClimbsAndNotTheRipples) {
    std::string scene = "version = 1\ncamera.mode = 'chase'\n";
    int time_s = 0;
    for (const int height_m : {500, 700, 600, 603, 600, 603, 600, 650, 648, 690}) {
        time_s += 10;
        scene += fmt::format("[[flight.key]]\ntime = {}\nposition = [{}, {}, 0]\n", time_s, 100 * time_s,
                             height_m);
    }
    const World world(parse_scene(scene));
    const Journey journey(world);
    EXPECT_NEAR(journey.at(world.at(60)).gained_m, 200, 0.5);
    EXPECT_NEAR(journey.at(world.at(100)).gained_m, 290, 0.5);
}

TEST(Overlays, UnitsFollowTheirDefinitions) {
    EXPECT_NEAR(Style(1, 1, {}).speed(10).value, 36, 1e-9);
    EXPECT_NEAR(Style(1, 1, {.units = Units::imperial}).speed(0.44704).value, 1, 1e-9);
    EXPECT_NEAR(Style(1, 1, {.units = Units::aviation}).speed(1852).value, 3600, 1e-9);
    EXPECT_NEAR(Style(1, 1, {.units = Units::aviation}).altitude(3048).value, 10000, 1e-9);
}

TEST(Overlays, ATitleFadesInAndOutButNotAtTheEndsOfTheFilm) {
    const auto title = [](const char* times, double time_s) {
        return light_in(
            overlaid(fmt::format("{}[[overlay.title]]\ntext = 'Ötztal'\n{}", still_camera, times), time_s));
    };
    const double whole = title("", 0);
    EXPECT_GT(whole, 0);
    EXPECT_EQ(title("", 10), whole);
    const char* times = "start = 2\nend = 6";
    EXPECT_EQ(title(times, 2), 0);
    EXPECT_NEAR(title(times, 2.3) / whole, 0.5, 0.1);
    EXPECT_EQ(title(times, 4), whole);
    EXPECT_EQ(title(times, 6), 0);
}

TEST(Overlays, APhotoWaitsForTheLongestOfThoseBeforeIt) {
    const World world(parse_scene(std::string(northward_flight) +
                                  "overlay.photo = [{ file = 'a.jpg', start = 0, seconds = 20 }, "
                                  "{ file = 'b.jpg', start = 2, seconds = 2 }, "
                                  "{ file = 'c.jpg', distance = 1000 }]"));
    EXPECT_EQ(photo_showings(world).at(2).start_s, 20);
}

TEST(Overlays, ALabelStandsOnItsPlace) {
    const auto label = [](const char* place) {
        return overlaid(fmt::format("{}[[overlay.label]]\ntext = 'Hut'\nat = {}", still_camera, place), 0);
    };
    // Half as far east, and a quarter as far down, as it is ahead.
    const Picture ahead = label("[500, 250, -1000]");
    EXPECT_GT(ahead.value(320 + 90, 180 + 45, 1), 0.8);
    EXPECT_EQ(light_in(ahead, {0, 0.64}, {1, 1}), 0);
    EXPECT_EQ(light_in(label("[-500, 750, 1000]")), 0);
}

TEST(Overlays, ALabelIsHiddenWithItsPlaceAndByAnEarlierLabel) {
    const auto label = [](const char* text, const char* place) {
        return fmt::format("[[overlay.label]]\ntext = '{}'\nat = {}\n", text, place);
    };
    const std::string plain = std::string(still_camera) + "terrain.source = 'flat'\n";
    EXPECT_EQ(light_in(overlaid(plain + label("Beyond the horizon", "[0, 0, -400000]"), 0)), 0);
    const std::string first = plain + label("First", "[0, 0, -4000]");
    EXPECT_GT(light_in(overlaid(first, 0)), 0);
    EXPECT_TRUE(overlaid(first + label("Second", "[30, 0, -4000]"), 0) == overlaid(first, 0));
}

} // namespace
} // namespace flyover
