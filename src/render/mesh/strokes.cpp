#include "render/mesh/strokes.h"

#include "render/mesh/layer.h"
#include "world/space/sphere.h"

#include <glm/gtc/matrix_transform.hpp>

namespace flyover {
namespace {

/// Points closer together than this add nothing to a stroke.
constexpr float least_segment_px = 1.5F;

/// Cuts a segment to what lies ahead and near the frame. Returns whether any of it is left.
bool clip_segment(glm::dvec4& from, glm::dvec4& to) {
    constexpr double margin = 1.5;
    for (const glm::dvec4& plane :
         {glm::dvec4(0, 0, -4, 1), glm::dvec4(1, 0, 0, margin), glm::dvec4(-1, 0, 0, margin),
          glm::dvec4(0, 1, 0, margin), glm::dvec4(0, -1, 0, margin)}) {
        const double from_inside = glm::dot(plane, from);
        const double to_inside = glm::dot(plane, to);
        if (from_inside < 0 && to_inside < 0) {
            return false;
        }
        if (from_inside < 0 || to_inside < 0) {
            (from_inside < 0 ? from : to) = glm::mix(from, to, from_inside / (from_inside - to_inside));
        }
    }
    return true;
}

glm::vec2 direction_on_screen(const glm::vec4& from, const glm::vec4& to) {
    const glm::vec2 step = to - from;
    return glm::length(step) > 1e-3F ? glm::normalize(step) : glm::vec2(1, 0);
}

} // namespace

Strokes::Strokes(const RenderContext& context) : context_(context), geometry_({3, 4, 4, 4, 4, 2}) {}

void Strokes::begin(const View& view) {
    view_ = view;
    clip_from_planet_ = glm::translate(view.clip_from_tangent() *
                                           glm::dmat4(glm::transpose(planet_from_tangent(xz(view.eye_m)))),
                                       -planet_from_world(view.eye_m));
    vertices_.clear();
}

std::vector<Strokes::Segment> Strokes::project(std::span<const glm::dvec3> points_m,
                                               const StrokePen& pen) const {
    const auto place = [&](const glm::dvec4& clip) {
        return glm::vec4((1 + clip.x / clip.w) * view_.width_px / 2,
                         (1 - clip.y / clip.w) * view_.height_px / 2, clip.z / clip.w,
                         std::max(pen.radius_px, pen.radius_m / (clip.w * view_.pixel_angle_rad)));
    };
    std::vector<Segment> segments;
    bool is_unbroken = false;
    for (std::size_t index = std::min<std::size_t>(1, points_m.size() - 1); index < points_m.size();
         ++index) {
        const glm::dvec4 end = clip_from_planet_ * glm::dvec4(points_m[index], 1);
        glm::dvec4 from = clip_from_planet_ * glm::dvec4(points_m[index == 0 ? 0 : index - 1], 1);
        glm::dvec4 to = end;
        const bool shows = clip_segment(from, to);
        if (shows && is_unbroken &&
            glm::length(glm::vec2(segments.back().to - segments.back().from)) < least_segment_px) {
            segments.back().to = place(to);
        } else if (shows) {
            segments.push_back({place(from), place(to), is_unbroken});
        }
        is_unbroken = shows && to == end;
    }
    return segments;
}

void Strokes::add(std::span<const glm::dvec3> points_m, const StrokePen& pen) {
    if (points_m.empty() || pen.color.a <= 0) {
        return;
    }
    const std::vector<Segment> segments = project(points_m, pen);
    const int count = static_cast<int>(segments.size());
    const auto direction = [&](int index) {
        return direction_on_screen(segments[index].from, segments[index].to);
    };
    const bool is_closed = count > 2 && segments.front().from == segments.back().to;
    // Neighbours share a pixel out at their mitre, so that none is blended twice.
    const auto mitre_before = [&](int index) {
        const bool is_joined = index % count == 0 ? is_closed : segments[index].joins_previous;
        return is_joined ? direction((index + count - 1) % count) + direction(index % count) : glm::vec2(0);
    };
    for (int index = 0; index < count; ++index) {
        const Segment& segment = segments[index];
        const glm::vec2 along = direction(index) * (std::max(segment.from.w, segment.to.w) + 1);
        const glm::vec2 across(-along.y, along.x);
        const glm::vec4 mitres(mitre_before(index), -mitre_before(index + 1));
        for (const glm::vec3& corner : {glm::vec3(glm::vec2(segment.from) - along - across, segment.from.z),
                                        glm::vec3(glm::vec2(segment.from) - along + across, segment.from.z),
                                        glm::vec3(glm::vec2(segment.to) + along - across, segment.to.z),
                                        glm::vec3(glm::vec2(segment.to) + along + across, segment.to.z)}) {
            vertices_.push_back({corner, segment.from, segment.to, mitres, pen.color, {pen.slack, pen.tube}});
        }
    }
}

void Strokes::draw(const gl::Uniforms& uniforms, const Targets& targets) {
    if (vertices_.empty()) {
        return;
    }
    const PassTimer timer("route and rings");
    geometry_.set_vertices(vertices_);
    geometry_.set_quad_indices(static_cast<int>(vertices_.size() / 4));
    targets.color_only.bind();
    gl::DrawState{.blend = gl::Blend::over}.apply();
    draw_quads({uniforms, sample_lattice(glm::dmat3(1), view_.size_px())});
}

void Strokes::draw_atop_layer(const gl::Uniforms& uniforms) {
    if (!vertices_.empty()) {
        gl::DrawState{.depth_test = GL_GREATER, .blend = gl::Blend::over}.apply();
        glBlendFuncSeparate(GL_DST_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        draw_quads(uniforms);
    }
}

void Strokes::draw_index(const gl::Uniforms& uniforms) {
    if (!vertices_.empty()) {
        gl::DrawState{}.apply();
        draw_quads({uniforms, sample_lattice(glm::dmat3(1), view_.size_px())}, {{"FOR_INDEX", ""}});
    }
}

void Strokes::draw_quads(const gl::Uniforms& uniforms, const gl::Defines& variant) {
    context_.use_program({"mesh/stroke.vert", "mesh/stroke.frag"}, uniforms, variant);
    geometry_.draw();
}

} // namespace flyover
