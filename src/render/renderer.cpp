#include "render/renderer.h"

#include "core/parallel.h"
#include "core/vector_math.h"
#include "gl/context.h"
#include "image/resize.h"
#include "render/land/land_lod.h"
#include "render/lens_effects.h"
#include "render/motion.h"
#include "render/panorama.h"
#include "render/view_renderer.h"
#include "world/motion/planet_pose.h"
#include "world/world.h"

#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace flyover {
namespace {

constexpr int probe_pixel_count = 64 * 36;
/// A draft that is no taller is quick enough at its own size.
constexpr int least_reduced_px = 240;

/// Roberts's R2 sequence, moved so that the samples of any count are centred on the pixel.
std::vector<glm::dvec2> sample_offsets_px(int count) {
    std::vector<glm::dvec2> offsets;
    glm::dvec2 mean(0);
    for (int index = 0; index < count; ++index) {
        offsets.push_back(
            glm::fract(0.5 + glm::dvec2(0.7548776662466927, 0.5698402909980532) * (1.0 * index)));
        mean += offsets.back() / (1.0 * count);
    }
    for (glm::dvec2& offset : offsets) {
        offset -= mean;
    }
    return offsets;
}

Image take_channels(const Image& source, int first, int count) {
    Image taken(source.width, source.height, count);
    for (std::size_t pixel = 0; pixel < source.pixel_count(); ++pixel) {
        for (int channel = 0; channel < count; ++channel) {
            taken.samples[pixel * count + channel] =
                source.samples[pixel * source.channels + first + channel];
        }
    }
    return taken;
}

/// Frames promise finite light, whatever a driver makes of an extreme scene. Counts the pixels that were not.
FLYOVER_VECTORISED int finite_rgb_row(const float* rgba, std::ptrdiff_t width, float scale, float* rgb) {
    constexpr float brightest_cd_m2 = 1e30F;
    const auto bounded = [=](float value) {
        return vector_math::at_most(vector_math::at_least(value * scale, 0), brightest_cd_m2);
    };
    int non_finite = 0;
#pragma omp simd reduction(+ : non_finite)
    for (std::ptrdiff_t x = 0; x < width; ++x) {
        non_finite += std::isfinite(rgba[4 * x] + rgba[4 * x + 1] + rgba[4 * x + 2]) ? 0 : 1;
        rgb[3 * x] = bounded(rgba[4 * x]);
        rgb[3 * x + 1] = bounded(rgba[4 * x + 1]);
        rgb[3 * x + 2] = bounded(rgba[4 * x + 2]);
    }
    return non_finite;
}

/// Scales an RGBA sum and packs it into RGB within its own memory, which saves clearing a second image.
void set_radiance(Image sum, float scale, RenderedFrame& frame) {
    std::vector<float> row(3 * sum.width);
    for (int y = 0; y < sum.height; ++y) {
        frame.non_finite_pixels += finite_rgb_row(sum.at(0, y), sum.width, scale, row.data());
        std::ranges::copy(row, sum.samples.data() + y * row.size());
    }
    sum.channels = 3;
    sum.samples.resize(3 * sum.pixel_count());
    frame.radiance = std::move(sum);
}

void set_matrices(const CameraState& camera, RenderedFrame& frame) {
    frame.camera_from_planet = glm::affineInverse(planet_from_body(camera.pose));
    if (camera.projection != Projection::equirect) {
        frame.clip_from_camera =
            glm::infinitePerspective(glm::radians(camera.vertical_fov_deg),
                                     1.0 * frame.radiance.width / frame.radiance.height, View::near_m);
    }
}

Image sky_share_of(const Layers& layers) {
    Image share(layers.sky.width, layers.sky.height, 3);
    for (std::size_t pixel = 0; pixel < share.pixel_count(); ++pixel) {
        const float* color = &layers.color.samples[4 * pixel];
        for (int channel = 0; channel < 3; ++channel) {
            share.samples[3 * pixel + channel] =
                color[3] <= 0
                    ? 1
                    : vector_math::saturate(layers.sky.samples[4 * pixel + channel] / color[channel]);
        }
    }
    return share;
}

void add_sample(Layers sample, Layers& sum) {
    if (sum.color.empty()) {
        sum = std::move(sample);
        return;
    }
    const std::vector<Image*> parts = sample.mixable();
    const std::vector<Image*> sums = sum.mixable();
    for (std::size_t layer = 0; layer < sums.size(); ++layer) {
        std::vector<float>& samples = sums[layer]->samples;
        std::ranges::transform(samples, parts[layer]->samples, samples.begin(), std::plus());
    }
}

} // namespace

