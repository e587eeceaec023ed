#pragma once

#include "render/common/scene_features.h"
#include "render/land/land_lod.h"
#include "shaders/land/uniforms.h"

#include <array>
#include <map>

namespace flyover {

class TilePyramid;

/// The tiles that views have lately needed, as layers of texture arrays, and the page table by which
/// `shaders/land/tiles.glsl` finds them.
class TileAtlas {
public:
    /// A mirror is drawn in the midst of a view, so it has pages of its own and evicts none of that view's
    /// tiles.
    enum class Slot { view, mirror };

    TileAtlas(const TilePyramid& tiles, const SceneFeatures& features);

    /// Loads every tile that the view shows, with skylines at two azimuths. Valid until the slot is next
    /// used.
    TileUniforms cover(const LandLod& lod, const std::array<int, 2>& azimuths_deg, double azimuth_share,
                       Slot slot);

private:
    struct Resident {
        int layer = 0;
        std::uint64_t last_view = 0;
        std::array<int, 2> azimuths_deg{};
        float middle_m = 0;
        float half_span_m = 0;
        /// Each quarter of each child, up to the water's surface.
        std::array<LandBox, 16> blocks;
        /// Whether each child lies wholly under deep water, where finer tiles would add nothing.
        std::array<bool, 4> is_deep{};
    };
    struct Loading;

    void load(const std::vector<TileAddress>& wanted, const std::array<int, 2>& azimuths_deg);
    void bake(Loading& tile, const std::array<int, 2>& azimuths_deg) const;
    void upload(const Loading& tile);
    int free_layer();
    void grow();
    void set_page(const TileAddress& address, const TileAddress& holder);
    /// Points the pages under `address` at `holder`, as far as the view can ask for them.
    void lend_pages(const LandLod& lod, const TileAddress& address, const TileAddress& holder,
                    const LandBox& box);

    const TilePyramid& tiles_;
    const SceneFeatures& features_;
    std::map<TileAddress, Resident> residents_;
    std::uint64_t view_count_ = 0;
    /// Of the view that is being drawn, whose mirrors come after it.
    std::vector<TileAddress> view_tiles_;
    int capacity_ = 0;
    gl::Texture light_;
    gl::Texture color_;
    gl::Texture form_;
    gl::Texture roof_light_;
    gl::Texture water_and_lamps_;
    std::vector<glm::vec4> pages_;
    std::array<gl::Texture, 2> page_tables_;
};

} // namespace flyover
