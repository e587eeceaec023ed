#include "film/overlay/labels.h"

#include "film/overlay/icons.h"
#include "world/motion/clearance.h"
#include "world/motion/montage.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <algorithm>
#include <utility>

namespace flyover {

namespace {

constexpr double label_dots = 17;
constexpr double label_stem_dots = 30;
constexpr double plate_dots = 30;
constexpr double plate_padding_dots = 12;
constexpr double slim_padding_dots = 9;
/// Clears the marker at the head of a route.
constexpr double tag_gap_dots = 15;
constexpr double label_gap_dots = 7;

constexpr double contest_step_s = 0.1;
constexpr double label_fade_s = 0.4;
/// In contests. A shorter spell would be a flicker.
constexpr int shortest_spell = 10;
constexpr std::size_t most_labels_at_once = 16;

enum LabelSide { above_place, right_of_place, left_of_place, below_place };

bool has_badge(const PinnedLabel& label) {
    return label.symbol != Symbol::none || label.moving_m;
}

TextStyle label_style(const Style& style, const PinnedLabel& label) {
    return style.bold(label_dots).fitted(label.text, 0.7 * style.safe_area().width());
}

/// Where a world position falls in a frame of this size; nothing if it is behind the camera.
std::optional<Point> project_to_frame(const CameraState& camera, const glm::dvec3& position_m, int width,
                                      int height) {
    const glm::dvec3 seen_m =
        glm::inverse(camera.pose.tangent_from_body) * tangent_offset_m(camera.pose.position_m, position_m);
    if (camera.projection == Projection::equirect) {
        const double right_rad = std::atan2(seen_m.x, -seen_m.z);
        const double up_rad = std::atan2(seen_m.y, std::hypot(seen_m.x, seen_m.z));
        return Point{width * (0.5 + right_rad / glm::two_pi<double>()),
                     height * (0.5 - up_rad / glm::pi<double>())};
    }
    if (seen_m.z >= 0) {
        return std::nullopt;
    }
    const double px_per_m = height / (2 * std::tan(glm::radians(camera.vertical_fov_deg) / 2) * -seen_m.z);
    return Point{width / 2.0 + seen_m.x * px_per_m, height / 2.0 - seen_m.y * px_per_m};
}

std::optional<Point> foot_of(const Style& style, const PinnedLabel& label, const FrameState& state) {
    const std::optional<Point> foot =
        project_to_frame(state.camera, label.moving_m ? label.moving_m(state.time_s) : label.position_m,
                         style.width, style.height);
    return foot && style.safe_area().holds({*foot, *foot}) ? foot : std::nullopt;
}

PlacedLabel place_label(const Style& style, const PinnedLabel& label, Point foot, int side) {
    const double height_px = style.px(has_badge(label) ? plate_dots : 1.45 * label_dots);
    double width_px = label_style(style, label).width_px(label.text);
    if (has_badge(label)) {
        width_px = label.text.empty() ? height_px : width_px + height_px + style.px(plate_padding_dots + 4);
    } else {
        width_px += 2 * style.px(slim_padding_dots);
    }
    const double gap_px = style.px(label.moving_m ? tag_gap_dots : label_stem_dots);
    const std::array<Point, 4> corners{Point{foot.x - width_px / 2, foot.y - gap_px - height_px},
                                       Point{foot.x + gap_px, foot.y - height_px / 2},
                                       Point{foot.x - gap_px - width_px, foot.y - height_px / 2},
                                       Point{foot.x - width_px / 2, foot.y + gap_px}};
    const Point corner = corners.at(side);
    const Rect pin{{foot.x, label.moving_m ? foot.y : foot.y - gap_px}, foot};
    return {&label,
            foot,
            {corner, {corner.x + width_px, corner.y + height_px}},
            pin.grown(style.px(label.moving_m ? 6 : 3))};
}

/// Pins may meet, as a rider's does that of the stop where it waits.
bool has_room(const Style& style, const PlacedLabel& label, const std::vector<PlacedLabel>& others,
              const std::vector<Rect>& obstacles, double gap_px) {
    const Rect plate = label.plate.grown(gap_px);
    return style.safe_area().holds(plate) &&
           std::ranges::none_of(obstacles,
                                [&](const Rect& obstacle) {
                                    return obstacle.meets(plate) || obstacle.meets(label.pin.grown(gap_px));
                                }) &&
           std::ranges::none_of(others, [&](const PlacedLabel& other) {
               return other.label != label.label && (other.plate.meets(plate) || other.pin.meets(plate) ||
                                                     other.plate.meets(label.pin.grown(gap_px)));
           });
}

/// Of all who move, so that no tag covers another's owner.
std::vector<PlacedLabel> bare_pins(const Style& style, const std::vector<PinnedLabel>& labels,
                                   const FrameState& state) {
    std::vector<PlacedLabel> pins;
    for (const PinnedLabel& label : labels) {
        if (const std::optional<Point> foot = label.moving_m ? foot_of(style, label, state) : std::nullopt) {
            pins.push_back({.label = &label, .pin = place_label(style, label, *foot, right_of_place).pin});
        }
    }
    return pins;
}

bool is_in_sight(const World& world, const glm::dvec3& eye_m, const glm::dvec3& place_m) {
    // A place given on the ground or in a valley floor should not be hidden by the bump beside it.
    const double leeway_m = glm::radians(0.25) * glm::distance(eye_m, place_m);
    return rise_to_see_m(world.ground(), eye_m, place_m + glm::dvec3(0, leeway_m, 0), 48) < leeway_m / 2;
}

} // namespace

LabelPlanner::Winners LabelPlanner::compete(const Style& style, double time_s) const {
    // A label needs room all the way to the contests on either side.
    struct Moment {
        FrameState state;
        std::vector<PlacedLabel> placed;
    };
    std::vector<Moment> moments;
    for (const double steps : {0.0, -0.5, -0.25, 0.25, 0.5}) {
        moments.push_back({world_.at(time_s + steps * contest_step_s, time_s)});
    }
    const std::vector<Rect> obstacles = obstacles_(style, time_s);
    const auto take_room = [&](const PinnedLabel& label, int side) {
        std::vector<PlacedLabel> places;
        for (const Moment& moment : moments) {
            const std::optional<Point> foot = foot_of(style, label, moment.state);
            if (!foot || !has_room(style, places.emplace_back(place_label(style, label, *foot, side)),
                                   moment.placed, obstacles, style.px(label_gap_dots))) {
                return false;
            }
        }
        if (!label.moving_m &&
            !is_in_sight(world_, moments.front().state.camera.pose.position_m, label.position_m)) {
            return false;
        }
        for (std::size_t i = 0; i < moments.size(); ++i) {
            moments[i].placed.push_back(places[i]);
        }
        return true;
    };
    Winners winners;
    bool has_met_tag = false;
    for (const PinnedLabel& label : labels_) {
        if (label.moving_m && !std::exchange(has_met_tag, true)) {
            for (Moment& moment : moments) {
                std::ranges::copy(bare_pins(style, labels_, moment.state), std::back_inserter(moment.placed));
            }
        }
        if (winners.size() >= most_labels_at_once || time_s < label.showing.start_s - contest_step_s ||
            time_s > label.showing.end_s.value_or(HUGE_VAL) + contest_step_s ||
            glm::distance(label.position_m, moments.front().state.camera.pose.position_m) > label.range_m) {
            continue;
        }
        // A tag's first choice is the side, which leaves room for the marker of a place that it passes.
        for (const int side : {right_of_place, left_of_place, above_place, below_place}) {
            if ((label.moving_m || side == above_place) && take_room(label, side)) {
                winners[&label] = side;
                break;
            }
        }
    }
    return winners;
}

LabelPlanner::Winners LabelPlanner::winners_at(const Style& style, double time_s) const {
    const std::lock_guard lock(mutex_);
    if (winners_.size() > 10'000) {
        winners_.clear();
    }
    const std::tuple key{style.width, style.height, time_s};
    const auto known = winners_.find(key);
    return known != winners_.end() ? known->second : winners_[key] = compete(style, time_s);
}

std::vector<PlacedLabel> LabelPlanner::at(const Style& style, double time_s) const {
    if (labels_.empty()) {
        return {};
    }
    // Past the ends of a shot the contests repeat, so nothing fades there.
    const ShotSpan& shot = world_.shot_at(time_s);
    const double last_s = std::min(shot.end_s, world_.between_cuts_s(time_s)[1]);
    const double now = (time_s - shot.start_s) / contest_step_s;
    const auto before = static_cast<int>(std::floor(now));
    std::map<int, Winners> contests;
    const auto contest = [&](int index) -> const Winners& {
        if (!contests.contains(index)) {
            contests[index] =
                winners_at(style, std::clamp(shot.start_s + index * contest_step_s, shot.start_s, last_s));
        }
        return contests[index];
    };
    const FrameState state = world_.at(time_s);
    const std::vector<Rect> obstacles = obstacles_(style, time_s);
    std::vector<PlacedLabel> placed;
    for (const auto& winner : contest(before)) {
        const auto wins = [&](int index) { return std::ranges::count(contest(index), winner) > 0; };
        int first = before;
        int last = before;
        while (before - first < shortest_spell && wins(first - 1)) {
            --first;
        }
        while (last - before < shortest_spell && wins(last + 1)) {
            ++last;
        }
        const PinnedLabel& label = *winner.first;
        const double opacity =
            glm::smoothstep(0.0, label_fade_s, contest_step_s * std::min(now - first, last - now)) *
            opacity_at(label.showing, time_s, world_.duration_s());
        const std::optional<Point> foot = foot_of(style, label, state);
        if (last - first < shortest_spell || opacity <= 0 || !foot) {
            continue;
        }
        // It has the room that it won, unless the camera whips round.
        if (PlacedLabel next = place_label(style, label, *foot, winner.second);
            has_room(style, next, placed, obstacles, 0)) {
            next.opacity = opacity;
            placed.push_back(next);
        }
    }
    return placed;
}

void draw_label(Pen& pen, const PlacedLabel& placed) {
    const PinnedLabel& label = *placed.label;
    const Rect& plate = placed.plate;
    if (!label.moving_m) {
        pen.canvas.line({placed.foot, {placed.foot.x, plate.most.y}}, pen.px(1.4),
                        pen.white().faded(0.9 * placed.opacity));
        pen.canvas.disc(placed.foot, pen.px(3), pen.white().faded(placed.opacity));
    }
    TextStyle style = label_style(pen, label);
    style.glides = true;
    style.ink.halo_px = 0;
    const double radius_px = plate.height() / 2;
    const Point badge{plate.least.x + radius_px, plate.middle().y};
    pen.canvas.line({badge, {plate.most.x - radius_px, badge.y}}, plate.height(),
                    Style::plate().faded((has_badge(label) ? 1 : 0.7) * placed.opacity));
    if (has_badge(label)) {
        Ink ink = label.ink.value_or(pen.accent()).faded(placed.opacity);
        ink.halo_px = 0;
        draw_badge(pen, label.symbol, badge, radius_px - pen.px(label.symbol == Symbol::none ? 8 : 2.5), ink);
    }
    const Point start{plate.least.x +
                          (has_badge(label) ? plate.height() + pen.px(4) : pen.px(slim_padding_dots)),
                      badge.y + 0.36 * style.size_px};
    style.ink = style.ink.faded(placed.opacity);
    pen.canvas.text(label.text, start, style);
}

} // namespace flyover
