#include "world/land_use/tree_rows.h"

#include "world/cover/cover.h"
#include "world/tiles/noise.h"

#include <map>

namespace flyover {

namespace {

constexpr float street_tree_m = 11.5F;
constexpr float hedge_height_m = 2.8F;
/// A tree on its own is this much wider than one in a wood.
constexpr float open_grown_spread = 1.2F;
/// On coarser levels they would only darken a sample by a trace.
constexpr int coarsest_planted_level = tree_level + 3;

} // namespace

TreeKind mapped_tree_kind(const Tags& tags, const Flora& flora, float lot) {
    using enum TreeKind;
    static const std::map<std::string_view, TreeKind> genera{
        {"Abies", spruce},     {"Acacia", acacia}, {"Acer", maple},    {"Betula", birch},
        {"Cedrus", spruce},    {"Ceiba", kapok},   {"Cocos", palm},    {"Cupressus", cypress},
        {"Fagus", beech},      {"Larix", larch},   {"Laurus", laurel}, {"Olea", olive},
        {"Phoenix", palm},     {"Picea", spruce},  {"Pinus", pine},    {"Platanus", beech},
        {"Populus", poplar},   {"Quercus", oak},   {"Thuja", cypress}, {"Tilia", beech},
        {"Washingtonia", palm}};
    const std::string_view species = tags["species"];
    if (species.starts_with("Pinus pinea") || species.starts_with("Quercus ilex")) {
        return species.starts_with('P') ? stone_pine : holm_oak;
    }
    if (const auto genus =
            genera.find(tags.has("genus") ? tags["genus"] : species.substr(0, species.find(' ')));
        genus != genera.end()) {
        return genus->second;
    }
    const bool is_conifer = tags.match("leaf_type=needleleaved");
    const TreeKind kind =
        tags.match("leaf_type=palm") ? palm : pick_kind(is_conifer ? flora.conifers : flora.broadleaves, lot);
    if (tags.match(traits_of(kind).is_deciduous ? "leaf_cycle=evergreen" : "leaf_cycle=deciduous")) {
        return traits_of(kind).is_deciduous ? (is_conifer ? spruce : holm_oak) : (is_conifer ? larch : oak);
    }
    return kind;
}

TreeRowLayer::TreeRowLayer(const Map& map, const Flora& flora) {
    std::vector<Row> rows;
    for (const MapFeature& feature : map.features) {
        const bool is_hedge = feature.tags.match("barrier=hedge");
        if (feature.shape != MapShape::area &&
            (is_hedge || feature.tags.match("natural=tree natural=tree_row"))) {
            const TreeKind shrub =
                feature.tags.match("leaf_cycle=deciduous") ? TreeKind::shrub : TreeKind::evergreen_shrub;
            const float lot = land::random_unit(2, 0, id_of_place(feature.path.front()));
            const TreeKind kind = is_hedge ? shrub : mapped_tree_kind(feature.tags, flora, lot);
            const float height_m = std::clamp(
                feature.tags.length_m("height").value_or(is_hedge ? hedge_height_m : street_tree_m), 2.0F,
                0.8F * tallest_tree_m);
            const float radius_m =
                height_m *
                (is_hedge ? 0.55F : open_grown_spread * traits_of(kind).radius_m / traits_of(kind).height_m);
            rows.push_back(
                {subdivided(feature.path, radius_m * (is_hedge ? 0.9 : 2.0)), height_m, radius_m, kind});
        }
    }
    rows_ = FeatureIndex(std::move(rows));
}

void TreeRowLayer::zone(Cover& cover) const {
    if (const int level = cover.site.address.level;
        level < tree_level - 1 || level > coarsest_planted_level) {
        return;
    }
    for (const Row* row : rows_.touching(cover.site.address.bounds())) {
        for (const glm::dvec2& xz_m : row->trunks_m) {
            plant_tree(cover.site, xz_m,
                       {.height_m = row->height_m, .radius_m = row->radius_m, .kind = row->kind},
                       cover.trees);
        }
    }
}

} // namespace flyover
