#include "scene/sky_settings.h"

#include "scene/weather_settings.h"

#include <algorithm>
#include <cctype>

namespace flyover {
namespace {

/// The way to a number within a part of the settings, for keying it.
template <typename Part>
auto part_of(Part SkySettings::*part, double Part::*member) {
    return [=](SkySettings& sky) -> double& { return sky.*part.*member; };
}

auto part_of(std::optional<Bearing> SkySettings::*part, double Bearing::*member) {
    return [=](SkySettings& sky) -> double& { return (sky.*part).value().*member; };
}

void declare_gradient(config::Table& table, const config::Key& key, Gradient& gradient) {
    table.list(key, gradient, [](config::Table& item, GradientStop& stop) {
        item.number({"elevation", "degrees", "Above the horizon"}, stop.elevation_deg, {-90, 90});
        item.numbers({"color", "", "Linear red, green and blue; the hour sets the brightness"}, stop.color,
                     {0, 100});
        item.require(item.has("color"), "", "give this stop a color = [r, g, b]");
    });
    const auto out_of_order = [](const GradientStop& lower, const GradientStop& upper) {
        return lower.elevation_deg >= upper.elevation_deg;
    };
    table.require(!gradient.empty() && std::ranges::adjacent_find(gradient, out_of_order) == gradient.end(),
                  key.name, "give one or more stops, in rising order of elevation");
}

void declare_gradients(config::Table& table, SkySettings& sky) {
    GradientSettings& gradient = sky.gradient;
    declare_gradient(table, {"sunrise", "", "Stops; by default red through yellow to blue"},
                     gradient.sunrise);
    declare_gradient(table, {"day", "", "Stops; by default a pale horizon and a deep zenith"}, gradient.day);
    declare_gradient(table, {"sunset", "", "Stops; by default orange through rose to violet"},
                     gradient.sunset);
    declare_gradient(table, {"night", "", "Stops; by default dark blue"}, gradient.night);
    sky.keyed.number(table,
                     {"sunrise_start", "degrees", "The sun's elevation when night begins to turn to sunrise"},
                     sky, part_of(&SkySettings::gradient, &GradientSettings::sunrise_start_deg), {-90, 90});
    sky.keyed.number(table, {"sunrise_end", "degrees", "The sun's elevation when sunrise has become day"},
                     sky, part_of(&SkySettings::gradient, &GradientSettings::sunrise_end_deg), {-90, 90});
    sky.keyed.number(table,
                     {"sunset_start", "degrees", "The sun's elevation when day begins to turn to sunset"},
                     sky, part_of(&SkySettings::gradient, &GradientSettings::sunset_start_deg), {-90, 90});
    sky.keyed.number(table, {"sunset_end", "degrees", "The sun's elevation when sunset has become night"},
                     sky, part_of(&SkySettings::gradient, &GradientSettings::sunset_end_deg), {-90, 90});
    table.require(sky.keyed.most("sunrise_start", gradient.sunrise_start_deg) <
                      sky.keyed.least("sunrise_end", gradient.sunrise_end_deg),
                  "sunrise_end", "the sun climbs at sunrise, so make sunrise_end higher than sunrise_start");
    table.require(sky.keyed.least("sunset_start", gradient.sunset_start_deg) >
                      sky.keyed.most("sunset_end", gradient.sunset_end_deg),
                  "sunset_end", "the sun sinks at sunset, so make sunset_end lower than sunset_start");
}

void declare_sky_map(config::Table& table, SkySettings& sky) {
    SkyMapSettings& map = sky.map;
    table.files({"map", "", "A panorama, strip or cross, a folder of faces, or six faces: +X -X +Y -Y +Z -Z"},
                map.files);
    table.require(map.files.size() <= 1 || map.files.size() == 6, "map",
                  "give one picture, one folder, or six faces in the order +X -X +Y -Y +Z -Z");
    table.text({"faces", "", "A strip's order, such as \"UNDSWE\"; by default \"EWUDNS\""}, map.faces);
    std::ranges::transform(map.faces, map.faces.begin(), [](unsigned char c) { return std::toupper(c); });
    table.require(map.faces.empty() || std::ranges::is_permutation(map.faces, std::string_view("EWUDNS")),
                  "faces", "give each of the letters E, W, U, D, N and S once, such as \"UNDSWE\"");
    sky.keyed.number(table,
                     {"rotation", "degrees", "Turns the map clockwise; at 0 a panorama's middle faces east"},
                     sky, part_of(&SkySettings::map, &SkyMapSettings::rotation_deg), {-360, 360});
    sky.keyed.number(table, {"intensity", "cd/m²", "The luminance of a map value of 1"}, sky,
                     part_of(&SkySettings::map, &SkyMapSettings::intensity_cd_m2), {1e-6, 1e9});
}

void declare_fixed_sun(config::Table& table, SkySettings& sky) {
    sky.sun.emplace();
    sky.keyed.number(table, {"elevation", "degrees", "Above the horizon at the origin"}, sky,
                     part_of(&SkySettings::sun, &Bearing::elevation_deg), {-90, 90});
    sky.keyed.number(table, {"azimuth", "degrees", "Clockwise from north"}, sky,
                     part_of(&SkySettings::sun, &Bearing::azimuth_deg), {-360, 360});
    table.require(table.has("elevation"), "", "give the sun's elevation as well");
}

} // namespace

SkySettings SkySettings::at(double time_s) const {
    SkySettings now = keyed.at(*this, time_s);
    for (CloudLayerSettings& layer : now.layers) {
        layer = layer.keyed.at(layer, time_s);
    }
    return now;
}

void declare_sky_keys(config::Table& root, SkySettings& sky) {
    root.table({"sky", "", "The sky, which lights everything"}, [&](config::Table& table) {
        if (table.has("map")) {
            sky.model = SkyModel::map;
        }
        table.choice(
            {"model", "", "Where the sky comes from; giving a map makes \"map\" the default"}, sky.model,
            {{"physical", SkyModel::physical}, {"gradient", SkyModel::gradient}, {"map", SkyModel::map}});
        declare_weather_keys(table, sky);
        table.choice({"stars", "", "Those of the real sky with the Milky Way, or invented ones"}, sky.stars,
                     {{"real", StarCatalogue::real}, {"generated", StarCatalogue::generated}});
        table.table({"sun", "", "Puts the sun here; by default it follows world.time"},
                    [&](config::Table& inner) { declare_fixed_sun(inner, sky); });
        declare_sky_map(table, sky);
        table.require(sky.model != SkyModel::map || !sky.map.files.empty(), "model",
                      "name the map as well, as in map = \"sky.hdr\"");
        table.table({"gradient", "", "The colours of the gradient sky"},
                    [&](config::Table& inner) { declare_gradients(inner, sky); });
        table.warn_unless(sky.model == SkyModel::map, {"faces", "rotation", "intensity"}, "a map as the sky");
        table.warn_unless(sky.model != SkyModel::map, {"sun"},
                          "the physical or gradient sky; sky.rotation turns a map's sun");
        table.warn_unless(sky.model == SkyModel::gradient, {"gradient"}, "sky.model = \"gradient\"");
    });
}

} // namespace flyover
