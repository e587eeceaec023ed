#include "world/cover/cover_noise.h"

#include "world/tiles/noise.h"

#include <array>

namespace flyover {
namespace {

/// The strength of each level's octave, from 12.5 cm to 16 km.
using Octaves = std::array<float, top_level + 1>;

// clang-format off
//                             .125  .25   .5    1     2     4     8     16    32    64    128   256   512   1k    2k    4k    8k    16k
constexpr Octaves patch_octaves {0,    0,    0,    0,    0,    .1F,  .2F,  .3F,  .42F, .55F, .7F,  .75F, .72F, .65F, .6F,  .5F,  .4F,  .3F};
constexpr Octaves tone_octaves  {1,    .9F,  .8F,  .7F,  .6F,  .6F,  .55F, .5F,  .45F, .4F,  .35F, .3F,  .3F,  .25F, .25F, .25F, .25F, .25F};
constexpr Octaves hue_octaves   {.35F, .35F, .35F, .35F, .35F, .4F,  .45F, .5F,  .55F, .6F,  .6F,  .55F, .45F, .35F, .3F,  .3F,  .3F,  .4F};
constexpr Octaves ragged_octaves{.3F,  .4F,  .5F,  .6F,  .7F,  .75F, .75F, .7F,  .65F, .55F, .4F,  .3F,  .2F,  0,    0,    0,    0,    0};
// clang-format on

/// Whole countries of woods or steppe, which only an orbit sees. Near the origin the scene's own shares hold.
Field countries(const TileAddress& address, float strength, std::uint32_t salt) {
    constexpr double country_m = 420'000;
    Field field(0);
    for (int row = Field::first; strength > 0 && row <= Field::last; ++row) {
        for (int column = Field::first; column <= Field::last; ++column) {
            const glm::dvec2 place_m = address.position_m(column, row);
            field[row][column] =
                strength * land::ramp(70'000, 300'000, static_cast<float>(std::hypot(place_m.x, place_m.y))) *
                land::fractal_noise(place_m / country_m, salt, 4, 0.65F);
        }
    }
    return field;
}

} // namespace

NoiseTile bake_noise(const TileAddress& address, const NoiseTile* parent, std::uint32_t seed,
                     bool invents_countries) {
    const auto refine = [&](PackedField NoiseTile::*field, const Octaves& octaves, float by_country,
                            int use) {
        Field sum = parent != nullptr ? upsample(parent->*field, address)
                                      : countries(address, invents_countries ? by_country : 0,
                                                  land::salted(seed, use - 100));
        add_octave(sum, address, octaves[address.level], land::salted(seed, use + address.level));
        return pack(sum);
    };
    return {refine(&NoiseTile::patch, patch_octaves, 3, 300), refine(&NoiseTile::tone, tone_octaves, 0, 320),
            refine(&NoiseTile::hue, hue_octaves, 5, 340), refine(&NoiseTile::ragged, ragged_octaves, 0, 360)};
}

} // namespace flyover
