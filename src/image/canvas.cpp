#include "image/canvas.h"
#include "core/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace flyover {
namespace {

int halo_radius_px(const Ink& ink) {
    return static_cast<int>(std::ceil(ink.halo_px / 2));
}

} // namespace

void Canvas::fill(const Ink& ink) {
    for (int y = 0; y < height(); ++y) {
        Mask row({{0, y + 0.5}, {static_cast<double>(width()), y + 0.5}}, 0, width(), height());
        std::ranges::fill(row.cover.samples, 1.F);
        paint(row, ink);
    }
}

void Canvas::rectangle(Point corner, Point opposite, const Ink& ink) {
    polygon({corner, {opposite.x, corner.y}, opposite, {corner.x, opposite.y}}, ink);
}

void Canvas::polygon(const std::vector<Point>& corners, const Ink& ink) {
    Mask mask = mask_around(corners, 0, ink);
    mask.add_polygon(corners);
    paint(mask, ink);
}

void Canvas::line(const std::vector<Point>& points, double width_px, const Ink& ink) {
    lines({points}, width_px, ink);
}

void Canvas::lines(const std::vector<std::vector<Point>>& strokes, double width_px, const Ink& ink) {
    std::vector<Point> points;
    for (const std::vector<Point>& stroke : strokes) {
        points.insert(points.end(), stroke.begin(), stroke.end());
    }
    Mask mask = mask_around(points, width_px / 2 + 1, ink);
    for (const std::vector<Point>& stroke : strokes) {
        mask.add_line(stroke, width_px);
    }
    paint(mask, ink);
}

void Canvas::text(std::string_view text, Point anchor, const TextStyle& style) {
    const double width_px = style.width_px(text);
    const Point origin{anchor.x - width_px * static_cast<int>(style.align) / 2, anchor.y};
    Mask mask = mask_around({{origin.x, origin.y - 0.8 * style.size_px}, {origin.x + width_px, origin.y}},
                            0.45 * style.size_px, style.ink);
    if (!mask.cover.empty()) {
        style.font->draw(text, style.size_px, origin, mask);
        paint(mask, style.ink);
    }
}

void Canvas::paste(const Picture& picture, int left, int top) {
    for (int y = std::max(top, 0); y < std::min(top + picture.height, height()); ++y) {
        for (int x = std::max(left, 0); x < std::min(left + picture.width, width()); ++x) {
            for (int channel = 0; channel < 3; ++channel) {
                picture_.set_value(x, y, channel, picture.value(x - left, y - top, channel));
            }
        }
    }
}

Mask Canvas::mask_around(const std::vector<Point>& points, double margin_px, const Ink& ink) const {
    return {points, margin_px + 2 * halo_radius_px(ink), width(), height()};
}

void Canvas::paint(const Mask& mask, const Ink& ink) {
    if (ink.halo_px > 0) {
        Mask halo = mask;
        halo.blur(halo_radius_px(ink));
        for (float& cover : halo.cover.samples) {
            cover = cover / (cover + 0.45F);
        }
        paint(halo, {0, 0, 0, 0.6F * ink.opacity});
    }
    const std::array colour{ink.red, ink.green, ink.blue};
    const float* cover = mask.cover.samples.data();
    for (int y = mask.top; y < mask.bottom(); ++y) {
        for (int x = mask.left; x < mask.right(); ++x) {
            const float share = std::min(*cover++, 1.F) * ink.opacity;
            for (int channel = 0; channel < 3 && share > 1e-4F; ++channel) {
                const float under = picture_.value(x, y, channel);
                picture_.set_value(x, y, channel, under + (colour[channel] - under) * share);
            }
        }
    }
}

std::vector<std::string> wrap_text(const std::string& text, const TextStyle& style, double width_px) {
    std::vector<std::string> lines;
    for (const std::string& paragraph : split_trimmed(text, '\n')) {
        lines.emplace_back();
        for (const std::string& word : split_trimmed(paragraph, ' ')) {
            if (lines.back().empty()) {
                lines.back() = word;
            } else if (style.width_px(lines.back() + " " + word) <= width_px) {
                lines.back().append(" ").append(word);
            } else {
                lines.push_back(word);
            }
        }
    }
    return lines;
}

} // namespace flyover
