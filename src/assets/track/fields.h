#pragma once

#include "core/text.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Numbers, dates and lines as loggers and spreadsheets write them.

namespace flyover {

inline constexpr double seconds_per_day = 86'400;

/// Removes and returns the first line, whichever of LF, CRLF and CR ends it.
std::string_view take_line(std::string_view& text);

/// A finite number. The mark that is not `decimal_mark`, a space or an apostrophe may group thousands.
std::optional<double> parse_decimal(std::string_view text, char decimal_mark = '.');

/// The lower-case words of a name such as "GPSAltitude (ft)": gps, altitude, ft.
std::vector<std::string> words_of(std::string_view text);

/// 2024 for 24, and 1998 for 98.
int full_year(int year);

/// The Unix time at which a day begins, if there is such a day.
std::optional<double> midnight_unix_s(int year, int month, int day);

struct Timestamp {
    /// Since midnight, less any UTC offset.
    double time_of_day_s = 0;
    /// The day's start, reading 03/04/2024 as 3 April and as 4 March. Both are the same where the spelling
    /// leaves no doubt, and both are empty where there is no date.
    std::optional<double> day_first_s;
    std::optional<double> month_first_s;
    bool has_offset = false;
};

/// A date, a time or both: ISO 8601, or with slashes, dots, month names and AM or PM.
std::optional<Timestamp> parse_timestamp(std::string_view text);

/// Whether it begins as 20240621T100005 does, with any mark or none for the T, and perhaps no seconds.
bool is_compact_timestamp(std::string_view text);

/// Of a timestamp that has a date.
std::optional<double> unix_time_s(std::string_view text);

/// The time that a name is, if it says nothing else.
std::optional<Timestamp> time_in_name(std::string_view name);

/// How far ahead of UTC the zone is that a text such as "Time (UTC+2)" or "CEST" names.
std::optional<double> utc_offset_s(std::string_view text);

} // namespace flyover
