#include "world/waterways/river_network.h"

#include <gtest/gtest.h>

namespace flyover {
namespace {

TEST(LayRivers, EveryOutlineOfAnAreaGivesBanksAndItsIslandsDoNot) {
    const auto reach = [](double x_m, double half_width_m) {
        return Path{{x_m - half_width_m, -500},
                    {x_m + half_width_m, -500},
                    {x_m + half_width_m, 500},
                    {x_m - half_width_m, 500},
                    {x_m - half_width_m, -500}};
    };
    const Map map{
        {{.tags = {{"water", "river"}},
          .shape = MapShape::area,
          .area = Area({reach(0, 20), reach(900, 60)}, {reach(920, 5)})},
         {.tags = {{"waterway", "river"}}, .shape = MapShape::line, .path = {{900, -400}, {900, 400}}}}};
    const GroundHeights plain{[](const glm::dvec2&) { return 100.0; }, [](const glm::dvec2&) { return 0.0; }};
    EXPECT_NEAR(lay_rivers(map, plain, 0).at(0).usual_width_m, 120, 0.01);
}

} // namespace
} // namespace flyover
