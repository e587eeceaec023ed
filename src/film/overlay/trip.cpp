#include "film/overlay/trip.h"

#include "film/overlay/icons.h"

#include <fmt/format.h>

#include <algorithm>

namespace flyover {
namespace {

std::string clock_text(double seconds) {
    const auto whole = static_cast<long long>(seconds);
    return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                        : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

/// The area between a line and a level below it.
std::vector<Point> area_under(std::vector<Point> line, double bottom_px) {
    line.insert(line.end(), {{line.back().x, bottom_px}, {line.front().x, bottom_px}});
    return line;
}

} // namespace

void draw_stats(Pen& pen, const Traveller& traveller, bool timed, double bottom_px) {
    const double baseline = bottom_px - pen.px(2);
    const auto column = [&](int index) {
        return Point{pen.safe_area().least.x + pen.px(150) * index, baseline};
    };
    const Quantity distance = pen.distance(traveller.instruments.distance_m);
    const int decimals = distance.value < 9.995 ? 2 : distance.value < 999.95 ? 1 : 0;
    pen.readout("DISTANCE", fmt::format("{:.{}f}", distance.value, decimals), distance.unit, column(0),
                Align::left);
    const Quantity height = pen.altitude(traveller.pose.position_m.y);
    pen.readout("HEIGHT", whole_number(height.value), height.unit, column(1), Align::left);
    if (timed) {
        pen.readout("TIME", clock_text(traveller.instruments.elapsed_s), "", column(2), Align::left);
    }
}

void draw_gain(Pen& pen, const Traveller& traveller, double bottom_px) {
    const Quantity gain = pen.altitude(traveller.gained_m);
    pen.readout("GAINED", whole_number(gain.value), gain.unit,
                {pen.safe_area().most.x, bottom_px - pen.px(2)}, Align::right);
}

void draw_profile(Pen& pen, const Profile& whole, const Traveller& traveller, double bottom_px) {
    const std::vector<ProfilePoint>& profile = whole.points;
    const double badge_px = pen.px(9);
    const double top_px = bottom_px - pen.px(profile_height_dots) + badge_px;
    const double width_px = pen.safe_area().width();
    const double highest_m = std::ranges::max(profile, {}, &ProfilePoint::height_m).height_m;
    const double lowest_m = std::ranges::min(profile, {}, &ProfilePoint::surface_m).surface_m;
    // A level route should look level, and not show its noise as mountains.
    const double span_m = std::max(highest_m - lowest_m, 40.0);
    const auto place = [&](double distance_m, double height_m) {
        const double along = (distance_m - profile.front().distance_m) /
                             (profile.back().distance_m - profile.front().distance_m);
        return Point{pen.safe_area().least.x + along * width_px,
                     std::lerp(bottom_px - badge_px, top_px, (height_m - lowest_m) / span_m)};
    };
    const Point here = place(traveller.instruments.distance_m, traveller.pose.position_m.y);
    std::vector<Point> surface;
    std::vector<Point> behind;
    std::vector<Point> ahead{here};
    for (const ProfilePoint& point : profile) {
        surface.push_back(place(point.distance_m, point.surface_m));
        (surface.back().x <= here.x ? behind : ahead).push_back(place(point.distance_m, point.height_m));
    }
    behind.push_back(here);
    // The shade behind them does the work of a halo.
    Ink accent = pen.accent();
    accent.halo_px = 0;
    pen.canvas.polygon(area_under(surface, bottom_px), {1, 1, 1, 0.2F});
    pen.canvas.polygon(area_under(behind, bottom_px), accent.faded(0.3));
    pen.canvas.line(ahead, pen.px(1.6), {1, 1, 1, 0.8F});
    pen.canvas.line(behind, pen.px(2.6), accent);
    std::vector<double> taken_px;
    for (const ProfileMarker& marker : whole.markers) {
        const Point spot = place(marker.distance_m, marker.height_m);
        if (std::ranges::none_of(taken_px, [&](double x) { return std::abs(x - spot.x) < 2 * badge_px; })) {
            taken_px.push_back(spot.x);
            draw_badge(pen, marker.symbol, spot, badge_px,
                       spot.x <= here.x + badge_px ? accent : Ink{0.16F, 0.18F, 0.21F});
        }
    }
    // It would hide the icon of the stop at which it waits.
    double nearest_px = HUGE_VAL;
    for (const double x : taken_px) {
        nearest_px = std::min(nearest_px, std::abs(x - here.x));
    }
    pen.canvas.disc(here, pen.px(5),
                    pen.white().faded(glm::smoothstep(0.3 * badge_px, 1.3 * badge_px, nearest_px)));
}

} // namespace flyover
