#include "core/error.h"
#include "image/color_interop.h"
#include "image/decoders.h"
#include "image/exr_layers.h"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>

#include <algorithm>
#include <cstring>

namespace flyover {
namespace {

/// 8 GB of floats.
constexpr double max_exr_samples = 1U << 31U;
constexpr std::size_t max_exr_channels = 1024;

class ExrMemoryStream : public Imf::IStream {
public:
    explicit ExrMemoryStream(std::string_view bytes) : Imf::IStream("EXR"), bytes_(bytes) {}

    bool read(char* destination, int count) override {
        if (count < 0 || position_ > bytes_.size() ||
            bytes_.size() - position_ < static_cast<unsigned>(count)) {
            throw Iex::InputExc("It ends too soon.");
        }
        std::memcpy(destination, bytes_.data() + position_, count);
        position_ += count;
        return position_ < bytes_.size();
    }
    std::uint64_t tellg() override { return position_; }
    void seekg(std::uint64_t position) override { position_ = position; }

private:
    std::string_view bytes_;
    std::uint64_t position_ = 0;
};

PixelWindow window_of_box(const Imath::Box2i& box) {
    return checked_image_window(box.min.x, box.min.y, 1LL + box.max.x - box.min.x,
                                1LL + box.max.y - box.min.y);
}

std::vector<ExrChannel> list_exr_channels(const Imf::MultiPartInputFile& file) {
    std::vector<ExrChannel> channels;
    for (int part = 0; part < file.parts(); ++part) {
        const Imf::Header& header = file.header(part);
        if (header.hasType() && Imf::isDeepData(header.type())) {
            throw InputError("holds deep samples; flatten it first, as `oiiotool --flatten` does");
        }
        for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
            channels.push_back({part, header.hasName() ? header.name() : "", channel.name()});
        }
    }
    if (channels.empty() || channels.size() > max_exr_channels) {
        throw InputError("has {} channels; use a file with 1 to {}", channels.size(), max_exr_channels);
    }
    return channels;
}

void copy_exr_attributes(const Imf::Header& header, StoredImage& image) {
    if (Imf::hasChromaticities(header)) {
        const Imf::Chromaticities& c = Imf::chromaticities(header);
        image.chromaticities = Chromaticities{
            {{c.red.x, c.red.y}, {c.green.x, c.green.y}, {c.blue.x, c.blue.y}, {c.white.x, c.white.y}}};
    }
    if (Imf::hasEnvmap(header)) {
        image.environment_layout = Imf::envmap(header) == Imf::ENVMAP_CUBE
                                       ? EnvironmentLayout::cube
                                       : EnvironmentLayout::latitude_longitude;
    }
    if (Imf::hasWhiteLuminance(header)) {
        image.white_luminance = Imf::whiteLuminance(header);
    }
    image.pixel_aspect = header.pixelAspectRatio();
    for (auto entry = header.begin(); entry != header.end(); ++entry) {
        if (const auto* text = dynamic_cast<const Imf::StringAttribute*>(&entry.attribute())) {
            image.text_attributes[entry.name()] = text->value();
        }
    }
    // Programs pass on stale chromaticities, so OpenEXR says to trust the ID over them.
    if (const std::optional<InteropSpace> space = find_interop_space(color_interop_id(image))) {
        image.chromaticities = space->chromaticities;
    }
}

/// Sends channels of any part into images that all cover one window.
class ExrTargets {
public:
    ExrTargets(Imf::MultiPartInputFile& file, const PixelWindow& window)
        : file_(file), window_(window), buffers_(file.parts()) {}

    Image make_image(int channels) {
        sample_count_ += static_cast<double>(window_.width) * window_.height * channels;
        if (sample_count_ > max_exr_samples) {
            throw InputError("has more than {} samples in all its channels; use a smaller file",
                             max_exr_samples);
        }
        return make_decoding_target(window_.width, window_.height, channels);
    }

