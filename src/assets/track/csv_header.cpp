#include "assets/track/csv_header.h"

#include "assets/track/fields.h"

#include <algorithm>
#include <utility>

namespace flyover {
namespace {

using WordList = std::initializer_list<std::string_view>;

bool has_word(std::string_view text, WordList wanted) {
    const std::vector<std::string> words = words_of(text);
    return std::ranges::find_first_of(words, wanted) != words.end();
}

/// The first column whose name has one of the words, unless it holds an error or a rate.
std::optional<std::size_t> column_named(const std::vector<std::string>& names, WordList wanted,
                                        WordList unwanted = {}) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (has_word(names[i], wanted) && !has_word(names[i], unwanted) &&
            !has_word(names[i], {"accuracy", "acc", "error", "err", "rate", "gain", "zone", "geoid"})) {
            return i;
        }
    }
    return std::nullopt;
}

void find_height_and_time(CsvHeader& header) {
    const WordList heights{"alt",    "altitude", "altitudem", "ele",    "elev",        "elevation",
                           "height", "msl",      "hmsl",      "altmsl", "geoaltitude", "baroaltitude",
                           "höhe",   "hoehe",    "altitud",   "feet",   "meters",      "metres"};
    header.height =
        column_named(header.names, heights,
                     {"agl", "ground", "takeoff", "relative", "distance", "dist", "speed", "second"});
    if (!header.height) {
        // A drone's height over its start is taken as over the ground, since its log gives no other.
        header.height = column_named(header.names, {"agl", "ground", "takeoff", "relative"},
                                     {"speed", "track", "course", "distance", "time", "humidity"});
        header.heights_above_ground = header.height.has_value();
    }
    header.time = column_named(header.names, {"datetime"});
    if (!header.time) {
        header.time = column_named(
            header.names, {"time", "timestamp", "zeit", "uhrzeit", "heure", "epoch", "unixtime", "when"});
    }
    header.date = column_named(header.names, {"date", "datum", "fecha"}, {"time"});
    if (!header.time) {
        header.time = column_named(header.names, {"utc", "seconds", "elapsed", "t"}, {"date", "speed"});
    }
    if (!header.time) {
        header.time = std::exchange(header.date, std::nullopt);
    }
}

} // namespace

std::optional<CsvHeader> recognise_csv_header(std::string_view line) {
    for (const char delimiter : {',', ';', '\t', '|'}) {
        std::string_view rest = line;
        CsvHeader header{.delimiter = delimiter, .names = take_csv_record(rest, delimiter)};
        auto latitude = column_named(header.names, {"lat", "latitude", "latitud", "breite", "breitengrad"});
        auto longitude = column_named(header.names,
                                      {"lon", "long", "lng", "longitude", "longitud", "länge", "längengrad"});
        if (!latitude && !longitude) {
            latitude = longitude =
                column_named(header.names, {"position", "coordinates", "latlon", "latlng"});
        }
        const bool is_prose =
            latitude == longitude && latitude && words_of(header.names[*latitude]).size() > 2;
        if (latitude && longitude && header.names.size() > 1 && !is_prose) {
            header.latitude = *latitude;
            header.longitude = *longitude;
            find_height_and_time(header);
            return header;
        }
    }
    return std::nullopt;
}

std::vector<std::string> take_csv_record(std::string_view& text, char delimiter) {
    constexpr std::size_t most_fields = 10'000;
    std::vector<std::string> fields(1);
    bool quoted = false;
    while (!text.empty() && fields.size() < most_fields) {
        const char c = text.front();
        if (!quoted && (c == '\n' || c == '\r')) {
            take_line(text);
            break;
        }
        text.remove_prefix(1);
        if (c == '"' && quoted && text.starts_with('"')) {
            fields.back() += c;
            text.remove_prefix(1);
        } else if (c == '"' && (quoted || trimmed(fields.back()).empty())) {
            quoted = !quoted;
        } else if (c == delimiter && !quoted) {
            fields.emplace_back();
        } else {
            fields.back() += c;
        }
    }
    for (std::string& field : fields) {
        field = std::string(trimmed(field));
    }
    return fields;
}

double seconds_in_named_unit(std::string_view text) {
    if (has_word(text, {"ms", "msec", "millis", "millisecond", "milliseconds"})) {
        return 1e-3;
    }
    if (has_word(text, {"us", "usec", "microsecond", "microseconds"})) {
        return 1e-6;
    }
    return has_word(text, {"min", "minute", "minutes"}) ? 60 : 0;
}

double metres_in_named_unit(std::string_view text) {
    if (has_word(text, {"ft", "feet", "foot"})) {
        return 0.3048;
    }
    return has_word(text, {"m", "meter", "meters", "metre", "metres", "altitudem"}) ? 1 : 0;
}

} // namespace flyover
