#pragma once

#include "shaders/water/wave_uniforms.h"
#include "world/sea/foam.h"
#include "world/sea/sea_state.h"

#include <array>

namespace flyover {

/// Gives `water/waves.glsl` the waves of one time. A cascade is synthesised only once a view can see it.
class WaveTextures {
public:
    /// Only so many of the longest cascades move the mesh.
    static constexpr int shifting_cascades = 3;

    struct Range {
        int first = 0;
        int end = 0;
    };

    /// The sea state must outlive this.
    explicit WaveTextures(const SeaState& sea);

    /// How many cascades, from the longest, leave a trace in a footprint of this width.
    int cascades_seen(double footprint_m) const;
    /// Brings some cascades to this time.
    WaveUniforms update(const glm::dvec2& eye_xz_m, double time_s, Range cascades, bool with_shifts);

private:
    struct Layer {
        /// Slopes, height and breaking, each in its own standard deviations. Bytes filter fastest on a CPU.
        gl::Texture surface;
        gl::Texture shifts;
        /// The long cascades break. The short ones carry lace in that channel, which then costs no read.
        std::optional<BreakerTrail> trail;
        std::vector<float> lace;
        /// The share of each channel's standard deviation that the mip levels keep.
        glm::vec4 slope_kept{0};
        glm::vec4 breaking_kept{0};
        std::optional<double> surface_time_s;
        std::optional<double> shifts_time_s;
        FieldPair height_and_squeeze;
    };

    void synthesise(double time_s, Range cascades, bool with_shifts);
    std::vector<glm::vec4> plain_waves(const glm::dvec2& eye_m, double time_s) const;

    const SeaState& sea_;
    std::array<Layer, SeaState::cascade_count> layers_;
};

} // namespace flyover
