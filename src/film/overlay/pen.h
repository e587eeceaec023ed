#pragma once

#include "image/canvas.h"
#include "scene/overlay_settings.h"

namespace flyover {

/// A reading and the unit that it is in.
struct Quantity {
    double value;
    const char* unit;
};

/// The canvas of one frame, with the sizes, inks and units that all overlays share. Lengths are given in
/// dots: pixels of a frame whose shorter side is 720, so that overlays look the same at any size.
class Pen {
public:
    /// `font` is null for the built-in one.
    Pen(Picture& picture, const OverlaySettings& settings, const Font* font);

    Canvas canvas;

    double px(double dots) const { return dots * px_per_dot_; }
    double margin_px() const { return px(30); }
    Ink white() const { return {1, 1, 1, 1, px(3)}; }
    Ink accent() const { return {1, 0.78F, 0.22F, 1, px(3)}; }
    TextStyle regular(double dots, Align align = Align::left) const;
    TextStyle bold(double dots, Align align = Align::left) const;

    Quantity speed(double m_s) const;
    Quantity height(double m) const;
    Quantity distance(double m) const;

    /// Darkens the frame towards its bottom edge, so that small white figures read over snow and cloud.
    void shade_bottom(double height_px);
    /// A small ASCII caption over a large value and its unit. `anchor` is on the value's baseline.
    void readout(std::string_view caption, std::string_view value, std::string_view unit, Point anchor,
                 Align align);

private:
    void spaced_caption(std::string_view caption, Point anchor, Align align);

    Picture& picture_;
    const double px_per_dot_;
    const Units units_;
    const Font* font_;
};

/// With no decimals, and never as "-0".
std::string whole_number(double value);

/// From 0 to 1, as a title or label fades in and out. Nothing fades at the ends of the film.
double opacity_at(const Showing& showing, double time_s, double duration_s);

} // namespace flyover
