#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flyover {

/// Which column of a track's CSV holds what.
struct CsvHeader {
    char delimiter = ',';
    std::vector<std::string> names;
    /// The same column where one holds both, as "46.5,8.1".
    std::size_t latitude = 0;
    std::size_t longitude = 0;
    std::optional<std::size_t> height;
    std::optional<std::size_t> time;
    std::optional<std::size_t> date;
    bool heights_above_ground = false;
};

/// None unless the line names a latitude and a longitude, between commas, semicolons, tabs or bars.
std::optional<CsvHeader> recognise_csv_header(std::string_view line);

/// Removes one record from the start of `text` and returns its trimmed fields. Quotes may hold line breaks.
std::vector<std::string> take_csv_record(std::string_view& text, char delimiter);

/// Seconds in the unit of time that a name such as "time_ms" gives, or 0.
double seconds_in_named_unit(std::string_view text);

/// Metres in the unit of length that a text such as "alt (ft)" names, or 0.
double metres_in_named_unit(std::string_view text);

} // namespace flyover
