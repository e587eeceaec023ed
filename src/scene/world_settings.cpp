#include "scene/world_settings.h"

namespace flyover {

void declare_world_keys(config::Table& root, WorldSettings& world) {
    root.table({"world", "", "Where and when the flight takes place"}, [&](config::Table& table) {
        table.number({"latitude", "degrees", "Of the origin; by default the DEM's centre, else 46"},
                     world.latitude_deg, {-90, 90});
        table.number({"longitude", "degrees", "Of the origin; by default the DEM's centre, else 8"},
                     world.longitude_deg, {-360, 360});
        table.require(table.has("latitude") || !table.has("longitude"), "longitude", "give latitude as well");
        table.date_time(
            {"time", "", "Date and time of frame 0, with its UTC offset; by default a summer morning"},
            world.time_unix_s);
        table.number({"time_scale", "", "Speed of sun, stars and clouds; 600 makes a time-lapse"},
                     world.time_scale, {0, 1e6});
        table.integer({"seed", "", "Chooses the procedural land, waves and clouds"}, world.seed, {0, 2e9});
        table.table({"wind", "", "Drives sea, clouds and aircraft"}, [&](config::Table& wind) {
            wind.number({"speed", "m/s", "At 10 m above the surface"}, world.wind_speed_m_s, {0, 40});
            wind.number({"from", "degrees", "Clockwise from north"}, world.wind_from_deg, {-360, 360});
        });
    });
}

} // namespace flyover
