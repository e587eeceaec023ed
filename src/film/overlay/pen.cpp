#include "film/overlay/pen.h"

#include <glm/common.hpp>

#include <algorithm>

namespace flyover {
namespace {

constexpr double metres_per_foot = 0.3048;
constexpr double metres_per_mile = 1609.344;
constexpr double metres_per_nautical_mile = 1852;

} // namespace

Pen::Pen(Picture& picture, const OverlaySettings& settings, const Font* font)
    : canvas(picture), picture_(picture),
      px_per_dot_(settings.scale * std::min(picture.width, picture.height) / 720), units_(settings.units),
      font_(font) {}

TextStyle Pen::regular(double dots, Align align) const {
    Ink ink = white();
    ink.halo_px = px(2 + dots / 3.5);
    return {px(dots), ink, align, font_ != nullptr ? font_ : &Font::regular()};
}

TextStyle Pen::bold(double dots, Align align) const {
    TextStyle style = regular(dots, align);
    style.font = font_ != nullptr ? font_ : &Font::bold();
    return style;
}

Quantity Pen::speed(double m_s) const {
    const char* unit = units_ == Units::metric ? "km/h" : units_ == Units::imperial ? "mph" : "kt";
    return {distance(m_s * 3600).value, unit};
}

Quantity Pen::height(double m) const {
    return units_ == Units::metric ? Quantity{m, "m"} : Quantity{m / metres_per_foot, "ft"};
}

Quantity Pen::distance(double m) const {
    if (units_ == Units::metric) {
        return {m / 1000, "km"};
    }
    return units_ == Units::imperial ? Quantity{m / metres_per_mile, "mi"}
                                     : Quantity{m / metres_per_nautical_mile, "NM"};
}

void Pen::shade_bottom(double height_px) {
    constexpr double deepest_shade = 0.42;
    const double top_px = picture_.height - height_px;
    for (int y = std::max(static_cast<int>(top_px), 0); y < picture_.height; ++y) {
        const auto kept = static_cast<float>(1 - deepest_shade * glm::smoothstep(0.0, height_px, y - top_px));
        for (int x = 0; x < picture_.width; ++x) {
            for (int channel = 0; channel < 3; ++channel) {
                picture_.set_value(x, y, channel, kept * picture_.value(x, y, channel));
            }
        }
    }
}

void Pen::spaced_caption(std::string_view caption, Point anchor, Align align) {
    TextStyle style = bold(11.5);
    style.ink = style.ink.faded(0.85);
    const double spacing_px = px(1.8);
    const double width_px = style.width_px(caption) + spacing_px * static_cast<double>(caption.size() - 1);
    double x = anchor.x - width_px * static_cast<int>(align) / 2;
    for (const char& letter : caption) {
        canvas.text({&letter, 1}, {x, anchor.y}, style);
        x += style.width_px({&letter, 1}) + spacing_px;
    }
}

void Pen::readout(std::string_view caption, std::string_view value, std::string_view unit, Point anchor,
                  Align align) {
    const double value_px = bold(28).width_px(value) + px(unit.empty() ? 0 : 5);
    const double left = anchor.x - (value_px + regular(16).width_px(unit)) * static_cast<int>(align) / 2;
    spaced_caption(caption, {anchor.x, anchor.y - px(30)}, align);
    canvas.text(unit, {left + value_px, anchor.y}, regular(16));
    canvas.text(value, {left, anchor.y}, bold(28));
}

std::string whole_number(double value) {
    return std::to_string(std::llround(value));
}

double opacity_at(const Showing& showing, double time_s, double duration_s) {
    const double end_s = showing.end_s.value_or(duration_s);
    const double fade_s = std::clamp((end_s - showing.start_s) / 3, 1e-6, 0.6);
    const double risen = showing.start_s > 0 ? glm::smoothstep(0.0, fade_s, time_s - showing.start_s) : 1;
    return end_s < duration_s ? risen * glm::smoothstep(0.0, fade_s, end_s - time_s) : risen;
}

} // namespace flyover
