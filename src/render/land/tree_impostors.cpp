#include "render/land/tree_impostors.h"

#include "core/parallel.h"
#include "shaders/land/uniforms.h"
#include "world/tiles/noise.h"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/type_precision.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>

namespace flyover {

namespace {

constexpr int impostor_px = 1 << impostor_px_log2;
/// Coarser mip levels are reduced from this one. It and each finer one are drawn on their own.
constexpr int coarsest_drawn_mip = 2;

glm::vec3 eye_of(const Impostor& impostor) {
    return {0, impostor.sine, impostor.cosine};
}

glm::vec2 projected(const Impostor& impostor, const glm::vec3& vector) {
    return {vector.x, vector.y * impostor.cosine - vector.z * impostor.sine};
}

Impostor frame_model(const TreeModel& model, int elevation) {
    const float elevation_rad = glm::half_pi<float>() * static_cast<float>(elevation) / (tree_elevations - 1);
    Impostor impostor{.cosine = std::cos(elevation_rad), .sine = std::sin(elevation_rad)};
    glm::vec2 least(0);
    glm::vec2 most(0);
    for (const Sprig& sprig : model.sprigs) {
        const glm::vec2 centre = projected(impostor, sprig.centre - glm::vec3(0, model.crown_middle, 0));
        const glm::vec2 reach =
            is_clump(sprig.sprite)
                ? 0.85F * sprig.half_width * glm::vec2(1, land::mix(model.clump_flatness, 1, impostor.sine))
                : glm::max(glm::abs(projected(impostor, sprig.axis)), sprig.half_width);
        least = glm::min(least, centre - reach);
        most = glm::max(most, centre + reach);
    }
    impostor.centre = (least + most) / 2.0F;
    impostor.half_size = (most - least) / 2.0F;
    return impostor;
}

/// Lays a sprig under what the picture already has.
void draw_behind(const Sprig& sprig, const TreeModel& model, const Impostor& impostor, TreePicture& picture) {
    const float half_px = 0.5F * static_cast<float>(picture.size_px);
    const glm::vec2 px_per_unit = half_px / impostor.half_size;
    const SprigCard card(sprig, model.clump_flatness, eye_of(impostor), 1 / px_per_unit.x);
    const glm::mat2 axes(projected(impostor, card.across), projected(impostor, card.along));
    const glm::mat2 axes_px(axes[0] * px_per_unit, axes[1] * px_per_unit);
    if (std::abs(glm::determinant(axes_px)) < 1e-4F) {
        return;
    }
    const glm::mat2 sprite_from_px = glm::inverse(axes_px);
    const glm::mat2 turn(glm::normalize(axes[0]), glm::normalize(axes[1]));
    const glm::vec2 centre_px =
        (projected(impostor, sprig.centre - glm::vec3(0, model.crown_middle, 0)) - impostor.centre) *
            px_per_unit +
        half_px;
    const glm::vec2 half_size_px(glm::length(axes_px[0]), glm::length(axes_px[1]));
    const TreePicture& sprite =
        sprite_mips(sprig.sprite)[tree_mip(3 * std::sqrt(half_size_px.x * half_size_px.y))];
    const glm::vec2 reach_px = glm::abs(axes_px[0]) + glm::abs(axes_px[1]);
    const glm::ivec2 first = glm::max(glm::ivec2(centre_px - reach_px + 0.5F), 0);
    const glm::ivec2 past = glm::min(glm::ivec2(centre_px + reach_px + 0.5F), picture.size_px);
    const bool is_limb = sprig.sprite == Sprite::limb;
    for (int y = first.y; y < past.y; ++y) {
        for (int x = first.x; x < past.x; ++x) {
            glm::vec4& texel = picture.texels[y * picture.size_px + x];
            const glm::vec2 place = sprite_from_px * (glm::vec2(x, y) + 0.5F - centre_px);
            const glm::vec2 inside_px = (1.0F - glm::abs(place)) * half_size_px;
            if (texel.a > 0.97F || inside_px.x < 1e-3F || inside_px.y < 1e-3F) {
                continue;
            }
            const glm::ivec2 at((place + 1.0F) * (0.5F * static_cast<float>(sprite.size_px)));
            const glm::vec4& leaves = sprite.texels[at.y * sprite.size_px + at.x];
            const float rim = is_limb ? std::min(inside_px.x, 1.0F) * std::min(inside_px.y, 1.0F) : 1;
            texel += (1 - texel.a) * card.opacity * rim *
                     glm::vec4(turn * (sprite_tilt_share * glm::vec2(leaves) + card.tilt * leaves.a),
                               leaves.b * sprig.exposure, leaves.a);
        }
    }
}

TreePicture photograph(const TreeModel& model, const Impostor& impostor, int mip) {
    std::vector<Sprig> nearest_first = model.sprigs;
    std::ranges::stable_sort(nearest_first, std::greater(),
                             [&](const Sprig& sprig) { return glm::dot(sprig.centre, eye_of(impostor)); });
    TreePicture picture(impostor_px >> mip);
    for (const Sprig& sprig : nearest_first) {
        draw_behind(sprig, model, impostor, picture);
    }
    return picture;
}

} // namespace

TreeShape& TreeImpostors::shape(TreeKind kind, int variant, bool is_bare) {
    auto& shape = shapes_[2 * (static_cast<int>(kind) * tree_variants + variant) + (is_bare ? 1 : 0)];
    if (!shape) {
        shape = std::make_unique<TreeShape>(TreeShape{grow_tree(kind, variant, is_bare), {}});
        for (int elevation = 0; elevation < tree_elevations; ++elevation) {
            shape->impostors[elevation] = frame_model(shape->model, elevation);
        }
    }
    return *shape;
}

const Impostor& TreeImpostors::use(TreeShape& shape, int elevation, int mip) {
    Impostor& impostor = shape.impostors[elevation];
    if (mip < impostor.wanted_mip) {
        impostor.layer = impostor.layer > 0 ? impostor.layer : layer_count_++;
        if (impostor.wanted_mip == impostor.held_mip) {
            due_.emplace_back(&shape.model, &impostor);
        }
        impostor.wanted_mip = std::min(mip, coarsest_drawn_mip);
    }
    return impostor;
}

void TreeImpostors::complete() {
    if (capacity_ < layer_count_) {
        make_room();
    }
    std::vector<std::vector<TreePicture>> pictures(due_.size());
    parallel_for(static_cast<int>(due_.size()), [&](int index) {
        const Impostor& impostor = *due_[index].second;
        std::vector<TreePicture>& mips = pictures[index];
        for (int mip = impostor.wanted_mip; mip < std::min(impostor.held_mip, impostor_px_log2); ++mip) {
            mips.push_back(mip > coarsest_drawn_mip ? mips.back().halved()
                                                    : photograph(*due_[index].first, impostor, mip));
        }
    });
    for (std::size_t index = 0; index < due_.size(); ++index) {
        Impostor& impostor = *due_[index].second;
        for (const TreePicture& picture : pictures[index]) {
            upload(impostor.layer, picture);
        }
        impostor.held_mip = impostor.wanted_mip;
    }
    due_.clear();
}

void TreeImpostors::make_room() {
    constexpr int spare_layers = 24;
    texture_.enlarge({.format = GL_RGBA8,
                      .width = impostor_px,
                      .height = impostor_px,
                      .depth = layer_count_ + spare_layers,
                      .target = GL_TEXTURE_2D_ARRAY,
                      .mip_levels = impostor_px_log2});
    glTextureParameteri(texture_.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    for (int sprite = 0; capacity_ == 0 && sprite < sprite_count; ++sprite) {
        for (int mip = 0; mip < impostor_px_log2; ++mip) {
            upload(sprite, sprite_mips(static_cast<Sprite>(sprite))[mip]);
        }
    }
    capacity_ = layer_count_ + spare_layers;
}

void TreeImpostors::upload(int layer, const TreePicture& picture) {
    std::vector<glm::u8vec4> bytes(picture.texels.size());
    std::ranges::transform(picture.texels, bytes.begin(), [](const glm::vec4& texel) {
        const glm::vec4 moved((glm::vec2(texel) + texel.a) / 2.0F, texel.b, texel.a);
        return glm::u8vec4(glm::clamp(moved, 0.0F, texel.a) * 255.0F + 0.5F);
    });
    texture_.upload_box({0, 0, layer}, {picture.size_px, picture.size_px, 1}, GL_RGBA, GL_UNSIGNED_BYTE,
                        bytes.data(),
                        impostor_px_log2 - std::countr_zero(static_cast<unsigned>(picture.size_px)));
}

} // namespace flyover
