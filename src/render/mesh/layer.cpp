#include "render/mesh/layer.h"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace flyover {
namespace {

/// In texels. Sizes are rounded up to this, so that a sheet serves for many frames.
constexpr int sheet_step = 64;
/// Before it is turned. A texel takes 20 bytes.
constexpr int most_sheet_side = 2048;
constexpr int most_sheet_texels = 1'600'000;
constexpr int most_kept_texels = 3'000'000;

/// In pixels, with what lies behind the eye cut away.
void include_projected_box(const Box& box, const glm::dmat4& clip_from_mesh, const View& view,
                           Box& bounds_px) {
    const auto include = [&](const glm::dvec4& clip) {
        bounds_px.include(
            {(1 + clip.x / clip.w) * view.width_px / 2, (1 - clip.y / clip.w) * view.height_px / 2, 0});
    };
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec4 clip = clip_from_mesh * glm::dvec4(box.corner(corner), 1);
        if (clip.w < View::near_m) {
            continue;
        }
        include(clip);
        for (const int edge : {1, 2, 4}) {
            if (const glm::dvec4 other = clip_from_mesh * glm::dvec4(box.corner(corner ^ edge), 1);
                other.w < View::near_m) {
                include(glm::mix(clip, other, (clip.w - View::near_m) / (clip.w - other.w)));
            }
        }
    }
}

/// By the bounding ball, which unlike the patch does not change as the instance turns.
int density_for(const DrawnInstance& instance, const glm::dmat4& tangent_from_body, const View& view,
                Quality quality) {
    if (view.purpose != ViewPurpose::picture) {
        return 1;
    }
    const double distance_m =
        glm::length(glm::dvec3(tangent_from_body * glm::dvec4(instance.instance.figure.centre_m, 1)));
    const double width_px =
        2 * instance.radius_m() / (std::max(distance_m, instance.radius_m()) * view.pixel_angle_rad);
    const double allowance = by_quality(quality, 0.3, 1.0, 4.0) * view.footprint_px * view.footprint_px;
    for (const auto& [most_width_px, density] : {std::pair(90, 6), {220, 4}, {400, 3}}) {
        if (width_px < most_width_px * allowance) {
            return density;
        }
    }
    return allowance < 0.5 && width_px > 700 ? 1 : 2;
}

void add_merging(std::vector<Patch>& patches, Patch patch) {
    const auto meets = [&](const Patch& other) { return patch.box.meets(other.box); };
    for (auto other = std::ranges::find_if(patches, meets); other != patches.end();
         other = std::ranges::find_if(patches, meets)) {
        patch.box = patch.box.joined(other->box);
        patch.density = std::min(patch.density, other->density);
        patch.instances.insert(patch.instances.end(), other->instances.begin(), other->instances.end());
        patches.erase(other);
    }
    patches.push_back(std::move(patch));
}

std::vector<Patch> cut_to_sheets(const std::vector<Patch>& patches) {
    std::vector<Patch> pieces;
    for (const Patch& patch : patches) {
        const glm::ivec2 size = patch.box.size_px() * patch.density;
        glm::ivec2 counts = (size + most_sheet_side - 1) / most_sheet_side;
        while (size.x / counts.x * (size.y / counts.y) > most_sheet_texels) {
            ++counts[size.x / counts.x > size.y / counts.y ? 0 : 1];
        }
        const glm::ivec2 size_px = (patch.box.size_px() + counts - 1) / counts;
        for (int index = 0; index < counts.x * counts.y; ++index) {
            const glm::ivec2 corner_px =
                patch.box.least_px + glm::ivec2(index % counts.x, index / counts.x) * size_px;
            pieces.push_back({{corner_px, glm::min(corner_px + size_px, patch.box.most_px)},
                              patch.density,
                              patch.instances});
        }
    }
    return pieces;
}

glm::dmat3 clip_from_fragment(const glm::dvec2& target_size) {
    return {{2 / target_size.x, 0, 0}, {0, -2 / target_size.y, 0}, {-1, 1, 1}};
}

} // namespace

