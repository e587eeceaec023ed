#include "render/land/tree_models.h"

#include "shaders/land/uniforms.h"
#include "world/tiles/noise.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace flyover {

namespace {

/// A crown made of lobes, each a limb that ends in clumps of leaves.
struct Habit {
    Sprite foliage;
    /// Where the crown starts, as a share of the height.
    float base;
    int lobes;
    float lobe_radius;
    int clumps_per_lobe;
    float clump_radius;
    /// The height of lobes and clumps over their width.
    float flatness;
    /// From -1 for a crown that is widest at its top to 1 for a cone.
    float taper;
    /// From 0 for a trunk that forks under the crown to 1 for one that runs to the top.
    float leader;
    float trunk_radius;
};

Habit habit_of(TreeKind kind) {
    using enum Sprite;
    // clang-format off
    switch (kind) {
    case TreeKind::pine:       return {needles,      0.42F, 15, 0.36F, 8,  0.3F,  0.65F, 0.25F, 1,     0.05F};
    case TreeKind::stone_pine: return {needles,      0.62F, 13, 0.32F, 11, 0.22F, 0.7F,  0.1F,  0.1F,  0.045F};
    case TreeKind::cypress:    return {needles,      0.03F, 30, 0.3F,  5,  0.42F, 1.9F,  0.95F, 1,     0.09F};
    case TreeKind::oak:        return {leaves,       0.1F,  19, 0.27F, 9,  0.19F, 0.85F, 0,     0.35F, 0.06F};
    case TreeKind::beech:      return {leaves,       0.08F, 24, 0.28F, 7,  0.21F, 0.75F, 0.2F,  0.6F,  0.052F};
    case TreeKind::maple:      return {leaves,       0.1F,  18, 0.31F, 9,  0.21F, 0.95F, 0.1F,  0.45F, 0.05F};
    case TreeKind::birch:      return {small_leaves, 0.22F, 17, 0.36F, 7,  0.3F,  1.35F, 0.3F,  0.95F, 0.042F};
    case TreeKind::poplar:     return {small_leaves, 0.1F,  22, 0.38F, 7,  0.36F, 1.6F,  0.15F, 0.9F,  0.085F};
    case TreeKind::holm_oak:   return {leaves,       0.16F, 15, 0.33F, 10, 0.21F, 0.85F, 0.1F,  0.15F, 0.055F};
    case TreeKind::olive:      return {small_leaves, 0.18F, 11, 0.35F, 10, 0.25F, 0.95F, 0,     0,     0.06F};
    case TreeKind::acacia:     return {small_leaves, 0.66F, 11, 0.33F, 11, 0.21F, 0.38F, -0.2F, -0.5F, 0.032F};
    case TreeKind::laurel:     return {leaves,       0.25F, 17, 0.33F, 10, 0.21F, 0.85F, -0.1F, 0.5F,  0.045F};
    case TreeKind::kapok:      return {leaves,       0.66F, 15, 0.26F, 12, 0.15F, 0.6F,  -0.1F, 0.05F, 0.045F};
    default:                   return {small_leaves, -0.1F, 7,  0.4F,  7,  0.38F, 0.9F,  0.3F,  0,     0.018F};
    }
    // clang-format on
}

class Grower {
public:
    Grower(TreeKind kind, int variant, bool is_bare)
        : model{.height = traits_of(kind).height_m / traits_of(kind).radius_m}, is_bare_(is_bare),
          seed_(land::hash(static_cast<int>(kind), variant, 600)) {
        if (kind == TreeKind::spruce) {
            grow_whorls(19, 7, 0.36F, 0.33F);
        } else if (kind == TreeKind::larch) {
            grow_whorls(17, 6, 0.1F, 0.27F);
        } else if (kind == TreeKind::palm) {
            grow_palm();
        } else {
            grow_lobes(habit_of(kind));
        }
    }

    TreeModel model;

private:
    static constexpr glm::vec3 up{0, 1, 0};
    /// Trunks go on below the foot, since the ground that is drawn may be finer than the one they stand on.
    static constexpr glm::vec3 root{0, -0.15F, 0};

