#include "film/stills.h"

#include "film/in_order.h"
#include "tone/tone_map.h"

namespace flyover {

Picture still_picture(const Take& take) {
    return tone_map(take.rendered.radiance, {tone_gain(take.tone, take.reading(take.tone.metering))},
                    take.tone);
}

std::vector<Picture> render_stills(const World& world, const ShootOptions& options,
                                   const std::vector<int>& frames) {
    Shoot shoot(world, options, frames.size());
    std::vector<Picture> pictures;
    run_in_order(
        static_cast<int>(frames.size()), shoot.frames_in_flight(),
        [&](int index) { return shoot.draw(frames[index]); },
        [&](const Take& take) { pictures.push_back(still_picture(take)); });
    return pictures;
}

} // namespace flyover
