#include "render/land/land_scout.h"

#include <algorithm>
#include <utility>

namespace flyover {

void LandScout::set_out() {
    if (!foreseen_) {
        return;
    }
    const View view = *std::exchange(foreseen_, std::nullopt);
    // One is for the frame being drawn, and any older was a wrong guess.
    if (errands_.size() > 1) {
        errands_.pop_front();
    }
    errands_.push_back({view, std::async(std::launch::async, &LandScout::survey, this, view)});
}

SeenLand LandScout::find(const View& view) {
    const auto errand = std::ranges::find(errands_, view, &Errand::view);
    if (errand == errands_.end()) {
        return survey(view);
    }
    std::future<SeenLand> land = std::move(errand->land);
    errands_.erase(errand);
    return land.get();
}

SeenLand LandScout::survey(const View& view) const {
    SeenLand land{build_land_mesh(ground_, LandSight(view, quality_))};
    land.outline = outline_land(land.mesh, view);
    return land;
}

} // namespace flyover
