#pragma once

#include "world/sky/almanac.h"
#include "world/sky/physical_sky.h"
#include "world/sky/sky_map.h"
#include "world/sky/weather.h"

#include <array>
#include <memory>

namespace flyover {

class Ground;

/// What lights the world at one time, in the tangent frame at one eye.
struct SkyMoment {
    /// As they appear through the air.
    Heavens heavens;
    /// The light that casts shadows, above the air.
    DistantLight key;
    AirLighting lighting;
    Weather weather;
    GradientSettings gradient;
    /// These two are shared by all times unless their keys change. `map` is null unless the sky is a map.
    std::shared_ptr<const Atmosphere> air;
    std::shared_ptr<const MapLight> map;
};

/// Diffuse light near the ground. Illuminances are on level surfaces.
struct AmbientLight {
    /// The clear sky's irradiance as coefficients of 1, x, y, z, xy, yz, xz, x² - z² and y² of the normal.
    std::array<glm::vec3, 9> sky_polynomial{};
    glm::vec3 from_ground_lx{0};
    /// On the tops of the clouds.
    glm::vec3 on_clouds_lx{0};
    /// What lights the mist: the key light, and the mean radiance from all else.
    glm::vec3 key_on_mist_lx{0};
    glm::vec3 around_mist_cd_m2{0};
};

/// A scene's sky, whichever its model, as tables and lights. Safe from any thread.
class Sky {
public:
    /// The scene must outlive it.
    Sky(const Scene& scene, const Ground& ground);

    /// The air and the weather at the start of the film.
    const Atmosphere& air() const { return *air_; }
    const Weather& weather() const { return weather_; }
    /// Null unless the sky is a map.
    const SkyMap* map() const { return map_.get(); }
    /// The typical height of the land around the origin.
    double ground_level_m() const { return land_.typical_m; }

    SkyMoment at(double time_s, const glm::dvec3& eye_m) const;
    /// The sky without sun, moon, stars or clouds. Not for maps.
    DirectionTable dome(const SkyMoment& moment, double height_m, int columns, int rows) const;
    HazeTable haze(const SkyMoment& moment, double height_m) const;
    AmbientLight ambient(const SkyMoment& moment) const;

private:
    const SkySettings& settings_;
    Almanac almanac_;
    LandLevels land_;
    Weather weather_;
    std::shared_ptr<const Atmosphere> air_;
    std::shared_ptr<const SkyMap> map_;
};

} // namespace flyover
