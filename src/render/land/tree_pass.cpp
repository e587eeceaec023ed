#include "render/land/tree_pass.h"

#include "render/land/land_lod.h"
#include "render/land/tree_cards.h"
#include "world/land/tile_pyramid.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <bit>

namespace flyover {
namespace {

static_assert(sizeof(TreeCard) == texels_per_tree_card * sizeof(glm::vec4));

/// Asks coarser tiles first, so that a long lens bakes no more than its line of sight.
bool may_see_district(const TilePyramid& tiles, const LandLod& lod, const TileAddress& district) {
    for (const int steps_up : {5, 3, 1}) {
        const TileAddress above =
            TileAddress::containing(district.bounds().centre_m(), district.level + steps_up);
        const glm::ivec2 first(above.sample_at(district.bounds().least_m) + 0.5);
        if (!lod.sees(
                LandBox::around(above, tiles.shape(above)->height_m(), first, tile_cells >> steps_up))) {
            return false;
        }
    }
    return true;
}

void add_seen_trees(const TilePyramid& tiles, const View& view, const LandLod& lod, TreeCards& seen) {
    const double range_m = seen.range_m();
    const TileAddress least = TileAddress::containing(xz(view.eye_m) - range_m, tree_level + 2);
    const TileAddress most = TileAddress::containing(xz(view.eye_m) + range_m, tree_level + 2);
    for (int z = least.z; z <= most.z; ++z) {
        for (int x = least.x; x <= most.x; ++x) {
            const TileAddress district{tree_level + 2, x, z};
            if (!lod.sees({district.bounds(), -500, 5000}) || view.eye_m.y > 5000 + range_m ||
                !may_see_district(tiles, lod, district)) {
                continue;
            }
            const auto shape = tiles.shape(district);
            for (int part = 0; part < 16; ++part) {
                const glm::ivec2 place(part % 4, part / 4);
                LandBox box =
                    LandBox::around(district, shape->height_m(), place * (tile_cells / 4), tile_cells / 4);
                if (box.high_m > shape->drowned_below_m() && lod.distance_m(box) < range_m && lod.sees(box)) {
                    const TileAddress wood{tree_level, 4 * x + place.x, 4 * z + place.y};
                    seen.add(tiles.cover(wood)->trees, wood.position_m(0, 0));
                }
            }
        }
    }
}

/// They fade out once the tiles under them have turned from the forest floor to a canopy.
glm::dvec2 tree_fade_m(const LandLod& lod) {
    return lod.texture_range * level_spacing_m(tree_level - 2) * glm::dvec2(1.0, 1.5);
}

} // namespace

void TreePass::draw(const LitView& lit, const Targets& targets) {
    const View& view = lit.view;
    distances_m_.clear();
    if (!context_.features.trees || view.purpose == ViewPurpose::probe) {
        return;
    }
    const PassTimer timer("trees");
    const LandLod lod(view, context_.quality);
    const TreeSway sway(context_.world.scene().world, lit.time_s);
    TreeCards seen(view, tree_fade_m(lod), sway, impostors_);
    add_seen_trees(context_.world.ground().tiles(), view, lod, seen);
    if (seen.cards.empty()) {
        return;
    }
    std::ranges::sort(seen.order, std::greater());
    const auto rows = static_cast<int>(seen.cards.size() - 1) / tree_cards_per_row + 1;
    std::vector<TreeCard> sorted;
    sorted.reserve(rows * tree_cards_per_row);
    for (const std::uint64_t key : seen.order) {
        sorted.push_back(seen.cards[static_cast<std::uint32_t>(key)]);
        distances_m_.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(key >> 32U)));
    }
    sorted.resize(rows * tree_cards_per_row);
    if (card_rows_ < rows) {
        card_rows_ = static_cast<int>(std::bit_ceil(static_cast<unsigned>(rows)));
        cards_ = gl::Texture(
            {.width = tree_cards_per_row * texels_per_tree_card, .height = card_rows_, .filter = GL_NEAREST});
        quads_.set_quad_indices(card_rows_ * tree_cards_per_row);
    }
    cards_.upload_box({0, 0, 0}, {cards_.width(), rows, 1}, GL_RGBA, GL_FLOAT, sorted.data());
    impostors_.complete();
    targets.color_and_depth.bind();
    gl::DrawState{.depth_test = GL_GREATER, .blend = gl::Blend::over}.apply();
    draw_range(lit, 0, first_within(0), lit.clouds ? gl::Defines{{"TREE_VEILED", ""}} : gl::Defines{});
}

void TreePass::draw_depth(const LitView& lit, const Targets& targets, double from_m, double to_m) const {
    targets.surfaces.bind();
    gl::DrawState{.depth_test = GL_GREATER, .write_depth = true, .write_color = false}.apply();
    draw_range(lit, first_within(to_m), first_within(from_m), {{"TREE_DEPTH", ""}});
}

int TreePass::first_within(double distance_m) const {
    return static_cast<int>(std::ranges::lower_bound(distances_m_, distance_m, std::greater()) -
                            distances_m_.begin());
}

void TreePass::draw_range(const LitView& lit, int first, int past_last, const gl::Defines& variant) const {
    if (first < past_last) {
        context_.use_program({"land/tree.vert", "land/tree.frag"},
                             {lit, TreeUniforms{impostors_.texture(), cards_}}, variant);
        quads_.draw_range(6 * first, 6 * (past_last - first));
    }
}

} // namespace flyover
