#pragma once

#include "film/overlay/journey.h"
#include "film/overlay/labels.h"

namespace flyover {

/// Draws what a scene's `[overlay]` asks for onto finished pictures. Safe from any thread.
class Overlay {
public:
    /// Warns of text that the font has no letters for.
    explicit Overlay(const World& world);

    void draw(Picture& picture, double time_s) const;

private:
    void warn_of_missing_letters() const;

    const World& world_;
    const OverlaySettings& settings_;
    std::unique_ptr<Font> font_;
    std::optional<Journey> journey_;
    std::vector<ProfilePoint> profile_;
    std::vector<PinnedLabel> labels_;
};

} // namespace flyover
