#include "assets/track/fields.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <chrono>
#include <cmath>
#include <map>

namespace flyover {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool is_ascii_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Removes and returns the digits at the start of `text`.
std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of(decimal_digits));
    text.remove_prefix(digits.size());
    return digits;
}

bool take_mark(std::string_view& text, std::string_view marks) {
    const bool found = !text.empty() && marks.find(text.front()) != std::string_view::npos;
    text.remove_prefix(found ? 1 : 0);
    return found;
}

int whole_number(std::string_view digits) {
    int value = 0;
    std::from_chars(digits.data(), digits.data() + std::min<std::size_t>(digits.size(), 8), value);
    return value;
}

/// Only abbreviations that mean one thing.
std::optional<double> zone_offset_s(std::string_view word) {
    static const std::map<std::string_view, double> hours{
        {"z", 0},     {"utc", 0},   {"gmt", 0},   {"zulu", 0},  {"bst", 1},   {"cet", 1},   {"mez", 1},
        {"cest", 2},  {"mesz", 2},  {"eet", 2},   {"eest", 3},  {"msk", 3},   {"jst", 9},   {"kst", 9},
        {"aest", 10}, {"aedt", 11}, {"nzst", 12}, {"nzdt", 13}, {"est", -5},  {"edt", -4},  {"cdt", -5},
        {"mst", -7},  {"mdt", -6},  {"pst", -8},  {"pdt", -7},  {"akst", -9}, {"akdt", -8}, {"hst", -10}};
    const auto zone = hours.find(word);
    return zone == hours.end() ? std::nullopt : std::optional(zone->second * 3600);
}

/// Takes "+02:00", "-0330" or "+2" from the start of `text`.
std::optional<double> take_offset_s(std::string_view& text) {
    const int sign = text.starts_with('-') ? -1 : 1;
    if (!take_mark(text, "+-")) {
        return std::nullopt;
    }
    const std::string_view digits = take_digits(text).substr(0, 4);
    const int hhmm = digits.size() > 2 ? whole_number(digits)
                                       : whole_number(digits) * 100 +
                                             (take_mark(text, ":") ? whole_number(take_digits(text)) : 0);
    const int minutes = hhmm / 100 * 60 + hhmm % 100;
    return sign * minutes * 60.0;
}

/// Takes "12:46:40.5 PM +02:00" or any shorter form from the start of `text`.
bool take_time_of_day(std::string_view& text, Timestamp& stamp) {
    int hours = whole_number(take_digits(text));
    take_mark(text, ":");
    const std::string_view minutes = take_digits(text);
    double seconds = take_mark(text, ":") ? whole_number(take_digits(text)) : 0;
    if (take_mark(text, ".,")) {
        seconds += parse_decimal("0." + std::string(take_digits(text))).value_or(0);
    }
    const std::size_t letters = std::min(text.find_first_of("+-0123456789"), text.size());
    std::optional<double> zone_s;
    for (const std::string& word : words_of(text.substr(0, letters))) {
        if (word == "am" || word == "pm" || word == "a" || word == "p") {
            hours = hours % 12 + (word.front() == 'p' ? 12 : 0);
        }
        zone_s = zone_s ? zone_s : zone_offset_s(word);
    }
    text.remove_prefix(letters);
    const std::optional<double> offset_s = take_offset_s(text);
    stamp.time_of_day_s =
        hours * 3600.0 + whole_number(minutes) * 60.0 + seconds - offset_s.value_or(zone_s.value_or(0));
    stamp.has_offset = offset_s || zone_s;
    return minutes.size() == 2 && whole_number(minutes) < 60 && seconds < 61;
}

int month_named_in(std::string_view text) {
    constexpr std::array months{"jan", "feb", "mar", "apr", "may", "jun",
                                "jul", "aug", "sep", "oct", "nov", "dec"};
    for (const std::string& word : words_of(text)) {
        const auto* month =
            std::ranges::find_if(months, [&](const char* name) { return word.starts_with(name); });
        if (month != months.end()) {
            return static_cast<int>(month - months.begin()) + 1;
        }
    }
    return 0;
}

bool read_date(std::string_view text, Timestamp& stamp) {
    std::vector<int> numbers;
    for (std::string_view rest = text; rest.find_first_of(decimal_digits) != std::string_view::npos;) {
        rest.remove_prefix(rest.find_first_of(decimal_digits));
        numbers.push_back(whole_number(take_digits(rest)));
    }
    if (numbers.size() == 3 && numbers[0] > 31) {
        stamp.day_first_s = stamp.month_first_s =
            midnight_unix_s(full_year(numbers[0]), numbers[1], numbers[2]);
    } else if (numbers.size() == 3) {
        stamp.day_first_s = midnight_unix_s(full_year(numbers[2]), numbers[1], numbers[0]);
        // No country puts the month first between dots.
        stamp.month_first_s = text.find('.') != std::string_view::npos
                                  ? stamp.day_first_s
                                  : midnight_unix_s(full_year(numbers[2]), numbers[0], numbers[1]);
    } else if (numbers.size() == 2) {
        const std::size_t year = numbers[0] > 31 ? 0 : 1;
        stamp.day_first_s = stamp.month_first_s =
            midnight_unix_s(full_year(numbers[year]), month_named_in(text), numbers[1 - year]);
    } else if (numbers.size() == 1) {
        stamp.day_first_s = stamp.month_first_s =
            midnight_unix_s(numbers[0] / 10'000, numbers[0] / 100 % 100, numbers[0] % 100);
    }
    return numbers.empty() || stamp.day_first_s || stamp.month_first_s;
}

} // namespace