class Renderer::Passes {
public:
    Passes(const World& world, const RendererOptions& options)
        : gl(options.device),
          context(world, gl.device(), options.quality, options.aovs, options.shader_folder), views(context) {}

    View view_over_land(const CameraState& camera, int width_px, int height_px) const {
        View view = camera_view(camera, width_px, height_px);
        if (camera.projection == Projection::perspective) {
            view.hidden_beyond_m = distance_to_cover_m(view, context.world.ground());
        }
        return view;
    }

    void prepare(const FrameState& state) {
        if (prepared_time_s != state.time_s) {
            views.prepare(state);
            prepared_time_s = state.time_s;
        }
    }

    /// `adjust` turns the camera's plain view into this sample's.
    Layers draw_sample(const FrameState& state, int width_px, int height_px, const LayerNeeds& needs,
                       const std::function<void(View&)>& adjust,
                       const std::optional<View>& next = std::nullopt) {
        prepare(state);
        View view = view_over_land(state.camera, width_px, height_px);
        adjust(view);
        const auto draw = [&](const View& one) { return views.draw_layers(one, needs, next); };
        Layers layers = state.camera.projection == Projection::equirect
                            ? draw_panorama(view, draw, views.sky().bare_map())
                            : draw(view);
        gl.throw_if_failed();
        return layers;
    }

    /// Also gives the motion, if `frame` is not null.
    Layers draw_single_sample(const FrameRequest& request, LayerNeeds needs, RenderedFrame* frame = nullptr) {
        std::optional<View> next;
        if (request.next_time_s) {
            const CameraState camera = context.world.at(*request.next_time_s).camera;
            if (camera.projection != Projection::equirect) {
                next = view_over_land(camera, request.width_px, request.height_px);
            }
        }
        const FrameState state = context.world.at(request.time_s);
        const LensBlurs blurs(context.world, state, request.lens, request.shutter_s, request.height_px);
        needs.nearness = frame != nullptr && request.motion_s;
        const bool with_motion = needs.nearness;
        blurs.add_needs(needs);
        Layers layers = draw_sample(
            state, request.width_px, request.height_px, needs, [](View&) {}, next);
        if (with_motion) {
            frame->motion_px = motion_px(context.world, state,
                                         context.world.at(request.time_s + *request.motion_s, request.time_s),
                                         invert_depths(layers.depth_m), layers.mesh_index);
        }
        blurs.apply(layers);
        return layers;
    }

    /// `count` is a multiple of the request's samples, which alone spread over the shutter.
    Layers sum_samples(const FrameRequest& request, int count, const LayerNeeds& wanted) {
        const std::vector<glm::dvec2> offsets_px = sample_offsets_px(count);
        const std::array<double, 2> open_s = context.world.between_cuts_s(request.time_s);
        Layers sum;
        // Samples that need no work on the CPU are added up on the device, so only their sum is read back.
        const ColorTarget* device_sum = nullptr;
        for (int index = 0; index < count; ++index) {
            const int moment = index * request.samples / count;
            const double time_s =
                std::clamp(request.time_s + request.shutter_s * ((moment + 0.5) / request.samples - 0.5),
                           open_s[0], open_s[1]);
            const FrameState state = context.world.at(time_s);
            const LensBlurs blurs(context.world, state, request.lens, request.shutter_s / request.samples,
                                  request.height_px);
            LayerNeeds needs = wanted;
            blurs.add_needs(needs);
            const auto jitter = [&](View& view) {
                view.offset_px = offsets_px[index];
                view.footprint_px = std::max(1 / std::sqrt(count), 0.5);
            };
            if (needs.nearness || needs.sky || needs.mattes ||
                state.camera.projection == Projection::equirect) {
                Layers sample = draw_sample(state, request.width_px, request.height_px, needs, jitter);
                blurs.apply(sample);
                add_sample(std::move(sample), sum);
            } else {
                prepare(state);
                View view = view_over_land(state.camera, request.width_px, request.height_px);
                jitter(view);
                const gl::Blend blend = device_sum == nullptr ? gl::Blend::replace : gl::Blend::add;
                device_sum = &device_sums.at(view.size_px());
                context.draw_fullscreen("common/add_sample.frag", device_sum->framebuffer,
                                        SampleUniforms{views.draw_color(view)}, {.blend = blend});
            }
        }
        if (device_sum != nullptr) {
            const StageTimer timer("read back");
            add_sample({.color = download_image(device_sum->texture, GL_RGBA, 4)}, sum);
            gl.throw_if_failed();
        }
        return sum;
    }

