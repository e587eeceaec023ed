#include "gl/device_choice.h"

#include "core/error.h"
#include "core/text.h"

#include <algorithm>

namespace flyover::gl {
namespace {

/// An entry is a card's number, or "GPU-" and the start of its UUID. As for CUDA, a wrong one ends the list.
std::vector<int> visible_cards(const std::vector<DeviceIdentity>& devices, const std::vector<int>& cards,
                               const std::string& list) {
    std::vector<int> visible;
    const std::vector<std::string> entries = split_trimmed(list, ',');
    for (std::string entry : entries) {
        if (entry.starts_with("GPU-")) {
            std::erase(entry, '-');
            const auto card = std::ranges::find_if(
                cards, [&](int index) { return devices[index].uuid.starts_with(entry.substr(3)); });
            if (card == cards.end()) {
                break;
            }
            visible.push_back(*card);
        } else if (const std::optional<unsigned> number = parse_number<unsigned>(entry)) {
            // A container may already hide the other cards, and then the numbers are the host's.
            if (entries.size() == cards.size()) {
                return cards;
            }
            if (*number >= cards.size()) {
                break;
            }
            visible.push_back(cards[*number]);
        } else {
            break;
        }
    }
    return visible;
}

} // namespace

std::vector<int> rank_devices(const std::vector<DeviceIdentity>& devices, const DeviceRequest& request,
                              const std::optional<std::string>& cuda_visible_devices) {
    if (request.name != "auto" && request.name != "cpu") {
        if (const int index = parse_number<int>(request.name).value_or(-1);
            index >= 0 && index < std::ssize(devices)) {
            return {index};
        }
        throw InputError(
            "--device: there is no device '{}'; use auto, cpu or a number from `flyover devices`",
            request.name);
    }
    std::vector<int> cards;
    std::vector<int> other_gpus;
    std::vector<int> software;
    for (int index = 0; index < std::ssize(devices); ++index) {
        (devices[index].is_software ? software
         : devices[index].has_cuda  ? cards
                                    : other_gpus)
            .push_back(index);
    }
    if (request.name == "cpu") {
        return software;
    }
    std::vector<int> ranked =
        cuda_visible_devices ? visible_cards(devices, cards, *cuda_visible_devices) : cards;
    // Beside NVIDIA's cards, the others are mostly a laptop's weak one, or the same cards with no driver.
    for (std::vector<int>* gpus : {&ranked, &other_gpus}) {
        if (!gpus->empty()) {
            std::rotate(gpus->begin(), gpus->begin() + request.turn % std::ssize(*gpus), gpus->end());
        }
    }
    ranked.insert(ranked.end(), other_gpus.begin(), other_gpus.end());
    ranked.insert(ranked.end(), software.begin(), software.end());
    return ranked;
}

} // namespace flyover::gl
