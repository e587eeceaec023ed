#include "world/land/tile_pyramid.h"

#include "core/profile.h"

namespace flyover {
namespace {

std::size_t tile_count(int usual, double scale) {
    return static_cast<std::size_t>(std::ceil(usual * scale));
}

} // namespace

TilePyramid::TilePyramid(Landform landform, std::unique_ptr<const CoverPainter> painter, double cache_scale)
    : landform_(std::move(landform)), painter_(std::move(painter)),
      source_shapes_(tile_count(150, cache_scale)), fine_shapes_(tile_count(100, cache_scale)),
      noises_(tile_count(60, cache_scale)), covers_(tile_count(70, cache_scale)),
      woods_(tile_count(40, cache_scale)), horizons_(tile_count(150, cache_scale)) {}

std::shared_ptr<const ShapeTile> TilePyramid::shape(const TileAddress& address) const {
    return (address.level >= landform_.source->finest_level() ? source_shapes_ : fine_shapes_)
        .get(address, [&] {
            return bake_shape(landform_, address,
                              address.level < root_level ? shape(address.parent()).get() : nullptr);
        });
}

std::shared_ptr<const NoiseTile> TilePyramid::noise(const TileAddress& address) const {
    return noises_.get(address, [&] {
        return bake_noise(address, address.level < top_level ? noise(address.parent()).get() : nullptr,
                          landform_.seed, !painter_->has_regions());
    });
}

std::shared_ptr<const CoverTile> TilePyramid::cover(const TileAddress& address) const {
    return (address.level == tree_level ? woods_ : covers_).get(address, [&] {
        const auto form = shape(address);
        const StageTimer timer("cover tiles");
        return painter_->paint(Site(address, *form, *noise(address)), landform_.features);
    });
}

std::shared_ptr<const HorizonTile> TilePyramid::horizon(const TileAddress& address, int azimuth_deg) const {
    return horizons_.get({address, azimuth_deg}, [&] {
        return bake_horizon(*this, address, azimuth_deg,
                            address.level < root_level ? horizon(address.parent(), azimuth_deg).get()
                                                       : nullptr);
    });
}

GroundHeights TilePyramid::heights(int level) const {
    const auto held = std::make_shared<std::map<TileAddress, std::shared_ptr<const ShapeTile>>>();
    const auto tile_at = [this, held](const TileAddress& address) -> const ShapeTile& {
        std::shared_ptr<const ShapeTile>& tile = (*held)[address];
        return *(tile ? tile : tile = shape(address));
    };
    return {[=](const glm::dvec2& xz_m) {
                const TileAddress address = TileAddress::containing(xz_m, level);
                return tile_at(address).height_m().interpolate(address.sample_at(xz_m));
            },
            [=](const glm::dvec2& xz_m) {
                const TileAddress address = TileAddress::containing(xz_m, level);
                return tile_at(address).nearest_water_level_m(address.sample_at(xz_m));
            }};
}

std::vector<Solid> TilePyramid::solids(const Bounds& bounds, int level) const {
    const GroundHeights ground = heights(std::max(level, structure_level));
    std::vector<Solid> found;
    for (const auto& layer : landform_.features) {
        layer->add_solids(bounds, ground, found);
    }
    return found;
}

StructureMesh TilePyramid::structures(const TileAddress& cell, bool small_things) const {
    const StructureCell wanted{cell.bounds(), small_things, heights(structure_level)};
    MeshBuilder mesh(wanted.bounds.centre_m());
    for (const auto& layer : landform_.features) {
        layer->build(wanted, mesh);
    }
    return std::move(mesh).finish();
}

StructureMesh TilePyramid::moving_structures(const Bounds& bounds, bool small_things, double time_s) const {
    // Coarse, since they are asked for at every frame.
    const StructureCell wanted{bounds, small_things, heights(structure_level + 4)};
    MeshBuilder mesh(bounds.centre_m());
    for (const auto& layer : landform_.features) {
        layer->animate(wanted, time_s, mesh);
    }
    return std::move(mesh).finish();
}

} // namespace flyover
