#include "world/roads/profile.h"

#include "world/features/feature_index.h"
#include "world/features/network.h"

#include <algorithm>
#include <queue>

namespace flyover {

namespace {

constexpr int grading_sweeps = 40;
constexpr int span_sweeps = 400;
constexpr float headroom_m = 5.5F;
constexpr float over_water_m = 2;
constexpr float approach_grade = 0.07F;
constexpr float stairs_grade = 0.5F;

struct Graph {
    Network network;
    /// Of each road's points; empty for a path that just lies on the ground.
    std::vector<std::vector<int>> nodes;
    std::vector<float> ground_m;
    /// How strongly the ground draws each node, against its neighbours. It is 0 within bridges and tunnels.
    std::vector<float> pull_per_m;
    std::vector<float> heights_m;
};

Graph graph_of(const std::vector<Road>& roads, const GroundHeights& ground) {
    Graph graph;
    for (const Road& road : roads) {
        graph.nodes.push_back(road.kind->evened_m > 0 || road.is_bridge ? graph.network.add(road.path)
                                                                        : std::vector<int>());
    }
    const int count = graph.network.node_count();
    graph.pull_per_m.resize(count);
    for (int node = 0; node < count; ++node) {
        const glm::dvec2& xz_m = graph.network.place_m(node);
        graph.ground_m.push_back(
            static_cast<float>(std::max(ground.land_m(xz_m), ground.water_m(xz_m) + over_water_m / 2)));
        // A span that leads to no road ends on the ground.
        graph.pull_per_m[node] = graph.network.links(node).size() == 1 ? 1 : 0;
    }
    for (std::size_t index = 0; index < roads.size(); ++index) {
        const Road& road = roads[index];
        for (std::size_t point = 1; !road.is_bridge && !road.is_tunnel && point < graph.nodes[index].size();
             ++point) {
            const float pull_per_m = (road.along_m[point] - road.along_m[point - 1]) /
                                     (2 * road.kind->evened_m * road.kind->evened_m);
            graph.pull_per_m[graph.nodes[index][point - 1]] += pull_per_m;
            graph.pull_per_m[graph.nodes[index][point]] += pull_per_m;
        }
    }
    graph.heights_m = graph.ground_m;
    return graph;
}

/// Gauss-Seidel on a stiff string that springs tie to the ground.
void relax(Graph& graph, const std::vector<int>& nodes, int sweeps) {
    constexpr float over_relaxation = 1.5F;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (const int node : nodes) {
            float weight = graph.pull_per_m[node];
            float sum_m = weight * (graph.ground_m[node] - graph.heights_m[node]);
            for (const Network::Link& link : graph.network.links(node)) {
                weight += 1 / link.length_m;
                sum_m += (graph.heights_m[link.node] - graph.heights_m[node]) / link.length_m;
            }
            graph.heights_m[node] += over_relaxation * sum_m / weight;
        }
    }
}

struct Underway {
    std::size_t road;
    Bounds box;
    Bounds bounds() const { return box; }
};

/// How far a bridge must rise to clear the water and the ways under it.
float shortfall_m(std::size_t index, const std::vector<Road>& roads, const FeatureIndex<Underway>& others,
                  const Graph& graph, const HeightAt& water_m) {
    const Road& bridge = roads[index];
    const std::vector<int>& own = graph.nodes[index];
    float most_m = 0;
    for (std::size_t point = 1; point < own.size(); ++point) {
        const glm::dvec2& from_m = bridge.path[point - 1];
        const glm::dvec2& to_m = bridge.path[point];
        const auto deck_m = [&](double share) {
            return glm::mix(graph.heights_m[own[point - 1]], graph.heights_m[own[point]], share);
        };
        for (const double share : {0.0, 0.5, 1.0}) {
            most_m = std::max(most_m, static_cast<float>(water_m(glm::mix(from_m, to_m, share))) +
                                          over_water_m - deck_m(share));
        }
        for (const Underway* other : others.touching(bounds_of(Path{from_m, to_m}))) {
            const Road& road = roads[other->road];
            for (std::size_t step = 1; road.layer < bridge.layer && step < road.path.size(); ++step) {
                if (const double share = crossing_share(from_m, to_m, road.path[step - 1], road.path[step]);
                    share > 1e-6 && share < 1 - 1e-6) {
                    const float under_m = graph.heights_m[graph.nodes[other->road][step]];
                    most_m = std::max(most_m, std::min(under_m + headroom_m - deck_m(share), 3 * headroom_m));
                }
            }
        }
    }
    return most_m;
}

/// A bridge is over the ground, whatever layer its tags give.
bool is_bridge_on(const Road& road, int layer) {
    return road.is_bridge && std::max(road.layer, 1) == layer;
}

void raise_bridges(const std::vector<Road>& roads, int layer, const HeightAt& water_m, Graph& graph) {
    std::vector<Underway> underways;
    for (std::size_t index = 0; index < roads.size(); ++index) {
        if (!roads[index].is_tunnel && roads[index].kind->evened_m > 0) {
            underways.push_back({index, bounds_of(roads[index].path)});
        }
    }
    const FeatureIndex others(std::move(underways));
    std::priority_queue<std::tuple<float, int, float>> waiting;
    for (std::size_t index = 0; index < roads.size(); ++index) {
        if (is_bridge_on(roads[index], layer)) {
            const float lift_m = shortfall_m(index, roads, others, graph, water_m);
            for (const int node : graph.nodes[index]) {
                waiting.emplace(lift_m, node,
                                roads[index].kind->evened_m > 0 ? approach_grade : stairs_grade);
            }
        }
    }
    std::vector<bool> is_raised(graph.heights_m.size());
    while (!waiting.empty() && std::get<0>(waiting.top()) > 0) {
        const auto [lift_m, node, grade] = waiting.top();
        waiting.pop();
        if (!is_raised[node]) {
            is_raised[node] = true;
            graph.heights_m[node] += lift_m;
            for (const Network::Link& link : graph.network.links(node)) {
                waiting.emplace(lift_m - grade * link.length_m, link.node, grade);
            }
        }
    }
}

} // namespace

void grade_roads(std::vector<Road>& roads, const GroundHeights& ground, const HeightAt& river_m) {
    Graph graph = graph_of(roads, ground);
    std::vector<int> all;
    std::vector<int> spanning;
    for (int node = 0; node < graph.network.node_count(); ++node) {
        all.push_back(node);
        if (graph.pull_per_m[node] == 0) {
            spanning.push_back(node);
        }
    }
    // Spans first, or the hill over a tunnel would pull its portals up.
    relax(graph, spanning, span_sweeps);
    relax(graph, all, grading_sweeps);
    relax(graph, spanning, span_sweeps);
    const HeightAt water_m = [&](const glm::dvec2& xz_m) {
        return std::max(ground.water_m(xz_m), river_m(xz_m));
    };
    for (int layer = 1; layer <= 5; ++layer) {
        if (std::ranges::any_of(roads, [&](const Road& road) { return is_bridge_on(road, layer); })) {
            raise_bridges(roads, layer, water_m, graph);
        }
    }
    for (std::size_t index = 0; index < roads.size(); ++index) {
        for (const int node : graph.nodes[index]) {
            roads[index].heights_m.push_back(graph.heights_m[node]);
        }
    }
}

} // namespace flyover
