#include "film/overlay/overlay.h"

#include "core/log.h"
#include "core/profile.h"
#include "film/overlay/hud.h"
#include "film/overlay/photo_times.h"
#include "film/overlay/scene_labels.h"
#include "film/overlay/trip.h"
#include "world/motion/course.h"
#include "world/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace flyover {

namespace {

constexpr double overlay_gap_dots = 14;

bool show_together(const Showing& one, const Showing& other) {
    return one.start_s < other.end_s.value_or(HUGE_VAL) && other.start_s < one.end_s.value_or(HUGE_VAL);
}

/// What is left of `room` above or below something that `bounds` would run into.
void give_way(Rect& room, const Rect& bounds, const Rect& taken, double gap_px) {
    if (!bounds.meets(taken.grown(gap_px))) {
        return;
    }
    if (taken.middle().y < room.middle().y) {
        room.least.y = taken.most.y + gap_px;
    } else {
        room.most.y = taken.least.y - gap_px;
    }
}

/// Just below the safe area, where nothing else goes.
void draw_credits(Pen& pen, const std::vector<std::string>& credits) {
    const std::string text = fmt::format("{}", fmt::join(credits, "  ·  "));
    const Rect safe = pen.safe_area();
    TextStyle style = pen.regular(11, Align::right).fitted(text, safe.width());
    style.ink = style.ink.faded(0.8);
    pen.canvas.text(text, {safe.most.x, std::min(safe.most.y + pen.px(18), pen.height - 2.0)}, style);
}

} // namespace

Overlay::Overlay(const World& world)
    : world_(world), settings_(world.scene().output.overlay),
      font_(settings_.font.empty() ? nullptr : std::make_unique<Font>(settings_.font)),
      accent_(world.scene().flight.route.visible ? ink_of(world.scene().flight.route.color) : Style::amber),
      credits_(settings_.credits),
      planner_(world, scene_labels(world),
               [this](const Style& frame, double time_s) { return fixtures_at(frame, time_s); }) {
    if (const MapSettings& map = world.scene().land.map; !map.files.empty() && !map.credit.empty()) {
        credits_.insert(credits_.begin(), map.credit);
    }
    if (settings_.hud || settings_.stats || settings_.profile) {
        journey_.emplace(world);
    }
    if (settings_.profile) {
        profile_ = journey_->profile();
    }
    const int side_px = std::min(world.scene().output.width_px, world.scene().output.height_px);
    for (const ImageSettings& image : settings_.images) {
        insets_.emplace_back(image, side_px);
    }
    const std::vector<Showing> showings = photo_showings(world);
    for (std::size_t i = 0; i < showings.size(); ++i) {
        insets_.emplace_back(settings_.photos[i], showings[i], side_px);
    }
    warn_of_missing_letters();
}

void Overlay::warn_of_missing_letters() const {
    std::vector<std::string> texts;
    for (const TitleSettings& title : settings_.titles) {
        texts.insert(texts.end(), {title.text, title.subtitle});
    }
    std::ranges::transform(planner_.labels(), std::back_inserter(texts), &PinnedLabel::text);
    std::ranges::transform(insets_, std::back_inserter(texts), &Inset::caption);
    for (const std::string& text : texts) {
        if (!text.empty() && !(font_ ? *font_ : Font::bold()).has_every_letter(text)) {
            warn("the fonts lack letters of \"{}\", which will show as boxes; name one that has them in "
                 "overlay.font",
                 text);
            return;
        }
    }
}

Overlay::Layout Overlay::make_layout(const Style& style) const {
    const double gap_px = style.px(overlay_gap_dots);
    Layout made;
    // The instruments stack upwards from the bottom of the frame.
    Rect room = style.safe_area();
    const auto stack = [&](double bottom_px, double height_dots) {
        made.instruments.push_back(
            {{room.least.x, bottom_px - style.px(height_dots)}, {room.most.x, bottom_px}});
        room.most.y = std::min(room.most.y, bottom_px - style.px(height_dots) - gap_px);
        return bottom_px;
    };
    if (!profile_.points.empty()) {
        made.profile_bottom_px = stack(room.most.y, profile_height_dots);
    }
    made.stats_bottom_px = room.most.y;
    if (settings_.stats || !profile_.points.empty()) {
        stack(room.most.y, stats_height_dots);
    }
    if (settings_.hud) {
        const bool fits_beside_stats = style.width >= style.px(1270);
        made.hud_bottom_px = stack(fits_beside_stats ? made.stats_bottom_px : room.most.y, hud_height_dots);
        made.instruments.push_back({room.least, {room.most.x, room.least.y + style.px(heading_tape_dots)}});
        room.least.y += style.px(heading_tape_dots) + gap_px;
    }
    // Titles make room for logos, and photographs for both.
    const auto room_left = [&](const Showing& showing, const auto& bounds_in) {
        Rect left = room;
        for (std::size_t i = 0; i < made.insets.size() && !insets_[i].is_print(); ++i) {
            if (show_together(showing, insets_[i].showing)) {
                give_way(left, bounds_in(left), made.insets[i], gap_px);
            }
        }
        for (std::size_t i = 0; i < made.titles.size(); ++i) {
            if (show_together(showing, settings_.titles[i].showing)) {
                give_way(left, bounds_in(left), made.titles[i].bounds(), gap_px);
            }
        }
        return left;
    };
    const auto place_insets = [&](std::size_t end) {
        while (made.insets.size() < end) {
            const Inset& inset = insets_[made.insets.size()];
            const auto bounds_in = [&](const Rect& left) { return inset.bounds(style, left); };
            made.insets.push_back(bounds_in(inset.is_print() ? room_left(inset.showing, bounds_in) : room));
        }
    };
    place_insets(settings_.images.size());
    for (const TitleSettings& title : settings_.titles) {
        const Rect left = room_left(
            title.showing, [&](const Rect& some) { return TitleBlock(style, title, some).bounds(); });
        made.titles.emplace_back(style, title, left);
    }
    place_insets(insets_.size());
    return made;
}

