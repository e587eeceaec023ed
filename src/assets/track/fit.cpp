#include "assets/track/formats.h"
#include "core/bytes.h"
#include "core/error.h"

#include <array>
#include <cmath>
#include <cstdint>

// Garmin's Flexible and Interoperable Data Transfer protocol, with the numbers of its profile.

namespace flyover {
namespace {

constexpr double fit_epoch_unix_s = 631'065'600;
/// A smaller timestamp counts from when the device was switched on.
constexpr std::uint32_t first_dated_fit_time = 0x1000'0000;
constexpr int fit_timestamp_field = 253;

enum FitMessageNumber { fit_record = 20, fit_course = 31, fit_course_point = 32, fit_gps_metadata = 160 };

struct FitField {
    std::uint8_t number;
    std::uint8_t size_bytes;
};

struct FitDefinition {
    std::uint32_t message = 0;
    bool big_endian = false;
    std::vector<FitField> fields;
    /// With the fields that an app added, which follow the others.
    std::size_t size_bytes = 0;
};

std::uint32_t fit_integer(std::string_view bytes, bool big_endian = false) {
    return whole_number_at(bytes, 0, bytes.size(), big_endian);
}

/// CRC-16/ARC, which is 0 over bytes that end in their own.
std::uint32_t fit_checksum(std::string_view bytes) {
    std::uint32_t crc = 0;
    for (const char byte : bytes) {
        crc ^= static_cast<std::uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = crc >> 1U ^ (crc & 1U) * 0xa001U;
        }
    }
    return crc;
}

struct FitMessage {
    const FitDefinition& definition;
    std::string_view bytes;

    std::string_view field(int number) const {
        std::size_t start = 0;
        for (const FitField& entry : definition.fields) {
            if (entry.number == number) {
                return bytes.substr(start, entry.size_bytes);
            }
            start += entry.size_bytes;
        }
        return {};
    }

    /// Each type has a value that means "none", which is its largest.
    std::optional<std::uint32_t> integer(int number, std::size_t size_bytes, std::uint32_t none) const {
        const std::string_view stored = field(number);
        const std::uint32_t value =
            stored.size() == size_bytes ? fit_integer(stored, definition.big_endian) : none;
        return value != none ? std::optional(value) : std::nullopt;
    }

    std::string text(int number) const {
        const std::string_view stored = field(number);
        return std::string(stored.substr(0, stored.find('\0')));
    }

    /// The longitude is the field after the latitude, and both are in semicircles.
    std::optional<GeoPoint> place(int latitude_field) const {
        const auto latitude = integer(latitude_field, 4, INT32_MAX);
        const auto longitude = integer(latitude_field + 1, 4, INT32_MAX);
        const auto degrees = [](std::uint32_t stored) {
            return std::ldexp(180.0 * static_cast<std::int32_t>(stored), -31);
        };
        return latitude && longitude ? std::optional(GeoPoint{degrees(*latitude), degrees(*longitude)})
                                     : std::nullopt;
    }
};

class FitTrackReader {
public:
    explicit FitTrackReader(const std::filesystem::path& file) : file_(file) {}

    Track read(std::string_view bytes) {
        bool whole = true;
        // Files may be chained.
        while (whole && is_fit(bytes)) {
            const std::size_t header_bytes =
                std::min<std::size_t>(fit_integer(bytes.substr(0, 1)), bytes.size());
            const std::size_t data_bytes = fit_integer(bytes.substr(4, 4));
            const std::size_t file_bytes = header_bytes + data_bytes + 2;
            // A device that dies while recording leaves the size as 0.
            const bool finished = data_bytes > 0 && file_bytes <= bytes.size();
            const std::size_t first = track_.points.size();
            whole = read_messages(bytes.substr(header_bytes, data_bytes > 0 ? data_bytes : bytes.size())) &&
                    finished;
            mark_piece_start(track_, first);
            if (whole && fit_integer(bytes.substr(file_bytes - 2, 2)) != 0 &&
                fit_checksum(bytes.substr(0, file_bytes)) != 0) {
                track_.notes.emplace_back("its checksum is wrong, so some points may be damaged");
            }
            bytes.remove_prefix(std::min(file_bytes, bytes.size()));
        }
        if (track_.points.empty()) {
            track_.points = std::move(camera_.points);
        }
        if (track_.points.empty()) {
            throw InputError(
                "{}: {}", file_.string(),
                whole ? "holds no positions; export an activity or course that was recorded with GPS"
                      : "is cut off or damaged before its first position; export it again");
        }
        if (!whole) {
            track_.notes.push_back(
                fmt::format("it is cut off or damaged after point {}", track_.points.size()));
        }
        track_.dated = time_.value_or(0) >= first_dated_fit_time;
        return std::move(track_);
    }

private:
    /// Returns whether they were all whole.
    bool read_messages(std::string_view bytes) {
        definitions_ = {};
        while (!bytes.empty()) {
            const std::uint32_t header = fit_integer(bytes.substr(0, 1));
            bytes.remove_prefix(1);
            const bool holds_time = (header & 0x80U) != 0;
            std::optional<FitDefinition>& definition =
                definitions_.at(holds_time ? header >> 5U & 3U : header & 15U);
            if (!holds_time && (header & 0x40U) != 0) {
                definition = take_definition(bytes, (header & 0x20U) != 0);
                if (!definition) {
                    return false;
                }
                continue;
            }
            if (!definition || definition->size_bytes > bytes.size()) {
                return false;
            }
            const FitMessage message{*definition, bytes.substr(0, definition->size_bytes)};
            bytes.remove_prefix(definition->size_bytes);
            if (holds_time && time_) {
                *time_ += (header - *time_) & 31U;
            }
            const std::optional<std::uint32_t> stated = message.integer(fit_timestamp_field, 4, UINT32_MAX);
            time_ = stated ? stated : time_;
            read_message(message, stated || holds_time);
        }
        return true;
    }

