#include "render/land/tile_atlas.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "render/land/tile_texels.h"
#include "world/space/sphere.h"

namespace flyover {
namespace {

/// What OpenGL 4.5 promises. A view that would need more goes without its finest levels.
constexpr int most_layers = 2048;
constexpr int tiles_per_batch = 16;
constexpr double hidden_bed_m = 45;
/// Shadows on open water need tiles of this level, and no finer.
constexpr int deep_water_level = 7;

bool is_wanted(const LandLod& lod, const LandBox& box, int level) {
    // The margin is for the map's distances, which are not quite those through space.
    return lod.blurred_m(lod.distance_m(box)) < 1.04 * lod.texture_range * level_spacing_m(level) &&
           lod.sees(box);
}

void upload_layer(gl::Texture& array, int layer, GLenum type, const void* texels, GLenum channels = GL_RGBA) {
    array.upload_box({0, 0, layer}, {tile_samples, tile_samples, 1}, channels, type, texels);
}

} // namespace

struct TileAtlas::Loading {
    TileAddress address;
    Resident& resident;
    /// Otherwise only the light has moved.
    bool is_new;
    SignedTexels light;
    SignedTexels form;
    RoofTexels roof_light;
    std::shared_ptr<const CoverTile> cover;
};

TileAtlas::TileAtlas(const TilePyramid& tiles, const SceneFeatures& features)
    : tiles_(tiles), features_(features), pages_(pages_across * pages_across * (top_level + 1)) {
    for (gl::Texture& table : page_tables_) {
        table = gl::Texture(
            {.width = pages_across, .height = pages_across * (top_level + 1), .filter = GL_NEAREST});
    }
    grow();
}

TileUniforms TileAtlas::cover(const LandLod& lod, const std::array<int, 2>& azimuths_deg,
                              double azimuth_share, Slot slot) {
    const StageTimer timer("land tiles, in all");
    ++view_count_;
    if (slot == Slot::view) {
        view_tiles_.clear();
    }
    load(view_tiles_, azimuths_deg);
    std::ranges::fill(pages_, glm::vec4(0));
    const int outermost_level = lod.outermost_level(0.7 * lod.texture_range);
    std::vector<TileAddress> wanted = lod.tiles_in_reach(outermost_level);
    std::size_t total = view_tiles_.size() + wanted.size();
    while (!wanted.empty()) {
        load(wanted, azimuths_deg);
        if (slot == Slot::view) {
            view_tiles_.insert(view_tiles_.end(), wanted.begin(), wanted.end());
        }
        std::vector<TileAddress> finer;
        for (const TileAddress& address : wanted) {
            set_page(address, address);
            const Resident& resident = residents_.at(address);
            for (int quarter = 0; address.level > 0 && quarter < 4; ++quarter) {
                const TileAddress child = address.child(quarter);
                const auto* blocks = resident.blocks.begin() + 4 * quarter;
                set_page(child, address);
                if (std::none_of(blocks, blocks + 4,
                                 [&](const LandBox& box) { return is_wanted(lod, box, child.level); })) {
                    continue;
                }
                if ((resident.is_deep[quarter] && child.level < deep_water_level) || total >= most_layers) {
                    lend_pages(lod, child, address, {child.bounds(), blocks->low_m, blocks->high_m});
                } else {
                    finer.push_back(child);
                    ++total;
                }
            }
        }
        wanted = std::move(finer);
    }
    gl::Texture& page_table = page_tables_[slot == Slot::view ? 0 : 1];
    page_table.upload(GL_RGBA, GL_FLOAT, pages_.data());

    const glm::dvec2 eye_sample = xz(lod.eye_m) / level_spacing_m(0) - 1.0 * TileAddress::lattice_start(0);
    return {.land_pages = page_table,
            .land_light = light_,
            .land_color = color_,
            .land_form = form_,
            .land_roof_light = roof_light_,
            .land_water_and_lamps = water_and_lamps_,
            .land_eye_sample = glm::floor(eye_sample),
            .land_eye_fraction = glm::fract(eye_sample),
            .land_finest_range_m = lod.texture_range * level_spacing_m(0),
            .land_outermost_level = outermost_level,
            .land_blur_per_m = lod.blur_per_m,
            .land_azimuth_share = azimuth_share};
}

void TileAtlas::load(const std::vector<TileAddress>& wanted, const std::array<int, 2>& azimuths_deg) {
    for (const TileAddress& address : wanted) {
        if (const auto found = residents_.find(address); found != residents_.end()) {
            found->second.last_view = view_count_;
        }
    }
    for (auto next = wanted.begin(); next != wanted.end();) {
        std::vector<Loading> batch;
        for (; next != wanted.end() && batch.size() < tiles_per_batch; ++next) {
            const bool is_new = !residents_.contains(*next);
            if (is_new) {
                const int layer = free_layer();
                residents_[*next] = {.layer = layer, .last_view = view_count_};
            }
            if (Resident& resident = residents_.at(*next); is_new || resident.azimuths_deg != azimuths_deg) {
                batch.push_back({*next, resident, is_new});
            }
        }
        parallel_for(static_cast<int>(batch.size()), [&](int index) { bake(batch[index], azimuths_deg); });
        for (const Loading& tile : batch) {
            upload(tile);
        }
    }
}

void TileAtlas::upload(const Loading& tile) {
    const int layer = tile.resident.layer;
    upload_layer(light_, layer, GL_SHORT, tile.light[0]);
    if (tile.is_new) {
        upload_layer(color_, layer, GL_UNSIGNED_BYTE, tile.cover->albedo_and_sky[0]);
    }
    if (features_.inhabited) {
        upload_layer(roof_light_, layer, GL_SHORT, tile.roof_light[0], GL_RG);
    }
    if (features_.inhabited && tile.is_new) {
        static const Layer<std::array<std::uint8_t, 4>> dry_and_dark({0, 128, 128, 0});
        upload_layer(water_and_lamps_, layer, GL_UNSIGNED_BYTE,
                     (tile.cover->water_and_lamps.empty() ? dry_and_dark : tile.cover->water_and_lamps)[0]);
    }
    if (!tile.form.empty()) {
        upload_layer(form_, layer, GL_SHORT, tile.form[0]);
    }
}

void TileAtlas::bake(Loading& tile, const std::array<int, 2>& azimuths_deg) const {
    const auto shape = tiles_.shape(tile.address);
    Resident& resident = tile.resident;
    if (tile.is_new) {
        tile.cover = tiles_.cover(tile.address);
        const LandBox whole = LandBox::around(tile.address, shape->height_m(), {0, 0}, tile_cells);
        resident.middle_m = static_cast<float>(whole.low_m + whole.high_m) / 2;
        resident.half_span_m = static_cast<float>(whole.high_m - whole.low_m) / 2;
        if (features_.land_form) {
            tile.form = form_texels(*shape, *tile.cover, resident.middle_m, resident.half_span_m);
        }
        const double water_m =
            shape->lake_m.empty() ? shape->sea_m : std::ranges::max(shape->lake_m.values());
        resident.is_deep.fill(true);
        for (int block = 0; block < 16; ++block) {
            const glm::ivec2 place =
                2 * glm::ivec2(block / 4 % 2, block / 8) + glm::ivec2(block % 2, block / 2 % 2);
            LandBox box =
                LandBox::around(tile.address, shape->height_m(), place * (tile_cells / 4), tile_cells / 4);
            resident.is_deep[block / 4] &= box.high_m < shape->drowned_below_m() - hidden_bed_m;
            box.low_m = std::max(box.low_m, shape->drowned_below_m() - hidden_bed_m);
            box.high_m = std::max(box.high_m + (tiles_.has_trees() ? tallest_tree_m : 0), water_m + 10);
            resident.blocks[block] = box;
        }
    }
    const auto before = tiles_.horizon(tile.address, azimuths_deg[0]);
    const auto after = tiles_.horizon(tile.address, azimuths_deg[1]);
    tile.light = light_texels(tile.address, *shape, *before, *after);
    if (features_.inhabited) {
        tile.roof_light = roof_texels(*before, *after);
    }
    resident.azimuths_deg = azimuths_deg;
}

int TileAtlas::free_layer() {
    if (std::ssize(residents_) == capacity_) {
        const auto stalest =
            std::ranges::min_element(residents_, {}, [](const auto& item) { return item.second.last_view; });
        // A frame has several views, such as probes and reflections, that should not evict each other.
        constexpr int views_kept = 7;
        if (stalest->second.last_view + views_kept < view_count_ || capacity_ == most_layers) {
            return residents_.extract(stalest).mapped().layer;
        }
        grow();
    }
    return static_cast<int>(residents_.size());
}

void TileAtlas::grow() {
    const int layers = std::min(capacity_ + std::max(capacity_ / 8, 40), most_layers);
    const auto enlarge = [&](gl::Texture& array, GLenum format) {
        array.enlarge({.format = format,
                       .width = tile_samples,
                       .height = tile_samples,
                       .depth = layers,
                       .target = GL_TEXTURE_2D_ARRAY});
    };
    enlarge(light_, GL_RGBA16_SNORM);
    if (features_.land_form) {
        enlarge(form_, GL_RGBA16_SNORM);
    }
    if (features_.inhabited) {
        enlarge(roof_light_, GL_RG16_SNORM);
        enlarge(water_and_lamps_, GL_RGBA8);
    }
    enlarge(color_, GL_RGBA8);
    capacity_ = layers;
}

void TileAtlas::set_page(const TileAddress& address, const TileAddress& holder) {
    const Resident& resident = residents_.at(holder);
    const glm::ivec2 page = glm::ivec2(address.x, address.z) & (pages_across - 1);
    pages_[(address.level * pages_across + page.y) * pages_across + page.x] = {
        resident.layer, holder.level, resident.middle_m, resident.half_span_m};
}

void TileAtlas::lend_pages(const LandLod& lod, const TileAddress& address, const TileAddress& holder,
                           const LandBox& box) {
    for (int quarter = 0; address.level > 0 && quarter < 4; ++quarter) {
        const TileAddress child = address.child(quarter);
        set_page(child, holder);
        if (const LandBox part{child.bounds(), box.low_m, box.high_m}; is_wanted(lod, part, child.level)) {
            lend_pages(lod, child, holder, part);
        }
    }
}

} // namespace flyover