std::string_view take_line(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    take_mark(text, "\r");
    take_mark(text, "\n");
    return line;
}

std::optional<double> parse_decimal(std::string_view text, char decimal_mark) {
    text = trimmed(text);
    std::string plain;
    while (!text.empty()) {
        // Spreadsheets group thousands with no-break spaces too.
        const std::size_t length = text.starts_with("\u00a0") ? 2 : text.starts_with("\u202f") ? 3 : 1;
        const char c = length > 1 ? ' ' : text.front();
        text.remove_prefix(length);
        if (c == decimal_mark) {
            plain += '.';
        } else if (c != '.' && c != ',' && c != ' ' && c != '\'') {
            plain += c;
        } else if (const std::string_view group = take_digits(text);
                   group.size() == 3 && plain.find('.') == std::string::npos) {
            plain += group;
        } else {
            return std::nullopt;
        }
    }
    return parse_number<double>(plain);
}

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    const auto letter = [&](std::size_t i) {
        return i < text.size() ? static_cast<unsigned char>(text[i]) : ' ';
    };
    const auto in_word = [&](std::size_t i) { return std::isalpha(letter(i)) != 0 || letter(i) >= 0x80; };
    const auto lower = [&](std::size_t i) { return std::islower(letter(i)) != 0; };
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!in_word(i)) {
            continue;
        }
        if (i == 0 || !in_word(i - 1) || (std::isupper(letter(i)) != 0 && (lower(i - 1) || lower(i + 1)))) {
            words.emplace_back();
        }
        words.back() += static_cast<char>(std::tolower(letter(i)));
    }
    return words;
}

int full_year(int year) {
    return year >= 100 ? year : year + (year < 80 ? 2000 : 1900);
}

std::optional<double> midnight_unix_s(int year, int month, int day) {
    if (year < 1000 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) {
        return std::nullopt;
    }
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    return date.ok()
               ? std::optional(static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) *
                               seconds_per_day)
               : std::nullopt;
}

bool is_compact_timestamp(std::string_view text) {
    if (text.size() < 12 || !(text.starts_with("19") || text.starts_with("20"))) {
        return false;
    }
    std::string_view date = text.substr(0, 8);
    text.remove_prefix(date.size());
    take_mark(text, "T _-");
    const std::size_t time_digits = take_digits(text).size();
    const int packed = whole_number(take_digits(date));
    return (time_digits == 4 || time_digits == 6) &&
           midnight_unix_s(packed / 10'000, packed / 100 % 100, packed % 100);
}

std::optional<double> unix_time_s(std::string_view text) {
    const std::optional<Timestamp> stamp = parse_timestamp(text);
    return stamp && stamp->day_first_s ? std::optional(*stamp->day_first_s + stamp->time_of_day_s)
                                       : std::nullopt;
}

std::optional<Timestamp> time_in_name(std::string_view name) {
    const auto belongs = [](const std::string& word) {
        return word == "t" || word == "am" || word == "pm" || zone_offset_s(word) ||
               (word.size() == 3 && month_named_in(word) > 0);
    };
    return (name.find(':') != std::string_view::npos || is_compact_timestamp(name)) &&
                   std::ranges::all_of(words_of(name), belongs)
               ? parse_timestamp(name)
               : std::nullopt;
}

std::optional<double> utc_offset_s(std::string_view text) {
    for (const std::string& word : words_of(text)) {
        if (const std::optional<double> zone_s =
                word == "z" && text.size() > 1 ? std::nullopt : zone_offset_s(word)) {
            // The sign of an offset comes before a digit, which a hyphen in "yyyy-mm-dd" does not.
            std::string_view rest = text.substr(std::min(text.find_last_of("+-"), text.size()));
            return *zone_s == 0 && rest.size() > 1 && is_ascii_digit(rest[1]) ? take_offset_s(rest) : zone_s;
        }
    }
    return std::nullopt;
}

std::optional<Timestamp> parse_timestamp(std::string_view text) {
    std::string spelt_out;
    if (is_compact_timestamp(text)) {
        std::string_view rest = text.substr(8);
        take_mark(rest, "T _-");
        const std::string time = std::string(take_digits(rest)) + "00";
        spelt_out = std::string(text.substr(0, 8)) + " " + time.substr(0, 2) + ":" + time.substr(2, 2) + ":" +
                    time.substr(4, 2) + std::string(rest);
        text = spelt_out;
    }
    Timestamp stamp;
    std::size_t hour = text.find(':');
    if (hour == std::string_view::npos) {
        return read_date(text, stamp) && (stamp.day_first_s || stamp.month_first_s) ? std::optional(stamp)
                                                                                    : std::nullopt;
    }
    while (hour > 0 && is_ascii_digit(text[hour - 1])) {
        --hour;
    }
    std::string_view rest = text.substr(hour);
    const bool valid = take_time_of_day(rest, stamp) &&
                       read_date(std::string(text.substr(0, hour)) + " " + std::string(rest), stamp);
    return valid ? std::optional(stamp) : std::nullopt;
}

} // namespace flyover