    /// The sum of `count` samples. A draft is drawn at half the width and height, and enlarged.
    Layers draw_mixable(FrameRequest request, int count, const LayerNeeds& needs) {
        const glm::ivec2 size_px(request.width_px, request.height_px);
        if (is_reduced(request)) {
            request.width_px = (size_px.x + 1) / 2;
            request.height_px = (size_px.y + 1) / 2;
        }
        Layers layers = count > 1 ? sum_samples(request, count, needs) : draw_single_sample(request, needs);
        if (request.height_px != size_px.y) {
            for (Image* layer : layers.mixable()) {
                *layer = resize(*layer, size_px.x, size_px.y);
            }
        }
        return layers;
    }

    /// A class is found at one point of a pixel, so it takes several samples to smooth its edges.
    std::vector<Image> draw_mattes(const FrameRequest& request) {
        constexpr int least_samples = 4;
        const int count = request.samples * ((least_samples - 1) / request.samples + 1);
        std::vector<Image> mattes = draw_mixable(request, count, {.mattes = true}).mattes;
        for (Image& matte : mattes) {
            for (float& share : matte.samples) {
                share = vector_math::saturate(share / static_cast<float>(count));
            }
        }
        return mattes;
    }

    bool is_reduced(const FrameRequest& request) const {
        return context.quality == Quality::draft && request.height_px > least_reduced_px;
    }

    gl::Context gl;
    RenderContext context;
    ViewRenderer views;
    BySize<ColorTarget> device_sums;
    std::optional<double> prepared_time_s;
};

Renderer::Renderer(const World& world, const RendererOptions& options)
    : passes_(std::make_unique<Passes>(world, options)) {}

Renderer::~Renderer() {
    passes_->gl.make_current();
}

const gl::Device& Renderer::device() const {
    return passes_->gl.device();
}

RenderedFrame Renderer::render(const FrameRequest& request) {
    passes_->gl.make_current();
    const bool with_aovs = passes_->context.features.aovs;
    const bool is_one_view = request.samples == 1 && !passes_->is_reduced(request);
    RenderedFrame frame;
    Layers layers;
    if (is_one_view || with_aovs) {
        layers = passes_->draw_single_sample(request, {.aovs = with_aovs, .sky = request.sky_share}, &frame);
    }
    if (!is_one_view) {
        Layers mixed = passes_->draw_mixable(request, request.samples, {.sky = request.sky_share});
        layers.color = std::move(mixed.color);
        layers.sky = std::move(mixed.sky);
    }
    const float weight = 1.0F / static_cast<float>(request.samples);
    if (with_aovs) {
        frame.depth_m = std::move(layers.depth_m);
        frame.level = take_channels(layers.level_and_class, 0, 1);
        frame.surface_class = take_channels(layers.level_and_class, 1, 1);
        frame.normal = take_channels(layers.normal_and_id, 0, 3);
        frame.id = take_channels(layers.normal_and_id, 3, 1);
        frame.matte = take_channels(layers.color, 3, 1);
        for (float& cover : frame.matte.samples) {
            cover = std::clamp(cover * weight, 0.0F, 1.0F);
        }
    }
    if (request.mattes) {
        frame.mattes = passes_->draw_mattes(request);
    }
    frame.sky_share = sky_share_of(layers);
    set_radiance(std::move(layers.color), weight, frame);
    const FrameState state = passes_->context.world.at(request.time_s);
    finish_through_lens(passes_->context.world, state, request.lens, frame.radiance);
    set_matrices(state.camera, frame);
    return frame;
}

ProbePicture Renderer::probe(double time_s, double aspect) {
    passes_->gl.make_current();
    const int height_px =
        std::clamp(static_cast<int>(std::lround(std::sqrt(probe_pixel_count / aspect))), 8, 128);
    const int width_px = std::clamp(static_cast<int>(std::lround(height_px * aspect)), 1, 512);
    const FrameState state = passes_->context.world.at(time_s);
    View drawn;
    Layers layers = passes_->draw_sample(state, width_px, height_px, {}, [&](View& view) {
        view.purpose = ViewPurpose::probe;
        drawn = view;
    });
    RenderedFrame frame;
    set_radiance(std::move(layers.color), 1, frame);
    // A panorama has been drawn as faces, and its veil is found from its darkest pixels.
    return {std::move(frame.radiance),
            state.camera.projection == Projection::equirect ? Image() : passes_->views.draw_air_light(drawn)};
}

} // namespace flyover