    /// At most once in an expression, whose order differs between compilers and processors.
    float random() { return land::random_unit(draws_++, 0, seed_); }
    float spread() { return 2 * random() - 1; }
    static glm::vec3 around(float turns) { return {land::wave(turns), 0, land::wave(turns + 0.25F)}; }
    glm::vec3 direction_above(float least_sine) {
        const float sine = land::mix(least_sine, 1, random());
        return around(random()) * std::sqrt(1 - sine * sine) + up * sine;
    }

    void add(Sprite sprite, const glm::vec3& from, const glm::vec3& to, float half_width) {
        model.sprigs.push_back({sprite, (from + to) / 2.0F, (to - from) / 2.0F, half_width});
    }

    static glm::vec3 on_curve(const glm::vec3& from, const glm::vec3& bend, const glm::vec3& to, float t) {
        return glm::mix(glm::mix(from, bend, t), glm::mix(bend, to, t), t);
    }

    void add_limb(const glm::vec3& from, const glm::vec3& bend, const glm::vec3& to, glm::vec2 radii,
                  int pieces) {
        for (int piece = 0; piece < pieces; ++piece) {
            const auto at = [&](float part) {
                return (static_cast<float>(piece) + part) / static_cast<float>(pieces);
            };
            add(Sprite::limb, on_curve(from, bend, to, at(-0.03F)), on_curve(from, bend, to, at(1.03F)),
                land::mix(radii.x, radii.y, at(0.5F)));
        }
    }

    void grow_lobes(const Habit& habit) {
        model.clump_flatness = habit.flatness;
        const float margin = (0.7F * habit.lobe_radius + 0.6F * habit.clump_radius) * habit.flatness;
        const float base = (habit.base + 0.05F * spread()) * model.height;
        const float top = model.height - margin;
        const float fork =
            std::max(land::mix(base, top, habit.leader), 0.0F) * (habit.leader < 0 ? 0.55F : 1);
        const glm::vec3 trunk_top = up * fork + 0.1F * around(random());
        const glm::vec3 trunk_bend = up * (fork / 2) + 0.08F * around(random());
        add_limb(root, trunk_bend, trunk_top,
                 habit.trunk_radius * glm::vec2(0.95F, land::mix(0.6F, 0.15F, std::max(habit.leader, 0.0F))),
                 5);
        const glm::vec3 lopsided = 0.14F * around(random());
        for (int lobe = 0; lobe < habit.lobes; ++lobe) {
            // On a spiral down the outline from its top.
            const float down = (static_cast<float>(lobe) + 0.7F * random()) / static_cast<float>(habit.lobes);
            const float sine = 1 - 1.75F * down;
            const float reach = std::sqrt(1 - sine * sine) * (1 - 0.6F * habit.taper * (sine + 0.3F)) *
                                (1.04F - habit.lobe_radius - 0.3F * habit.clump_radius) *
                                (0.66F + 0.6F * random());
            const glm::vec3 out = around(0.382F * static_cast<float>(lobe) + 0.14F * random());
            const glm::vec3 centre =
                out * reach + lopsided * sine +
                up * (land::mix(top, std::min(base + 0.6F * margin, top), down) + 0.13F * spread());
            const float leaves_at = std::clamp((centre.y - 1.1F * reach) / std::max(fork, 0.01F), 0.0F, 1.0F);
            const glm::vec3 start = on_curve(root, trunk_bend, trunk_top,
                                             std::max(leaves_at, habit.leader > 0.3F ? 0.25F : 0.8F));
            add_limb(start,
                     glm::mix(start, centre, glm::vec3(0.65F, 0.35F, 0.65F)) + 0.07F * direction_above(-1),
                     centre, habit.trunk_radius * glm::vec2(0.34F, 0.1F), is_bare_ ? 3 : 2);
            grow_clumps(habit, centre, glm::normalize(centre - start + 0.1F * up));
        }
    }

    void grow_clumps(const Habit& habit, const glm::vec3& centre, const glm::vec3& outwards) {
        const float radius = habit.lobe_radius * (0.7F + 0.55F * random());
        for (int clump = 0; clump < habit.clumps_per_lobe; ++clump) {
            const glm::vec3 side = glm::normalize(direction_above(-0.6F) + 0.35F * outwards);
            const glm::vec3 reach =
                side * radius * glm::vec3(1, habit.flatness, 1) * (0.6F + 0.4F * random());
            const float size = habit.clump_radius * (0.75F + 0.5F * random());
            const glm::vec3 roll = glm::normalize(glm::cross(side, direction_above(-1)));
            if (is_bare_) {
                add(Sprite::twigs, centre - (0.3F + 1.5F * roll.x * roll.x) * outwards * radius,
                    centre + reach + size * glm::normalize(side + 0.8F * up), 1.4F * size);
            } else {
                model.sprigs.push_back({habit.foliage, centre + reach, roll * size, size, side});
            }
        }
    }

