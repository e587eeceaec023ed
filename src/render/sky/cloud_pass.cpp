#include "render/sky/cloud_pass.h"

#include "world/space/sphere.h"

namespace flyover {

namespace {

bool is_heaped(const CloudVolume& volume) {
    return volume.type == CloudType::cumulus || volume.type == CloudType::storm;
}

/// The view's pixels to each that is sampled. That makes about the same number of rows at any size of
/// picture.
int sampled_pixel_px(const CloudVolume& volume, const View& view, Quality quality) {
    const bool is_sharp = is_heaped(volume) || volume.type == CloudType::cirrus;
    const double rows = !volume.type ? 120 : volume.type == CloudType::cumulus ? 360 : is_sharp ? 240 : 200;
    const double factor = by_quality(quality, is_sharp ? 0.4 : 0.7, 1.0, 2.0);
    return static_cast<int>(std::clamp(std::round(std::min(view.width_px, view.height_px) / (factor * rows)),
                                       1.0, is_sharp ? 4.0 : 6.0));
}

/// With a pixel to spare, so that enlarging never reads past it.
glm::ivec2 sampled_size_px(const View& view, int pixel_px) {
    return (view.size_px() - 1) / pixel_px + 2;
}

/// Where rays may meet a layer: from beneath it those that clear the sea, and from above those that sink to
/// it.
std::vector<PixelBox> boxes_to_march(const View& view, int pixel_px, const glm::dvec2& heights_m) {
    constexpr double margin = 0.004;
    const glm::dmat3 ray_from_pixel = view.ray_from_pixel();
    const auto grazing_sine = [&](double height_m) {
        return -std::sqrt(
            1 - std::pow((earth_radius_m + height_m) / (earth_radius_m + std::max(view.eye_m.y, 1.0)), 2));
    };
    const double least_sine = view.eye_m.y < heights_m.x ? grazing_sine(0) - margin : -1;
    const double most_sine =
        view.eye_m.y > std::max(heights_m.y, 1.0) ? grazing_sine(heights_m.y) + margin : 1;
    const glm::ivec2 size_px = sampled_size_px(view, pixel_px);
    return join_blocks(size_px, {{0, 0}, size_px}, [&](const PixelBox& block) {
        const auto meets = [&](int x, int y) {
            const double sine = glm::normalize(ray_from_pixel * glm::dvec3(x * pixel_px, y * pixel_px, 1)).y;
            return sine >= least_sine && sine <= most_sine;
        };
        return meets(block.least_px.x, block.least_px.y) || meets(block.most_px.x, block.least_px.y) ||
               meets(block.least_px.x, block.most_px.y) || meets(block.most_px.x, block.most_px.y);
    });
}

/// The parts of a view that read any cloud from a slice.
std::vector<PixelBox> boxes_with_cloud(const View& view, const gl::Texture& slices, int slice, int pixel_px) {
    constexpr float faintest_opacity = 1e-4F;
    const glm::ivec2 size_px = sampled_size_px(view, pixel_px);
    Image clouds(size_px.x, size_px.y, 4);
    glGetTextureSubImage(slices.name(), 0, 0, 0, slice, size_px.x, size_px.y, 1, GL_RGBA, GL_FLOAT,
                         static_cast<GLsizei>(sizeof(float) * clouds.samples.size()), clouds.samples.data());
    return join_blocks(view.size_px(), {{0, 0}, view.size_px()}, [&](const PixelBox& block) {
        const PixelBox read =
            PixelBox{block.least_px / pixel_px, (block.most_px - 1) / pixel_px + 1}.grown(1, size_px);
        for (int y = read.least_px.y; y < read.most_px.y; ++y) {
            for (int x = read.least_px.x; x < read.most_px.x; ++x) {
                if (clouds.at(x, y)[3] > faintest_opacity) {
                    return true;
                }
            }
        }
        return false;
    });
}

gl::Texture make_slices(const glm::ivec2& size_px, int count) {
    return gl::Texture(
        {.width = size_px.x, .height = size_px.y, .depth = count, .target = GL_TEXTURE_2D_ARRAY});
}

} // namespace

CloudPass::Slices::Slices(const glm::ivec2& size_px, int count)
    : color(make_slices(size_px, count)), span_m(make_slices(size_px, count)) {
    for (int slice = 0; slice < count; ++slice) {
        targets.emplace_back(std::vector<const gl::Texture*>{&color, &span_m}, nullptr, slice);
    }
}

CloudPass::Marched::Marched(const glm::ivec2& size_px)
    : color({.width = size_px.x, .height = size_px.y}), span_m({.width = size_px.x, .height = size_px.y}),
      target({&color, &span_m}), blurred_depth_m(size_px / cloud_depth_px + 1, GL_RG32F) {}

CloudPictureUniforms CloudPass::draw(const CloudLayers& layers, const LitView& lit, const Targets& targets) {
    const View& view = lit.view;
    const Quality quality = view.purpose == ViewPurpose::picture ? context_.quality : Quality::draft;
    const int step_limit = by_quality(quality, 72, 112, 160);
    const std::vector<CloudVolume> volumes = layers.volumes(view.eye_m, view.eye_m.y, step_limit);
    const int count = static_cast<int>(volumes.size());
    std::vector<int> pixels_px(count);
    std::ranges::transform(volumes, pixels_px.begin(), [&](const CloudVolume& volume) {
        return sampled_pixel_px(volume, view, quality);
    });
    const Slices& slices = slices_.at(sampled_size_px(view, std::ranges::min(pixels_px)), count);
    std::vector<glm::vec2> uv_per_px(count);
    std::ranges::transform(pixels_px, uv_per_px.begin(),
                           [&](int pixel_px) { return 1.0F / glm::vec2(slices.color.size_px() * pixel_px); });
    CloudPictureUniforms picture{
        .cloud_color = slices.color, .cloud_span_m = slices.span_m, .cloud_uv_per_px = uv_per_px};
    const auto storms = std::ranges::count(volumes, CloudType::storm, &CloudVolume::type);

    for (int slice = 0; slice < count; ++slice) {
        const CloudVolume& volume = volumes[slice];
        const int pixel_px = pixels_px[slice];
        const glm::ivec2 size_px = sampled_size_px(view, pixel_px);
        const LayerSliceUniforms own{.layer_pixel_px = pixel_px,
                                     .layer_slice = glm::vec3(uv_per_px[slice], slice)};
        const DepthUniforms depths = targets.depths();
        const gl::Uniforms uniforms{lit, depths, volume.uniforms, own, picture};
        gl::Defines variant = volume.variant;
        if (storms > 0 && slice >= storms) {
            variant["BEHIND_STORMS"] = std::to_string(storms);
        }
        const Marched& marched = marched_.at(size_px);
        {
            const PassTimer timer("clouds march");
            marched.target.clear();
            context_.draw_boxes("sky/clouds.frag", marched.target,
                                boxes_to_march(view, pixel_px, volume.uniforms.layer_heights_m.value),
                                uniforms, {}, variant);
        }
        const PassTimer timer("clouds blend");
        std::optional<CloudDepthUniforms> blurred;
        if (is_heaped(volume)) {
            const CloudSmoothUniforms rough{.marched_color = marched.color, .marched_span_m = marched.span_m};
            const ColorTarget& depth_m = marched.blurred_depth_m;
            context_.draw_boxes("sky/cloud_smooth.frag", slices.targets[slice], {{{0, 0}, size_px}}, rough);
            context_.draw_boxes("sky/cloud_depth.frag", depth_m.framebuffer,
                                {{{0, 0}, depth_m.texture.size_px()}}, rough);
            blurred = CloudDepthUniforms{.cloud_blurred_depth_m = depth_m.texture};
        } else {
            slices.color.copy_from(marched.color, slice);
            slices.span_m.copy_from(marched.span_m, slice);
        }
        const std::vector<PixelBox> boxes = context_.device.reads_back_cheaply
                                                ? boxes_with_cloud(view, slices.color, slice, pixel_px)
                                                : std::vector{PixelBox{{0, 0}, view.size_px()}};
        context_.draw_boxes("sky/cloud_blend.frag", targets.color_only, boxes, {uniforms, blurred},
                            {.blend = gl::Blend::over_keeping_alpha}, variant);
    }
    return picture;
}

} // namespace flyover
