#include "gl/context.h"

#include "core/error.h"
#include "core/log.h"
#include "core/memory.h"

#include <fmt/ranges.h>
#include <glad/egl.h>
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
/// The open contexts of each GPU's display, with any of which a new one shares its objects.
std::multimap<EGLDisplay, EGLContext> gpu_contexts;

struct EglDevice : DeviceIdentity {
    EGLDisplay display;
};

DeviceIdentity identify(EGLDeviceEXT device) {
    const char* listed = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    const auto has = [&](const char* extension) {
        return listed != nullptr && std::strstr(listed, extension) != nullptr;
    };
    DeviceIdentity identity{.is_software = has("EGL_MESA_device_software"),
                            .has_cuda = has("EGL_NV_device_cuda")};
    // A device's own extension, which the loader does not know of.
    const auto query =
        reinterpret_cast<PFNEGLQUERYDEVICEBINARYEXTPROC>(eglGetProcAddress("eglQueryDeviceBinaryEXT"));
    std::array<std::uint8_t, 16> uuid{};
    EGLint size = 0;
    if (has("EGL_EXT_device_persistent_id") &&
        query(device, EGL_DEVICE_UUID_EXT, uuid.size(), uuid.data(), &size) == EGL_TRUE) {
        identity.uuid = fmt::format("{:02x}", fmt::join(uuid, ""));
    }
    return identity;
}

std::vector<EglDevice> enumerate_devices() {
    std::vector<EglDevice> devices;
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0 || eglGetPlatformDisplayEXT == nullptr) {
        return devices;
    }
    std::array<EGLDeviceEXT, 32> handles{};
    EGLint count = 0;
    if (eglQueryDevicesEXT != nullptr) {
        eglQueryDevicesEXT(handles.size(), handles.data(), &count);
    }
    for (int i = 0; i < count; ++i) {
        devices.push_back(
            {identify(handles[i]), eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, handles[i], nullptr)});
    }
    if (GLAD_EGL_MESA_platform_surfaceless != 0 && std::ranges::none_of(devices, &EglDevice::is_software)) {
        // A Mesa that lists no software device still has one behind its surfaceless platform.
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 0);
        devices.push_back({{.is_software = true},
                           eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)});
    }
    return devices;
}

const std::vector<EglDevice>& all_devices() {
    static const std::vector<EglDevice> devices = enumerate_devices();
    return devices;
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
    const bool is_gpu = !renderer.starts_with("llvmpipe") || std::getenv("FLYOVER_GPU_PATH") != nullptr;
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
        std::string problem = context.open(device.display, device.is_software);
        reports.push_back(
            {static_cast<int>(reports.size()), device.is_software, context.device().driver, problem});
    }
    if (reports.empty()) {
        blame_memory_unless_free(driver_bytes);
        throw MachineError("found no EGL device; {}", what_to_install);
    }
    return reports;
}

Context::Context(const DeviceRequest& request) {
    std::string problems;
    for (const int index : candidate_devices(request)) {
        const std::string problem = open(all_devices()[index].display, all_devices()[index].is_software);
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
    // The display stays initialised, because other threads' contexts share it.
    if (context_ != nullptr) {
        const std::lock_guard lock(loader_mutex);
        std::erase_if(gpu_contexts, [&](const auto& entry) { return entry.second == context_; });
        if (eglGetCurrentContext() == context_) {
            eglMakeCurrent(device_.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(device_.display, context_);
    }
}

void Context::make_current() const {
    eglMakeCurrent(device_.display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

std::string Context::open(void* display, bool is_software) {
    const std::lock_guard lock(loader_mutex);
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
    const auto sibling = gpu_contexts.find(display);
    EGLContext context =
        eglCreateContext(display, nullptr, sibling != gpu_contexts.end() ? sibling->second : EGL_NO_CONTEXT,
                         attributes.data());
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
    if (is_software && device_.driver.find("llvmpipe") == std::string::npos) {
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
        return fmt::format("it is {}, and not llvmpipe", device_.driver);
    }
    context_ = context;
    if (device_.is_gpu) {
        gpu_contexts.emplace(display, context);
    }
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