    /// Rings of boughs up a straight trunk. The low ones sag.
    void grow_whorls(int whorls, int boughs, float sag, float bough_width) {
        const glm::vec3 tip = up * model.height;
        add_limb(root, tip / 2.0F, 0.94F * tip, {0.05F, 0.003F}, 5);
        add(is_bare_ ? Sprite::twigs : Sprite::bough, tip - 0.4F * up, tip, 0.06F);
        const float lowest = 0.06F + 0.14F * random();
        const float fullness = 0.7F + 0.3F * random();
        for (int bough = 0; bough < whorls * boughs; ++bough) {
            const int whorl = bough / boughs;
            const float rise =
                std::pow((static_cast<float>(whorl) + 0.6F * random()) / static_cast<float>(whorls), 0.85F);
            const float length = std::pow(1 - rise, fullness) * (0.55F + 0.7F * random()) + 0.05F;
            const glm::vec3 out = around(0.382F * static_cast<float>(bough) + 0.1F * random());
            const glm::vec3 start = tip * land::mix(lowest, 0.99F, rise);
            const float slope = land::mix(-sag - 0.1F, 0.5F, rise * rise * rise) + 0.12F * spread();
            add(is_bare_ ? Sprite::twigs : Sprite::bough, start, start + length * (out + up * slope),
                (is_bare_ ? 0.5F : bough_width) * length + 0.03F);
            model.sprigs.back().facing = glm::normalize(out + 0.6F * up);
        }
    }

    void grow_palm() {
        const glm::vec3 way = around(random());
        const glm::vec3 lean = (0.15F + 0.3F * random()) * way;
        const glm::vec3 heart = lean + up * (model.height - 0.6F);
        add_limb(root, lean + up * (heart.y / 2), heart, {0.045F, 0.028F}, 6);
        constexpr int fronds = 22;
        constexpr std::array widths{0.08F, 0.14F, 0.13F, 0.08F};
        for (int frond = 0; frond < fronds; ++frond) {
            // New leaves stand up, and old ones hang.
            const float sine = 0.95F - 1.45F * (static_cast<float>(frond) + random()) / fronds;
            const glm::vec3 out = around(0.382F * static_cast<float>(frond) + 0.06F * random());
            glm::vec3 heading = out * std::sqrt(1 - sine * sine) + up * sine;
            glm::vec3 place = heart;
            const float piece = 0.23F + 0.05F * random();
            for (const float width : widths) {
                add(Sprite::frond, place, place + 1.45F * piece * heading, width);
                model.sprigs.back().facing = glm::normalize(1.3F * out + up);
                model.sprigs.back().exposure = 0.8F + 0.35F * sine;
                place += piece * heading;
                heading = glm::normalize(heading - 0.36F * up + 0.05F * out);
            }
        }
    }

