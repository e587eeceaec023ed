#include "render/land/tree_sprites.h"

#include "shaders/land/uniforms.h"
#include "world/tiles/noise.h"

#include <glm/geometric.hpp>

#include <array>

namespace flyover {

namespace {

/// Paints from back to front, on a square from -1 to 1.
class SpritePainter {
public:
    explicit SpritePainter(Sprite sprite) : seed_(land::salted(static_cast<std::uint32_t>(sprite), 610)) {
        switch (sprite) {
        case Sprite::leaves:
            clump(17, 40, 0.075F, 0.026F);
            break;
        case Sprite::small_leaves:
            clump(26, 46, 0.045F, 0.016F);
            break;
        case Sprite::needles:
            clump(22, 60, 0.15F, 0.009F);
            break;
        case Sprite::bough:
            bough();
            break;
        case Sprite::frond:
            frond();
            break;
        case Sprite::twigs:
            twig({0, -0.97F}, 0, 0.62F, 4);
            break;
        case Sprite::limb:
            limb();
            break;
        }
    }

    TreePicture picture{1 << impostor_px_log2};

private:
    /// At most once in an expression, whose order differs between compilers and processors.
    float random() { return land::random_unit(draws_++, 0, seed_); }
    float spread() { return 2 * random() - 1; }
    /// Clockwise from straight up.
    static glm::vec2 heading(float turns) { return {land::wave(turns), land::wave(turns + 0.25F)}; }
    glm::vec2 in_disc() {
        const float radius = std::sqrt(random());
        return radius * heading(random());
    }

    void stroke(const glm::vec2& from, const glm::vec2& to, float radius, const glm::vec2& tilt,
                float exposure) {
        const float px = 0.5F * static_cast<float>(picture.size_px);
        const glm::ivec2 first = glm::max(glm::ivec2((glm::min(from, to) - radius + 1.0F) * px - 0.5F), 0);
        const glm::ivec2 last =
            glm::min(glm::ivec2((glm::max(from, to) + radius + 1.0F) * px + 0.5F), picture.size_px - 1);
        const glm::vec2 span = to - from;
        const glm::vec2 per_span = span / (glm::dot(span, span) + 1e-9F);
        const glm::vec4 paint(tilt / std::max(glm::length(tilt), 1.0F), land::saturate(exposure), 1);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const glm::vec2 place = (glm::vec2(x, y) + 0.5F) / px - 1.0F - from;
                const float apart = glm::distance(place, span * land::saturate(glm::dot(place, per_span)));
                glm::vec4& texel = picture.texels[y * picture.size_px + x];
                texel += (paint - texel) *
                         std::clamp(0.5F + (radius - apart) * px, 0.0F, std::min(2 * radius * px, 1.0F));
            }
        }
    }

    /// Tufts of leaves. Those behind are darker.
    void clump(int tufts, int leaves, float leaf_length, float leaf_radius) {
        for (int tuft = 0; tuft < tufts; ++tuft) {
            const float front = static_cast<float>(tuft) / static_cast<float>(tufts);
            const float size = 0.13F + 0.14F * random();
            const float reach = 0.7F + 0.3F * random();
            const glm::vec2 centre = heading(0.382F * static_cast<float>(tuft) + 0.1F * random()) *
                                     (0.93F - size) * std::sqrt(1 - front) * reach;
            const float lightness = 0.42F + 0.55F * front + 0.22F * spread();
            for (int leaf = 0; leaf < leaves; ++leaf) {
                const glm::vec2 out = in_disc();
                const glm::vec2 along = 0.5F * leaf_length * glm::normalize(out + 0.7F * heading(random()));
                const glm::vec2 place = centre + size * out;
                const glm::vec2 tilt = 0.55F * centre + 0.4F * out + 0.7F * in_disc();
                stroke(place - along * 0.7F, place + along * 0.7F, leaf_radius, tilt,
                       lightness * (0.55F + 0.6F * static_cast<float>(leaf) / static_cast<float>(leaves)));
            }
        }
    }

