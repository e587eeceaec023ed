#include "harness/judge.h"

#include "compare/calibration.h"
#include "core/files.h"
#include "core/interrupt.h"
#include "harness/goldens.h"

#include <algorithm>
#include <utility>

namespace flyover {

namespace {

class CaseJudge {
public:
    CaseJudge(const Goldens& goldens, const std::vector<std::string>& names, CaseResult& result)
        : goldens_(goldens), settings_(result.test_case.compare), mask_(read_mask(settings_.mask)),
          flicker_(names), result_(result) {}

    void judge_image(const std::string& name, const std::filesystem::path& output) {
        ImageResult image{.golden = goldens_.find(name), .output = output};
        std::string objection;
        try {
            objection = objection_to_golden(output, result_.test_case);
            image.acceptable = objection.empty();
            if (image.golden.empty()) {
                image.comparison.reasons.push_back(
                    fmt::format("there is no golden; look at the image, then {}",
                                result_.from_code ? "accept it" : "use --update"));
            } else if (!has_unread_image_extension(name)) {
                image.comparison =
                    compare_files(image.golden, output, settings_, mask_, flicker_.is_in_sequence(name));
            }
        } catch (const InputError& unreadable) {
            const std::string of_golden = objection_to_replacing(image.golden);
            image.comparison.reasons.emplace_back(of_golden.empty() ? unreadable.what() : of_golden);
            // What is left is an old golden that lacks the layer, or has another size than the mask.
            image.acceptable = image.acceptable && of_golden.empty() &&
                               !std::filesystem::exists(noise_file_of(image.golden));
        }
        if (!objection.empty()) {
            image.comparison.reasons.push_back(objection);
        }
        image.comparison.name = name;
        image.comparison.error_map = {};
        flicker_.add(image.comparison);
        result_.images.push_back(std::move(image));
    }

    /// Flicker fails a whole sequence, since replacing only some of its frames would move it elsewhere.
    void finish() {
        result_.flicker = flicker_.worst();
        for (ImageResult& image : result_.images) {
            const auto step = flicker_.sequences().find(NumberedName(image.comparison.name).sequence);
            if (settings_.max_flicker && step != flicker_.sequences().end() &&
                step->second.amount > *settings_.max_flicker) {
                image.comparison.reasons.push_back(step->second.describe_failure(*settings_.max_flicker));
            }
            if (image.comparison.pass()) {
                std::filesystem::remove(std::exchange(image.output, {}));
            } else if (!image.golden.empty()) {
                note_other_provenance(image);
            }
        }
    }

private:
    void note_other_provenance(ImageResult& image) const {
        const auto [recorded, version, from_code] = recorded_provenance(image.golden);
        const std::string drawn_by = version.empty() ? "0.1.0" : version;
        if (!result_.flyover_version.empty() && drawn_by != result_.flyover_version) {
            image.comparison.notes.push_back(
                fmt::format("flyover's version differs: the golden was drawn by {}, and this by {}; pictures "
                            "improve between versions, so look at it, then use --update",
                            drawn_by, result_.flyover_version));
        }
        if (!recorded.empty() && !result_.driver.empty() && recorded != result_.driver) {
            image.comparison.notes.push_back(fmt::format(
                "the driver differs: the golden was made by '{}', and this by '{}'; --variant keeps "
                "goldens for each",
                recorded, result_.driver));
        }
    }

    const Goldens& goldens_;
    const CompareSettings& settings_;
    Pixels<std::uint8_t> mask_;
    FlickerMeter flicker_;
    CaseResult& result_;
};

} // namespace

void judge_outputs(const Goldens& goldens, const CaseOutputs& outputs, CaseResult& result) {
    std::vector<std::string> names(outputs.size());
    std::ranges::transform(outputs, names.begin(), [](const auto& entry) { return entry.first; });
    sort_as_sequences(names);
    CaseJudge judge(goldens, names, result);
    for (const std::string& name : names) {
        throw_if_interrupted();
        judge.judge_image(name, outputs.at(name));
    }
    judge.finish();
}

ImageResult calibrate_image(const Goldens& goldens, const TestCase& test_case, const std::string& name,
                            const std::vector<std::filesystem::path>& runs,
                            const std::filesystem::path& scratch) {
    ImageResult image{.comparison = {.name = name}, .golden = goldens.find(name), .output = runs.front()};
    std::string objection = objection_to_replacing(image.golden);
    try {
        for (std::size_t run = 0; run < runs.size() && objection.empty(); ++run) {
            image.output = runs[run];
            objection = objection_to_golden(runs[run], test_case);
        }
        if (objection.empty()) {
            const CalibratedGolden calibrated = calibrate(runs, test_case.compare.layer);
            image.output = scratch / name;
            make_folder(scratch);
            write_file(image.output, calibrated.mean);
            write_file(noise_file_of(image.output), calibrated.noise);
            image.comparison.noise = calibrated.metrics;
        }
    } catch (const InputError& error) {
        objection = error.what();
    }
    image.acceptable = objection.empty();
    if (!image.acceptable) {
        image.comparison.reasons.push_back(objection);
    } else if (image.comparison.noise->of_color().detectable_overall == 0) {
        warn("{}: {}: no change of brightness would be detected; use more runs or samples", test_case.name,
             name);
    }
    return image;
}

void update_golden(const Goldens& goldens, const CaseResult& result, ImageResult& image,
                   const std::filesystem::path& scratch) {
    if (!image.golden.empty()) {
        image.replaced = scratch / image.comparison.name;
        copy_with_noise(image.golden, image.replaced);
    }
    goldens.replace(image.comparison.name, image.output,
                    {result.driver, result.flyover_version, result.from_code});
    image.updated = true;
}

} // namespace flyover
