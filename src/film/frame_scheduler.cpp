#include "film/frame_scheduler.h"

#include "core/error.h"
#include "core/interrupt.h"
#include "core/log.h"
#include "core/parallel.h"
#include "core/profile.h"
#include "gl/context.h"
#include "world/motion/montage.h"
#include "world/world.h"

#include <condition_variable>
#include <deque>
#include <thread>

namespace flyover {
namespace {

/// A driver sets up triangles on one thread, so a second frame keeps the other cores busy meanwhile. But each
/// context has its own start-up, which a short job does not repay, and its own targets and land tiles.
/// On a GPU, one draws while the other's frame is read back, and more would only take its memory.
int suitable_contexts(const Scene& scene, const gl::Device& device, std::size_t frame_count) {
    constexpr double bytes_per_core = 150e6;
    constexpr double least_frames_each = 6;
    const double bytes_per_pixel = scene.land.terrain ? 220 : 80;
    const double bytes_each = bytes_per_pixel * scene.output.width_px * scene.output.height_px;
    const double cores = is_profiling() ? 1 : core_count();
    const double useful =
        device.is_gpu ? std::min(cores, 2.0) : std::min(1 + cores / 2, cores * bytes_per_core / bytes_each);
    const double limit = std::min(useful, static_cast<double>(frame_count) / least_frames_each);
    return static_cast<int>(std::clamp(limit, 1.0, 8.0));
}

/// The scene's tone, with what its sky implies.
ToneSettings tone_under_sky(const Scene& scene) {
    ToneSettings tone = scene.output.tone;
    tone.absolute_light = scene.sky.model != SkyModel::map;
    if (tone.absolute_light && !scene.sky.sun && scene.world.time_scale != 0) {
        // Twilight fades by a stop in four minutes, which a time-lapse must not step over.
        constexpr double longest_gap_s = 450;
        const double gap_s = std::max(longest_gap_s / std::abs(scene.world.time_scale), 0.1);
        tone.adaptation_s = std::min(tone.adaptation_s, gap_s);
    }
    return tone;
}

} // namespace

/// A Renderer on the one thread that may use it.
class FrameScheduler::Context {
public:
    using Task = std::packaged_task<MeteredFrame(Renderer&)>;

    Context(const World& world, const RendererOptions& options)
        : thread_([this, &world, options](const std::stop_token& stop) { serve(world, options, stop); }) {}

    /// Waits for the context to open, and throws if it cannot.
    gl::Device device() { return device_.get_future().get(); }

    std::future<MeteredFrame> queue(Task task) {
        const std::lock_guard lock(mutex_);
        task_queued_.notify_one();
        return tasks_.emplace_back(std::move(task)).get_future();
    }

    std::optional<int> last_frame;

private:
    void serve(const World& world, const RendererOptions& options, const std::stop_token& stop) {
        std::optional<Renderer> renderer;
        try {
            const StageTimer timer("open the renderer");
            device_.set_value(renderer.emplace(world, options).device());
        } catch (...) {
            device_.set_exception(std::current_exception());
            return;
        }
        std::unique_lock lock(mutex_);
        while (task_queued_.wait(lock, stop, [this] { return !tasks_.empty(); })) {
            Task task = std::move(tasks_.front());
            tasks_.pop_front();
            lock.unlock();
            task(*renderer);
            lock.lock();
        }
    }

