#pragma once

#include "render/common/lit_view.h"
#include "render/common/targets.h"
#include "render/mesh/drawn_instance.h"

namespace flyover {

/// Shadow maps that follow the instances, never the view. Each square *tile* faces the key light and is
/// fitted to one instance, or to a cluster where there are many. It has a depth map, with which meshes shadow
/// meshes, and a mipmapped picture of its cover, with which one fetch gives the ground a shadow of any
/// softness.
class MeshShadows {
public:
    MeshShadows(const RenderContext& context, const std::vector<DrawnInstance>& instances);

    void draw(const KeyLight& key, double time_s);
    /// A probe gets no shadows, and needs no `draw`.
    MeshShade on_ground(const View& view) const;
    SelfShadowUniforms on_instance(const View& view, int instance) const;
    /// Those that matter most to an instance, or with none to the ground near the eye.
    OccluderUniforms occluders(const View& view, const DrawnInstance* receiver) const;

private:
    /// Places are in the light's frame: about the planet's origin, with Z toward the light.
    struct Tile {
        gl::Texture depth;
        gl::Framebuffer depth_target;
        glm::dvec3 centre_m{0};
        double half_width_m = 1;
        /// The Z at which depth is 0 and 1.
        glm::dvec2 depth_range_m{0, 1};

        /// Into clip space.
        glm::dmat4 from_light() const;
    };

    void fit_tiles(const std::vector<glm::dvec3>& centres_m);
    void draw_depth(Tile& tile, const std::vector<glm::dvec3>& centres_m, double time_s);
    void draw_cover();
    glm::dmat4 light_from_tangent(const View& view) const;

    const RenderContext& context_;
    const std::vector<DrawnInstance>& instances_;
    std::vector<Tile> tiles_;
    std::vector<int> tile_of_instance_;
    gl::Texture cover_;
    /// Each level is drawn apart and copied in, since some drivers cannot read one while they draw another.
    std::vector<ColorTarget> cover_levels_;
    glm::dmat3 light_from_planet_{1};
    double light_radius_rad_ = 0;
};

} // namespace flyover
