#include "assets/track/csv_header.h"
#include "assets/track/csv_times.h"
#include "assets/track/fields.h"
#include "assets/track/formats.h"
#include "core/error.h"
#include "core/progress.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace flyover {
namespace {

constexpr std::size_t most_title_lines = 100;

bool is_blank_cell(std::string_view cell) {
    constexpr std::array placeholders{"",    "-",   "NA",   "N/A",  "n/a", "#N/A",
                                      "NaN", "nan", "null", "NULL", "None"};
    return std::ranges::find(placeholders, cell) != placeholders.end();
}

/// "46°30'10.5", without its sign.
std::optional<double> parse_sexagesimal(std::string_view text) {
    double degrees = 0;
    for (const double parts : {1, 60, 3600}) {
        const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789.,"));
        const std::optional<double> value =
            digits.empty() ? 0
                           : parse_decimal(digits, digits.find(',') == std::string_view::npos ? '.' : ',');
        if (!value || (parts > 1 && *value >= 60)) {
            return std::nullopt;
        }
        degrees += *value / parts;
        text.remove_prefix(std::min(text.find_first_of("0123456789", digits.size()), text.size()));
    }
    return text.empty() ? std::optional(degrees) : std::nullopt;
}

/// How a column's name says that its angles are written.
struct AngleColumn {
    /// As in "Longitude (°W)".
    bool counts_backwards = false;
    /// NMEA's 4630.5 for 46°30.5'.
    bool packs_minutes = false;
    double unit_deg = 1;

    AngleColumn() = default;
    explicit AngleColumn(std::string_view name)
        : counts_backwards(has_word(name, {"s", "south", "w", "west", "\u00b0s", "\u00b0w"}) &&
                           !has_word(name, {"n", "north", "e", "east"})),
          packs_minutes(has_word(name, {"ddmm", "dddmm", "nmea"})),
          unit_deg(name.ends_with("E7") || name.ends_with("e7") ? 1e-7
                   : has_word(name, {"semicircles"})            ? std::ldexp(180.0, -31)
                   : has_word(name, {"rad", "radians"})         ? 180 / std::numbers::pi
                                                                : 1) {}

    /// `side` is a cell that may hold the hemisphere's letter.
    std::optional<double> degrees(std::string_view cell, std::string_view side) const {
        const std::size_t first = cell.find_first_of("+-.0123456789");
        if (first == std::string_view::npos) {
            return std::nullopt;
        }
        const std::string_view digits = cell.substr(first, cell.find_last_of("0123456789") + 1 - first);
        const std::string marks = std::string(cell.substr(0, first)) +
                                  std::string(cell.substr(first + digits.size())) + std::string(side);
        std::optional<double> value =
            digits.find("\u00b0") != std::string_view::npos
                ? parse_sexagesimal(digits.substr(digits.starts_with('-') ? 1 : 0))
                : parse_decimal(digits, digits.find(',') == std::string_view::npos ? '.' : ',');
        if (!value || marks.find_first_not_of(" NSEW'\"\u00b0\u2032\u2033") != std::string::npos) {
            return std::nullopt;
        }
        const bool has_letter = marks.find_first_of("NSEW") != std::string::npos;
        double size = std::abs(*value);
        if (packs_minutes || (has_letter && digits.find_first_not_of("0123456789") >= 4 &&
                              digits.size() > 4 && !digits.starts_with('-'))) {
            size = std::floor(size / 100) + std::fmod(size, 100) / 60;
        }
        const bool negative = marks.find_first_of("SW") != std::string::npos ||
                              digits.starts_with('-') != (counts_backwards && !has_letter);
        return unit_deg * (negative ? -size : size);
    }
};

/// The letter, if a cell is one of two hemispheres.
std::string_view hemisphere_in(std::string_view cell, std::string_view letters) {
    const bool is_one =
        cell.size() == 1 || (cell.size() <= 5 && has_word(cell, {"north", "south", "east", "west"}));
    const std::size_t which =
        is_one ? letters.find(static_cast<char>(std::toupper(static_cast<unsigned char>(cell.front()))))
               : std::string_view::npos;
    return which == std::string_view::npos ? "" : letters.substr(which, 1);
}

std::pair<std::string_view, std::string_view> split_number_and_unit(std::string_view cell) {
    const std::size_t end = cell.find_last_of("0123456789") + 1;
    return {cell.substr(0, end), cell.substr(end)};
}

class CsvTrackReader {
public:
    CsvTrackReader(const std::filesystem::path& file, double metres_per_unit)
        : file_(file), metres_per_unit_(metres_per_unit) {}

