#pragma once

#include "world/sky/almanac.h"
#include "world/sky/physical_sky.h"
#include "world/sky/sky_map.h"

#include <array>

namespace flyover {

class Ground;

/// What lights the world at one time, in the tangent frame at one eye.
struct SkyMoment {
    Heavens heavens;
    /// The light that casts shadows, above the air.
    DistantLight key;
    AirLighting lighting;
};

/// Diffuse light near the ground. Illuminances are on level surfaces.
struct AmbientLight {
    /// The clear sky's irradiance as coefficients of 1, x, y, z, xy, yz, xz, x² - z² and y² of the normal.
    std::array<glm::vec3, 9> sky_polynomial{};
    glm::vec3 from_ground_lx{0};
    /// From a sky full of this scene's clouds, and from their tops to anything above them.
    glm::vec3 under_clouds_lx{0};
    glm::vec3 from_cloud_tops_lx{0};
};

/// A scene's sky, whichever its model, as tables and lights. Safe from any thread.
class Sky {
public:
    /// The scene must outlive it.
    Sky(const Scene& scene, const Ground& ground);

    const Atmosphere& air() const { return air_; }
    /// Null unless the sky is a map.
    const SkyMap* map() const { return map_ ? &*map_ : nullptr; }
    const CloudShade& cloud_shade() const { return cloud_shade_; }
    /// The typical height of the land around the origin.
    double ground_level_m() const { return ground_level_m_; }

    SkyMoment at(double time_s, const glm::dvec3& eye_m) const;
    /// The sky without sun, moon, stars or clouds. Not for maps.
    DirectionTable dome(const SkyMoment& moment, double height_m, int columns, int rows) const;
    HazeTable haze(const SkyMoment& moment, double height_m) const;
    AmbientLight ambient(const SkyMoment& moment) const;

private:
    float gradient_white_cd_m2(const SkyMoment& moment) const;

    const SkySettings& settings_;
    Almanac almanac_;
    Atmosphere air_;
    std::optional<SkyMap> map_;
    double ground_level_m_;
    CloudShade cloud_shade_;
};

} // namespace flyover
