#include "core/error.h"
#include "support/places.h"
#include "world/motion/montage.h"
#include "world/motion/worlds.h"
#include "world/space/sphere.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace flyover::testing {
namespace {

class Telling : public ::testing::Test {
protected:
    using Way = std::function<glm::dvec3(double log_s)>;

    /// With a fix every `step_s`, from `first_s` after midnight. `way` takes the seconds since midnight.
    void write_log(const char* name, int first_s, int last_s, const Way& way, int step_s = 2) const {
        std::string csv = "time,lat,lon,alt_m\n";
        for (int second = first_s; second <= last_s; second += step_s) {
            const GeoPoint geo = geo_from_world({46, 8}, xz(way(second)));
            csv += fmt::format("2024-06-21T{:02}:{:02}:{:02}Z,{:.7f},{:.7f},{:.1f}\n", second / 3600,
                               second / 60 % 60, second % 60, geo.latitude_deg, geo.longitude_deg,
                               way(second).y);
        }
        folder_.write(name, csv);
    }

    /// Follows lead.csv over a plain.
    World film(const std::string& more, const std::vector<std::string>& overrides = {}) const {
        return World(
            parse_scene("version = 1\nworld = { latitude = 46, longitude = 8 }\nterrain = { source = 'flat', "
                        "height = 100, detail = 0 }\n"
                        "output.duration = 30\ncamera.mode = 'follow'\n[flight]\ntrack = 'lead.csv'\n" +
                            more,
                        folder_ / "scene.toml", overrides));
    }

