#include "world/motion/follow_heading.h"

#include <array>

namespace flyover {
namespace {

constexpr int heading_count = 36;
constexpr double heading_step_deg = 360.0 / heading_count;
constexpr double price_of_a_turn_s = 0.65;

int wrapped_heading(int index) {
    return (index % heading_count + heading_count) % heading_count;
}

} // namespace

// Viterbi's algorithm, over a lattice in which each step keeps the heading or turns to a neighbour.
Series<double> plan_headings(double duration_s, const std::function<double(double, double)>& cost) {
    const TimeGrid grid{std::max(0.5, duration_s / 1200),
                        static_cast<std::size_t>(std::min(duration_s * 2, 1200.0)) + 2};
    std::array<double, heading_count> totals{};
    std::vector<std::array<int, heading_count>> turns(grid.count);
    for (std::size_t step = 0; step < grid.count; ++step) {
        const std::array<double, heading_count> before = totals;
        for (int heading = 0; heading < heading_count; ++heading) {
            for (const int turn : {-1, 1}) {
                const double total = before[wrapped_heading(heading - turn)] + price_of_a_turn_s;
                if (total < totals[heading]) {
                    totals[heading] = total;
                    turns[step][heading] = turn;
                }
            }
            totals[heading] += cost(grid.time_s(step), heading * heading_step_deg) * grid.step_s;
        }
    }
    std::vector<double> headings_deg(grid.count);
    auto heading = static_cast<int>(std::ranges::min_element(totals) - totals.begin());
    for (std::size_t step = grid.count; step-- > 0;) {
        headings_deg[step] = heading * heading_step_deg;
        heading -= turns[step][wrapped_heading(heading)];
    }
    return Series(grid.step_s, std::move(headings_deg)).smoothed(9 * grid.step_s);
}

} // namespace flyover
