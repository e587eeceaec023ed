#pragma once

#include "render/mesh/drawn_actor.h"
#include "render/sky/sky_passes.h"

namespace flyover {

/// Shadow maps that follow the actors, never the view. Each square *tile* faces the key light and is fitted
/// to one actor, or to a cluster where there are many. It has a depth map, with which meshes shadow meshes,
/// and a mipmapped picture of its cover, with which one fetch gives the ground a shadow of any softness.
class MeshShadows {
public:
    MeshShadows(Studio& studio, const std::vector<DrawnActor>& actors);

    void draw(const KeyLight& key, double time_s);
    /// Sets what `mesh/shadow.glsl` and `mesh/sky_share.glsl` read. A probe gets no shadows, and needs no
    /// `draw`.
    void publish(const View& view) const;
    /// Sets what `mesh/self_shadow.glsl` and `mesh/sky_share.glsl` read for one actor.
    void publish_for_actor(const View& view, int actor) const;

private:
    /// Places are in the light's frame: about the planet's origin, with Z toward the light.
    struct Tile {
        gl::Texture depth;
        gl::Framebuffer depth_target;
        std::vector<gl::Framebuffer> cover_levels;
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
    /// Those that matter most to an actor, or with none to the ground near the eye.
    void publish_blots(const View& view, const DrawnActor* receiver) const;

    Studio& studio_;
    const std::vector<DrawnActor>& actors_;
    std::vector<Tile> tiles_;
    std::vector<int> tile_of_actor_;
    gl::Texture cover_;
    glm::dmat3 light_from_planet_{1};
    double light_radius_rad_ = 0;
};

} // namespace flyover
