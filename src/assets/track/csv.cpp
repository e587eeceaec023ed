#include "assets/track/csv_header.h"
#include "assets/track/fields.h"
#include "assets/track/formats.h"
#include "core/error.h"
#include "core/progress.h"

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

constexpr std::size_t most_title_lines = 100;

bool is_blank_cell(std::string_view cell) {
    constexpr std::array placeholders{"",    "-",   "NA",   "N/A",  "n/a", "#N/A",
                                      "NaN", "nan", "null", "NULL", "None"};
    return std::ranges::find(placeholders, cell) != placeholders.end();
}

/// Decimal degrees, perhaps with a degree sign and a hemisphere's letter.
std::optional<double> parse_degrees(std::string_view cell) {
    const std::size_t first = cell.find_first_of("+-.0123456789");
    if (first == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view digits = cell.substr(first, cell.find_last_of("0123456789") + 1 - first);
    const std::string marks =
        std::string(cell.substr(0, first)) + std::string(cell.substr(first + digits.size()));
    const std::optional<double> value =
        parse_decimal(digits, digits.find(',') == std::string_view::npos ? '.' : ',');
    if (!value || marks.find_first_not_of(" NSEW\u00b0") != std::string::npos) {
        return std::nullopt;
    }
    return marks.find_first_of("SW") == std::string::npos ? *value : -std::abs(*value);
}

/// Turns a column of bare numbers into seconds: Unix seconds or milliseconds, a spreadsheet's days, or
/// seconds from any start. A unit in the column's name, if not 0, settles it.
void interpret_numeric_times(Track& track, double first, double last, double named_unit_s) {
    constexpr double spreadsheet_days_to_1970 = 25'569;
    const bool in_days = named_unit_s == 0 && first > spreadsheet_days_to_1970 && first < 80'000 &&
                         last - first < 0.01 * static_cast<double>(track.points.size());
    const double likely_unit_s = in_days ? seconds_per_day : first > 1e14 ? 1e-6 : first > 1e11 ? 1e-3 : 1;
    const double unit_s = named_unit_s > 0 ? named_unit_s : likely_unit_s;
    for (TrackPoint& point : track.points) {
        if (point.time_s) {
            point.time_s = (*point.time_s - (in_days ? spreadsheet_days_to_1970 : 0)) * unit_s;
        }
    }
    track.dated = in_days || first * unit_s > 3e8;
}

class CsvTrackReader {
public:
    CsvTrackReader(const std::filesystem::path& file, double metres_per_unit)
        : file_(file), metres_per_unit_(metres_per_unit) {}

    Track read(std::string_view text) {
        find_header(text);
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
        settle_times();
        return std::move(track_);
    }

private:
    void find_header(std::string_view& text) {
        std::size_t foreign_line = 0;
        while (!text.empty() && ++line_ <= most_title_lines) {
            const std::string_view line = take_line(text).substr(0, 100'000);
            std::optional<CsvHeader> header = recognise_csv_header(line);
            // The accent may be in the very word that would have been recognised.
            if (!(header && header->height && header->time) && valid_utf8(line) != line) {
                foreign_line = line_;
            }
            if (header && foreign_line == line_) {
                break;
            }
            if (header) {
                header_ = std::move(*header);
                if (!header_.height) {
                    track_.notes.emplace_back(
                        "no column is named as a height, such as alt_m, so it lies on the ground");
                }
                track_.heights_above_ground = header_.heights_above_ground;
                adopt_unit_of(header_.height ? header_.names[*header_.height] : "");
                return;
            }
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
        const std::optional<double> latitude_deg = parse_degrees(latitude);
        const std::optional<double> longitude_deg = parse_degrees(longitude);
        if (!latitude_deg || !longitude_deg) {
            refuse_cell(latitude_deg ? header_.longitude : header_.latitude,
                        "decimal degrees, such as -46.5");
        }
        // Coordinates have no thousands, so they show which mark is the decimal one.
        if (const std::size_t mark = latitude.find_first_of(".,"); mark != std::string_view::npos) {
            decimal_mark_ = latitude[mark];
        }
        add_track_point(track_, {{*latitude_deg, *longitude_deg}, read_height_m(), read_time()}, file_,
                        [&] { return line_; });
    }

    std::optional<double> read_height_m() {
        const std::string_view text = cell(header_.height);
        if (is_blank_cell(text)) {
            return std::nullopt;
        }
        const std::size_t digits = text.find_last_of("0123456789") + 1;
        const std::optional<double> height = parse_decimal(text.substr(0, digits), decimal_mark_);
        if (!height || (digits < text.size() && metres_in_named_unit(text.substr(digits)) == 0)) {
            refuse_cell(*header_.height, fmt::format("a number, such as 1234{}5", decimal_mark_));
        }
        adopt_unit_of(text.substr(digits));
        if (metres_per_unit_ == 0) {
            throw InputError("{}: column '{}' does not say whether it is in feet or metres; add --set "
                             "flight.units=feet or "
                             "--set flight.units=metres, or end the column's name in _ft or _m",
                             file_.string(), header_.names[*header_.height]);
        }
        return *height * metres_per_unit_;
    }

    /// A bare number, or a time of day whose date waits in `stamps_` until the whole column has been seen.
    std::optional<double> read_time() {
        const std::string_view text = cell(header_.time);
        if (is_blank_cell(text)) {
            return std::nullopt;
        }
        if (const std::optional<double> number = parse_decimal(text, decimal_mark_)) {
            first_number_ = first_number_.value_or(*number);
            last_number_ = *number;
            return number;
        }
        std::optional<Timestamp> stamp = parse_timestamp(text);
        if (stamp && !stamp->day_first_s && !stamp->month_first_s) {
            stamp = parse_timestamp(fmt::format("{} {}", cell(header_.date), text));
        }
        if (!stamp) {
            refuse_cell(*header_.time,
                        "a time such as 2024-06-21T05:10:00Z, with any date spelt that way too");
        }
        stamps_.emplace_back(track_.points.size(), *stamp);
        return stamp->time_of_day_s;
    }

    void settle_times() {
        if (first_number_) {
            interpret_numeric_times(track_, *first_number_, last_number_,
                                    seconds_in_named_unit(header_.names[*header_.time]));
        }
        if (stamps_.empty()) {
            return;
        }
        const auto all = [&](auto test) {
            return std::ranges::all_of(stamps_, [&](const auto& entry) { return test(entry.second); });
        };
        const bool day_first = all([](const Timestamp& stamp) { return stamp.day_first_s.has_value(); });
        const bool month_first = all([](const Timestamp& stamp) { return stamp.month_first_s.has_value(); });
        const bool agree =
            all([](const Timestamp& stamp) { return stamp.day_first_s == stamp.month_first_s; });
        track_.dated = day_first != month_first || (day_first && agree);
        if (!track_.dated) {
            if (day_first) {
                track_.notes.emplace_back("its dates could be day first or month first, so only its times of "
                                          "day are used; write dates as 2024-06-21");
            }
            carry_past_midnight(track_.points);
            return;
        }
        for (const auto& [index, stamp] : stamps_) {
            *track_.points[index].time_s += day_first ? *stamp.day_first_s : *stamp.month_first_s;
        }
        if (!stamps_.front().second.has_offset && words_of(header_.names[*header_.time]).back() != "utc") {
            track_.notes.emplace_back("its times have no UTC offset, and are taken as UTC");
        }
    }

    const std::filesystem::path& file_;
    double metres_per_unit_;
    CsvHeader header_;
    char decimal_mark_ = '.';
    std::size_t line_ = 0;
    std::vector<std::string> cells_;
    std::size_t placeless_ = 0;
    std::optional<double> first_number_;
    double last_number_ = 0;
    /// With the index of each one's point.
    std::vector<std::pair<std::size_t, Timestamp>> stamps_;
    Track track_;
};

} // namespace

Track parse_csv_track(std::string_view text, const std::filesystem::path& file, double metres_per_unit) {
    return CsvTrackReader(file, metres_per_unit).read(text);
}

} // namespace flyover
