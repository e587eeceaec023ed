#include "world/sky/gradient_sky.h"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace flyover {
namespace {

glm::vec3 gradient_color(const Gradient& gradient, double elevation_deg) {
    glm::dvec3 color = glm::make_vec3(gradient.front().color.data());
    for (std::size_t i = 1; i < gradient.size(); ++i) {
        const double from_deg = gradient[i - 1].elevation_deg;
        const double share =
            std::clamp((elevation_deg - from_deg) / (gradient[i].elevation_deg - from_deg), 0.0, 1.0);
        color = glm::mix(color, glm::make_vec3(gradient[i].color.data()), share);
    }
    return color;
}

double elevation_of_rise_deg(double rise) {
    return glm::degrees(std::atan2(rise, 1 - std::abs(rise)));
}

} // namespace

GradientSky::GradientSky(const GradientSettings& settings, const glm::vec3& sun_direction,
                         float white_cd_m2) {
    const double sun_deg = glm::degrees(std::asin(std::clamp<double>(sun_direction.y, -1, 1)));
    const auto add_twilight = [&](const Gradient& twilight, double night_deg, double day_deg, double share) {
        const double middle_deg = (night_deg + day_deg) / 2;
        const double night = 1 - glm::smoothstep(night_deg, middle_deg, sun_deg);
        const double day = glm::smoothstep(middle_deg, day_deg, sun_deg);
        parts_.push_back({&settings.night, static_cast<float>(share * night * white_cd_m2)});
        parts_.push_back({&twilight, static_cast<float>(share * (1 - night - day) * white_cd_m2)});
        parts_.push_back({&settings.day, static_cast<float>(share * day * white_cd_m2)});
    };
    // The sun climbs while it is in the east. Near the poles it crosses the meridian in twilight, so blend
    // there.
    const double morning = glm::smoothstep(-0.15, 0.15, static_cast<double>(sun_direction.x));
    add_twilight(settings.sunrise, settings.sunrise_start_deg, settings.sunrise_end_deg, morning);
    add_twilight(settings.sunset, settings.sunset_end_deg, settings.sunset_start_deg, 1 - morning);
}

glm::vec3 GradientSky::radiance(double elevation_deg) const {
    glm::vec3 sum(0);
    for (const Part& part : parts_) {
        sum += part.weight_cd_m2 * gradient_color(*part.gradient, elevation_deg);
    }
    return sum;
}

DirectionTable GradientSky::table(const HorizonRows& rows) const {
    DirectionTable table{{rows.horizon_rise, 1, rows.below_share}, Image(1, 256, 3)};
    const double horizon_deg = elevation_of_rise_deg(rows.horizon_rise);
    for (int row = 0; row < table.radiance.height; ++row) {
        const double elevation_deg =
            elevation_of_rise_deg(table.rows.rise_at((row + 0.5) / table.radiance.height));
        set_rgb(table.radiance, 0, row, radiance((elevation_deg - horizon_deg) * 90 / (90 - horizon_deg)));
    }
    return table;
}

HazeTable GradientSky::haze() const {
    // Thin haze takes the colour of the sky at large, and only thick haze that of the horizon.
    constexpr int slices = 8;
    HazeTable table{{}, slices, Image(1, slices, 3)};
    for (int slice = 0; slice < slices; ++slice) {
        const float root = slice / (slices - 1.0F);
        const glm::vec3 at_large = (radiance(0) + radiance(10) + radiance(30)) / 3.0F;
        set_rgb(table.radiance, 0, slice, glm::mix(at_large, radiance(0), root * root));
    }
    return table;
}

} // namespace flyover
