#include "render/structures/structure_pass.h"

#include "core/parallel.h"
#include "render/land/land_lod.h"
#include "shaders/structures/uniforms.h"
#include "world/land/landscape.h"
#include "world/land/tile_pyramid.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <numeric>

namespace flyover {

namespace {

/// A long lens draws structures no farther than one with pixels of this angle.
constexpr double finest_structure_angle_rad = 0.0005;
/// Larger pictures would need too much memory for four samples, and have less need of them.
constexpr int most_supersampled_px = 2560 * 1440;
constexpr double tallest_structure_m = 300;
/// Cells are found by the heights of tiles this many levels above them.
constexpr int district_levels = 4;
constexpr std::uint64_t structure_views_kept = 200;

/// A thing is drawn out to this many times its size. Seen from above, a narrow lens has few things in view
/// however far they are.
double range_per_size_of(const View& view) {
    const double looking_down = glm::smoothstep(0.5, 0.9, view.tangent_from_camera[2].y);
    return 1 / (structure_gone_px *
                std::max(view.pixel_angle_rad, finest_structure_angle_rad * (1 - 0.95 * looking_down)));
}

/// Each with its distance.
std::vector<std::pair<double, TileAddress>> cells_in_sight(const World& world, const LandLod& lod,
                                                           double range_m) {
    const Bounds& inhabited = world.ground().landscape().inhabited.value();
    const int level = structure_level + district_levels;
    const TileAddress least = TileAddress::containing(inhabited.nearest_m(xz(lod.eye_m) - range_m), level);
    const TileAddress most = TileAddress::containing(inhabited.nearest_m(xz(lod.eye_m) + range_m), level);
    constexpr int across = 1 << district_levels;
    std::vector<std::pair<double, TileAddress>> cells;
    for (int z = least.z; z <= most.z; ++z) {
        for (int x = least.x; x <= most.x; ++x) {
            const TileAddress district{level, x, z};
            if (const LandBox any{district.bounds(), -500, 9000};
                lod.distance_m(any) > range_m || !lod.sees(any)) {
                continue;
            }
            const auto shape = world.ground().tiles().shape(district);
            for (int part = 0; part < across * across; ++part) {
                const glm::ivec2 place(part % across, part / across);
                LandBox box = LandBox::around(district, shape->height_m(), place * (tile_cells / across),
                                              tile_cells / across);
                box.high_m = std::max<double>(box.high_m, shape->sea_m) + tallest_structure_m;
                if (box.bounds.meets(inhabited) && lod.distance_m(box) < range_m && lod.sees(box)) {
                    cells.emplace_back(lod.distance_m(box), TileAddress{structure_level, across * x + place.x,
                                                                        across * z + place.y});
                }
            }
        }
    }
    std::ranges::sort(cells);
    return cells;
}

LandBox box_of(const StructureMesh& mesh) {
    return {
        {mesh.origin_m + xz(mesh.least_m), mesh.origin_m + xz(mesh.most_m)}, mesh.least_m.y, mesh.most_m.y};
}

} // namespace

StructurePass::Target::Target(const glm::ivec2& size_px)
    : looks({.format = GL_RG32UI, .width = size_px.x, .height = size_px.y, .filter = GL_NEAREST}),
      depth({.format = GL_DEPTH_COMPONENT32F, .width = size_px.x, .height = size_px.y, .filter = GL_NEAREST}),
      framebuffer({&looks}, &depth), depth_only({}, &depth) {}

StructurePass::Resident::Resident(StructureMesh source) : mesh(std::move(source)) {
    if (!mesh.indices.empty()) {
        geometry.set_vertices(std::exchange(mesh.vertices, {}));
        geometry.set_indices(std::exchange(mesh.indices, {}));
    }
}

std::vector<const StructurePass::Resident*> StructurePass::load_cells(const View& view,
                                                                      double range_per_size) {
    const StageTimer timer("structure meshes");
    ++view_count_;
    std::erase_if(residents_, [&](const auto& entry) {
        return entry.second.last_view + structure_views_kept < view_count_;
    });
    std::vector<CellKey> wanted;
    for (const auto& [distance_m, cell] : cells_in_sight(context_.world, LandLod(view, context_.quality),
                                                         largest_structure_m * range_per_size)) {
        wanted.emplace_back(cell, false);
        if (distance_m < largest_small_thing_m * range_per_size) {
            wanted.emplace_back(cell, true);
        }
    }
    std::vector<CellKey> missing;
    std::ranges::copy_if(wanted, std::back_inserter(missing),
                         [&](const CellKey& key) { return !residents_.contains(key); });
    std::vector<StructureMesh> meshes(missing.size());
    parallel_for(static_cast<int>(missing.size()), [&](int index) {
        meshes[index] =
            context_.world.ground().tiles().structures(missing[index].first, missing[index].second);
    });
    for (std::size_t index = 0; index < missing.size(); ++index) {
        residents_.try_emplace(missing[index], std::move(meshes[index]));
    }
    std::vector<const Resident*> cells;
    for (const CellKey& key : wanted) {
        residents_.at(key).last_view = view_count_;
        cells.push_back(&residents_.at(key));
    }
    return cells;
}

StructureSamples StructurePass::draw_samples(const LitView& lit, std::optional<double> lowest_m) {
    const View& view = lit.view;
    if (!context_.features.inhabited || !context_.world.ground().landscape().inhabited ||
        view.purpose == ViewPurpose::probe) {
        return {};
    }
    const double range_per_size = range_per_size_of(view);
    std::vector<const Resident*> cells = load_cells(view, range_per_size);
    const PassTimer timer("structure samples");
    const TilePyramid& tiles = context_.world.ground().tiles();
    const Bounds eye{xz(view.eye_m), xz(view.eye_m)};
    const Resident vehicles(
        tiles.moving_structures(eye.grown(largest_small_thing_m * range_per_size), true, lit.time_s));
    const Resident turbines(
        tiles.moving_structures(eye.grown(largest_structure_m * range_per_size), false, lit.time_s));
    cells.insert(cells.end(), {&vehicles, &turbines});

    const bool is_supersampled = view.purpose == ViewPurpose::picture && view.footprint_px > 0.5 &&
                                 view.width_px * view.height_px <= most_supersampled_px;
    const Target& target =
        (lowest_m ? mirror_targets_ : view_targets_).at(view.size_px() * (is_supersampled ? 2 : 1));
    const LandLod lod(view, context_.quality);
    std::vector<PixelBox> covered;
    target.depth_only.clear();
    target.framebuffer.bind();
    gl::DrawState{.depth_test = GL_GREATER, .write_depth = true, .cull_back_faces = true}.apply();
    glEnable(GL_CLIP_DISTANCE0);
    for (const Resident* cell : cells) {
        const std::vector<std::pair<float, int>>& things = cell->mesh.things;
        if (things.empty()) {
            continue;
        }
        const LandBox box = box_of(cell->mesh);
        const auto past_last = std::ranges::lower_bound(things, lod.distance_m(box) / range_per_size,
                                                        std::greater(), &std::pair<float, int>::first);
        if (past_last == things.begin() || (past_last - 1)->second == 0) {
            continue;
        }
        if (const PixelBox pixels = view.pixels_of(box.bounds, box.low_m, box.high_m); !pixels.empty()) {
            covered.push_back(pixels);
            context_.use_program(
                {"structures/structure.vert", "structures/structure.frag"},
                {lit.projection,
                 StructureCellUniforms{.structure_origin_m = cell->mesh.origin_m - xz(view.eye_m),
                                       .structure_range_per_size = range_per_size,
                                       .structure_lowest_m = lowest_m.value_or(no_water_m)}});
            cell->geometry.draw_range(0, (past_last - 1)->second);
        }
    }
    glDisable(GL_CLIP_DISTANCE0);
    return {blocks_to_shade(covered, target.depth, view.size_px()), &target.looks, &target.depth};
}

std::vector<PixelBox> StructurePass::blocks_to_shade(const std::vector<PixelBox>& covered,
                                                     const gl::Texture& depth, const glm::ivec2& size_px) {
    // Houses and cars fill little of their cells' boxes.
    const bool reads_depth = context_.device.reads_back_cheaply && !covered.empty();
    if (reads_depth) {
        depths_.resize(static_cast<std::size_t>(depth.width()) * depth.height());
        depth.download(GL_DEPTH_COMPONENT, depths_);
    }
    const int samples_across = depth.width() / size_px.x;
    const auto is_drawn = [&](const PixelBox& block) {
        float sum = 0;
        for (int row = samples_across * block.least_px.y; row < samples_across * block.most_px.y; ++row) {
            const float* samples = &depths_[static_cast<std::size_t>(row) * depth.width()];
            sum += std::reduce(samples + samples_across * block.least_px.x,
                               samples + samples_across * block.most_px.x);
        }
        return sum > 0;
    };
    return join_blocks(size_px, {{0, 0}, size_px}, [&](const PixelBox& block) {
        return std::ranges::any_of(covered, [&](const PixelBox& box) { return box.meets(block); }) &&
               (!reads_depth || is_drawn(block));
    });
}

void StructurePass::shade(const LitView& lit, const StructureSamples& samples, const Targets& targets) const {
    if (samples.boxes.empty()) {
        return;
    }
    const PassTimer timer("structure shading");
    const StructureSampleUniforms drawn{.structure_looks = samples.looks, .structure_depth = samples.depth};
    const gl::Defines variant{{"SAMPLES_ACROSS", samples.depth->width() > lit.view.width_px ? "2" : "1"}};
    context_.draw_boxes("structures/light.frag", targets.color_only, samples.boxes,
                        {lit, targets.depths(), drawn}, {.blend = gl::Blend::over}, variant);
    context_.draw_boxes("structures/depth.frag", targets.surfaces_and_land_depth, samples.boxes,
                        {lit.projection, drawn},
                        {.depth_test = GL_GREATER, .write_depth = true, .write_color = false}, variant);
}

} // namespace flyover