    Track read(std::string_view text) {
        find_header(text);
        times_.emplace(header_);
        while (!text.empty()) {
            ++line_;
            const std::string_view before = text;
            cells_ = take_csv_record(text, header_.delimiter);
            const std::string_view record = before.substr(0, before.size() - text.size());
            // A file that was cut off ends in part of a row, whose last number may be part of one.
            if (text.empty() && cells_.size() < header_.names.size() && !record.ends_with('\n')) {
                track_.notes.emplace_back("left out the last row, which is incomplete");
            } else if (!record.starts_with('#')) {
                read_row();
            }
            line_ += std::ranges::count(trimmed(record), '\n');
        }
        if (placeless_ > 0) {
            track_.notes.push_back(fmt::format("left out {} with no position", counted(placeless_, "row")));
        }
        if (header_.height_over_take_off && !track_.take_off_height_m) {
            track_.notes.push_back(fmt::format("column '{}' gives no height, so the take-off's is unknown",
                                               header_.name_of(header_.height_over_take_off)));
        }
        times_->settle(track_);
        return std::move(track_);
    }

private:
    /// A summary above the table may have a header of its own, so a later one wins if most rows follow it.
    void find_header(std::string_view& text) {
        std::size_t foreign_line = 0;
        std::string_view rest = text;
        std::string_view previous;
        std::string_view above_header;
        for (std::size_t number = 1; !rest.empty() && number <= most_title_lines; ++number) {
            const std::string_view line = take_line(rest).substr(0, 100'000);
            const std::string_view above = std::exchange(previous, line);
            std::optional<CsvHeader> header = recognise_csv_header(line);
            // The accent may be in the very word that would have been recognised.
            if (line_ == 0 && !(header && header->height && header->time) && valid_utf8(line) != line) {
                foreign_line = number;
            }
            if (header && foreign_line == number) {
                break;
            }
            const auto is_value = [](const std::string& name) {
                return name.find_first_not_of("+-.,: 0123456789") == std::string::npos && !name.empty();
            };
            if (header && (line_ == 0 ||
                           (header->names != header_.names && std::ranges::none_of(header->names, is_value) &&
                            std::ranges::count(rest, '\n') + std::ranges::count(rest, '\r') + 1 >=
                                static_cast<std::ptrdiff_t>(number - line_)))) {
                header_ = std::move(*header);
                line_ = number;
                text = rest;
                above_header = above;
            }
        }
        if (line_ > 0) {
            adopt_header(take_csv_record(above_header, header_.delimiter));
            return;
        }
        if (foreign_line > 0) {
            throw InputError(
                "{}:{}: is not UTF-8, so its column names cannot all be read; save it as \"CSV UTF-8\"",
                file_.string(), foreign_line);
        }
        throw InputError("{}: no row names a latitude and a longitude column; begin the file with a header "
                         "such as: time,lat,lon,alt_m",
                         file_.string());
    }

    /// Garmin's avionics name the units in the row above.
    void adopt_header(std::vector<std::string> row_above) {
        if (!header_.height) {
            track_.notes.emplace_back(
                "no column is named as a height, such as alt_m, so it lies on the ground");
        }
        track_.heights_above_ground = header_.heights_above_ground;
        track_.flown = header_.of_drone;
        if (header_.latitude != header_.longitude) {
            latitudes_ = AngleColumn(header_.names[header_.latitude]);
            longitudes_ = AngleColumn(header_.names[header_.longitude]);
        }
        cells_ = std::move(row_above);
        adopt_unit_of(cells_.size() == header_.names.size() ? cell(header_.height) : "");
        adopt_unit_of(header_.name_of(header_.height));
    }

    /// The scene's unit stands where the file names none.
    void adopt_unit_of(std::string_view text) {
        if (const double named = metres_in_named_unit(text); named > 0) {
            metres_per_unit_ = named;
        }
    }

    std::string_view cell(const std::optional<std::size_t>& column) const {
        return column && *column < cells_.size() ? std::string_view(cells_[*column]) : "";
    }

    [[noreturn]] void refuse_cell(std::size_t column, std::string_view expected) const {
        throw InputError("{}:{}: column '{}' holds '{:.40}'; it must be {}", file_.string(), line_,
                         header_.names[column], cell(column), expected);
    }

    void read_row() {
        std::string_view latitude = cell(header_.latitude);
        std::string_view longitude = cell(header_.longitude);
        if (header_.latitude == header_.longitude) {
            latitude = latitude.substr(0, latitude.find_first_of(", "));
            longitude.remove_prefix(std::min(latitude.size() + 1, longitude.size()));
            if (header_.longitude_first) {
                std::swap(latitude, longitude);
            }
        }
        const auto has_digit = [](std::string_view text) {
            return text.find_first_of("0123456789") != std::string_view::npos;
        };
        if (is_blank_cell(latitude) || is_blank_cell(longitude) ||
            !(has_digit(latitude) || has_digit(longitude))) {
            // Blank rows, totals, a repeated header, or a row of units under the first.
            adopt_unit_of(track_.points.empty() ? cell(header_.height) : "");
            placeless_ += std::ranges::any_of(cells_, has_digit) ? 1 : 0;
            return;
        }
        if (cells_.size() > header_.names.size() &&
            std::any_of(cells_.begin() + std::ssize(header_.names), cells_.end(), has_digit)) {
            throw InputError("{}:{}: has {} columns, and the header {}; quote any value that holds a '{}'",
                             file_.string(), line_, cells_.size(), header_.names.size(), header_.delimiter);
        }
        const std::optional<double> latitude_deg =
            latitudes_.degrees(latitude, hemisphere_in(cell(header_.north_south), "NS"));
        const std::optional<double> longitude_deg =
            longitudes_.degrees(longitude, hemisphere_in(cell(header_.east_west), "EW"));
        if (!latitude_deg || !longitude_deg) {
            refuse_cell(latitude_deg ? header_.longitude : header_.latitude,
                        "decimal degrees, such as -46.5");
        }
        // Coordinates have no thousands, so they show which mark is the decimal one.
        if (const std::size_t mark = latitude.find_first_of(".,"); mark != std::string_view::npos) {
            decimal_mark_ = latitude[mark];
        }
        const std::size_t index = track_.points.size();
        add_track_point(track_,
                        {{*latitude_deg, *longitude_deg}, read_height_m(), std::nullopt, is_valid_fix()},
                        file_, [&] { return line_; });
        if (track_.points.size() > index) {
            read_time(index);
            read_take_off(track_.points.back());
        }
    }

    bool is_valid_fix() const {
        const std::string_view mark = cell(header_.validity);
        const bool says_no =
            !mark.empty() &&
            (has_word(mark, {"v", "void", "invalid", "no", "nofix", "none", "false", "estimated"}) ||
             (mark == "0" && !has_word(header_.name_of(header_.validity), {"status"})));
        constexpr double fewest_satellites = 3;
        return !says_no &&
               parse_decimal(cell(header_.satellites)).value_or(fewest_satellites) >= fewest_satellites;
    }

    void read_take_off(const TrackPoint& point) {
        if (track_.take_off_height_m || !header_.height_over_take_off || !point.height_m || !point.valid) {
            return;
        }
        const auto [digits, unit] = split_number_and_unit(cell(header_.height_over_take_off));
        const double unit_m =
            metres_in_named_unit(unit.empty() ? header_.name_of(header_.height_over_take_off) : unit);
        if (header_.height_over_take_off == header_.height) {
            track_.take_off_height_m = 0;
        } else if (const std::optional<double> over = parse_decimal(digits, decimal_mark_);
                   over && std::abs(*over) < 1e6) {
            track_.take_off_height_m = *point.height_m - *over * (unit_m > 0 ? unit_m : metres_per_unit_);
        }
    }

    std::optional<double> read_height_m() {
        const std::string_view text = cell(header_.height);
        if (is_blank_cell(text)) {
            return std::nullopt;
        }
        const auto [digits, unit] = split_number_and_unit(text);
        const std::optional<double> height = parse_decimal(digits, decimal_mark_);
        if (!height || (!unit.empty() && metres_in_named_unit(unit) == 0)) {
            refuse_cell(*header_.height, fmt::format("a number, such as 1234{}5", decimal_mark_));
        }
        adopt_unit_of(unit);
        if (metres_per_unit_ == 0) {
            throw InputError("{}: column '{}' does not say whether it is in feet or metres; add --set "
                             "flight.units=feet or "
                             "--set flight.units=metres, or end the column's name in _ft or _m",
                             file_.string(), header_.names[*header_.height]);
        }
        return *height * metres_per_unit_;
    }

    void read_time(std::size_t point) {
        const std::string_view text = cell(header_.time);
        if (header_.time && !is_blank_cell(text) &&
            !times_->add(point, text, cell(header_.date), cell(header_.utc_offset), decimal_mark_)) {
            refuse_cell(*header_.time,
                        "a time such as 2024-06-21T05:10:00Z, with any date spelt that way too");
        }
    }

    const std::filesystem::path& file_;
    double metres_per_unit_;
    CsvHeader header_;
    char decimal_mark_ = '.';
    std::size_t line_ = 0;
    std::vector<std::string> cells_;
    std::size_t placeless_ = 0;
    AngleColumn latitudes_;
    AngleColumn longitudes_;
    std::optional<CsvTimes> times_;
    Track track_;
};

} // namespace

Track parse_csv_track(std::string_view text, const std::filesystem::path& file, double metres_per_unit) {
    return CsvTrackReader(file, metres_per_unit).read(text);
}

} // namespace flyover