std::vector<Patch> find_patches(const std::vector<DrawnInstance>& instances, const std::vector<int>& shown,
                                const View& view, Quality quality, double time_s) {
    const glm::dvec2 view_size_px(view.width_px, view.height_px);
    std::vector<Patch> patches;
    for (const int index : shown) {
        const glm::dmat4 tangent_from_body = instances[index].tangent_from_body(view.eye_m);
        const glm::dmat4 clip_from_body = view.clip_from_tangent() * tangent_from_body;
        Box bounds_px;
        for (const Batch& batch : instances[index].batches) {
            const glm::dmat4 clip_from_mesh = batch.frame_from_mesh(clip_from_body, time_s);
            for (const Box& box : batch.close_boxes) {
                include_projected_box(box, clip_from_mesh, view, bounds_px);
            }
        }
        const PixelBox pixels{
            glm::floor(glm::clamp(glm::dvec2(bounds_px.least), glm::dvec2(0), view_size_px)),
            glm::ceil(glm::clamp(glm::dvec2(bounds_px.most), glm::dvec2(0), view_size_px))};
        if (!pixels.empty()) {
            add_merging(patches,
                        {pixels, density_for(instances[index], tangent_from_body, view, quality), {index}});
        }
    }
    return cut_to_sheets(patches);
}

LatticeUniforms sample_lattice(const glm::dmat3& fragment_from_pixel, const glm::dvec2& target_size) {
    return {.pixel_from_fragment = glm::inverse(fragment_from_pixel),
            .clip_from_pixel = clip_from_fragment(target_size) * fragment_from_pixel};
}

MeshLayer::MeshLayer(const RenderContext& context) : context_(context) {
    quad_.set_quad_indices(1);
}

LayerSheet MeshLayer::begin(const View& view, const Patch& patch) {
    const glm::ivec2 patch_px = patch.box.size_px();
    const glm::ivec2 turned = patch_px * patch.density + glm::ivec2(patch_px.y, patch_px.x);
    const glm::ivec2 size = (turned / sheet_step + 1) * sheet_step;
    const auto kept = std::ranges::find(
        sheets_, size, [](const DepthTestedTarget& sheet) { return sheet.texture.size_px(); });
    if (kept != sheets_.end()) {
        sheets_.splice(sheets_.begin(), sheets_, kept);
    } else {
        int texels = size.x * size.y;
        sheets_.remove_if([&](const DepthTestedTarget& sheet) {
            texels += sheet.texture.width() * sheet.texture.height();
            return texels > most_kept_texels;
        });
        sheets_.emplace_front(size);
    }
    sheets_.front().framebuffer.clear();
    sheets_.front().framebuffer.bind();

    const glm::dmat2 turn(patch.density, -1, 1, patch.density);
    const glm::dvec2 first_sample_px = glm::dvec2(patch.box.least_px) + 0.5 / glm::determinant(turn);
    glm::dmat3 fragment_from_pixel(turn);
    fragment_from_pixel[2] = {glm::dvec2(0.5, patch_px.x + 0.5) - turn * first_sample_px, 1};
    const glm::dvec2 middle_px(view.width_px / 2.0, view.height_px / 2.0);
    const glm::dmat3 layer_from_view = clip_from_fragment(size) * fragment_from_pixel *
                                       glm::dmat3({middle_px.x, 0, 0}, {0, -middle_px.y, 0}, {middle_px, 1});
    glm::dmat4 layer_from_clip{glm::dmat2(layer_from_view)};
    layer_from_clip[3] = {glm::dvec2(layer_from_view[2]), 0, 1};
    return {
        layer_from_clip * view.clip_from_tangent(),
        sample_lattice(fragment_from_pixel, size),
        {.patch_rect_px = glm::vec4(patch.box.least_px, patch_px), .layer_color = sheets_.front().texture}};
}

void MeshLayer::blend_into(const gl::Uniforms& uniforms, const Targets& targets, const Patch& patch) {
    targets.color_only.bind();
    gl::DrawState{.blend = gl::Blend::over}.apply();
    context_.use_program({"mesh/blend_layer.vert", "mesh/blend_layer.frag"}, uniforms,
                         {{"DENSITY", std::to_string(patch.density)}});
    quad_.draw();
}

} // namespace flyover
