#include "render/lens_effects.h"

#include "lens/blur.h"
#include "lens/flare.h"
#include "lens/sensor.h"
#include "render/motion.h"
#include "world/sky/sky.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <bit>

namespace flyover {

namespace {

double focus_distance_m(const FrameState& state, const LensSettings& lens) {
    // From a cockpit, the subject is all around, and a pilot looks past it.
    constexpr double nearest_subject_m = 2;
    const Pose& eye = state.camera.pose;
    const double subject_m =
        state.subject
            ? -(tangent_offset_m(eye.position_m, state.subject->position_m) * eye.tangent_from_body).z
            : 0;
    return lens.focus_m.value_or(subject_m > nearest_subject_m ? subject_m : HUGE_VAL);
}

/// A mesh's smooth edge reaches past the pixels whose centres it covers, and must move and blur with it.
void widen_meshes(Image& mesh_index, Image& nearness) {
    const Image covered = mesh_index;
    for (int y = 0; y < covered.height; ++y) {
        const float* indices = covered.at(0, y);
        for (int x = 0; x < covered.width; ++x) {
            if (indices[x] <= 0) {
                continue;
            }
            for (int row = std::max(y - 1, 0); row <= std::min(y + 1, covered.height - 1); ++row) {
                for (int column = std::max(x - 1, 0); column <= std::min(x + 1, covered.width - 1);
                     ++column) {
                    if (*covered.at(column, row) == 0 && *nearness.at(column, row) < *nearness.at(x, y)) {
                        *mesh_index.at(column, row) = indices[x];
                        *nearness.at(column, row) = *nearness.at(x, y);
                    }
                }
            }
        }
    }
}

/// The route is drawn on the picture, and stays sharp.
void spare_ink(const Image& mesh_index, Image& blur, Image& nearness) {
    for (std::size_t pixel = 0; pixel < mesh_index.samples.size(); ++pixel) {
        if (mesh_index.samples[pixel] < 0) {
            std::fill_n(&blur.samples[pixel * blur.channels], blur.channels, 0.F);
            nearness.samples[pixel] = 1;
        }
    }
}

} // namespace

LensBlurs::LensBlurs(const World& world, const FrameState& state, const LensSettings& lens, double shutter_s,
                     int height_px)
    : world_(world), state_(state),
      pixel_angle_rad_(camera_view(state.camera, 1, height_px).pixel_angle_rad) {
    if (lens.motion_blur && shutter_s > 0) {
        closing_ = world.at(state.time_s + shutter_s / 2, state.time_s);
    }
    if (lens.f_stop && state.camera.projection != Projection::equirect) {
        thin_lens_.emplace(lens, focus_distance_m(state, lens), pixel_angle_rad_, height_px);
    }
}

void LensBlurs::add_needs(LayerNeeds& needs) const {
    // Where the blur from parallax is shorter than this, a tree may as well blur with the ground behind it.
    constexpr double least_parallax_px = 3;
    if (closing_ || thin_lens_) {
        const double travel_m =
            closing_ ? 2 * glm::distance(closing_->camera.pose.position_m, state_.camera.pose.position_m) : 0;
        const double aperture_m = thin_lens_ ? thin_lens_->aperture_m() : 0;
        needs.nearness = true;
        needs.near_trees_m = std::max(travel_m / least_parallax_px, aperture_m) / pixel_angle_rad_;
    }
}

void LensBlurs::apply(Layers& layers) const {
    if (!closing_ && !thin_lens_) {
        return;
    }
    Image& nearness = layers.nearness;
    widen_meshes(layers.mesh_index, nearness);
    Image travel_px =
        closing_ ? motion_px(world_, state_, *closing_, nearness, layers.mesh_index, 2) : Image();
    if (thin_lens_) {
        Image radius_px = nearness;
        for (float& sample : radius_px.samples) {
            sample = static_cast<float>(thin_lens_->radius_px(sample * (1 / View::near_m)));
        }
        spare_ink(layers.mesh_index, radius_px, nearness);
        blur_by_focus(radius_px, nearness, layers.mixable());
    }
    if (closing_) {
        spare_ink(layers.mesh_index, travel_px, nearness);
        blur_by_motion(travel_px, nearness, layers.mixable());
    }
}

void finish_through_lens(const World& world, const FrameState& state, const LensSettings& lens,
                         Image& light) {
    const bool has_axis = state.camera.projection != Projection::equirect;
    if (!has_axis && (lens.f_stop || lens.flare > 0 || lens.vignette > 0)) {
        warn("lens.f_stop, lens.flare and lens.vignette have no effect on an equirect panorama");
    }
    if (has_axis && lens.flare > 0) {
        const View view = camera_view(state.camera, light.width, light.height);
        const DistantLight sun = world.sky().at(state.time_s, view.eye_m).key;
        const glm::dvec3 place = glm::inverse(view.ray_from_pixel()) * glm::dvec3(sun.direction);
        if (place.z > 0) {
            add_flare(light, glm::dvec2(place) / place.z,
                      sun.angular_radius_rad / (view.pixel_angle_rad * place.z * place.z), lens.flare);
        }
    }
    if (has_axis && lens.vignette > 0) {
        apply_vignette(light, lens.vignette);
    }
    if (lens.grain > 0) {
        apply_grain(light, lens.grain,
                    std::bit_cast<std::uint64_t>(state.time_s) + lens.seed * 0x9e3779b97f4a7c15U);
    }
}

} // namespace flyover