const Overlay::Layout& Overlay::layout(const Style& style) const {
    const std::lock_guard lock(mutex_);
    const std::pair size{style.width, style.height};
    return layouts_.contains(size) ? layouts_.at(size) : layouts_[size] = make_layout(style);
}

std::vector<Rect> Overlay::fixtures_at(const Style& style, double time_s) const {
    // A label that looks a little ahead and behind has faded by the time that it must give way.
    constexpr double leeway_s = 0.1;
    const auto is_near = [&](const Showing& showing) {
        return time_s >= showing.start_s - leeway_s && time_s <= showing.end_s.value_or(HUGE_VAL) + leeway_s;
    };
    const Layout& places = layout(style);
    std::vector<Rect> taken = places.instruments;
    for (std::size_t i = 0; i < insets_.size(); ++i) {
        if (is_near(insets_[i].showing)) {
            taken.push_back(places.insets[i]);
        }
    }
    for (std::size_t i = 0; i < settings_.titles.size(); ++i) {
        if (is_near(settings_.titles[i].showing)) {
            taken.push_back(places.titles[i].bounds());
        }
    }
    return taken;
}

void Overlay::draw_instruments(Pen& pen, const FrameState& state) const {
    const Layout& places = layout(pen);
    const Course& course = world_.course();
    const Traveller traveller = journey_->at(state);
    pen.shade_bottom(pen.height - places.stats_bottom_px + pen.px(160));
    if (!profile_.points.empty()) {
        draw_profile(pen, profile_, traveller, places.profile_bottom_px);
        draw_gain(pen, traveller, places.stats_bottom_px);
    }
    if (settings_.stats) {
        draw_stats(pen, traveller, course.timed, places.stats_bottom_px);
    }
    if (settings_.hud) {
        draw_hud(pen, traveller, course.timed, places.hud_bottom_px);
        if (!course.checkpoints.empty()) {
            draw_score(pen, state.checkpoints_passed, static_cast<int>(course.checkpoints.size()));
        }
    }
}

void Overlay::draw(Picture& picture, double time_s) const {
    const StageTimer timer("overlays");
    Pen pen(picture, style(picture.width, picture.height));
    const auto opacity_of = [&](const Showing& showing) {
        return opacity_at(showing, time_s, world_.duration_s());
    };
    for (std::size_t i = 0; i < settings_.titles.size(); ++i) {
        const Rect& bounds = layout(pen).titles[i].bounds();
        if (const double opacity = opacity_of(settings_.titles[i].showing); opacity > 0) {
            // Running out to the edge, it passes for a graduated filter and not a stripe.
            pen.shade_band(settings_.titles[i].place == TitlePlace::top ? 0 : bounds.least.y, bounds.most.y,
                           0.55 * opacity);
        }
    }
    if (journey_) {
        draw_instruments(pen, world_.at(time_s));
    }
    if (!credits_.empty()) {
        draw_credits(pen, credits_);
    }
    for (const PlacedLabel& label : labels_at(pen, time_s)) {
        draw_label(pen, label);
    }
    for (std::size_t i = 0; i < insets_.size(); ++i) {
        if (const double opacity = opacity_of(insets_[i].showing); opacity > 0) {
            insets_[i].draw(pen, layout(pen).insets[i], opacity);
        }
    }
    for (std::size_t i = 0; i < settings_.titles.size(); ++i) {
        if (const double opacity = opacity_of(settings_.titles[i].showing); opacity > 0) {
            layout(pen).titles[i].draw(pen, opacity);
        }
    }
}

} // namespace flyover
