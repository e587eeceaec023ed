#include "core/files.h"
#include "scene/scene.h"
#include "support/places.h"
#include "support/program.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace flyover::testing {
namespace {

using ::testing::HasSubstr;

/// A cone 1,500 m high on a plain, in a grid 0.2 degrees square about 46.5 N 8.5 E.
std::string cone_dem(double plain_m) {
    std::string text = "ncols 101\nnrows 101\nxllcenter 8.4\nyllcenter 46.4\ncellsize 0.002\n";
    for (int row = 0; row < 101; ++row) {
        for (int column = 0; column < 101; ++column) {
            text += fmt::format("{:.0f} ",
                                plain_m + std::max(1500 - 75 * std::hypot(row - 50, column - 50), 0.0));
        }
        text += '\n';
    }
    return text;
}

/// Twenty minutes' flight east from `hour` UTC on 1 August 2023.
std::string eastward_log(double from_longitude_deg, int hour) {
    std::string text = "time,lat,lon,alt_m\n";
    for (int minute = 0; minute <= 20; ++minute) {
        text += fmt::format("2023-08-01T{:02}:{:02}:00Z,46.5,{},2500\n", hour, minute,
                            from_longitude_deg + 0.004 * minute);
    }
    return text;
}

class Init : public ::testing::Test {
protected:
    ProgramRun init(std::vector<std::string> arguments, const std::string& scene = "a.toml") const {
        arguments.insert(arguments.begin(), {"init", "-o", scene});
        return run_flyover(arguments, folder.path());
    }

    nlohmann::json check() const {
        return run_flyover({"check", folder / "a.toml", "--json", "--set", "output.fps=5"}).json();
    }

