#include "world/map/rings.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace flyover {

namespace {

/// Mending compares every loose end with every other.
constexpr std::size_t most_loose_pieces = 2000;

bool is_ring(const Path& path) {
    return path.size() > 3 && path.front() == path.back();
}

/// `may_reverse` is false for pieces whose direction means something.
std::vector<Path> joined_end_to_end(std::vector<Path> pieces, bool may_reverse) {
    std::multimap<std::pair<double, double>, std::size_t> ends;
    for (std::size_t index = 0; pieces.size() > 1 && index < pieces.size(); ++index) {
        if (!is_ring(pieces[index])) {
            ends.insert({{pieces[index].front().x, pieces[index].front().y}, index});
            ends.insert({{pieces[index].back().x, pieces[index].back().y}, index});
        }
    }
    std::vector<Path> chains;
    for (Path& piece : pieces) {
        Path chain = std::exchange(piece, {});
        // Once forwards and once backwards, which leaves it the way round that it was.
        for (const bool is_forwards : {true, false}) {
            while (!chain.empty() && !is_ring(chain)) {
                const auto [first, last] = ends.equal_range({chain.back().x, chain.back().y});
                const auto next = std::find_if(first, last, [&](const auto& end) {
                    const Path& other = pieces[end.second];
                    return !other.empty() &&
                           (may_reverse || (is_forwards ? other.front() : other.back()) == chain.back());
                });
                if (next == last) {
                    break;
                }
                Path more = std::exchange(pieces[next->second], {});
                if (more.front() != chain.back()) {
                    std::ranges::reverse(more);
                }
                chain.insert(chain.end(), more.begin() + 1, more.end());
            }
            std::ranges::reverse(chain);
        }
        if (chain.size() > 1) {
            chains.push_back(std::move(chain));
        }
    }
    return chains;
}

/// The point of a rectangle's edge that is nearest to a place.
struct EdgePoint {
    EdgePoint(const Bounds& box, const glm::dvec2& near_m) : xz_m(box.nearest_m(near_m)) {
        const std::array<double, 4> gaps_m{xz_m.y - box.least_m.y, box.most_m.x - xz_m.x,
                                           box.most_m.y - xz_m.y, xz_m.x - box.least_m.x};
        const auto side = static_cast<int>(std::ranges::min_element(gaps_m) - gaps_m.begin());
        const glm::dvec2 share = (xz_m - box.least_m) / glm::max(box.size_m(), 1e-9);
        inside_m = gaps_m[side];
        sides = side + 0.999 * std::array{share.x, share.y, 1 - share.x, 1 - share.y}[side];
        xz_m[1 - side % 2] = (side == 0 || side == 3 ? box.least_m : box.most_m)[1 - side % 2];
    }

    double sides_to(const EdgePoint& other) const {
        return other.sides - sides + (other.sides < sides ? 4 : 0);
    }

