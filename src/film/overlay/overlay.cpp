#include "film/overlay/overlay.h"

#include "core/log.h"
#include "core/profile.h"
#include "film/overlay/hud.h"
#include "film/overlay/titles.h"
#include "film/overlay/trip.h"
#include "world/motion/course.h"
#include "world/world.h"

namespace flyover {

Overlay::Overlay(const World& world) : world_(world), settings_(world.scene().output.overlay) {
    if (!settings_.font.empty()) {
        font_ = std::make_unique<Font>(settings_.font);
    }
    if (settings_.hud || settings_.stats || settings_.profile) {
        journey_.emplace(world);
    }
    if (settings_.profile) {
        profile_ = journey_->profile();
    }
    for (const LabelSettings& label : settings_.labels) {
        labels_.push_back({label.text, world.ground().resolve(*label.at), label.showing});
    }
    if (settings_.waypoints) {
        for (const Waypoint& waypoint : world.course().waypoints) {
            labels_.push_back({waypoint.name, waypoint.position_m});
        }
    }
    warn_of_missing_letters();
}

void Overlay::warn_of_missing_letters() const {
    std::vector<std::string> texts;
    for (const TitleSettings& title : settings_.titles) {
        texts.insert(texts.end(), {title.text, title.subtitle});
    }
    for (const PinnedLabel& label : labels_) {
        texts.push_back(label.text);
    }
    for (const std::string& text : texts) {
        if (!(font_ ? *font_ : Font::bold()).has_every_letter(text)) {
            warn("the font lacks letters of \"{}\", which will show as boxes; name one that has them in "
                 "overlay.font",
                 text);
            return;
        }
    }
}

void Overlay::draw(Picture& picture, double time_s) const {
    if (!journey_ && labels_.empty() && settings_.titles.empty()) {
        return;
    }
    const StageTimer timer("overlays");
    Pen pen(picture, settings_, font_.get());
    const FrameState state = world_.at(time_s);
    const Course& course = world_.course();
    if (journey_) {
        pen.shade_bottom(pen.px(profile_.empty() ? 190 : 270));
    }
    draw_labels(pen, labels_, world_, state);
    // The rest stack upwards from the bottom of the frame.
    double bottom_px = picture.height - pen.margin_px();
    const double gap_px = pen.px(14);
    if (!profile_.empty()) {
        bottom_px = draw_profile(pen, profile_, journey_->at(state), bottom_px) - gap_px;
    }
    const double stats_bottom_px = bottom_px;
    if (settings_.stats) {
        bottom_px = draw_stats(pen, journey_->at(state), course.timed, bottom_px) - gap_px;
    }
    if (settings_.hud) {
        const bool fits_beside_stats = picture.width >= pen.px(1270);
        bottom_px = draw_hud(pen, journey_->at(state), course.timed,
                             fits_beside_stats ? stats_bottom_px : bottom_px) -
                    gap_px;
        if (!course.checkpoints.empty()) {
            draw_score(pen, state.checkpoints_passed, static_cast<int>(course.checkpoints.size()));
        }
    }
    for (const TitleSettings& title : settings_.titles) {
        if (const double opacity = opacity_at(title.showing, time_s, world_.duration_s()); opacity > 0) {
            draw_title(pen, title, opacity, bottom_px);
        }
    }
}

} // namespace flyover