    bool is_bare_;
    std::uint32_t seed_;
    int draws_ = 0;
};

/// Finds what each sprig sees of the open air past the others, along both ways of each axis.
void shade_sprigs(std::vector<Sprig>& sprigs) {
    constexpr std::array<float, sprite_count> opacities{0.62F, 0.45F, 0.52F, 0.55F, 0.7F, 0.04F, 0};
    std::vector<glm::vec4> blockers;
    for (const Sprig& sprig : sprigs) {
        if (sprig.sprite != Sprite::limb) {
            blockers.emplace_back(sprig.centre, opacities[static_cast<int>(sprig.sprite)] * sprig.half_width *
                                                    glm::length(sprig.axis));
        }
    }
    int index = 0;
    float sum = 0;
    float sum_of_squares = 0;
    for (Sprig& sprig : sprigs) {
        // What shows of a bough is its outer part.
        const glm::vec3 place =
            sprig.centre + (sprig.sprite == Sprite::bough ? 0.5F * sprig.axis : glm::vec3(0));
        glm::vec3 ahead(0);
        glm::vec3 behind(0);
        for (const glm::vec4& blocker : blockers) {
            const glm::vec3 offset = glm::vec3(blocker) - place;
            const float square = glm::dot(offset, offset) + blocker.w;
            const glm::vec3 hidden = offset * glm::abs(offset) * (1.5F * blocker.w / (square * square));
            ahead += glm::max(hidden, 0.0F);
            behind -= glm::min(hidden, 0.0F);
        }
        ahead = glm::exp(-ahead);
        behind = glm::exp(-behind);
        const float open = 0.06F + 0.44F * ahead.y + 0.14F * (ahead.x + ahead.z + behind.x + behind.z);
        // Wood is mostly in the shade of the leaves around it.
        sprig.exposure = sprig.sprite == Sprite::limb
                             ? 0.62F * open * open
                             : sprig.exposure * open * (1 + 0.22F * land::random_signed(index++, 0, 620));
        if (sprig.sprite != Sprite::limb) {
            sprig.facing = glm::normalize(0.55F * sprig.facing + ahead - behind + glm::vec3(0, 1e-3F, 0));
            sum += sprig.exposure;
            sum_of_squares += sprig.exposure * sprig.exposure;
        }
    }
    // The more exposed a sprig, the more it shows. All kinds then show the same mean, which is the canopy's.
    // A bough's picture has its dark root in it.
    for (Sprig& sprig : sprigs) {
        sprig.exposure *= (sprig.sprite == Sprite::bough ? 0.88F : 0.74F) * sum / sum_of_squares;
    }
}

} // namespace

TreeModel grow_tree(TreeKind kind, int variant, bool is_bare) {
    TreeModel model = Grower(kind, variant, is_bare).model;
    shade_sprigs(model.sprigs);
    float lowest = model.height;
    for (const Sprig& sprig : model.sprigs) {
        lowest = sprig.sprite == Sprite::limb ? lowest : std::min(lowest, sprig.centre.y);
    }
    model.crown_middle = (lowest + model.height) / 2;
    model.crown_half_height = (model.height - lowest) / 2;
    const bool is_cone = kind == TreeKind::spruce || kind == TreeKind::larch;
    model.crown_surface = model.crown_middle + (is_cone ? -0.05F : 0.5F) * model.crown_half_height;
    return model;
}

SprigCard::SprigCard(const Sprig& sprig, float clump_flatness, const glm::vec3& to_eye, float pixel) {
    const bool is_round = is_clump(sprig.sprite);
    along = sprig.axis - to_eye * glm::dot(sprig.axis, to_eye);
    if (is_round) {
        // The least turn from the way it faces, so that it never spins while it can be seen.
        const glm::vec3 flat = sprig.axis - sprig.facing * glm::dot(sprig.axis, sprig.facing);
        along = flat - (sprig.facing + to_eye) *
                           (glm::dot(flat, to_eye) / (1.001F + glm::dot(sprig.facing, to_eye)));
        along -= to_eye * glm::dot(along, to_eye);
    }
    const float seen_length = glm::length(along) + 1e-9F;
    const glm::vec3 top = along / seen_length;
    const glm::vec3 right = glm::cross(top, to_eye);
    across = right * sprig.half_width;
    tilt = 0.62F * glm::vec2(glm::dot(sprig.facing, right), glm::dot(sprig.facing, top));
    if (is_round) {
        const glm::vec3 upright = glm::vec3(0, 1, 0) - to_eye * to_eye.y;
        const auto flattened = [&](const glm::vec3& half) {
            return half + upright * half.y * (clump_flatness - 1);
        };
        along = flattened(top * sprig.half_width);
        across = flattened(across);
    } else if (sprig.sprite == Sprite::limb) {
        // Its edges fade over a pixel, and one that is thinner than that only grows faint.
        const float half_width = std::max(sprig.half_width, pixel / 2);
        across = right * (half_width + pixel / 2);
        along += top * (pixel / 2);
        opacity = sprig.half_width / half_width;
        tilt = glm::vec2(0);
    } else {
        // From its end it is still as thick as it is wide.
        along = top * std::max(seen_length, 0.7F * sprig.half_width);
    }
}

int tree_mip(float size_px) {
    // Mip levels change when texels are this much smaller than pixels.
    constexpr float sharpness = 1.5F;
    return std::clamp(impostor_px_log2 - std::ilogb(sharpness * size_px), 0, impostor_px_log2 - 1);
}

} // namespace flyover
