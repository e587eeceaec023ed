#pragma once

#include "render/renderer.h"
#include "tone/metering.h"

#include <atomic>
#include <deque>
#include <future>

namespace flyover {

struct DrawingOptions {
    gl::DeviceRequest device;
    /// Empty for the shaders built into the program.
    std::filesystem::path shader_folder;
    /// How many frames are drawn at once, each by its own OpenGL context. By default it suits the job.
    std::optional<int> contexts;
};

/// A frame as drawn, with what its exposure needs.
struct MeteredFrame {
    int frame = 0;
    double time_s = 0;
    RenderedFrame rendered;
    /// The scene's settings, fixed at this time, with its veil.
    ToneSettings tone;
    std::map<Metering, LightReading> probed;

    /// Any metering but `frame` and `none` must have been asked of `FrameScheduler::draw`.
    LightReading reading(Metering metering) const;
    double gain() const { return tone_gain(tone, reading(tone.metering)); }
};

/// Draws the frames of a world, as its `[output]` asks, on threads of its own.
class FrameScheduler {
public:
    /// For each way to meter, the settings that say when to probe.
    using Meterings = std::map<Metering, ToneSettings>;
    /// Adds those that a look needs.
    static void add_meterings(ToneSettings tone, Meterings& meterings);

    /// `frame_count` is about how many frames will be drawn.
    FrameScheduler(const World& world, const DrawingOptions& options, std::size_t frame_count);
    ~FrameScheduler();

    const std::string& driver() const { return driver_; }
    /// The scene's settings, with what its sky implies.
    const ToneSettings& tone() const { return tone_; }
    /// How many frames should be between `draw` and their files to keep every core busy.
    int frames_in_flight() const;

    /// How many the renderer has had to repair so far.
    long long non_finite_pixels() const { return non_finite_pixels_; }

    /// Queues a frame on the next context in turn. It is metered the scene's way unless `meterings` says.
    std::future<MeteredFrame> draw(int frame, Meterings meterings = {});

private:
    class Context;

    MeteredFrame draw_with(Renderer& renderer, int frame, std::optional<int> next_frame,
                           const Meterings& meterings);

    const World& world_;
    ToneSettings tone_;
    /// One for each shot, since exposure jumps at a cut.
    std::deque<LightMeter> meters_;
    LightMeter locked_meter_{0};
    std::string driver_;
    std::size_t draws_ = 0;
    std::atomic<long long> non_finite_pixels_ = 0;
    std::vector<std::unique_ptr<Context>> contexts_;
};

} // namespace flyover
