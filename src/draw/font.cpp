#include "draw/font.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "draw/font_files.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <mutex>

namespace flyover {

namespace {

template <auto Release>
struct Releaser {
    void operator()(auto* object) const { Release(object); }
};
template <typename Object, auto Release = g_object_unref>
using Owned = std::unique_ptr<Object, Releaser<Release>>;

/// Text is measured at this size and scaled, so that it lies the same in a frame of any size.
constexpr double measuring_px = 64;
constexpr std::size_t most_cached_texts = 512;
constexpr std::uintmax_t most_font_bytes = 256U << 20U;

/// What the system's rules would say: which family has the emoji, and that its bitmaps scale to the text.
constexpr const char* font_rules = R"(<fontconfig>
<alias binding="strong"><family>emoji</family><prefer><family>Noto Color Emoji</family></prefer></alias>
<match target="font">
  <test name="outline"><bool>false</bool></test>
  <edit name="pixelsizefixupfactor">
    <divide><name target="pattern">pixelsize</name><name target="font">pixelsize</name></divide>
  </edit>
  <edit name="matrix"><matrix>
    <name>pixelsizefixupfactor</name><double>0</double><double>0</double><name>pixelsizefixupfactor</name>
  </matrix></edit>
</match>
</fontconfig>)";

const FcChar8* fontconfig_text(const char* text) {
    return reinterpret_cast<const FcChar8*>(text);
}

[[noreturn]] void refuse_font(const std::filesystem::path& file) {
    throw InputError("{}: is not a whole TrueType or OpenType font; name a .ttf, .ttc or .otf file",
                     file.string());
}

/// Lays text out with just these files, the first of which comes first.
class FontSet {
public:
    explicit FontSet(const std::vector<std::filesystem::path>& files)
        : map_(pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT)) {
        const Owned<FcConfig, FcConfigDestroy> config(FcConfigCreate());
        FcConfigParseAndLoadFromMemory(config.get(), fontconfig_text(font_rules), FcTrue);
        for (const std::filesystem::path& file : files) {
            if (FcConfigAppFontAddFile(config.get(), fontconfig_text(file.c_str())) == FcFalse) {
                refuse_font(file);
            }
        }
        description_.reset(pango_fc_font_description_from_pattern(
            FcConfigGetFonts(config.get(), FcSetApplication)->fonts[0], FALSE));
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map_.get()), config.get());
        context_.reset(pango_font_map_create_context(map_.get()));
        // Neither the host's language nor its taste in hinting may change the picture.
        pango_context_set_language(context_.get(), pango_language_from_string("en"));
        pango_context_set_round_glyph_positions(context_.get(), FALSE);
        const Owned<cairo_font_options_t, cairo_font_options_destroy> options(cairo_font_options_create());
        cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
        cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
        cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
        pango_cairo_context_set_font_options(context_.get(), options.get());
    }

    Owned<PangoLayout> lay_out(const std::string& text, double size_px, double tracking) {
        Owned<PangoLayout> layout(pango_layout_new(context_.get()));
        pango_font_description_set_absolute_size(description_.get(), size_px * PANGO_SCALE);
        pango_layout_set_font_description(layout.get(), description_.get());
        const Owned<PangoAttrList, pango_attr_list_unref> attributes(pango_attr_list_new());
        // Figures of one width do not jitter as they count.
        if (text.find_first_not_of("0123456789.:-°") == std::string::npos) {
            pango_attr_list_insert(attributes.get(), pango_attr_font_features_new("tnum"));
        }
        pango_attr_list_insert(attributes.get(),
                               pango_attr_letter_spacing_new(pango_units_from_double(tracking * size_px)));
        pango_layout_set_attributes(layout.get(), attributes.get());
        pango_layout_set_text(layout.get(), text.c_str(), -1);
        return layout;
    }

private:
    Owned<PangoFontMap> map_;
    Owned<PangoContext> context_;
    Owned<PangoFontDescription, pango_font_description_free> description_;
};

std::string printable_text(std::string_view text, bool keeps_line_ends) {
    std::string printable = valid_utf8(text);
    std::ranges::replace_if(
        printable, [&](unsigned char letter) { return letter < ' ' && !(keeps_line_ends && letter == '\n'); },
        ' ');
    return printable;
}

/// Cairo puts each letter on a whole pixel, so the layout is drawn `fineness` times too large and averaged.
Lettering draw_lettering(PangoLayout* layout, int fineness) {
    PangoLayoutLine* line = pango_layout_get_line_readonly(layout, 0);
    PangoRectangle ink;
    pango_layout_line_get_pixel_extents(line, &ink, nullptr);
    const auto coarse = [&](int fine_px) {
        return static_cast<int>(std::ceil(1.0 * fine_px / fineness)) + 1;
    };
    Lettering lettering{.left_px = coarse(-ink.x), .baseline_px = coarse(-ink.y)};
    Sprite& sprite = lettering.sprite;
    constexpr int widest_surface_px = 32'000;
    sprite = Sprite(
        std::clamp(lettering.left_px + coarse(ink.x + ink.width), 1, widest_surface_px / fineness),
        std::clamp(lettering.baseline_px + coarse(ink.y + ink.height), 1, widest_surface_px / fineness), 4);
    const Owned<cairo_surface_t, cairo_surface_destroy> surface(
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, sprite.width * fineness, sprite.height * fineness));
    const Owned<cairo_t, cairo_destroy> cairo(cairo_create(surface.get()));
    cairo_set_source_rgb(cairo.get(), 1, 1, 1);
    cairo_move_to(cairo.get(), lettering.left_px * fineness, lettering.baseline_px * fineness);
    pango_cairo_show_layout_line(cairo.get(), line);
    cairo_surface_flush(surface.get());
    const unsigned char* bytes = cairo_image_surface_get_data(surface.get());
    if (bytes == nullptr) {
        throw MachineError("there is no memory to draw text of {}x{} pixels", sprite.width, sprite.height);
    }
    const std::ptrdiff_t stride = cairo_image_surface_get_stride(surface.get());
    Pixels<int> sums(sprite.width, sprite.height, 4);
    for (int y = 0; y < sprite.height * fineness; ++y) {
        for (int x = 0; x < sprite.width * fineness; ++x) {
            std::uint32_t argb = 0;
            std::memcpy(&argb, bytes + y * stride + x * sizeof argb, sizeof argb);
            int* sum = sums.at(x / fineness, y / fineness);
            for (const unsigned shift : {16, 8, 0, 24}) {
                *sum++ += static_cast<int>(argb >> shift & 0xffU);
            }
        }
    }
    const int count = fineness * fineness;
    std::ranges::transform(sums.samples, sprite.samples.begin(),
                           [&](int sum) { return (sum + count / 2) / count; });
    return lettering;
}

