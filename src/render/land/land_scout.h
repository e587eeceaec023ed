#pragma once

#include "render/land/land_outline.h"

#include <future>
#include <optional>

namespace flyover {

struct SeenLand {
    LandMesh mesh;
    LandOutline outline;
};

/// Finds the land that a view sees. That takes one core, so it is best begun while the frame before is drawn.
class LandScout {
public:
    LandScout(const Ground& ground, Quality quality) : ground_(ground), quality_(quality) {}

    /// Notes a view that is likely to come. A wrong guess costs only time.
    void foresee(const View& view) { foreseen_ = view; }
    /// Begins on the view that was foreseen. The best time is when the driver is about to work on one thread.
    void set_out();
    SeenLand find(const View& view);

private:
    struct Errand {
        View view;
        std::future<SeenLand> land;
    };

    SeenLand survey(const View& view) const;

    const Ground& ground_;
    Quality quality_;
    std::optional<View> foreseen_;
    std::optional<Errand> errand_;
};

} // namespace flyover