    glm::dvec2 xz_m;
    /// Clockwise from the north-west corner, from 0 to 4.
    double sides;
    double inside_m;
};

/// Clockwise from the north-west corner.
Path ring_of_box(const Bounds& box) {
    return {
        box.least_m, {box.most_m.x, box.least_m.y}, box.most_m, {box.least_m.x, box.most_m.y}, box.least_m};
}

Path clockwise_edge(const Bounds& box, const EdgePoint& from, const EdgePoint& to) {
    const Path corners = ring_of_box(box);
    Path path{from.xz_m};
    for (int corner = static_cast<int>(from.sides) + 1; corner < from.sides + from.sides_to(to); ++corner) {
        path.push_back(corners[corner % 4]);
    }
    path.push_back(to.xz_m);
    return path;
}

/// The points to put between two loose ends.
Path bridge_gap(const glm::dvec2& from_m, const glm::dvec2& to_m, const Bounds& extent) {
    const EdgePoint from(extent, from_m);
    const EdgePoint to(extent, to_m);
    if (static_cast<int>(from.sides) == static_cast<int>(to.sides) ||
        glm::distance(from_m, to_m) < 3 * (from.inside_m + to.inside_m)) {
        return {};
    }
    if (from.sides_to(to) < 2) {
        return clockwise_edge(extent, from, to);
    }
    const Path back = clockwise_edge(extent, to, from);
    return {back.rbegin(), back.rend()};
}

/// Moves the rings of `chains` to the end of `closed`.
void take_rings(std::vector<Path>& chains, std::vector<Path>& closed) {
    const auto rings = std::stable_partition(chains.begin(), chains.end(), std::not_fn(is_ring));
    std::move(rings, chains.end(), std::back_inserter(closed));
    chains.erase(rings, chains.end());
    chains.resize(std::min(chains.size(), most_loose_pieces));
}

/// Follows each open chain by the one that `cost` prefers, with `between` them, until it prefers the chain's
/// own start.
template <typename Cost, typename Between>
void close_chains(std::vector<Path> open, bool may_reverse, const Cost& cost, const Between& between,
                  std::vector<Path>& closed) {
    while (!open.empty()) {
        Path& ring = open.back();
        for (auto other = open.begin(); may_reverse && other != open.end() - 1; ++other) {
            if (cost(ring.back(), other->back()) < cost(ring.back(), other->front())) {
                std::ranges::reverse(*other);
            }
        }
        const auto next = std::ranges::min_element(
            open, {}, [&](const Path& other) { return cost(ring.back(), other.front()); });
        std::ranges::copy(between(ring.back(), next->front()), std::back_inserter(ring));
        if (&*next == &ring) {
            ring.push_back(ring.front());
            closed.push_back(std::move(ring));
        } else {
            ring.insert(ring.end(), next->begin(), next->end());
        }
        open.erase(next);
    }
}

} // namespace

Rings close_rings(std::vector<Path> pieces, const Bounds& extent) {
    std::erase_if(pieces, [](const Path& piece) { return piece.size() < 2; });
    Rings rings;
    std::vector<Path> open = joined_end_to_end(std::move(pieces), true);
    take_rings(open, rings.closed);
    rings.were_mended = !open.empty();
    close_chains(
        std::move(open), true,
        [](const glm::dvec2& from_m, const glm::dvec2& to_m) { return glm::distance(from_m, to_m); },
        [&](const glm::dvec2& from_m, const glm::dvec2& to_m) { return bridge_gap(from_m, to_m, extent); },
        rings.closed);
    return rings;
}

Area sea_beside(std::vector<Path> coastlines, const Bounds& frame) {
    // A gap this short is a slip of the mapper's, or a node that the extract dropped.
    constexpr double longest_slip_m = 100;
    Area sea;
    sea.bounds = frame;
    std::vector<Path> open = joined_end_to_end(std::move(coastlines), false);
    take_rings(open, sea.rings);
    const auto is_slip = [](const glm::dvec2& from_m, const glm::dvec2& to_m) {
        return glm::distance(from_m, to_m) < longest_slip_m;
    };
    close_chains(
        std::move(open), false,
        [&](const glm::dvec2& from_m, const glm::dvec2& to_m) {
            return is_slip(from_m, to_m) ? -1 / (1 + glm::distance(from_m, to_m))
                                         : EdgePoint(frame, from_m).sides_to({frame, to_m});
        },
        [&](const glm::dvec2& from_m, const glm::dvec2& to_m) {
            return is_slip(from_m, to_m) ? Path() : clockwise_edge(frame, {frame, from_m}, {frame, to_m});
        },
        sea.rings);
    for (const Path& ring : sea.rings) {
        sea.size_m2 += signed_area_m2(ring);
    }
    // Islands alone have sea all around them.
    if (sea.size_m2 < 0) {
        sea.rings.push_back(ring_of_box(frame));
        sea.size_m2 += signed_area_m2(sea.rings.back());
    }
    return sea;
}

} // namespace flyover