    std::promise<gl::Device> device_;
    std::mutex mutex_;
    std::condition_variable_any task_queued_;
    std::deque<Task> tasks_;
    std::jthread thread_;
};

LightReading MeteredFrame::reading(Metering metering) const {
    return metering == Metering::frame ? LightReading{{log_average_cd_m2(rendered.radiance), 1}}
                                       : probed.at(metering);
}

FrameScheduler::FrameScheduler(const World& world, const DrawingOptions& options, std::size_t frame_count)
    : world_(world), tone_(tone_under_sky(world.scene())) {
    for (const ShotSpan& shot : world.shots()) {
        meters_.emplace_back(shot.end_s - shot.start_s);
    }
    constexpr int most_contexts = 16;
    const OutputSettings& output = world.scene().output;
    if (options.contexts && (*options.contexts < 1 || *options.contexts > most_contexts)) {
        throw InputError("--contexts: {} is not a number from 1 to {}", *options.contexts, most_contexts);
    }
    const RendererOptions drawing{options.device, options.shader_folder, output.quality,
                                  !output.aovs.empty()};
    const gl::Device device = contexts_.emplace_back(std::make_unique<Context>(world, drawing))->device();
    driver_ = device.driver;
    const int wanted = options.contexts.value_or(suitable_contexts(world.scene(), device, frame_count));
    const int contexts = gl::safe_context_count(device, wanted);
    if (options.contexts && contexts < wanted) {
        warn("--contexts: drawing {} frames at once, since more can crash {}; a newer Mesa takes {}",
             contexts, driver_, wanted);
    }
    while (std::ssize(contexts_) < contexts) {
        contexts_.push_back(std::make_unique<Context>(world, drawing));
    }
    for (int index = 1; index < contexts; ++index) {
        contexts_[index]->device();
    }
}

FrameScheduler::~FrameScheduler() = default;

int FrameScheduler::frames_in_flight() const {
    if (is_profiling()) {
        return 1;
    }
    // Writing a frame takes one core, and on a GPU it takes longer than drawing.
    const int writers = std::clamp(core_count() / 2, 1, 12);
    return static_cast<int>(contexts_.size()) * 2 - 1 + writers;
}

void FrameScheduler::add_meterings(ToneSettings tone, Meterings& meterings) {
    meterings.emplace(tone.metering, tone);
    if (tone.keyed.most("dehaze", tone.dehaze) > 0) {
        tone.metering = veil_metering(tone);
        meterings.emplace(tone.metering, tone);
    }
}

std::future<MeteredFrame> FrameScheduler::draw(int frame, Meterings meterings) {
    if (meterings.empty()) {
        add_meterings(tone_, meterings);
    }
    Context& context = *contexts_[draws_++ % contexts_.size()];
    // A context's frames are mostly evenly spaced.
    std::optional<int> next_frame;
    if (context.last_frame && frame > *context.last_frame && !is_profiling()) {
        next_frame = 2 * frame - *context.last_frame;
    }
    context.last_frame = frame;
    return context.queue(Context::Task(
        [=, this](Renderer& renderer) { return draw_with(renderer, frame, next_frame, meterings); }));
}

MeteredFrame FrameScheduler::draw_with(Renderer& renderer, int frame, std::optional<int> next_frame,
                                       const Meterings& meterings) {
    throw_if_interrupted();
    const OutputSettings& output = world_.scene().output;
    const double time_s = frame / output.fps;
    MeteredFrame metered{frame, time_s, {}, tone_.at(time_s)};
    const auto probe = [&](double probe_time_s) {
        const StageTimer timer("exposure probe");
        const double aspect = static_cast<double>(output.width_px) / output.height_px;
        const ProbePicture picture = renderer.probe(probe_time_s, aspect);
        return probe_light(picture.radiance, picture.air_light);
    };
    const ShotSpan& shot = world_.shot_at(time_s);
    const auto probe_shot = [&](double shot_time_s) {
        return probe(std::min(shot.start_s + shot_time_s, world_.between_cuts_s(time_s)[1]));
    };
    for (const auto& [metering, tone] : meterings) {
        metered.probed[metering] = metering == Metering::locked
                                       ? locked_meter_.read(tone, time_s, probe)
                                       : meters_[shot.index].read(tone, time_s - shot.start_s, probe_shot);
    }
    if (const auto reading = metered.probed.find(veil_metering(tone_)); reading != metered.probed.end()) {
        metered.tone.veil = veil_of(reading->second);
    }
    const StageTimer timer("draw");
    metered.rendered = renderer.render(
        {.time_s = time_s,
         .width_px = output.width_px,
         .height_px = output.height_px,
         .samples = output.samples,
         .shutter_s = output.shutter / output.fps,
         .next_time_s = next_frame ? std::optional(*next_frame / output.fps) : std::nullopt,
         .lens = output.lens.keyed.at(output.lens, time_s),
         .motion_s = output.aovs.contains("motion") ? std::optional(1 / output.fps) : std::nullopt,
         .sky_share = output.aovs.contains("alpha"),
         .mattes = output.aovs.contains("mattes")});
    if (const int count = metered.rendered.non_finite_pixels;
        count > 0 && non_finite_pixels_.fetch_add(count) == 0) {
        warn("frame {}: {} pixels were drawn as NaN or infinity and repaired, which is a fault in a shader "
             "or the driver; later frames are not named",
             frame, count);
    }
    return metered;
}

} // namespace flyover
