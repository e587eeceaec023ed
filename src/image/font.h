#pragma once

#include "image/mask.h"

#include <filesystem>
#include <memory>
#include <string_view>

namespace flyover {

/// Sets one line of UTF-8 text from left to right. Sizes are of the em, in pixels. Safe from any thread.
class Font {
public:
    /// DejaVu Sans, which is built into the program.
    static const Font& regular();
    static const Font& bold();

    /// A TrueType or OpenType file. DejaVu Sans supplies the letters that it lacks.
    explicit Font(const std::filesystem::path& file);
    ~Font();

    double width_px(std::string_view text, double size_px) const;
    bool has_every_letter(std::string_view text) const;
    /// `origin` is the left end of the baseline.
    void draw(std::string_view text, double size_px, Point origin, Mask& mask) const;

private:
    struct Face;
    struct Glyph;

    Font(std::string bytes, const Font* fallback);
    /// The last glyph is an empty one that marks the end.
    std::vector<Glyph> lay_out(std::string_view text, double size_px) const;

    std::unique_ptr<Face> face_;
    const Font* fallback_;
};

} // namespace flyover
