#include "world/sky/almanac.h"

#include "scene/scene.h"
#include "shaders/sky/constants.h"
#include "world/space/sphere.h"

#include <erfa.h>
#include <erfam.h>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

constexpr double sun_illuminance_lx = 128'000;
constexpr double sun_angular_radius_rad = 0.004675;
constexpr double full_moon_illuminance_lx = 0.3;
constexpr double moon_radius_m = 1'737'400;
constexpr double moon_mean_distance_m = 384'400'000;

/// 09:30 local solar time in early summer, on days with a waning moon that is still up.
double summer_morning_unix_s(const GeoPoint& origin) {
    constexpr double may_29_2024_unix_s = 1'716'940'800;
    constexpr double november_22_2024_unix_s = 1'732'233'600;
    const double midnight_unix_s = origin.latitude_deg >= 0 ? may_29_2024_unix_s : november_22_2024_unix_s;
    return midnight_unix_s + (9.5 - std::remainder(origin.longitude_deg, 360) / 15) * 3600;
}

glm::dmat3 planet_from_globe(const GeoPoint& origin) {
    const double latitude = glm::radians(origin.latitude_deg);
    const double longitude = glm::radians(origin.longitude_deg);
    const glm::dvec3 east(-std::sin(longitude), std::cos(longitude), 0);
    const glm::dvec3 up(std::cos(latitude) * east.y, -std::cos(latitude) * east.x, std::sin(latitude));
    return glm::transpose(glm::dmat3(east, up, glm::cross(east, up)));
}

/// Positions are from the Earth's centre, in the celestial frame.
struct Ephemeris {
    glm::dvec3 sun_m;
    glm::dvec3 moon_m;
    glm::dmat3 globe_from_stars;
};

Ephemeris ephemeris_at(double unix_s) {
    constexpr double unix_epoch_jd = 2'440'587.5;
    // Terrestrial time's lead was 0 s in 1900. A minute's error moves the moon by 0.01 degrees.
    constexpr double terrestrial_lead_s = 69;
    const double universal_days = unix_s / ERFA_DAYSEC;
    const double terrestrial_days = (unix_s + terrestrial_lead_s) / ERFA_DAYSEC;

    double earth[2][3];
    double earth_barycentric[2][3];
    double moon[2][3];
    double rotation[3][3];
    eraEpv00(unix_epoch_jd, terrestrial_days, earth, earth_barycentric);
    eraMoon98(unix_epoch_jd, terrestrial_days, moon);
    eraC2t00b(unix_epoch_jd, terrestrial_days, unix_epoch_jd, universal_days, 0, 0, rotation);

    // Aberration: the sun is seen where it was when its light left.
    const glm::dvec3 earth_au = glm::make_vec3(earth[0]);
    const double light_days = glm::length(earth_au) / ERFA_DC;
    return {(glm::make_vec3(earth[1]) * light_days - earth_au) * ERFA_DAU, glm::make_vec3(moon[0]) * ERFA_DAU,
            glm::transpose(glm::make_mat3(&rotation[0][0]))};
}

/// Allen's phase law: a half moon gives a tenth of the full moon's light.
double moon_phase_brightness(double phase_angle_deg) {
    return std::pow(10, -0.4 * (0.026 * phase_angle_deg + 4e-9 * std::pow(phase_angle_deg, 4)));
}

} // namespace

Almanac::Almanac(const Scene& scene, const GeoPoint& origin)
    : planet_from_globe_(planet_from_globe(origin)),
      start_unix_s_(scene.world.time_unix_s.value_or(summer_morning_unix_s(origin))),
      time_scale_(scene.world.time_scale), sky_(scene.sky) {}

Heavens Almanac::at(double time_s, const glm::dvec3& position_m) const {
    const Ephemeris ephemeris = ephemeris_at(unix_s(time_s));
    const glm::dmat3 tangent_from_planet = glm::transpose(planet_from_tangent(xz(position_m)));
    const glm::dvec3 observer_m(0, earth_radius_m + position_m.y, 0);

    Heavens heavens;
    heavens.tangent_from_stars = tangent_from_planet * planet_from_globe_ * ephemeris.globe_from_stars;
    const glm::dvec3 sun_m = heavens.tangent_from_stars * ephemeris.sun_m - observer_m;
    heavens.sun = {sky_.sun ? tangent_from_planet * direction_of(*sky_.at(time_s).sun)
                            : glm::normalize(sun_m),
                   sun_angular_radius_rad, sun_illuminance_lx};

    const glm::dvec3 moon_m = heavens.tangent_from_stars * ephemeris.moon_m - observer_m;
    const double moon_distance_m = glm::length(moon_m);
    const glm::dvec3 moon = moon_m / moon_distance_m;
    const double phase_cosine = std::clamp(-glm::dot(moon, heavens.sun.direction), -1.0, 1.0);
    heavens.moon_illuminated = (1 + phase_cosine) / 2;
    heavens.moon = {moon, moon_radius_m / moon_distance_m,
                    full_moon_illuminance_lx * std::pow(moon_mean_distance_m / moon_distance_m, 2) *
                        moon_phase_brightness(glm::degrees(std::acos(phase_cosine)))};
    return heavens;
}

glm::dvec3 refracted(const glm::dvec3& direction, double height_m) {
    const double sine = std::max(direction.y, refraction_lowest_sine);
    const double lift = refraction_rad * std::exp(-height_m / refraction_height_m) /
                        (sine + refraction_bend / (sine + refraction_offset));
    // No light bends round from far under the horizon, and twilight's tables take the true place.
    return glm::normalize(direction + glm::dvec3(0, lift * glm::smoothstep(-0.12, -0.05, direction.y), 0));
}

Bearing bearing_of(const glm::dvec3& direction) {
    return {glm::degrees(std::atan2(direction.y, glm::length(xz(direction)))),
            std::fmod(glm::degrees(std::atan2(direction.x, -direction.z)) + 360, 360)};
}

glm::dvec3 direction_of(const Bearing& bearing) {
    const double elevation = glm::radians(bearing.elevation_deg);
    const double azimuth = glm::radians(bearing.azimuth_deg);
    return {std::cos(elevation) * std::sin(azimuth), std::sin(elevation),
            -std::cos(elevation) * std::cos(azimuth)};
}

} // namespace flyover
