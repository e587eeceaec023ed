#include "image/font.h"

#include "core/embedded.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include <algorithm>
#include <codecvt>
#include <locale>

namespace flyover {

const EmbeddedFiles& embedded_fonts();

struct Font::Face {
    std::string bytes;
    stbtt_fontinfo info;
};

struct Font::Glyph {
    const stbtt_fontinfo* face;
    int index;
    float scale;
    double x_px;
};

namespace {

std::u32string code_points(std::string_view text) {
    std::wstring_convert<std::codecvt_utf8<char32_t>, char32_t> utf8;
    return utf8.from_bytes(valid_utf8(text));
}

/// stb_truetype trusts its input, so a file that was cut short must not reach it.
bool holds_its_tables(const std::string& bytes) {
    const auto number = [&](std::size_t start, std::size_t size) {
        std::size_t value = 0;
        for (std::size_t i = start; i < start + size; ++i) {
            value = value << 8U | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0xffU);
        }
        return value;
    };
    const std::size_t header = bytes.starts_with("ttcf") ? number(12, 4) : 0;
    for (std::size_t table = 0; table < number(header + 4, 2); ++table) {
        const std::size_t entry = header + 12 + 16 * table;
        if (number(entry + 8, 4) + number(entry + 12, 4) > bytes.size()) {
            return false;
        }
    }
    return bytes.size() >= 16;
}

} // namespace

const Font& Font::regular() {
    static const Font font(std::string(embedded_fonts().at("DejaVuSans.ttf")), nullptr);
    return font;
}

const Font& Font::bold() {
    static const Font font(std::string(embedded_fonts().at("DejaVuSans-Bold.ttf")), &regular());
    return font;
}

Font::Font(std::string bytes, const Font* fallback)
    : face_(std::make_unique<Face>(Face{std::move(bytes), {}})), fallback_(fallback) {
    const auto* data = reinterpret_cast<const unsigned char*>(face_->bytes.data());
    const int start = holds_its_tables(face_->bytes) ? stbtt_GetFontOffsetForIndex(data, 0) : -1;
    if (start < 0 || stbtt_InitFont(&face_->info, data, start) == 0) {
        face_.reset();
    }
}

Font::Font(const std::filesystem::path& file) : Font(read_file(file, 256U << 20U), &regular()) {
    if (!face_) {
        throw InputError("{}: is not a whole TrueType or OpenType font; name a .ttf, .ttc or .otf file",
                         file.string());
    }
}

Font::~Font() = default;

std::vector<Font::Glyph> Font::lay_out(std::string_view text, double size_px) const {
    std::vector<Glyph> glyphs;
    double x_px = 0;
    for (const char32_t letter : code_points(text)) {
        const int code = std::max<int>(static_cast<int>(letter), ' ');
        const Font* font = this;
        if (fallback_ != nullptr && stbtt_FindGlyphIndex(&face_->info, code) == 0) {
            font = fallback_;
        }
        const stbtt_fontinfo* face = &font->face_->info;
        const int index = stbtt_FindGlyphIndex(face, code);
        const float scale = stbtt_ScaleForMappingEmToPixels(face, static_cast<float>(size_px));
        if (!glyphs.empty() && glyphs.back().face == face) {
            x_px += scale * static_cast<float>(stbtt_GetGlyphKernAdvance(face, glyphs.back().index, index));
        }
        glyphs.push_back({face, index, scale, x_px});
        int advance = 0;
        stbtt_GetGlyphHMetrics(face, index, &advance, nullptr);
        x_px += scale * static_cast<float>(advance);
    }
    glyphs.push_back({nullptr, 0, 0, x_px});
    return glyphs;
}

double Font::width_px(std::string_view text, double size_px) const {
    return lay_out(text, size_px).back().x_px;
}

bool Font::has_every_letter(std::string_view text) const {
    return std::ranges::none_of(lay_out(text, 1),
                                [](const Glyph& glyph) { return glyph.face && glyph.index == 0; });
}

void Font::draw(std::string_view text, double size_px, Point origin, Mask& mask) const {
    for (const Glyph& glyph : lay_out(text, size_px)) {
        const Point corner{std::floor(origin.x + glyph.x_px), std::floor(origin.y)};
        if (glyph.face == nullptr || corner.x < mask.left - 2 * size_px ||
            corner.x > mask.right() + size_px) {
            continue;
        }
        int width = 0;
        int height = 0;
        int left = 0;
        int top = 0;
        const std::unique_ptr<unsigned char, decltype(&std::free)> bitmap(
            stbtt_GetGlyphBitmapSubpixel(
                glyph.face, glyph.scale, glyph.scale, static_cast<float>(origin.x + glyph.x_px - corner.x),
                static_cast<float>(origin.y - corner.y), glyph.index, &width, &height, &left, &top),
            std::free);
        left += static_cast<int>(corner.x);
        top += static_cast<int>(corner.y);
        for (int y = std::max(top, mask.top); bitmap && y < std::min(top + height, mask.bottom()); ++y) {
            for (int x = std::max(left, mask.left); x < std::min(left + width, mask.right()); ++x) {
                mask.at(x, y) += static_cast<float>(bitmap.get()[(y - top) * width + x - left]) / 255;
            }
        }
    }
}

} // namespace flyover