    /// A subsampled channel's values land on their own pixels, with zeros between.
    void add(const ExrChannel& channel, Image& image, int index = 0) {
        const Imf::Channel& format = file_.header(channel.part).channels()[channel.name];
        const std::size_t pixel_bytes = sizeof(float) * image.channels;
        Imf::Slice slice =
            Imf::Slice::Make(Imf::FLOAT, image.samples.data() + index, Imath::V2i(window_.x, window_.y),
                             window_.width, window_.height, pixel_bytes, pixel_bytes * window_.width);
        slice.xSampling = format.xSampling;
        slice.ySampling = format.ySampling;
        slice.xStride *= format.xSampling;
        slice.yStride *= format.ySampling;
        buffers_[channel.part].insert(channel.name, slice);
    }

    void read() {
        for (int index = 0; index < file_.parts(); ++index) {
            if (buffers_[index].begin() != buffers_[index].end()) {
                Imf::InputPart part(file_, index);
                part.setFrameBuffer(buffers_[index]);
                part.readPixels(part.header().dataWindow().min.y, part.header().dataWindow().max.y);
                require_no_empty_block(part);
            }
        }
    }

private:
    /// A power cut can leave a block's length as 0, and OpenEXR then gives another block's pixels for it.
    static void require_no_empty_block(Imf::InputPart& part) {
        const Imf::Header& header = part.header();
        const int least_block_rows = header.compression() <= Imf::ZIPS_COMPRESSION ? 1 : 16;
        for (std::int64_t row = header.dataWindow().min.y;
             !header.hasTileDescription() && row <= header.dataWindow().max.y; row += least_block_rows) {
            const char* block = nullptr;
            int block_bytes = 0;
            part.rawPixelData(static_cast<int>(row), block, block_bytes);
            if (block_bytes == 0) {
                fail_as_damaged("OpenEXR", fmt::format("the block of row {} is empty", row));
            }
        }
    }

