#include "scene/position.h"

namespace flyover {
namespace {

constexpr config::Range across_m{-1e7, 1e7};
constexpr config::Range height_range_m{-12'000, 1e6};

void declare_position_table(config::Table& table, Position& position) {
    GeoPoint geo;
    table.number({"x", "m", "East of the origin"}, position.xz_m.x, across_m);
    table.number({"z", "m", "South of the origin"}, position.xz_m.y, across_m);
    table.number({"lat", "degrees", "Latitude, in place of x and z"}, geo.latitude_deg, {-90, 90});
    table.number({"lon", "degrees", "Longitude, with lat"}, geo.longitude_deg, {-360, 360});
    table.number({"alt", "m", "Height above sea level"}, position.height_m, height_range_m);
    table.number({"agl", "m", "Height above the ground or water"}, position.height_m, height_range_m);
    table.require(table.has("lat") == table.has("lon"), "", "give both lat and lon");
    table.require(!table.has("lat") || !(table.has("x") || table.has("z")), "lat",
                  "give x and z, or lat and lon, not both");
    table.require(!table.has("alt") || !table.has("agl"), "agl", "give alt or agl, not both");
    position.above_ground = !table.has("alt");
    if (table.has("lat")) {
        position.geo = geo;
    }
}

} // namespace

void declare_position(config::Table& table, const config::Key& key, std::optional<Position>& position) {
    Position given;
    const auto as_array = [&](config::Table& outer) {
        std::optional<std::array<double, 3>> xyz;
        outer.numbers({key.name, "m", key.help}, xyz, across_m);
        if (xyz) {
            given = {.xz_m = {(*xyz)[0], (*xyz)[2]}, .height_m = (*xyz)[1], .above_ground = false};
            outer.require(given.height_m >= height_range_m.least && given.height_m <= height_range_m.most,
                          key.name, "the height, which is the second number, must be from -12000 to 1000000");
        }
    };
    const auto as_table = [&](config::Table& outer) {
        outer.table(key, [&](config::Table& inner) { declare_position_table(inner, given); });
    };
    table.either(key.name, config::Kind::array, as_array, as_table);
    if (table.has(key.name)) {
        position = given;
    }
}

} // namespace flyover
