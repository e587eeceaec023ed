#include "film/footage.h"

#include "core/error.h"
#include "core/log.h"
#include "film/frame_exr.h"
#include "image/color_interop.h"
#include "image/read.h"
#include "image/resize.h"
#include "tone/color_transform.h"

#include <algorithm>

namespace flyover {
namespace {

/// How other viewers show a file.
ToneSettings plain_viewer_tone() {
    return {
        .curve = ToneOperator::linear, .metering = Metering::none, .dither = false, .absolute_light = false};
}

ProbedLight probe_plate(const Plate& plate) {
    constexpr int probe_side_px = 128;
    return probe_light(resized_within(plate.light, probe_side_px, probe_side_px), {},
                       plate.white_cd_m2.value_or(1));
}

} // namespace

Footage::Footage(Sequence sequence, FootageOptions options)
    : sequence_(std::move(sequence)), options_(std::move(options)),
      fps_(options_.fps.value_or(sequence_.film.fps)), meter_(sequence_.film.frame_count / fps_) {
    if (sequence_.files.empty()) {
        throw InputError("{}: holds no .exr or .hdr files; name a folder that does",
                         sequence_.source.string());
    }
    for (const auto& entry : sequence_.files) {
        ++stem_uses_[entry.second.stem()];
    }
}

std::string Footage::stem(int frame) const {
    const std::filesystem::path& file = sequence_.files.at(frame);
    return stem_uses_.at(file.stem()) == 1 ? file.stem() : file.filename();
}

JobRecord Footage::record(const std::vector<ToneValues>& looks) const {
    JobRecord record{"", sequence_.film, {{"layer", options_.layer}}};
    record.film.fps = fps_;
    if (options_.size) {
        record.settings["size"] = fmt::format("{}x{}", options_.size->front(), options_.size->back());
    }
    if (!std::filesystem::is_directory(sequence_.source)) {
        record.inputs["the source"] = fingerprint(sequence_.source);
        return record;
    }
    // A folder may grow between runs, which changes earlier pictures only if it is metered as a film.
    record.settings["source"] = std::filesystem::canonical(sequence_.source);
    const Plate own_file{.white_cd_m2 = 1};
    if (std::ranges::any_of(looks, [&](const ToneValues& look) {
            return own_file.is_metered_for(look) || look.contains("dehaze");
        })) {
        record.settings["length"] = fmt::format("{} frames at {} a second", sequence_.film.frame_count, fps_);
    }
    return record;
}

Plate Footage::decode(int frame, const ToneValues& look, BadSamples& bad) const {
    StoredImage stored = read_image(sequence_.files.at(frame), {options_.layer});
    const PixelWindow shown = stored.display_window;
    stored = reframed(std::move(stored), shown);
    bad = repair_samples(stored.color);
    Plate plate{.tone = plain_viewer_tone()};
    if (const std::optional<ToneSettings> tone = recorded_tone(stored)) {
        plate = {{},
                 *tone,
                 stored.bits == 16 ? ExrType::half : ExrType::full,
                 stored.white_luminance.value_or(1),
                 recorded_png_bits(stored)};
    }
    // In our own files, that channel is only a matte, unless they have had the sky left out.
    if ((!plate.white_cd_m2 || is_without_sky(stored)) && stored.has_color &&
        std::ranges::any_of(stored.alpha.samples, [](float cover) { return cover < 1; })) {
        plate.alpha = std::move(stored.alpha);
    }
    plate.pixel_aspect = stored.pixel_aspect;
    if (const std::string id = color_interop_id(stored);
        !id.empty() && !find_interop_space(id) && !look.contains("input_space")) {
        warn("{}: the colour space '{:.60}' is not known, and is taken as linear; convert it to "
             "lin_rec709_scene first",
             sequence_.source.string(), id);
    }
    if (look.contains("input_space")) {
        plate.light = linear_rgb({.color = std::move(stored.color), .linear = true});
        input_transform(plate.tone_with(look).ocio)(plate.light.samples.data(), plate.light.pixel_count());
    } else {
        plate.light = linear_rgb(std::move(stored));
    }
    return plate;
}

int Footage::frame_nearest(double time_s) const {
    const double place = std::min<double>(time_s * fps_, sequence_.files.rbegin()->first);
    const auto after = sequence_.files.lower_bound(static_cast<int>(std::ceil(place)));
    const auto before = after == sequence_.files.begin() ? after : std::prev(after);
    return place - before->first < after->first - place ? before->first : after->first;
}

Plate Footage::load(int frame, const std::vector<ToneValues>& looks) {
    BadSamples bad;
    Plate plate = decode(frame, looks.front(), bad);
    const auto probe = [&](double time_s) {
        BadSamples counted_elsewhere;
        const int nearest = frame_nearest(time_s);
        return nearest == frame ? probe_plate(plate)
                                : probe_plate(decode(nearest, looks.front(), counted_elsewhere));
    };
    const auto meter = [&](const ToneSettings& tone) {
        if (plate.readings.contains(tone.metering)) {
            return;
        }
        LightReading& reading = plate.readings[tone.metering];
        if (tone.metering == Metering::frame) {
            reading = {{log_average_cd_m2(plate.light, plate.white_cd_m2.value_or(1)), 1}};
        } else if (tone.metering == Metering::smooth && !sequence_.numbered) {
            const ProbedLight probed = probe_plate(plate);
            reading = {{probed.average_cd_m2, 1, probed.veil}};
        } else {
            reading = meter_.read(tone, frame / fps_, probe);
        }
    };
    for (const ToneValues& look : looks) {
        ToneSettings tone = plate.tone_with(look);
        if (plate.is_metered_for(look)) {
            meter(tone);
        }
        if (tone.dehaze > 0 && !tone.veil) {
            tone.metering = veil_metering(tone);
            meter(tone);
        }
    }
    if (options_.size) {
        plate.light = resized_within(plate.light, options_.size->front(), options_.size->back());
        plate.alpha =
            plate.alpha.empty() ? Image() : resize(plate.alpha, plate.light.width, plate.light.height);
    }
    if (bad.negative + bad.not_a_number + bad.infinite > 0) {
        const std::lock_guard lock(mutex_);
        bad_ = {bad_.negative + bad.negative, bad_.not_a_number + bad.not_a_number,
                bad_.infinite + bad.infinite};
        bad_frames_.push_back(frame);
    }
    return plate;
}

void Footage::warn_of_bad_samples() const {
    if (!bad_frames_.empty()) {
        warn("{}{}: {} negative, {} NaN and {} infinite samples; the first two kinds are shown as black, and "
             "positive infinity as the brightest value",
             sequence_.files.at(std::ranges::min(bad_frames_)).string(),
             bad_frames_.size() > 1 ? fmt::format(" and {} more", bad_frames_.size() - 1) : "", bad_.negative,
             bad_.not_a_number, bad_.infinite);
    }
}

} // namespace flyover
