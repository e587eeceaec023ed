#include "render/mesh/mesh_passes.h"

#include "render/mesh/outdoor_light.h"
#include "world/motion/course.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <algorithm>
#include <utility>

namespace flyover {

namespace {

/// Over an instance larger than this, haze and the shadows of clouds vary too much to be found at its
/// vertices.
constexpr double most_vertex_lit_radius_m = 40;
/// A probe leaves out an instance whose radius is less than this share of its width.
constexpr double least_metered_radius = 0.25;

} // namespace

/// A batch of an instance, placed for one view.
struct MeshPasses::PlacedBatch {
    int instance;
    const Batch* batch;
    glm::dmat4 tangent_from_mesh;
    OutdoorLight light;

    double distance_m() const {
        return glm::length(glm::dvec3(tangent_from_mesh * glm::dvec4(batch->box.centre(), 1)));
    }
    PlacementUniforms placement(const glm::dmat4& clip_from_tangent) const {
        return {.clip_from_mesh = clip_from_tangent * tangent_from_mesh,
                .tangent_from_mesh = tangent_from_mesh};
    }
};

MeshPasses::MeshPasses(const RenderContext& context)
    : context_(context), marks_(context.world), strokes_(context), layer_(context) {
    for (const Instance& instance : context.world.models().instances) {
        instances_.emplace_back(instance, textures_);
    }
    if (!instances_.empty()) {
        shadows_.emplace(context, instances_);
    }
}

void MeshPasses::prepare(const FrameState& state, const KeyLight& key) {
    state_ = state;
    key_ = key;
    shadows_drawn_ = false;
    reflections_drawn_.clear();
    for (DrawnInstance& instance : instances_) {
        instance.move_to(state);
    }
}

void MeshPasses::draw_shadows(const View& view) {
    if (shadows_ && view.purpose == ViewPurpose::picture && !std::exchange(shadows_drawn_, true)) {
        shadows_->draw(key_, state_.time_s);
    }
}

std::vector<LiveReflection*> MeshPasses::reflections_due(const View& view) {
    if (view.purpose != ViewPurpose::picture) {
        return {};
    }
    std::vector<LiveReflection*> due;
    for (const int index : instances_in(view)) {
        if (instances_[index].instance.dynamic_reflections && reflections_drawn_.insert(index).second) {
            due.push_back(&reflections_.try_emplace(index, context_, index).first->second);
            due.back()->move_to(world_from_planet(instances_[index].centre_m()));
        }
    }
    return due;
}

std::optional<MeshShade> MeshPasses::shade(const View& view) const {
    return shadows_ ? std::optional(shadows_->on_ground(view)) : std::nullopt;
}

double MeshPasses::farthest_m(const View& view) const {
    double farthest_m = 0;
    for (const int index : instances_in(view)) {
        const DrawnInstance& instance = instances_[index];
        farthest_m = std::max(farthest_m, glm::distance(instance.centre_m(), planet_from_world(view.eye_m)) +
                                              instance.radius_m());
    }
    for (const Checkpoint& ring : context_.world.course().checkpoints) {
        farthest_m = std::max(farthest_m, glm::distance(ring.pose.position_m, view.eye_m) + ring.radius_m);
    }
    return farthest_m;
}

void MeshPasses::draw_marks(const LitView& lit, const Targets& targets) {
    strokes_.begin(lit.view);
    marks_.add_to(strokes_, lit.view, state_);
    strokes_.draw({lit, targets.depths()}, targets);
}

void MeshPasses::draw(const LitView& lit, const Targets& targets) {
    const View& view = lit.view;
    const DepthUniforms depths = targets.depths();
    const std::vector<int> shown = instances_in(view);
    if (shown.empty()) {
        return;
    }
    const PassTimer timer("meshes");
    for (const Patch& patch : find_patches(instances_, shown, view, context_.quality, state_.time_s)) {
        const LayerSheet sheet = layer_.begin(view, patch);
        const gl::Uniforms uniforms(lit, depths, sheet.lattice, sheet.place);
        draw_in_layer(view, uniforms, place_batches(view, patch.instances), sheet.layer_from_tangent);
        strokes_.draw_atop_layer(uniforms);
        layer_.blend_into(uniforms, targets, patch);
    }
    if (targets.normal_and_id && view.purpose == ViewPurpose::picture) {
        draw_aovs(lit, place_batches(view, shown), targets);
    }
}

MeshPasses::IndexTarget::IndexTarget(const glm::ivec2& size_px, const Targets& targets)
    : index({.format = GL_R32F, .width = size_px.x, .height = size_px.y}), alone({&index}),
      with_depth({&index}, &targets.depth) {}

const gl::Texture* MeshPasses::draw_indices(const LitView& lit, const Targets& targets) {
    const std::vector<int> shown = instances_in(lit.view);
    if (shown.empty() && strokes_.empty()) {
        return nullptr;
    }
    const PassTimer timer("mesh indices");
    const IndexTarget& target = index_targets_.at(lit.view.size_px(), targets);
    target.alone.clear();
    target.alone.bind();
    strokes_.draw_index({lit, targets.depths()});
    target.with_depth.bind();
    gl::DrawState{.depth_test = GL_GEQUAL, .write_depth = true}.apply();
    for (const PlacedBatch& placed : place_batches(lit.view, shown)) {
        placed.batch->draw_outline(context_,
                                   {lit.projection, placed.placement(lit.view.clip_from_tangent()),
                                    MeshIdUniforms{placed.instance + 1}},
                                   {{"FOR_INDEX", ""}}, 0.5);
    }
    return &target.index;
}

std::vector<int> MeshPasses::instances_in(const View& view) const {
    std::vector<int> shown;
    for (int index = 0; index < std::ssize(instances_); ++index) {
        const DrawnInstance& instance = instances_[index];
        const glm::dvec3 centre_m =
            instance.tangent_from_body(view.eye_m) * glm::dvec4(instance.instance.figure.centre_m, 1);
        const double view_width_m = glm::length(centre_m) * view.pixel_angle_rad * view.width_px;
        const bool is_left_out = view.purpose == ViewPurpose::probe
                                     ? instance.radius_m() < least_metered_radius * view_width_m
                                     : view.left_out_instance == index;
        if (!is_left_out && view.sees(centre_m, instance.radius_m())) {
            shown.push_back(index);
        }
    }
    return shown;
}

std::vector<MeshPasses::PlacedBatch> MeshPasses::place_batches(const View& view,
                                                               const std::vector<int>& instances) const {
    std::vector<PlacedBatch> placed;
    for (const int index : instances) {
        const glm::dmat4 tangent_from_body = instances_[index].tangent_from_body(view.eye_m);
        const OutdoorLight light = outdoor_light_at(instances_[index], context_.world, key_);
        for (const Batch& batch : instances_[index].batches) {
            placed.push_back({index, &batch, batch.frame_from_mesh(tangent_from_body, state_.time_s), light});
        }
    }
    std::ranges::stable_sort(placed, std::greater(), &PlacedBatch::distance_m);
    return placed;
}

/// Depth comes first, so that only what shows is shaded.
void MeshPasses::draw_in_layer(const View& view, const gl::Uniforms& uniforms,
                               const std::vector<PlacedBatch>& batches,
                               const glm::dmat4& layer_from_tangent) const {
    gl::DrawState{.depth_test = GL_GREATER, .write_depth = true, .write_color = false}.apply();
    for (auto placed = batches.rbegin(); placed != batches.rend(); ++placed) {
        if (const Material& material = placed->batch->material;
            material.type != MaterialType::glass || !material.thin) {
            placed->batch->draw_outline(context_, {uniforms, placed->placement(layer_from_tangent)}, {},
                                        material.is_translucent() ? 0.995 : 0);
        }
    }
    for (const bool translucent : {false, true}) {
        gl::DrawState{.depth_test = static_cast<GLenum>(translucent ? GL_GEQUAL : GL_EQUAL),
                      .blend = translucent ? gl::Blend::over : gl::Blend::replace}
            .apply();
        for (const PlacedBatch& placed : batches) {
            if (placed.batch->material.is_translucent() == translucent) {
                shade_batch(view, {uniforms, placed.placement(layer_from_tangent)}, placed);
            }
        }
    }
}

void MeshPasses::shade_batch(const View& view, const gl::Uniforms& uniforms,
                             const PlacedBatch& placed) const {
    const DrawnInstance& instance = instances_[placed.instance];
    gl::Defines variant;
    if (instance.radius_m() > most_vertex_lit_radius_m) {
        variant["AIR_PER_PIXEL"] = "";
    }
    const gl::Texture* cube = nullptr;
    // In a reflection other mirrors show the sky alone, so no cube depends on another.
    if (instance.instance.dynamic_reflections && view.purpose == ViewPurpose::picture) {
        variant["LIVE_REFLECTION"] = "";
        cube = &reflections_.at(placed.instance).cube();
    }
    const InstanceUniforms surroundings{.key_past_land = placed.light.key_past_land,
                                        .water_beneath = placed.light.water_beneath,
                                        .live_reflection = cube};
    placed.batch->draw_shaded(context_,
                              {uniforms, surroundings, shadows_->on_instance(view, placed.instance),
                               shadows_->occluders(view, &instance)},
                              variant);
}

/// Depth, normal and id are those at each pixel's centre, which the layer does not sample.
void MeshPasses::draw_aovs(const LitView& lit, const std::vector<PlacedBatch>& batches,
                           const Targets& targets) const {
    targets.surfaces.bind();
    gl::DrawState{.depth_test = GL_GREATER, .write_depth = true, .write_color = false}.apply();
    for (const PlacedBatch& placed : batches) {
        placed.batch->draw_outline(context_,
                                   {lit.projection, placed.placement(lit.view.clip_from_tangent()),
                                    MeshIdUniforms{instances_[placed.instance].instance.id}},
                                   {{"FOR_AOVS", ""}}, 0.5);
    }
}

} // namespace flyover