    static std::optional<FitDefinition> take_definition(std::string_view& bytes, bool has_app_fields) {
        if (bytes.size() < 4) {
            return std::nullopt;
        }
        FitDefinition definition{fit_integer(bytes.substr(2, 2), bytes[1] != 0), bytes[1] != 0};
        bytes.remove_prefix(4);
        for (int list = 0; list < (has_app_fields ? 2 : 1); ++list) {
            const std::size_t end = 1 + 3 * fit_integer(bytes.substr(0, 1));
            if (end > bytes.size()) {
                return std::nullopt;
            }
            for (std::size_t at = 1; at < end; at += 3) {
                const FitField field{static_cast<std::uint8_t>(bytes[at]),
                                     static_cast<std::uint8_t>(bytes[at + 1])};
                definition.size_bytes += field.size_bytes;
                if (list == 0 && field.size_bytes > 0) {
                    definition.fields.push_back(field);
                }
            }
            bytes.remove_prefix(end);
        }
        return definition;
    }

    void read_message(const FitMessage& message, bool timed) {
        const auto add = [&](Track& track, const std::optional<GeoPoint>& place,
                             std::optional<std::uint32_t> height) {
            if (place) {
                add_track_point(track,
                                {*place, height ? std::optional(*height / 5.0 - 500) : std::nullopt,
                                 timed && time_ ? std::optional(*time_ + fit_epoch_unix_s) : std::nullopt,
                                 std::abs(place->latitude_deg) <= 90 && height.value_or(0) < 1'000'000},
                                file_);
            }
        };
        if (message.definition.message == fit_record) {
            enum { position_lat = 0, altitude = 2, enhanced_altitude = 78 };
            const std::optional<std::uint32_t> enhanced = message.integer(enhanced_altitude, 4, UINT32_MAX);
            add(track_, message.place(position_lat),
                enhanced ? enhanced : message.integer(altitude, 2, UINT16_MAX));
        } else if (message.definition.message == fit_gps_metadata) {
            enum { position_lat = 1, enhanced_altitude = 3 };
            add(camera_, message.place(position_lat), message.integer(enhanced_altitude, 4, UINT32_MAX));
        } else if (message.definition.message == fit_course) {
            enum { name = 5 };
            track_.name = message.text(name);
        } else if (message.definition.message == fit_course_point) {
            enum { position_lat = 2, point_type = 5, name = 6 };
            const std::optional<GeoPoint> place = message.place(position_lat);
            // These types are directions at junctions, and not places.
            const std::uint32_t type = message.integer(point_type, 1, UINT8_MAX).value_or(0);
            const bool is_turn = (type >= 6 && type <= 8) || (type >= 16 && type <= 23);
            if (place && std::abs(place->latitude_deg) <= 90 && !is_turn && !message.text(name).empty()) {
                constexpr std::array kinds{"",       "summit", "", "water", "food",
                                           "danger", "",       "", "",      "first aid"};
                track_.waypoints.push_back(
                    {message.text(name), *place, type < kinds.size() ? kinds.at(type) : ""});
            }
        }
    }

    const std::filesystem::path& file_;
    std::array<std::optional<FitDefinition>, 16> definitions_;
    std::optional<std::uint32_t> time_;
    Track track_;
    /// An action camera writes its fixes as another kind of message.
    Track camera_;
};

} // namespace

bool is_fit(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.substr(8, 4) == ".FIT" && (bytes[0] == 12 || bytes[0] == 14);
}

Track parse_fit_track(std::string_view bytes, const std::filesystem::path& file) {
    return FitTrackReader(file).read(bytes);
}

} // namespace flyover
