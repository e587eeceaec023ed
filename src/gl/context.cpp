#include "gl/context.h"

#include "core/error.h"
#include "core/log.h"
#include "core/memory.h"
#include "gl/egl_devices.h"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>

namespace flyover::gl {
namespace {

constexpr const char* what_to_install =
    "install Mesa's software renderer (Debian and Ubuntu: apt install libegl1 libegl-mesa0 libgl1-mesa-dri), "
    "or your GPU's EGL driver (NVIDIA in a container: NVIDIA_DRIVER_CAPABILITIES=graphics)";

/// More than it takes to load Mesa and LLVM, which without it only say that they were not found.
constexpr std::size_t driver_bytes = 400U << 20U;

/// The loader's function pointers are shared by all threads, and so is the list below.
std::mutex loader_mutex;
std::multimap<EGLDisplay, const Context*> open_contexts;

bool is_llvmpipe(std::string_view driver) {
    return driver.starts_with("llvmpipe");
}

/// Where a further context of a device goes: beside the others on a GPU, and apart from them on llvmpipe.
EGLDisplay display_for_another(EGLDisplay first) {
    const auto open = open_contexts.find(first);
    if (open == open_contexts.end() || !is_llvmpipe(open->second->device().driver)) {
        return first;
    }
    std::vector<EGLDisplay> displays = software_displays(static_cast<int>(open_contexts.size()) + 1);
    displays.push_back(first);
    return std::ranges::min(displays, {}, [](EGLDisplay display) { return open_contexts.count(display); });
}

std::vector<int> candidate_devices(const DeviceRequest& request) {
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    return rank_devices({all_devices().begin(), all_devices().end()}, request,
                        visible != nullptr ? std::optional<std::string>(visible) : std::nullopt);
}

std::string gl_string(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

void GLAD_API_PTR record_debug_message(GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message,
                                       const void* first_error) {
    auto& kept = *static_cast<std::string*>(const_cast<void*>(first_error));
    if (type == GL_DEBUG_TYPE_ERROR && kept.empty()) {
        kept = message;
    }
    // Drivers also say this of state that no draw reads.
    if (type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) {
        static std::once_flag once;
        std::call_once(once, [&] { warn("the driver says: {}", message); });
    }
}

Device describe_current(EGLDisplay display) {
    const std::string version = gl_string(GL_VERSION);
    const std::size_t maker = std::min(version.find("Mesa"), version.find("NVIDIA"));
    const std::string renderer = gl_string(GL_RENDERER);
    const bool is_gpu = !is_llvmpipe(renderer) || std::getenv("FLYOVER_GPU_PATH") != nullptr;
    return {.driver = fmt::format("{}, {}", renderer, version.substr(maker == std::string::npos ? 0 : maker)),
            .display = display,
            .is_gpu = is_gpu,
            .draws_triangles_slowly = !is_gpu,
            .relays_uniforms = !is_gpu,
            .reads_back_cheaply = !is_gpu};
}

} // namespace

std::vector<DeviceReport> list_devices() {
    std::vector<DeviceReport> reports;
    for (const EglDevice& device : all_devices()) {
        Context context;
        std::string problem = context.open(device);
        reports.push_back(
            {static_cast<int>(reports.size()), device.is_software, context.device().driver, problem});
    }
    if (reports.empty()) {
        blame_memory_unless_free(driver_bytes);
        throw MachineError("found no EGL device; {}", what_to_install);
    }
    return reports;
}

int safe_context_count(const Device& device, int wanted) {
    // Until this release, each draw walked the resource lists of all contexts of its display with no lock,
    // and crashed on one that was being recycled: "llvmpipe: fix UAF in lp_scene_is_resource_referenced".
    constexpr const char* first_safe = "Mesa 23.1.6";
    const std::string release = device.driver.substr(device.driver.rfind(", ") + 2);
    if (!is_llvmpipe(device.driver) || strverscmp(release.c_str(), first_safe) >= 0) {
        return wanted;
    }
    const std::lock_guard lock(loader_mutex);
    return std::max(static_cast<int>(software_displays(wanted).size()), 1);
}

Context::Context(const DeviceRequest& request) {
    std::string problems;
    for (const int index : candidate_devices(request)) {
        const std::string problem = open(all_devices()[index]);
        if (problem.empty()) {
            set_conventions();
            return;
        }
        problems += fmt::format(" (device {}: {})", index, problem);
    }
    blame_memory_unless_free(driver_bytes);
    throw MachineError("found no device with OpenGL 4.5{}; {}", problems, what_to_install);
}

Context::~Context() {
    // The display stays initialised, because other threads' contexts may share it.
    if (context_ != nullptr) {
        const std::lock_guard lock(loader_mutex);
        std::erase_if(open_contexts, [&](const auto& entry) { return entry.second == this; });
        if (eglGetCurrentContext() == context_) {
            eglMakeCurrent(device_.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(device_.display, context_);
    }
}

void Context::make_current() const {
    eglMakeCurrent(device_.display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

std::string Context::open(const EglDevice& device) {
    const std::lock_guard lock(loader_mutex);
    EGLDisplay display = display_for_another(device.display);
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        return fmt::format("its driver did not start, EGL error {:#x}", eglGetError());
    }
    if (eglBindAPI == nullptr) {
        gladLoaderLoadEGL(display);
    }
    if (eglBindAPI == nullptr || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
        return "its driver has no desktop OpenGL";
    }
    const std::array<EGLint, 9> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                           4,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           5,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_CONTEXT_OPENGL_DEBUG,
                                           EGL_TRUE,
                                           EGL_NONE};
    const auto sibling = open_contexts.find(display);
    const bool shares_objects = sibling != open_contexts.end() && sibling->second->device_.is_gpu;
    EGLContext context = eglCreateContext(
        display, nullptr, shares_objects ? sibling->second->context_ : EGL_NO_CONTEXT, attributes.data());
    if (context == EGL_NO_CONTEXT) {
        return fmt::format("its driver has no OpenGL 4.5 core, EGL error {:#x}", eglGetError());
    }
    if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
        eglDestroyContext(display, context);
        return "its driver cannot draw without a surface";
    }
    if (GLAD_GL_VERSION_4_5 == 0) {
        gladLoadGL(eglGetProcAddress);
    }
    device_ = describe_current(display);
    // NVIDIA's driver answers for the surfaceless platform too, and its frames must not pass for the CPU's.
    if (device.is_software && device_.driver.find("llvmpipe") == std::string::npos) {
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
        return fmt::format("it is {}, and not llvmpipe", device_.driver);
    }
    context_ = context;
    open_contexts.emplace(display, this);
    return {};
}

void Context::set_conventions() {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(record_debug_message, &first_error_);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

void Context::throw_if_failed() {
    if (!first_error_.empty()) {
        throw MachineError("OpenGL failed on {}: {}", device_.driver, std::exchange(first_error_, {}));
    }
}

} // namespace flyover::gl
