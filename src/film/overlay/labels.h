#pragma once

#include "film/overlay/pen.h"
#include "world/frame_state.h"

#include <functional>
#include <map>
#include <mutex>

namespace flyover {

class World;

struct PinnedLabel {
    std::string text;
    glm::dvec3 position_m{0};
    Showing showing;
    /// With one, it is a marker, with an icon before its text.
    Symbol symbol = Symbol::none;
    /// For the tag of someone who moves, in place of `position_m`. The land never hides a tag.
    std::function<glm::dvec3(double time_s)> moving_m;
    /// Of a tag's icon.
    std::optional<Ink> ink;
    /// It is not shown from further away.
    double range_m = HUGE_VAL;
};

/// A label as one frame shows it.
struct PlacedLabel {
    const PinnedLabel* label = nullptr;
    /// The place that it names.
    Point foot;
    Rect plate;
    /// Holds the line from the foot to the plate.
    Rect pin;
    double opacity = 1;
};

/// Decides which labels show. They compete for room at fixed times, ten a second, and one fades in and out
/// within each long enough spell that it wins. So none covers another, and no frame depends on the one
/// before.
class LabelPlanner {
public:
    /// What else is in the frame at a time.
    using Obstacles = std::function<std::vector<Rect>(const Style&, double time_s)>;

    /// Earlier labels win over later ones.
    LabelPlanner(const World& world, std::vector<PinnedLabel> labels, Obstacles obstacles)
        : world_(world), labels_(std::move(labels)), obstacles_(std::move(obstacles)) {}

    const std::vector<PinnedLabel>& labels() const { return labels_; }
    /// Safe from any thread.
    std::vector<PlacedLabel> at(const Style& style, double time_s) const;

private:
    /// For each label that wins, its side.
    using Winners = std::map<const PinnedLabel*, int>;

    Winners compete(const Style& style, double time_s) const;
    Winners winners_at(const Style& style, double time_s) const;

    const World& world_;
    std::vector<PinnedLabel> labels_;
    Obstacles obstacles_;
    mutable std::mutex mutex_;
    /// By the frame's width and height, and the time.
    mutable std::map<std::tuple<int, int, double>, Winners> winners_;
};

void draw_label(Pen& pen, const PlacedLabel& placed);

} // namespace flyover