    ScratchFolder folder;
};

TEST_F(Init, ToursADemsSummitInLowSideLightAndAddsASeaOnlyWhereThereIsOne) {
    folder.write("cone.asc", cone_dem(0));
    ASSERT_EQ(init({"--dem", "cone.asc"}).exit_code, 0);
    EXPECT_TRUE(load_scene(folder / "a.toml", {}).water.sea);
    const nlohmann::json report = check();
    EXPECT_EQ(report.at("warnings"), nlohmann::json::array());
    const nlohmann::json& middle = report.at("frames").at(report.at("frames").size() / 2);
    const std::array<double, 3> eye_m = middle.at("camera").at("position");
    const double heading_deg = middle.at("camera").at("heading");
    EXPECT_NEAR(std::remainder(heading_deg - std::atan2(-eye_m[0], eye_m[2]) * 180 / M_PI, 360), 0, 15);
    EXPECT_NEAR(std::abs(std::remainder(middle.at("sun").at("azimuth").get<double>() - heading_deg, 360)),
                100, 40);
    EXPECT_NEAR(middle.at("sun").at("elevation"), 18, 10);

    folder.write("cone.asc", cone_dem(300));
    ASSERT_EQ(init({"--dem", "cone.asc", "--force"}).exit_code, 0);
    EXPECT_FALSE(load_scene(folder / "a.toml", {}).water.sea);
}

TEST_F(Init, TakesItsLightFromTheLogUnlessThatIsNight) {
    constexpr double midnight_unix_s = 1'690'848'000; // date -d 2023-08-01Z +%s
    const auto hour_chosen = [&](int hour) {
        EXPECT_EQ(init({"--force", "--track", folder.write("log.csv", eastward_log(8.45, hour))}).exit_code,
                  0);
        return (load_scene(folder / "a.toml", {}).world.time_unix_s.value_or(0) - midnight_unix_s) / 3600;
    };
    EXPECT_NEAR(hour_chosen(9), 9 + 1 / 6.0, 0.17);
    EXPECT_NEAR(hour_chosen(1), 1, 12);
    EXPECT_GT(check().at("frames").at(0).at("sun").at("elevation"), 5);
}

TEST_F(Init, NamesTheTilesThatATrackNeeds) {
    EXPECT_THAT(
        init({"--track", folder.write("log.csv", eastward_log(-0.04, 9))}).errors,
        HasSubstr("tiles N46W001, N46E000 (N46W001.hgt or Copernicus_DSM_COG_10_N46_00_W001_00_DEM.tif"));
    EXPECT_THAT(init({"--force", "--dem", folder.write("cone.asc", cone_dem(300)), "--track",
                      folder.write("log.csv", eastward_log(8.56, 9))})
                    .errors,
                ::testing::AllOf(HasSubstr("leaves the DEM"), HasSubstr("tile N46E008")));
}

TEST_F(Init, NamesFilesFromTheScenesFolderWhateverTheyAreCalled) {
    const std::string name = "a \"b\" é%.csv";
    folder.write(name, eastward_log(8.45, 9));
    const ProgramRun run = init({"--track", name}, "new/a.toml");
    ASSERT_EQ(run.exit_code, 0) << run;
    EXPECT_EQ(load_scene(folder / "new/a.toml", {}).flight.track.file, folder / "new/.." / name);
}

TEST_F(Init, CopiesATemplateWithItsCommentsAndNeverOverwritesUnasked) {
    ASSERT_EQ(init({"open-sea"}).exit_code, 0);
    const std::string shipped = read_file(source_file("scenes/open-sea.toml"));
    EXPECT_EQ(init({"open-sea", "--set", "sky.clouds=0.75"}).exit_code, 2);
    EXPECT_EQ(read_file(folder / "a.toml"), shipped);
    EXPECT_EQ(init({"open-sea", "--set", "sky.clouds=0.75", "--force"}).exit_code, 0);
    EXPECT_THAT(read_file(folder / "a.toml"),
                ::testing::AllOf(::testing::StartsWith(shipped.substr(0, 20)), HasSubstr("clouds = 0.75")));
}

TEST_F(Init, ATemplateBringsItsSkyMap) {
    ASSERT_EQ(init({"sky-map"}).exit_code, 0);
    EXPECT_TRUE(read_file(folder / "maps/afternoon.exr") ==
                read_file(source_file("scenes/maps/afternoon.exr")));
}

TEST_F(Init, SaysWhatIsWrongWithADemAsItWasDownloaded) {
    folder.write("N45E006.hgt.gz", "\x1f\x8b");
    folder.write("N45E006 (1).hgt", std::string(2UL * 1201 * 1201, '\1'));
    EXPECT_THAT(init({"--dem", "N45E006.hgt.gz"}).errors, HasSubstr("download or unpack it again"));
    EXPECT_THAT(init({"--dem", "N45E006 (1).hgt"}).errors, HasSubstr("only its name says where"));
}

TEST_F(Init, WritesNothingWhenItRefuses) {
    EXPECT_THAT(init({"open-see"}).errors, HasSubstr("did you mean 'open-sea'?"));
    EXPECT_THAT(init({"--dem", "alps.png"}).errors, HasSubstr("--set terrain.extent="));
    EXPECT_THAT(init({"--track", "absent.gpx"}).errors, HasSubstr("absent.gpx"));
    EXPECT_EQ(init({"--track", "absent/", "--track", "absent/"}).exit_code, 2);
    EXPECT_THAT(init({"open-sea", "--set", "sky.cloud=1"}).errors, HasSubstr("did you mean"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Init, FollowsRealTracksCalmlyAndInSight) {
    SKIP_WITHOUT_SHARED_DATA();
    const std::vector<std::vector<std::string>> films{
        {"mont_blanc_16bit.png", "mont_blanc_area_flight.igc", "terrain.extent=60000,60000",
         "terrain.heights=454,4810", "world.latitude=45.8326", "world.longitude=6.8652"},
        {"N43E007.hgt", "nice_calibration_flight.csv", "flight.units=feet"},
        {"new_zealand_1km_f32.tif", "omarama_glider.igc"},
        {"N42E001.hgt", "andorra_ride.gpx"}};
    for (const std::vector<std::string>& film : films) {
        SCOPED_TRACE(film[1]);
        std::vector<std::string> arguments{"--force", "--dem", shared_file("data/dem/" + film[0]), "--track",
                                           shared_file("data/track/" + film[1])};
        for (std::size_t i = 2; i < film.size(); ++i) {
            arguments.insert(arguments.end(), {"--set", film[i]});
        }
        ASSERT_EQ(init(arguments).exit_code, 0);
        const nlohmann::json report = check();
        EXPECT_GT(report.at("min_clearance"), 0);
        EXPECT_LT(report.at("max_turn_rate"), 45);
        EXPECT_GE(report.at("subject_in_sight"), 0.95);
        EXPECT_GT(report.at("horizon_in_frame"), 0.6);
    }
}

} // namespace
} // namespace flyover::testing
