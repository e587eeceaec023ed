#include "draw/canvas.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace flyover {
namespace {

int halo_radius_px(const Ink& ink) {
    return static_cast<int>(std::ceil(ink.halo_px / 2));
}

/// A pixel of a sprite that has been moved right and down by shares of a pixel.
std::array<float, 4> shifted_sample(const Sprite& sprite, int x, int y, const std::array<float, 2>& shares) {
    std::array<float, 4> sum{};
    for (int up = 0; up < (shares[1] > 0 ? 2 : 1); ++up) {
        for (int back = 0; back < (shares[0] > 0 ? 2 : 1); ++back) {
            if (x >= back && x - back < sprite.width && y >= up && y - up < sprite.height) {
                const float weight =
                    (back == 1 ? shares[0] : 1 - shares[0]) * (up == 1 ? shares[1] : 1 - shares[1]) / 255;
                const std::uint8_t* codes = sprite.at(x - back, y - up);
                for (int channel = 0; channel < 4; ++channel) {
                    sum[channel] += weight * static_cast<float>(codes[channel]);
                }
            }
        }
    }
    return sum;
}

} // namespace

TextStyle TextStyle::fitted(std::string_view text, double room_px) const {
    TextStyle style = *this;
    style.size_px *= room_px / std::max(width_px(text), room_px);
    return style;
}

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
    if (text.empty()) {
        return;
    }
    const std::shared_ptr<const Lettering> lettering =
        style.font->lettering(text, style.size_px, style.tracking);
    const Point corner{anchor.x - lettering->width_px * static_cast<int>(style.align) / 2 -
                           lettering->left_px,
                       anchor.y - lettering->baseline_px};
    sprite(lettering->sprite, style.glides ? corner : Point{std::round(corner.x), std::round(corner.y)},
           style.ink);
}

void Canvas::sprite(const Sprite& sprite, Point corner, const Ink& ink) {
    Mask mask = mask_around({corner, {corner.x + sprite.width, corner.y + sprite.height}}, 0, ink);
    if (mask.cover.empty()) {
        return;
    }
    const auto left = static_cast<int>(std::floor(corner.x));
    const auto top = static_cast<int>(std::floor(corner.y));
    const std::array shares{static_cast<float>(corner.x - left), static_cast<float>(corner.y - top)};
    const auto for_each_pixel = [&](const auto& visit) {
        for (int y = std::max(top, mask.top); y < std::min(top + sprite.height + 1, mask.bottom()); ++y) {
            for (int x = std::max(left, mask.left); x < std::min(left + sprite.width + 1, mask.right());
                 ++x) {
                visit(x, y, shifted_sample(sprite, x - left, y - top, shares));
            }
        }
    };
    if (ink.halo_px > 0) {
        for_each_pixel([&](int x, int y, const std::array<float, 4>& sample) { mask.at(x, y) = sample[3]; });
        paint_halo(mask, ink);
    }
    const std::array colour{ink.red, ink.green, ink.blue};
    for_each_pixel([&](int x, int y, const std::array<float, 4>& sample) {
        for (int channel = 0; channel < 3 && sample[3] > 0; ++channel) {
            const float under = picture_.value(x, y, channel);
            picture_.set_value(
                x, y, channel,
                std::min(under + (colour[channel] * sample[channel] - under * sample[3]) * ink.opacity, 1.F));
        }
    });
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

void Canvas::paint_halo(Mask halo, const Ink& ink) {
    halo.blur(halo_radius_px(ink));
    for (float& cover : halo.cover.samples) {
        cover = cover / (cover + 0.45F);
    }
    paint(halo, {0, 0, 0, 0.55F * ink.opacity});
}

void Canvas::paint(const Mask& mask, const Ink& ink) {
    if (ink.halo_px > 0) {
        paint_halo(mask, ink);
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
    return style.font->wrap(text, style.size_px, width_px);
}

} // namespace flyover
