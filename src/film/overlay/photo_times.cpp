#include "film/overlay/photo_times.h"

#include "core/error.h"
#include "film/overlay/exif.h"
#include "world/motion/course.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <algorithm>
#include <numeric>

namespace flyover {

namespace {

/// People take pictures before they start the log, and after they stop it.
constexpr double photo_leeway_s = 1800;
constexpr double farthest_photo_m = 2000;

/// The film's time when a rising reading first has this value.
double time_of_reading(const World& world, double Instruments::*reading, double value) {
    double early_s = 0;
    double late_s = world.duration_s();
    while (late_s - early_s > 1e-4) {
        const double middle_s = (early_s + late_s) / 2;
        (world.at(middle_s).instruments.*reading < value ? early_s : late_s) = middle_s;
    }
    return late_s;
}

double time_taken_s(const World& world, const PhotoSettings& photo) {
    const Course& course = world.course();
    if (course.route.empty()) {
        throw InputError("{}: there is no flight to place it on; give its start", photo.taken.origin);
    }
    if (photo.taken.given()) {
        return time_of_reading(world, &Instruments::distance_m,
                               distance_along_m(course.route, photo.taken, world.ground()));
    }
    // A time tells the way out from the way back, so it comes first.
    const PhotoFacts facts = read_photo_facts(photo.file);
    const std::optional<double> unix_s =
        photo.utc_offset_h && facts.clock_s ? *facts.clock_s - 3600 * *photo.utc_offset_h : facts.unix_s;
    if (unix_s && course.log_start_unix_s) {
        const double elapsed_s = *unix_s - *course.log_start_unix_s;
        if (elapsed_s > -photo_leeway_s &&
            elapsed_s < world.at(world.duration_s()).instruments.elapsed_s + photo_leeway_s) {
            return time_of_reading(world, &Instruments::elapsed_s, elapsed_s);
        }
    }
    if (facts.place) {
        const Passing passing =
            find_passing(course.route, world_from_geo(world.ground().origin(), *facts.place));
        if (passing.aside_m < farthest_photo_m) {
            return time_of_reading(world, &Instruments::distance_m, passing.distance_m);
        }
    }
    if (facts.clock_s && !unix_s && course.log_start_unix_s) {
        throw InputError("{}: {} gives its time but not its time zone; add utc_offset, such as 2 for a clock "
                         "two hours ahead of UTC",
                         photo.taken.origin, photo.file.string());
    }
    throw InputError("{}: {} {}; give its start, distance or at", photo.taken.origin, photo.file.string(),
                     facts.place || facts.clock_s ? "was not taken along this track, by its Exif data"
                                                  : "does not say where or when it was taken");
}

double first_choice_start_s(const World& world, const PhotoSettings& photo) {
    constexpr double at_stop_s = 0.75;
    double middle_s = time_taken_s(world, photo);
    for (const Stop& stop : world.course().stops) {
        if (middle_s > stop.start_s - at_stop_s && middle_s < stop.end_s + at_stop_s) {
            middle_s = stop.middle_s();
        }
    }
    return std::max(std::min(middle_s - photo.duration_s / 2, world.duration_s() - photo.duration_s), 0.0);
}

} // namespace

std::vector<Showing> photo_showings(const World& world) {
    const std::vector<PhotoSettings>& photos = world.scene().output.overlay.photos;
    std::vector<Showing> showings;
    showings.reserve(photos.size());
    for (const PhotoSettings& photo : photos) {
        showings.push_back({photo.start_s ? *photo.start_s : first_choice_start_s(world, photo)});
    }
    std::vector<std::size_t> order(photos.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return showings[index].start_s; });
    std::map<FramePlace, double> free_from_s;
    for (const std::size_t index : order) {
        const PhotoSettings& photo = photos[index];
        Showing& showing = showings[index];
        double& free_s = free_from_s[photo.place];
        showing.start_s = std::max(showing.start_s, photo.start_s ? 0 : free_s);
        showing.end_s = showing.start_s + photo.duration_s;
        free_s = std::max(free_s, *showing.end_s);
        if (showing.start_s > 0 && showing.start_s >= world.duration_s()) {
            warn("{}: its turn comes after the film's end; lengthen the film, or show photos for fewer "
                 "seconds",
                 photo.taken.origin);
        }
    }
    return showings;
}

} // namespace flyover
