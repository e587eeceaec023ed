#include "world/sky/physical_sky.h"

#include "world/space/sphere.h"

#include <glm/common.hpp>

#include <array>
#include <numbers>

// Along a row of a table only the phase functions change quickly. So each row's ray is traced once and lit
// from a few azimuths, and the phase functions are applied to each column afterwards.

namespace flyover {
namespace {

constexpr int azimuth_knots = 9;
/// Airglow, zodiacal light and stars too faint to draw.
constexpr glm::vec3 night_glow_cd_m2{4.2e-4F, 5.1e-4F, 8.4e-4F};
/// The night sky is brighter at the horizon, where the line of sight through the glowing layer is longer.
constexpr glm::vec3 night_haze_cd_m2 = 1.7F * night_glow_cd_m2;
/// Light under clouds has been mixed with skylight.
constexpr glm::vec3 under_cloud_tint{0.95F, 1.005F, 1.1F};

/// Light scattered toward the eye for a body of illuminance 1, before the phase functions.
struct Scattering {
    glm::vec3 rayleigh{0};
    glm::vec3 aerosol{0};
    glm::vec3 diffuse{0};
};

Scattering blend(const Scattering& a, const Scattering& b, float share) {
    return {glm::mix(a.rayleigh, b.rayleigh, share), glm::mix(a.aerosol, b.aerosol, share),
            glm::mix(a.diffuse, b.diffuse, share)};
}

using ScatteringKnots = std::array<Scattering, azimuth_knots>;

/// One row's ray under one light.
class LitRay {
public:
    LitRay(const Atmosphere& air, const AirLighting& lighting, const DistantLight& light, const AirRay& ray,
           double height_m, const glm::dvec2& slope)
        : air_(air), lighting_(lighting), light_(light), height_m_(static_cast<float>(height_m)),
          upright_part_(static_cast<float>(slope.y) * light.direction.y),
          level_part_(static_cast<float>(slope.x) * std::hypot(light.direction.x, light.direction.z)),
          heading_(glm::normalize(glm::vec2(light.direction.x + 1e-9F, light.direction.z))),
          sums_(ray.steps.size() + 1) {
        for (std::size_t i = 0; i < ray.steps.size(); ++i) {
            sums_[i + 1] = sums_[i];
            add_step(ray.steps[i], sums_[i + 1]);
        }
    }

    /// The scattering of the first `steps` steps, which need not be a whole number.
    ScatteringKnots through(float steps) const {
        const auto whole = static_cast<std::size_t>(steps);
        ScatteringKnots knots = sums_[whole];
        for (int knot = 0; knot < azimuth_knots && whole + 1 < sums_.size(); ++knot) {
            knots[knot] = blend(knots[knot], sums_[whole + 1][knot], steps - whole);
        }
        return knots;
    }

    /// The whole ray and the ground at its end.
    ScatteringKnots through_to_ground(const AirRay& ray) const {
        ScatteringKnots knots = sums_.back();
        const CloudShade shade = lighting_.shade_at(0);
        for (int knot = 0; knot < azimuth_knots && ray.ground_distance_m >= 0; ++knot) {
            const float sine = light_sine(knot, static_cast<float>(ray.ground_distance_m), 0);
            const float direct_share = std::max(sine, 0.0F) * std::numbers::inv_pi_v<float>;
            const glm::vec3 level =
                air_.transmittance(0, sine) * direct_share + air_.scattered_light(0, sine);
            knots[knot].diffuse += ray.transmittance * plain_ground_albedo * level *
                                   glm::mix(1.0F, shade.transmission, shade.cover);
        }
        return knots;
    }

    glm::vec3 radiance(const ScatteringKnots& knots, const glm::vec2& heading) const {
        const float azimuth_cosine = std::clamp(glm::dot(heading, heading_), -1.0F, 1.0F);
        const float place = (azimuth_cosine + 1) * (0.5F * (azimuth_knots - 1));
        const int knot = std::min(static_cast<int>(place), azimuth_knots - 2);
        const Scattering here = blend(knots[knot], knots[knot + 1], place - knot);
        const float cosine = upright_part_ + level_part_ * azimuth_cosine;
        return light_.illuminance_lx * (here.rayleigh * Atmosphere::rayleigh_phase(cosine) +
                                        here.aerosol * air_.aerosol_phase(cosine) + here.diffuse);
    }

private:
    float light_sine(int knot, float distance_m, float there_m) const {
        constexpr auto ground_m = static_cast<float>(earth_radius_m);
        const float cosine = upright_part_ + level_part_ * (2.0F * knot / (azimuth_knots - 1) - 1);
        return ((ground_m + height_m_) * light_.direction.y + distance_m * cosine) / (ground_m + there_m);
    }

    void add_step(const AirStep& step, ScatteringKnots& sums) const {
        const CloudShade shade = lighting_.shade_at(step.height_m);
        const float shaded = shade.cover;
        for (int knot = 0; knot < azimuth_knots; ++knot) {
            const float sine = light_sine(knot, step.distance_m, step.height_m);
            const glm::vec3 direct = air_.transmittance(step.height_m, sine);
            const glm::vec3 scattered = air_.scattered_light(step.height_m, sine);
            // Clouds glow over one hemisphere, and the ground returns a little from the other.
            const float under_cloud =
                shade.transmission * luminance_of(direct * (0.25F * std::max(sine, 0.0F)) + scattered);
            sums[knot].rayleigh += step.rayleigh_weight * direct * (1 - shaded);
            sums[knot].aerosol += step.aerosol_weight * direct * (1 - shaded);
            sums[knot].diffuse += (step.rayleigh_weight + step.aerosol_weight) *
                                  glm::mix(scattered, under_cloud * under_cloud_tint, shaded);
        }
    }

