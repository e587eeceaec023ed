#include "render/view_painter.h"

#include "world/world.h"

namespace flyover {
namespace {

constexpr double trees_hide_meshes_within_m = 400;

} // namespace

ViewPainter::ViewPainter(Studio& studio, bool with_aovs)
    : studio_(studio), with_aovs_(with_aovs), sky_(studio), land_(studio, with_aovs),
      water_(studio, std::bind_front(&ViewPainter::draw_mirrored_land, this)), meshes_(studio) {}

void ViewPainter::prepare(const FrameState& state) {
    sky_.prepare(state);
    water_.prepare(state);
    meshes_.prepare(state, sky_.key_light(),
                    [this](const View& view) -> const Targets& { return draw(view); });
}

const Targets& ViewPainter::draw(const View& view) {
    meshes_.before_view(view);
    Targets& targets = targets_for(view);
    view.publish(studio_.uniforms);
    sky_.prepare_view(view);
    meshes_.prepare_view(view);
    land_.prepare_view(view, sky_.key_light());
    sky_.shade_air(view);
    targets.surfaces_and_land_depth.clear();
    land_.draw(view, targets);
    sky_.draw_background(view, targets);
    water_.draw(view, targets);
    sky_.draw_clouds(view, targets);
    land_.smooth_edges(view, targets);
    // Trees leave no depth, so whatever is placed by depth must come first.
    land_.draw_trees(view, targets, true);
    if (const Scene& scene = studio_.world.scene(); scene.flight.exists() || !scene.models.objects.empty()) {
        land_.solidify_trees(targets, trees_hide_meshes_within_m);
    }
    meshes_.draw(view, targets);
    if (with_aovs_) {
        land_.solidify_trees(targets, HUGE_VAL);
    }
    return targets;
}

void ViewPainter::draw_mirrored_land(const View& view, const View& mirrored, const Targets& targets,
                                     double lowest_m) {
    mirrored.publish(studio_.uniforms);
    land_.prepare_view(mirrored, sky_.key_light());
    targets.surfaces_and_land_depth.clear();
    land_.draw(mirrored, targets, lowest_m);
    land_.draw_trees(mirrored, targets, false);
    view.publish(studio_.uniforms);
    land_.prepare_view(view, sky_.key_light());
}

Targets& ViewPainter::targets_for(const View& view) {
    return targets_by_size_
        .try_emplace({view.width_px, view.height_px}, view.width_px, view.height_px, with_aovs_)
        .first->second;
}

} // namespace flyover
