#include "film/overlay/trip.h"

#include <fmt/core.h>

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

double draw_stats(Pen& pen, const Traveller& traveller, bool timed, double bottom_px) {
    const double baseline = bottom_px - pen.px(2);
    const auto column = [&](int index) { return Point{pen.margin_px() + pen.px(145) * index, baseline}; };
    const Quantity distance = pen.distance(traveller.instruments.distance_m);
    const int decimals = distance.value < 9.995 ? 2 : distance.value < 999.95 ? 1 : 0;
    pen.readout("DISTANCE", fmt::format("{:.{}f}", distance.value, decimals), distance.unit, column(0),
                Align::left);
    const Quantity height = pen.height(traveller.pose.position_m.y);
    pen.readout("HEIGHT", whole_number(height.value), height.unit, column(1), Align::left);
    if (timed) {
        pen.readout("TIME", clock_text(traveller.instruments.elapsed_s), "", column(2), Align::left);
    }
    return baseline - pen.px(42);
}

double draw_profile(Pen& pen, const std::vector<ProfilePoint>& profile, const Traveller& traveller,
                    double bottom_px) {
    const double top_px = bottom_px - pen.px(64);
    const double width_px = pen.canvas.width() - 2 * pen.margin_px();
    const double highest_m = std::ranges::max(profile, {}, &ProfilePoint::height_m).height_m;
    const double lowest_m = std::ranges::min(profile, {}, &ProfilePoint::surface_m).surface_m;
    // A level route should look level, and not show its noise as mountains.
    const double span_m = std::max(highest_m - lowest_m, 40.0);
    const auto place = [&](double distance_m, double height_m) {
        const double along = (distance_m - profile.front().distance_m) /
                             (profile.back().distance_m - profile.front().distance_m);
        return Point{pen.margin_px() + along * width_px,
                     std::lerp(bottom_px - pen.px(5), top_px, (height_m - lowest_m) / span_m)};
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
    pen.canvas.polygon(area_under(surface, bottom_px), {1, 1, 1, 0.2F});
    pen.canvas.polygon(area_under(behind, bottom_px), {1, 0.78F, 0.22F, 0.2F});
    pen.canvas.line(ahead, pen.px(1.6), pen.white().faded(0.8));
    pen.canvas.line(behind, pen.px(2.6), pen.accent());
    pen.canvas.disc(here, pen.px(5), pen.white());
    return top_px;
}

} // namespace flyover