/// FreeType opens a file that was cut short, and then draws nothing.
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

/// Pango's objects belong to one thread at a time.
class Font::Typesetter {
public:
    Typesetter(std::vector<std::filesystem::path> files, bool bold)
        : files_(std::move(files)), bold_(bold), few_(files_) {}

    /// Reading the fonts of every script takes a good part of a second, so only a text that needs them does.
    Owned<PangoLayout> lay_out(const std::string& text, double size_px, double tracking) {
        Owned<PangoLayout> layout = few_.lay_out(text, size_px, tracking);
        const bool asks_for_emoji = text.find("\uFE0F") != std::string::npos;
        if (pango_layout_get_unknown_glyphs_count(layout.get()) == 0 && !asks_for_emoji) {
            return layout;
        }
        if (!all_) {
            std::ranges::copy(fallback_font_files(bold_), std::back_inserter(files_));
            all_.emplace(files_);
        }
        return all_->lay_out(text, size_px, tracking);
    }

    std::mutex mutex;
    std::map<std::pair<std::string, double>, double> widths_em;
    std::map<std::tuple<std::string, double, double>, std::shared_ptr<const Lettering>> letterings;

private:
    std::vector<std::filesystem::path> files_;
    bool bold_;
    FontSet few_;
    std::optional<FontSet> all_;
};

const Font& Font::regular() {
    static const Font font({}, false);
    return font;
}

const Font& Font::bold() {
    static const Font font({}, true);
    return font;
}

Font::Font(const std::filesystem::path& file) : Font(file, false) {}

Font::Font(const std::filesystem::path& file, bool bold) {
    std::vector<std::filesystem::path> files{main_font_file(bold)};
    if (!file.empty()) {
        if (!holds_its_tables(read_file(file, most_font_bytes))) {
            refuse_font(file);
        }
        files.insert(files.begin(), std::filesystem::absolute(file));
    }
    typesetter_ = std::make_unique<Typesetter>(std::move(files), bold);
}

Font::~Font() = default;

double Font::width_px(std::string_view text, double size_px, double tracking) const {
    const std::lock_guard lock(typesetter_->mutex);
    auto& widths_em = typesetter_->widths_em;
    if (widths_em.size() > 16 * most_cached_texts) {
        widths_em.clear();
    }
    const auto [entry, is_new] = widths_em.try_emplace({std::string(text), tracking});
    if (is_new) {
        int width = 0;
        pango_layout_get_size(typesetter_->lay_out(printable_text(text, false), measuring_px, tracking).get(),
                              &width, nullptr);
        entry->second = pango_units_to_double(width) / measuring_px;
    }
    return entry->second * size_px;
}

bool Font::has_every_letter(std::string_view text) const {
    const std::lock_guard lock(typesetter_->mutex);
    return pango_layout_get_unknown_glyphs_count(
               typesetter_->lay_out(printable_text(text, false), measuring_px, 0).get()) == 0;
}

std::shared_ptr<const Lettering> Font::lettering(std::string_view text, double size_px,
                                                 double tracking) const {
    const double width = width_px(text, size_px, tracking);
    const std::lock_guard lock(typesetter_->mutex);
    auto& letterings = typesetter_->letterings;
    if (letterings.size() > most_cached_texts) {
        letterings.clear();
    }
    std::shared_ptr<const Lettering>& cached = letterings[{std::string(text), size_px, tracking}];
    if (!cached) {
        const int fineness = static_cast<int>(std::clamp(std::ceil(measuring_px / size_px), 1.0, 16.0));
        Lettering made = draw_lettering(
            typesetter_->lay_out(printable_text(text, false), std::max(size_px * fineness, 1.0), tracking)
                .get(),
            fineness);
        made.width_px = width;
        cached = std::make_shared<const Lettering>(std::move(made));
    }
    return cached;
}

std::vector<std::string> Font::wrap(std::string_view text, double size_px, double width_px) const {
    const std::string printable = printable_text(text, true);
    const std::lock_guard lock(typesetter_->mutex);
    const Owned<PangoLayout> layout = typesetter_->lay_out(printable, measuring_px, 0);
    pango_layout_set_width(layout.get(),
                           pango_units_from_double(std::clamp(width_px * measuring_px / size_px, 1.0, 1e6)));
    std::vector<std::string> lines;
    for (int index = 0; index < pango_layout_get_line_count(layout.get()); ++index) {
        const PangoLayoutLine* line = pango_layout_get_line_readonly(layout.get(), index);
        lines.emplace_back(trimmed(std::string_view(printable).substr(line->start_index, line->length)));
    }
    return lines;
}

} // namespace flyover
