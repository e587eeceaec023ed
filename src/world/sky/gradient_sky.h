#pragma once

#include "scene/sky_settings.h"
#include "world/sky/direction_table.h"

namespace flyover {

/// The four gradients as they blend for one position of the sun.
class GradientSky {
public:
    /// `white_cd_m2` is the luminance of a colour of 1. The settings must outlive this.
    GradientSky(const GradientSettings& settings, const glm::vec3& sun_direction, float white_cd_m2);

    /// The gradients start from the horizon as it is seen, which `rows` places.
    DirectionTable table(const HorizonRows& rows) const;
    HazeTable haze() const;

private:
    glm::vec3 radiance(double elevation_deg) const;

    struct Part {
        const Gradient* gradient;
        float weight_cd_m2;
    };
    std::vector<Part> parts_;
};

} // namespace flyover
