#pragma once

#include "draw/font.h"
#include "draw/mask.h"
#include "image/picture.h"

namespace flyover {

/// Display values in 0..1, as a PNG holds them.
struct Ink {
    float red = 1;
    float green = 1;
    float blue = 1;
    float opacity = 1;
    /// The reach of a soft, dark halo that keeps it legible over any picture; 0 for none.
    double halo_px = 0;

    Ink faded(double share) const { return {red, green, blue, static_cast<float>(opacity * share), halo_px}; }
};

enum class Align { left, center, right };

struct TextStyle {
    double size_px = 14;
    Ink ink;
    Align align = Align::left;
    const Font* font = &Font::regular();
    /// Added between letters, in ems.
    double tracking = 0;
    /// Whether it may lie between pixels: softer, but steady as it moves.
    bool glides = false;

    double width_px(std::string_view text) const { return font->width_px(text, size_px, tracking); }
    /// Set smaller, if the text would be wider than its room.
    TextStyle fitted(std::string_view text, double room_px) const;
};

/// Breaks text at its line ends, and where its script allows if a line would be wider than `width_px`.
std::vector<std::string> wrap_text(const std::string& text, const TextStyle& style, double width_px);

/// Draws anti-aliased shapes and text onto a picture. Whatever falls outside it is cut off.
class Canvas {
public:
    explicit Canvas(Picture& picture) : picture_(picture) {}

    int width() const { return picture_.width; }
    int height() const { return picture_.height; }

    void fill(const Ink& ink);
    void rectangle(Point corner, Point opposite, const Ink& ink);
    void polygon(const std::vector<Point>& corners, const Ink& ink);
    /// Through all the points, with round ends and joins.
    void line(const std::vector<Point>& points, double width_px, const Ink& ink);
    /// Several lines as one shape, so that neither they nor their halos darken each other.
    void lines(const std::vector<std::vector<Point>>& strokes, double width_px, const Ink& ink);
    void disc(Point centre, double radius_px, const Ink& ink) { line({centre}, 2 * radius_px, ink); }
    /// One line of UTF-8. `anchor` is on its baseline, where the style's alignment says.
    void text(std::string_view text, Point anchor, const TextStyle& style);
    /// Multiplied by the ink, with its top left corner here.
    void sprite(const Sprite& sprite, Point corner, const Ink& ink);
    void paste(const Picture& picture, int left, int top);

private:
    Mask mask_around(const std::vector<Point>& points, double margin_px, const Ink& ink) const;
    void paint_halo(Mask halo, const Ink& ink);
    void paint(const Mask& mask, const Ink& ink);

    Picture& picture_;
};

} // namespace flyover