    const Atmosphere& air_;
    const AirLighting& lighting_;
    const DistantLight& light_;
    float height_m_;
    float upright_part_;
    float level_part_;
    glm::vec2 heading_;
    /// Running sums, from none of the steps to all of them.
    std::vector<ScatteringKnots> sums_;
};

std::vector<glm::vec2> column_headings(int columns) {
    std::vector<glm::vec2> headings(columns);
    for (int column = 0; column < columns; ++column) {
        headings[column] = column_heading(column, columns);
    }
    return headings;
}

void add_row(Image& table, int row, const std::vector<glm::vec2>& headings, const LitRay& lit,
             const ScatteringKnots& knots, const glm::vec3& scale) {
    for (int column = 0; column < table.width; ++column) {
        set_rgb(table, column, row,
                rgb_at(table, column, row) + scale * lit.radiance(knots, headings[column]));
    }
}

void fill_row(Image& table, int row, const glm::vec3& radiance) {
    for (int column = 0; column < table.width; ++column) {
        set_rgb(table, column, row, radiance);
    }
}

/// How many steps of a ray make up a green opacity, and their opacity in each colour. A ray that never gets
/// so opaque gives all of them.
std::pair<float, glm::vec3> steps_to_opacity(const AirRay& ray, float opacity) {
    glm::vec3 before(0);
    for (std::size_t i = 0; i < ray.steps.size(); ++i) {
        const glm::vec3& after = ray.steps[i].opacity;
        if (after.g > opacity) {
            const float share = (opacity - before.g) / (after.g - before.g);
            return {i + share, glm::mix(before, after, share)};
        }
        before = after;
    }
    return {static_cast<float>(ray.steps.size()), before};
}

} // namespace

CloudShade AirLighting::shade_at(float height_m) const {
    float direct = 1;
    float passed = 1;
    for (const CloudShade& shade : shades) {
        const float cover = shade.cover * (1 - glm::smoothstep(shade.base_m, shade.top_m, height_m));
        direct *= 1 - cover;
        passed *= 1 - cover * (1 - shade.transmission);
    }
    return {.cover = 1 - direct, .transmission = (passed - direct) / std::max(1 - direct, 1e-6F)};
}

HorizonRows rows_at_height(double height_m, double below_share) {
    const auto rise_of = [](double sine) { return sine / (std::abs(sine) + std::sqrt(1 - sine * sine)); };
    HorizonRows rows{rise_of(horizon_sine(height_m)), 1, below_share};
    if (height_m > air_top_m) {
        rows.top_rise =
            rise_of(-std::sqrt(1 - std::pow((earth_radius_m + air_top_m) / (earth_radius_m + height_m), 2)));
    }
    return rows;
}

DirectionTable physical_sky(const Atmosphere& air, const AirLighting& lighting, double height_m, int columns,
                            int rows) {
    DirectionTable table{rows_at_height(height_m, 0.25), Image(columns, rows, 3)};
    const std::vector<glm::vec2> headings = column_headings(columns);
    const float under_glow = 1 - glm::smoothstep(0.7F, 1.0F, static_cast<float>(height_m / air_top_m));
    // From space the top row stays black, and stands for all that lies beyond the air.
    for (int row = 0; row < (height_m > air_top_m ? rows - 1 : rows); ++row) {
        const glm::dvec2 slope = table.rows.slope_at(row, rows);
        const AirRay ray = air.trace(height_m, slope.y, 28);
        const glm::vec3 beyond = ray.ground_distance_m < 0 ? glm::vec3(under_glow) : plain_ground_albedo;
        fill_row(table.radiance, row,
                 glm::mix(night_haze_cd_m2, night_glow_cd_m2 * beyond, ray.transmittance));
        for (const DistantLight& light : lighting.lights) {
            const LitRay lit(air, lighting, light, ray, height_m, slope);
            add_row(table.radiance, row, headings, lit, lit.through_to_ground(ray), glm::vec3(1));
        }
    }
    return table;
}

HazeTable physical_haze(const Atmosphere& air, const AirLighting& lighting, double height_m) {
    constexpr int columns = 64;
    constexpr int rows = 32;
    constexpr int slices = 8;
    HazeTable table{rows_at_height(height_m, 0.5), slices, Image(columns, rows * slices, 3)};
    const std::vector<glm::vec2> headings = column_headings(columns);
    for (int row = 0; row < rows; ++row) {
        const glm::dvec2 slope = table.rows.slope_at(row, rows);
        const AirRay ray = air.trace(height_m, slope.y, 24);
        for (int slice = 0; slice < slices; ++slice) {
            fill_row(table.radiance, slice * rows + row, night_haze_cd_m2);
        }
        for (const DistantLight& light : lighting.lights) {
            const LitRay lit(air, lighting, light, ray, height_m, slope);
            for (int slice = 0; slice < slices; ++slice) {
                const float root = (slice + 0.5F) / slices;
                const auto [steps, opacity] = steps_to_opacity(ray, root * root);
                add_row(table.radiance, slice * rows + row, headings, lit, lit.through(steps),
                        1.0F / glm::max(opacity, 1e-12F));
            }
        }
    }
    return table;
}

} // namespace flyover