    static glm::dvec3 eastward(double log_s) { return {5 * log_s, 100, 0}; }

private:
    ScratchFolder folder_;
};

TEST_F(Telling, AStopHoldsTheSubjectAndTheCameraStillForItsSeconds) {
    write_log("lead.csv", 0, 2000, eastward);
    const World world =
        film("stop = [{ distance = 7000, seconds = 2 }, { at = { x = 3000, z = 40 }, seconds = 4 }]");
    ASSERT_EQ(world.course().stops.size(), 2);
    for (const auto& [index, x_m, wait_s] : {std::tuple{0, 3000, 4}, {1, 7000, 2}}) {
        const Stop& stop = world.course().stops[index];
        EXPECT_NEAR(stop.end_s - stop.start_s, wait_s, 1e-9);
        EXPECT_NEAR(subject_m(world, stop.start_s).x, x_m, 1);
        for (int tenth = 0; tenth <= 10 * wait_s; ++tenth) {
            const double time_s = stop.start_s + tenth / 10.0;
            EXPECT_LT(glm::distance(subject_m(world, time_s), stop.marker.position_m), 1e-3);
            EXPECT_LT(glm::distance(camera_m(world, time_s), camera_m(world, stop.middle_s())), 0.5);
            EXPECT_LT(world.at(time_s).instruments.speed_m_s, 1e-3);
        }
        EXPECT_GT(subject_m(world, stop.end_s + 1).x - subject_m(world, stop.start_s - 1).x, 100);
    }
    EXPECT_NEAR(subject_m(world, 30).x, 10'000, 1);
}

TEST_F(Telling, TheCameraCirclesAStopByTheAngleAskedFor) {
    write_log("lead.csv", 0, 2000, eastward);
    const World world = film("stop = [{ distance = 5000, seconds = 6, circle = 100 }]");
    const Stop& stop = world.course().stops.at(0);
    EXPECT_NEAR(std::remainder(camera_attitude(world, stop.end_s).heading_deg -
                                   camera_attitude(world, stop.start_s).heading_deg,
                               360),
                100, 1);
    EXPECT_NEAR(on_screen(world, stop.start_s + 1, stop.marker.position_m).x, 0, 0.01);
    EXPECT_NEAR(camera_attitude(world, 30).heading_deg, 90, 1);
}

TEST_F(Telling, StopsAtOnePlaceOfAnOutAndBackAreItsTwoPasses) {
    write_log("lead.csv", 0, 2000,
              [](double log_s) { return glm::dvec3(5000 - 5 * std::abs(log_s - 1000), 100, log_s / 200); });
    const World world = film("stop = [{ at = { x = 2000, z = 9 } }, { at = { x = 2000, z = 9 } }]");
    EXPECT_NEAR(world.course().stops.at(0).distance_m, 2000, 10);
    EXPECT_NEAR(world.course().stops.at(1).distance_m, 8000, 10);
}

TEST_F(Telling, RefusesStopsThatAreOffTheTrackOrLeaveNoTime) {
    write_log("lead.csv", 0, 2000, eastward);
    for (const char* stop :
         {"distance = 12000", "at = { lat = 8, lon = 46 }", "distance = 10, seconds = 30", "seconds = 3"}) {
        EXPECT_THROW(film(fmt::format("stop = [{{ {} }}]", stop)), InputError) << stop;
    }
    EXPECT_NO_THROW(film("stop = [{ distance = 0 }, { distance = 0 }, { distance = 10000, seconds = 0 }]"));
}

TEST_F(Telling, AChangeOfPaceScalesTheSpeed) {
    write_log("lead.csv", 0, 2000, eastward);
    const World world = film("pace = [{ distance = 6000, speed = 0.25 }]");
    EXPECT_NEAR(subject_velocity_m_s(world, 20).x / subject_velocity_m_s(world, 5).x, 0.25, 0.002);
    EXPECT_NEAR(subject_m(world, 30).x, 10'000, 1);
}

TEST_F(Telling, CompanionsAreWhereTheirLogsSayAtTheSubjectsClockTime) {
    // The leader rests for ten minutes, while a slower rider who left earlier goes by.
    write_log("lead.csv", 600, 3000, [](double log_s) {
        return eastward(std::min(log_s, 1500.0) + std::max(log_s - 2100, 0.0) - 600);
    });
    const Way second = [](double log_s) { return glm::dvec3(3 * log_s, 100, 300 * std::sin(log_s / 400)); };
    write_log("second.csv", 0, 3600, second, 5);
    for (const auto& [timing, first_s] : {std::pair{"auto", 600}, {"start", 0}}) {
        const World world = film(fmt::format("[[companion]]\ntrack = 'second.csv'\ntiming = '{}'", timing));
        const Trajectory& flight = world.course().companions.at(0).flight;
        for (int tenth = 0; tenth <= 300; ++tenth) {
            const double time_s = tenth / 10.0;
            const glm::dvec3 place_m = flight.at(time_s).pose.position_m;
            EXPECT_LT(
                glm::distance(xz(place_m), xz(second(first_s + world.at(time_s).instruments.elapsed_s))), 1)
                << time_s;
            // It does not leap while the leader rests, and both stay in the frame.
            EXPECT_LT(glm::length(flight.at(time_s).velocity_m_s), 400) << time_s;
            for (const glm::dvec3& member_m : {place_m, subject_m(world, time_s)}) {
                const glm::dvec2 seen = glm::abs(on_screen(world, time_s, member_m));
                EXPECT_LT(std::max(seen.x, seen.y), 0.95) << time_s;
            }
        }
    }
}

TEST_F(Telling, ACompanionOfAnotherHourSetsOffWithTheSubjectUnlessTheClockIsAskedFor) {
    write_log("lead.csv", 0, 2000, eastward);
    write_log("later.csv", 40'000, 42'000, [](double log_s) { return eastward(0.8 * (log_s - 40'000)); });
    const World world = film("[[companion]]\ntrack = 'later.csv'");
    EXPECT_NEAR(world.course().companions.at(0).flight.at(15).pose.position_m.x, 0.8 * subject_m(world, 15).x,
                1);
    EXPECT_THAT(world.course().repairs, ::testing::Contains(::testing::HasSubstr("set off together")));
    EXPECT_THROW(film("[[companion]]\ntrack = 'later.csv'\ntiming = 'clock'"), InputError);
}

TEST_F(Telling, MaxDistanceKeepsTheCameraCloseOnAThousandKilometres) {
    write_log(
        "lead.csv", 0, 40'000,
        [](double log_s) { return glm::dvec3(25 * log_s - 5e5, 1500, 8000 * std::sin(log_s / 2000)); }, 20);
    const World world = film("heights = 'air'", {"output.duration=250", "camera.max_distance=6000"});
    for (int time_s = 0; time_s <= 250; time_s += 5) {
        EXPECT_LT(glm::distance(camera_m(world, time_s), subject_m(world, time_s)), 6600) << time_s;
        EXPECT_LT(glm::length(on_screen(world, time_s, subject_m(world, time_s))), 0.8) << time_s;
    }
}

TEST_F(Telling, AFilledOverviewIsCentredAndSpansTheFrame) {
    for (const double squash : {1.0, 0.05}) {
        write_log("lead.csv", 0, 2000, [&](double log_s) {
            return glm::dvec3(2000 * std::cos(log_s / 330), 100, 2000 * squash * std::sin(log_s / 330));
        });
        const World world = film("", {"camera.overview=4,4", "camera.overview_fill=true"});
        glm::dvec2 least(9);
        glm::dvec2 most(-9);
        for (const RoutePoint& point : world.course().route) {
            least = glm::min(least, on_screen(world, 0, point.position_m));
            most = glm::max(most, on_screen(world, 0, point.position_m));
        }
        EXPECT_LT(glm::length(least + most), 0.1) << squash;
        EXPECT_GT(most.x - least.x, 1) << squash;
        EXPECT_LT(std::max(most.x, most.y), 0.9) << squash;
    }
}

TEST(Shots, EachCameraFilmsFromItsStartAndNoneIsBlendedWithTheNext) {
    const World world = motion_world(R"(output.duration = 10
camera = { fov = 30, key = [{ time = 0, position = [0, 500, 0], heading = 90 }] }
shot = [{ start = 0.7, camera = { mode = "orbit", distance = 900, pitch = 0, yaw = 20, rate = 10, center = [0, 100, 0] } },
        { start = 8, camera = { fov = 60, key = [{ time = 8, position = [5, 50, 5] }] } }])");
    EXPECT_EQ(camera_m(world, 20 / 30.0), glm::dvec3(0, 500, 0));
    EXPECT_NEAR(camera_attitude(world, 21 / 30.0).heading_deg, 20, 0.01);
    EXPECT_NEAR(camera_attitude(world, 2.7).heading_deg, 40, 0.01);
    EXPECT_EQ(world.at(2).camera.vertical_fov_deg, 30);
    EXPECT_EQ(world.at(8).camera.vertical_fov_deg, 60);
    EXPECT_EQ(world.at(0.8, 0.6).camera.pose.position_m, glm::dvec3(0, 500, 0));
    EXPECT_EQ(world.shot_at(world.between_cuts_s(3)[1]).index, 1);
    EXPECT_THROW(motion_world("camera.mode = 'orbit'\nshot = [{ start = 2, camera.mode = 'orbit' }, { start "
                              "= 1, camera.mode = 'orbit' }]"),
                 InputError);
}

TEST(EvenPace, ADescentFromOrbitLosesTheSameShareOfItsHeightEverySecond) {
    const World path = motion_world(R"([camera]
even_pace = true
key = [{ time = 0, position = [0, 400000, 0], heading = 0, pitch = -90 }, { time = 12, position = [0, 100, 0] }])");
    const World orbit = motion_world(R"([camera]
mode = "orbit"
even_pace = true
pitch = -90
key = [{ time = 0, distance = 400000 }, { time = 12, distance = 100 }])");
    for (int time_s = 0; time_s <= 12; ++time_s) {
        const double height_m = 400'000 * std::pow(100 / 400'000.0, time_s / 12.0);
        EXPECT_NEAR(camera_m(path, time_s).y / height_m, 1, 0.01) << time_s;
        EXPECT_NEAR(camera_m(orbit, time_s).y / height_m, 1, 0.01) << time_s;
    }
}

TEST(Waypoints, TakeTheirIconsFromTheWordsOfTheirSymbols) {
    EXPECT_EQ(symbol_of_waypoint("Drinking Water"), Symbol::water);
    EXPECT_EQ(symbol_of_waypoint("Flag, Blue"), Symbol::flag);
    EXPECT_EQ(symbol_of_waypoint("Bike Trail Head"), Symbol::start);
    EXPECT_EQ(symbol_of_waypoint("Chute"), Symbol::dot);
}

} // namespace
} // namespace flyover::testing