    /// A conifer's, whose shoots lean towards its tip and are lightest at their ends.
    void bough() {
        stroke({0, -0.97F}, {0, 0.9F}, 0.02F, {0, 0}, 0.25F);
        constexpr int shoots = 32;
        for (int shoot = 0; shoot < shoots; ++shoot) {
            const float along = static_cast<float>(shoot) / shoots;
            const float side = shoot % 2 == 0 ? 1.0F : -1.0F;
            const glm::vec2 root(0, 1.7F * along - 0.88F);
            const glm::vec2 out = heading(side * (0.17F - 0.04F * along + 0.025F * spread()));
            const float length =
                std::min(0.35F + 2.6F * along, 1.75F * (1.06F - along)) * (0.45F + 0.5F * random());
            const float lightness = 0.08F + 0.75F * along + 0.16F * spread();
            for (float done = 0; done < length;) {
                const glm::vec2 place = root + out * done;
                const glm::vec2 needles = 0.11F * glm::normalize(out + 0.9F * in_disc());
                stroke(place, place + needles, 0.02F,
                       glm::vec2(0.6F * place.x, 0.4F * place.y) + 0.55F * in_disc(),
                       lightness + 0.45F * done / length);
                done += 0.028F;
            }
        }
    }

    /// A length of a palm's leaf, whose leaflets reach over the next.
    void frond() {
        constexpr int leaflets = 22;
        for (int leaflet = 0; leaflet < leaflets; ++leaflet) {
            const float side = leaflet % 2 == 0 ? 1.0F : -1.0F;
            const glm::vec2 root(0, 1.3F * static_cast<float>(leaflet) / leaflets - 0.95F);
            const float rise = 0.5F + 0.08F * spread();
            const glm::vec2 span(side * (0.82F + 0.12F * spread()), rise);
            const glm::vec2 tilt(0.65F * side, 0.3F * spread());
            const float lightness = 0.75F + 0.2F * spread();
            stroke(root, root + span, 0.03F, tilt, 0.65F * lightness);
            stroke(root, root + 0.6F * span, 0.05F, tilt, lightness);
        }
        stroke({0, -0.97F}, {0, 0.42F}, 0.05F, {0, 0}, 1);
    }

    void twig(const glm::vec2& root, float turns, float length, int forks) {
        const glm::vec2 tip = root + length * heading(turns);
        if (glm::length(tip) > 0.99F) {
            return;
        }
        const float lightness = 0.8F + 0.2F * spread();
        stroke(root, tip, 0.002F + 0.003F * static_cast<float>(forks), 0.6F * in_disc(), lightness);
        for (int fork = -1; forks > 0 && fork <= 1; ++fork) {
            const glm::vec2 start = fork == 0 ? tip : glm::mix(root, tip, 0.3F + 0.7F * random());
            const float turn = 0.1F * static_cast<float>(fork) + 0.05F * spread();
            twig(start, turns + turn, length * (0.6F + 0.22F * random()), forks - 1);
        }
    }

    void limb() {
        for (int x = 0; x < picture.size_px; ++x) {
            const float across = 2 * (static_cast<float>(x) + 0.5F) / static_cast<float>(picture.size_px) - 1;
            for (int y = 0; y < picture.size_px; ++y) {
                picture.texels[y * picture.size_px + x] = {
                    across, 0, 0.8F + 0.2F * land::random_signed(x / 16, y / 4, seed_), 1};
            }
        }
    }

    std::uint32_t seed_;
    int draws_ = 0;
};

} // namespace

const std::vector<TreePicture>& sprite_mips(Sprite sprite) {
    static const auto all = [] {
        std::array<std::vector<TreePicture>, sprite_count> sprites;
        for (int index = 0; index < sprite_count; ++index) {
            std::vector<TreePicture>& mips = sprites[index];
            mips.push_back(SpritePainter(static_cast<Sprite>(index)).picture);
            while (mips.back().size_px > 1) {
                mips.push_back(mips.back().halved());
            }
        }
        return sprites;
    }();
    return all[static_cast<int>(sprite)];
}

} // namespace flyover
