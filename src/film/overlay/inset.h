#pragma once

#include "film/overlay/pen.h"

#include <cmath>

namespace flyover {

/// A logo or a photograph in the frame. Safe from any thread.
class Inset {
public:
    /// Each reads its file, and keeps it as large as a frame whose shorter side is `side_px` needs.
    Inset(const ImageSettings& image, int side_px);
    /// A print, with a white border and its caption.
    Inset(const PhotoSettings& photo, const Showing& when, int side_px);

    Showing showing;

    bool is_print() const { return is_print_; }
    const std::string& caption() const { return caption_; }
    Rect bounds(const Style& style, const Rect& room) const;
    void draw(Pen& pen, const Rect& bounds, double opacity) const;

private:
    Inset(const std::filesystem::path& file, FramePlace place, double size, int side_px);

    double border_px(const Style& style) const { return is_print_ ? std::round(style.px(6)) : 0; }
    double caption_px(const Style& style) const { return caption_.empty() ? 0 : std::round(style.px(26)); }

    Sprite sprite_;
    FramePlace place_;
    double size_;
    double opacity_ = 1;
    bool is_print_ = false;
    std::string caption_;
};

} // namespace flyover
