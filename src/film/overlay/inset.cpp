#include "film/overlay/inset.h"

#include "core/error.h"
#include "image/appearance.h"
#include "image/resize.h"

#include <algorithm>

namespace flyover {

namespace {

Sprite sprite_from(const Image& premultiplied, int width, int height) {
    const Image resized = resize(premultiplied, width, height);
    Sprite sprite(width, height, 4);
    std::ranges::transform(resized.samples, sprite.samples.begin(),
                           [](float sample) { return std::lround(255 * std::clamp(sample, 0.F, 1.F)); });
    return sprite;
}

Sprite read_sprite(const std::filesystem::path& file, double longer_side_px) {
    StoredImage stored = read_image(file);
    if (stored.linear) {
        throw InputError("{}: holds light, not a finished picture; save it as PNG or JPEG", file.string());
    }
    turn_upright(stored);
    convert_to_srgb(stored);
    const Image& color = stored.color;
    Image premultiplied(color.width, color.height, 4);
    for (std::size_t pixel = 0; pixel < color.pixel_count(); ++pixel) {
        const float alpha = stored.alpha.empty() ? 1 : stored.alpha.samples[pixel];
        for (int channel = 0; channel < 4; ++channel) {
            premultiplied.samples[4 * pixel + channel] =
                channel == 3 ? alpha
                             : alpha * color.samples[pixel * color.channels + channel % color.channels];
        }
    }
    const double scale = longer_side_px / std::max(color.width, color.height);
    const auto side = [&](int side_px) {
        return std::max(static_cast<int>(std::lround(side_px * scale)), 1);
    };
    return sprite_from(premultiplied, side(color.width), side(color.height));
}

Sprite resized_sprite(const Sprite& sprite, int width, int height) {
    Image shares(sprite.width, sprite.height, 4);
    std::ranges::transform(sprite.samples, shares.samples.begin(),
                           [](std::uint8_t code) { return static_cast<float>(code) / 255; });
    return sprite_from(shares, width, height);
}

} // namespace

Inset::Inset(const std::filesystem::path& file, FramePlace place, double size, int side_px)
    : sprite_(read_sprite(file, size * side_px)), place_(place), size_(size) {}

Inset::Inset(const ImageSettings& image, int side_px) : Inset(image.file, image.place, image.size, side_px) {
    showing = image.showing;
    opacity_ = image.opacity;
}

Inset::Inset(const PhotoSettings& photo, const Showing& when, int side_px)
    : Inset(photo.file, photo.place, photo.size, side_px) {
    showing = when;
    is_print_ = true;
    caption_ = photo.caption;
}

Rect Inset::bounds(const Style& style, const Rect& room) const {
    const double longer_px = std::max(std::round(size_ * std::min(style.width, style.height)), 1.0);
    const double scale = longer_px / std::max(sprite_.width, sprite_.height);
    const double width_px = std::max(std::round(scale * sprite_.width), 1.0) + 2 * border_px(style);
    const double height_px =
        std::max(std::round(scale * sprite_.height), 1.0) + 2 * border_px(style) + caption_px(style);
    const int row = static_cast<int>(place_) / 3;
    const int column = static_cast<int>(place_) % 3;
    const Point corner{std::round(std::lerp(room.least.x, room.most.x - width_px, column / 2.0)),
                       std::round(row == 1   ? (style.height - height_px) / 2
                                  : row == 0 ? room.least.y
                                             : room.most.y - height_px)};
    return {corner, {corner.x + width_px, corner.y + height_px}};
}

void Inset::draw(Pen& pen, const Rect& bounds, double opacity) const {
    Rect window = bounds.grown(-border_px(pen));
    window.most.y -= caption_px(pen);
    if (is_print_) {
        // Only the border is painted, so that a fading print does not turn white.
        const Rect below{{bounds.least.x, window.most.y}, bounds.most};
        for (const Rect& strip : {Rect{bounds.least, {bounds.most.x, window.least.y}}, below,
                                  Rect{{bounds.least.x, window.least.y}, {window.least.x, window.most.y}},
                                  Rect{{window.most.x, window.least.y}, {bounds.most.x, window.most.y}}}) {
            pen.canvas.rectangle(strip.least, strip.most, Ink{0.98F, 0.98F, 0.97F}.faded(opacity));
        }
        TextStyle style = pen.bold(15, Align::center).fitted(caption_, window.width());
        style.ink = Ink{0.13F, 0.14F, 0.16F}.faded(opacity);
        pen.canvas.text(caption_, {below.middle().x, below.middle().y + 0.36 * style.size_px}, style);
    }
    const auto width = static_cast<int>(window.width());
    const auto height = static_cast<int>(window.height());
    if (width == sprite_.width && height == sprite_.height) {
        pen.canvas.sprite(sprite_, window.least, Ink{}.faded(opacity * opacity_));
    } else {
        pen.canvas.sprite(resized_sprite(sprite_, width, height), window.least,
                          Ink{}.faded(opacity * opacity_));
    }
}

} // namespace flyover