    Imf::MultiPartInputFile& file_;
    PixelWindow window_;
    std::vector<Imf::FrameBuffer> buffers_;
    double sample_count_ = 0;
};

/// A file that was cut short fails here, before memory is taken for the size that its header claims.
void require_first_and_last_rows(Imf::MultiPartInputFile& file, const ExrChannel& channel) {
    Imf::InputPart part(file, channel.part);
    const Imath::Box2i window = part.header().dataWindow();
    const Imf::Channel& format = part.header().channels()[channel.name];
    std::vector<float> row(window_of_box(window).width);
    Imf::Slice slice =
        Imf::Slice::Make(Imf::FLOAT, row.data(), Imath::Box2i({window.min.x, 0}, {window.max.x, 0}), 0, 0,
                         format.xSampling, format.ySampling);
    slice.yStride = 0;
    Imf::FrameBuffer buffer;
    buffer.insert(channel.name, slice);
    part.setFrameBuffer(buffer);
    part.readPixels(window.min.y);
    part.readPixels(window.max.y);
}

/// Only OpenEXR's RGBA reader rebuilds colour from luminance and subsampled chroma.
void read_luminance_chroma(std::string_view bytes, const ExrPicture& layer, StoredImage& image) {
    if (layer.part != 0) {
        throw InputError("has luminance and chroma in a later part; save that part as a file of its own");
    }
    ExrMemoryStream stream(bytes);
    Imf::RgbaInputFile file(stream, layer.prefix);
    const PixelWindow window = window_of_box(file.dataWindow());
    Pixels<Imf::Rgba> pixels(window.width, window.height, 1, Imf::Rgba(0, 0, 0));
    file.setFrameBuffer(Imf::ComputeBasePointer(pixels.samples.data(), file.dataWindow()), 1, window.width);
    file.readPixels(window.y, window.y + window.height - 1);
    for (int y = 0; y < window.height; ++y) {
        float* rgb = image.color.at(window.x - image.data_window.x, window.y + y - image.data_window.y);
        for (int x = 0; x < window.width; ++x) {
            *rgb++ = pixels.at(x, y)->r;
            *rgb++ = pixels.at(x, y)->g;
            *rgb++ = pixels.at(x, y)->b;
        }
    }
}

/// A channel keeps its own name unless an earlier part has one of the same.
std::string extra_channel_name(const std::vector<ExrChannel>& channels, const ExrChannel& channel) {
    const bool first = std::ranges::find(channels, channel.name, &ExrChannel::name)->part == channel.part;
    return first ? channel.name : channel.part_name + "." + channel.name;
}

void target_color(std::string_view bytes, const ExrPicture& layer, ExrTargets& targets, StoredImage& image) {
    const bool has_chroma =
        layer.luminance != nullptr && (layer.chroma[0] != nullptr || layer.chroma[1] != nullptr);
    image.color = targets.make_image(layer.has_rgb() || has_chroma ? 3 : 1);
    image.has_color = layer.stand_in == nullptr;
    if (has_chroma) {
        read_luminance_chroma(bytes, layer, image);
    } else if (layer.luminance != nullptr) {
        targets.add(*layer.luminance, image.color);
    }
    for (int index = 0; index < 3; ++index) {
        if (layer.rgb[index] != nullptr) {
            targets.add(*layer.rgb[index], image.color, index);
        }
    }
    if (layer.alpha != nullptr) {
        image.alpha = targets.make_image(1);
        targets.add(*layer.alpha, image.alpha);
    }
}

StoredImage read_exr_parts(std::string_view bytes, const ImageReadOptions& options) {
    ExrMemoryStream stream(bytes);
    Imf::MultiPartInputFile file(stream);
    const std::vector<ExrChannel> channels = list_exr_channels(file);
    const ExrPicture layer = choose_exr_layer(channels, options.layer);

    StoredImage image;
    image.linear = true;
    image.bits = 16;
    image.display_window = window_of_box(file.header(layer.part).displayWindow());
    copy_exr_attributes(file.header(layer.part), image);
    std::vector<const ExrChannel*> extras;
    for (const ExrChannel& channel : channels) {
        const Imf::Header& header = file.header(channel.part);
        const bool in_picture = layer.uses(channel) || &channel == layer.stand_in;
        if (in_picture && header.channels()[channel.name].type != Imf::HALF) {
            image.bits = 32;
        }
        // Naming a layer leaves the others out.
        const bool wanted = options.layer.empty() || options.layer == channel.part_name ||
                            channel.name.starts_with(options.layer + ".");
        if (in_picture || (options.extra_channels && wanted)) {
            image.data_window = enclosing_image_window(image.data_window, window_of_box(header.dataWindow()));
            if (!layer.uses(channel)) {
                extras.push_back(&channel);
            }
        }
    }
    require_first_and_last_rows(file, channels.back());
    ExrTargets targets(file, image.data_window);
    target_color(bytes, layer, targets, image);
    for (const ExrChannel* channel : extras) {
        Image& samples = image.extra_channels[extra_channel_name(channels, *channel)] = targets.make_image(1);
        targets.add(*channel, samples);
    }
    targets.read();
    if (layer.stand_in != nullptr) {
        image.color = layer.stand_in == layer.alpha
                          ? image.alpha
                          : image.extra_channels.at(extra_channel_name(channels, *layer.stand_in));
    }
    return image;
}

} // namespace

StoredImage decode_exr(std::string_view bytes, const ImageReadOptions& options) {
    try {
        return read_exr_parts(bytes, options);
    } catch (const Iex::BaseExc& error) {
        // The library begins with our stream's made-up name, and ends with the cause.
        std::string_view detail = error.what();
        const std::size_t quote = detail.rfind("\". ");
        fail_as_damaged("OpenEXR", quote == std::string_view::npos ? detail : detail.substr(quote + 3));
    }
}

} // namespace flyover
