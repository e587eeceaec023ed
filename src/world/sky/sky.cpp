#include "world/sky/sky.h"

#include "scene/scene.h"
#include "world/land/ground.h"
#include "world/sky/gradient_sky.h"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <numbers>

namespace flyover {
namespace {

/// Moonlight is really a little redder than sunlight, but eyes and films both show it blue.
constexpr glm::vec3 moonlight_tint{0.89F, 0.98F, 1.52F};

LandLevels land_levels(const Ground& ground) {
    constexpr double spacing_m = 2048;
    std::vector<double> heights_m;
    for (int row = -5; row <= 5; ++row) {
        for (int column = -5; column <= 5; ++column) {
            heights_m.push_back(ground.surface_height_m(glm::dvec2(column, row) * spacing_m, 512));
        }
    }
    std::ranges::sort(heights_m);
    return {std::max(heights_m[heights_m.size() / 10], 0.0), std::max(heights_m[heights_m.size() / 2], 0.0)};
}

/// All that the air's tables depend on: the haze, and the share of the ground that clouds whiten.
std::pair<double, double> air_of(const Weather& weather) {
    return {weather.haze, AirLighting{.shades = weather.shades()}.shade_at(0).cover};
}

std::shared_ptr<const Atmosphere> make_air(const Weather& weather) {
    const auto [haze, cover] = air_of(weather);
    return std::make_shared<Atmosphere>(haze, cover);
}

void refract(HeavenlyBody& body, double height_m) {
    const glm::dvec3 upper = glm::normalize(body.direction + glm::dvec3(0, body.angular_radius_rad, 0));
    const double rise = upper.y - body.direction.y;
    body.direction = refracted(body.direction, height_m);
    body.flattening =
        rise > 1e-4 ? std::min((refracted(upper, height_m).y - body.direction.y) / rise, 1.0) : 1;
}

DistantLight light_of(const HeavenlyBody& body, const glm::vec3& tint) {
    return {body.direction, tint * static_cast<float>(body.illuminance_lx),
            static_cast<float>(body.angular_radius_rad)};
}

/// Projects the sky above the horizon onto spherical harmonics and convolves them with the cosine lobe
/// (Ramamoorthi and Hanrahan 2001).
std::array<glm::vec3, 9> irradiance_polynomial(const DirectionTable& dome) {
    const Image& table = dome.radiance;
    const int columns = std::max(table.width, 8);
    std::array<glm::vec3, 9> sums{};
    for (int row = static_cast<int>(dome.rows.below_share * table.height); row < table.height; ++row) {
        const double band = slope_of_rise(dome.rows.rise_at((row + 1.0) / table.height)).y -
                            slope_of_rise(dome.rows.rise_at(1.0 * row / table.height)).y;
        const glm::dvec2 slope = dome.rows.slope_at(row, table.height);
        for (int column = 0; column < columns; ++column) {
            const glm::vec2 heading = column_heading(column, columns);
            const glm::vec2 before = column_heading(2 * column, 2 * columns);
            const glm::vec2 after = column_heading(2 * column + 1, 2 * columns);
            const float width_rad = 2 * std::asin(before.x * after.y - before.y * after.x);
            const glm::vec3 lux =
                rgb_at(table, column % table.width, row) * (static_cast<float>(band) * width_rad);
            const glm::vec3 d = direction_from(heading, slope);
            const float zonal = 5.0F / 64 * (3 * d.y * d.y - 1);
            const std::array<float, 9> terms{0.25F - zonal,
                                             d.x / 2,
                                             d.y / 2,
                                             d.z / 2,
                                             15.0F / 16 * d.x * d.y,
                                             15.0F / 16 * d.y * d.z,
                                             15.0F / 16 * d.x * d.z,
                                             15.0F / 64 * (d.x * d.x - d.z * d.z),
                                             3 * zonal};
            for (std::size_t i = 0; i < sums.size(); ++i) {
                sums[i] += lux * terms[i];
            }
        }
    }
    return sums;
}

/// The polynomial's value for a surface that faces up.
glm::vec3 irradiance_upward_lx(const std::array<glm::vec3, 9>& polynomial) {
    return polynomial[0] + polynomial[2] + polynomial[8];
}

double horizon_dip_deg(double height_m) {
    return glm::degrees(std::asin(-horizon_sine(height_m)));
}

/// Gradients are as bright as the real sky of that hour, so that stars, sun and exposure behave alike under
/// both.
GradientSky gradient_sky(const SkyMoment& moment) {
    constexpr float typical_color = 0.27F;
    const AirLighting cloudless{moment.lighting.lights};
    const auto polynomial = irradiance_polynomial(physical_sky(*moment.air, cloudless, 0, 8, 16));
    const float white_cd_m2 =
        luminance_of(irradiance_upward_lx(polynomial)) / (std::numbers::pi_v<float> * typical_color);
    return {moment.gradient, moment.heavens.sun.direction, white_cd_m2};
}

} // namespace

Sky::Sky(const Scene& scene, const Ground& ground)
    : settings_(scene.sky), almanac_(scene, ground.origin()), land_(land_levels(ground)),
      weather_(settings_.at(0), land_), air_(make_air(weather_)) {
    if (settings_.model == SkyModel::map) {
        map_ = std::make_shared<SkyMap>(load_sky_map(settings_.map));
    }
}

SkyMoment Sky::at(double time_s, const glm::dvec3& eye_m) const {
    const SkySettings now = settings_.at(time_s);
    SkyMoment moment{
        .heavens = almanac_.at(time_s, eye_m), .weather = Weather(now, land_), .gradient = now.gradient};
    // Shaders are built for one source, so it stays the same when layers change.
    moment.weather.precipitation.source = weather_.precipitation.source;
    moment.lighting.shades = moment.weather.shades();
    moment.air = air_of(moment.weather) == air_of(weather_) ? air_ : make_air(moment.weather);
    if (map_) {
        const double gain = now.map.intensity_cd_m2 / settings_.map.intensity_cd_m2;
        moment.map = map_;
        if (gain != 1 || now.map.rotation_deg != settings_.map.rotation_deg) {
            moment.map = std::make_shared<MapLight>(relight(*map_, now.map.rotation_deg / 360, gain));
        }
        moment.key = moment.map->sun.value_or(DistantLight());
        moment.lighting.lights = {moment.key};
        return moment;
    }
    // A sun that the scene places is where it appears.
    if (!now.sun) {
        refract(moment.heavens.sun, eye_m.y);
    }
    refract(moment.heavens.moon, eye_m.y);
    const DistantLight sun = light_of(moment.heavens.sun, moment.air->sun_tint());
    DistantLight moon = light_of(moment.heavens.moon, moonlight_tint);
    // How far the sun is below the farthest place in sight.
    const double dip_deg = horizon_dip_deg(eye_m.y);
    const double sun_depth_deg = -bearing_of(moment.heavens.sun.direction).elevation_deg - dip_deg;
    // Outside these depths, each one's share of the sky's light is under a thousandth.
    if (sun_depth_deg < 26) {
        moment.lighting.lights.push_back(sun);
    }
    if (sun_depth_deg + 2 * dip_deg > 1) {
        moment.lighting.lights.push_back(moon);
    }
    double highest_m = 0;
    for (const CloudLayer& layer : moment.weather.layers) {
        highest_m = std::max(highest_m, layer.top_m);
    }
    // The moon takes over once the sun has left the highest clouds and peaks, while twilight still hides the
    // change.
    const double handover_deg = std::max(3.5, horizon_dip_deg(highest_m) + 1);
    moon.illuminance_lx *= glm::smoothstep(handover_deg, handover_deg + 2, sun_depth_deg);
    moment.key = sun_depth_deg < handover_deg ? sun : moon;
    return moment;
}

DirectionTable Sky::dome(const SkyMoment& moment, double height_m, int columns, int rows) const {
    height_m = std::max(height_m, 1.0);
    if (settings_.model == SkyModel::gradient) {
        return gradient_sky(moment).table(rows_at_height(height_m, 0.25));
    }
    return physical_sky(*moment.air, moment.lighting, height_m, columns, rows);
}

HazeTable Sky::haze(const SkyMoment& moment, double height_m) const {
    if (map_) {
        return moment.map->haze;
    }
    if (settings_.model == SkyModel::gradient) {
        return gradient_sky(moment).haze();
    }
    return physical_haze(*moment.air, moment.lighting, std::max(height_m, 1.0));
}

AmbientLight Sky::ambient(const SkyMoment& moment) const {
    AmbientLight ambient;
    glm::vec3 sky_lx(0);
    if (map_) {
        sky_lx = rgb_at(moment.map->irradiance, 0, moment.map->irradiance.height - 1);
    } else {
        SkyMoment cloudless = moment;
        cloudless.lighting.shades.clear();
        ambient.sky_polynomial = irradiance_polynomial(dome(cloudless, 0, 32, 24));
        sky_lx = irradiance_upward_lx(ambient.sky_polynomial);
    }
    const auto arriving_lx = [&](const DistantLight& light, double height_m) {
        return light.illuminance_lx *
               (map_ ? glm::vec3(1)
                     : moment.air->transmittance(static_cast<float>(height_m), light.direction.y));
    };
    const auto level_lx = [&](double height_m) {
        glm::vec3 sum = sky_lx;
        for (const DistantLight& light : moment.lighting.lights) {
            sum += arriving_lx(light, height_m) * std::max(light.direction.y, 0.0F);
        }
        return sum;
    };
    const std::vector<CloudShade>& shades = moment.lighting.shades;
    ambient.on_clouds_lx =
        level_lx(shades.empty() ? 0 : std::ranges::max(shades, {}, &CloudShade::cover).top_m);
    const auto under_clouds = [&](const glm::vec3& open_lx, const CloudShade& shade) {
        return glm::mix(open_lx, shade.transmission * ambient.on_clouds_lx, shade.cover);
    };
    const auto shade_at = [&](double height_m) {
        return moment.lighting.shade_at(static_cast<float>(height_m));
    };
    ambient.from_ground_lx =
        plain_ground_albedo * under_clouds(level_lx(land_.typical_m), shade_at(land_.typical_m));
    const double mist_m = moment.weather.mist.top_m;
    ambient.key_on_mist_lx = arriving_lx(moment.key, mist_m) * (1 - shade_at(mist_m).cover);
    ambient.around_mist_cd_m2 = (under_clouds(sky_lx, shade_at(mist_m)) + ambient.from_ground_lx) *
                                (0.6F / std::numbers::pi_v<float>);
    return ambient;
}

} // namespace flyover
