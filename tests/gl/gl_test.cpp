#include "core/error.h"
#include "gl/context.h"
#include "gl/program.h"
#include "shaders/mesh/uniforms.h"
#include "support/places.h"

#include <gmock/gmock.h>

#include <list>
#include <set>

namespace flyover::testing {
namespace {

using ::testing::AllOf;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::Le;
using ::testing::ThrowsMessage;

TEST(Gl, AShaderErrorNamesItsFileAndLine) {
    const gl::Context context({"cpu"});
    const ScratchFolder folder;
    folder.write("a.vert", "#include \"lib/b.glsl\"\nvoid main() {}\n");
    folder.write("lib/b.glsl", "// One.\n// Two.\nfloat f() { return undeclared; }\n");
    EXPECT_THAT([&] { gl::Program(context.device(), folder.path(), {"a.vert"}, {}); },
                ThrowsMessage<Error>(AllOf(HasSubstr("lib/b.glsl:3"), HasSubstr("undeclared"))));
}

TEST(Gl, AUniformThatThisDrawWasNotGivenIsAnErrorWhateverWasSetBefore) {
    const gl::Context context({"cpu"});
    const ScratchFolder folder;
    folder.write("a.vert", "uniform float mesh_id;\nvoid main() { gl_Position = vec4(mesh_id); }\n");
    const gl::Program program(context.device(), folder.path(), {"a.vert"}, {});
    program.use(MeshIdUniforms{.mesh_id = 4});
    EXPECT_THAT([&] { program.use(CutOutUniforms{.least_alpha = 1}); },
                ThrowsMessage<Error>(HasSubstr("mesh_id")));
}

static_assert(!std::is_default_constructible_v<MeshIdUniforms>,
              "a block with a value left out must not compile");

TEST(Gl, ADebugErrorFailsTheFrame) {
    gl::Context context({"cpu"});
    context.throw_if_failed();
    glEnable(GL_TEXTURE0);
    EXPECT_THAT([&] { context.throw_if_failed(); }, ThrowsMessage<Error>(HasSubstr("glEnable")));
}

TEST(Gl, ADriversRemarkOnUndefinedBehaviourDoesNotFailTheFrame) {
    gl::Context context({"cpu"});
    glDebugMessageInsert(GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, 1,
                         GL_DEBUG_SEVERITY_MEDIUM, -1, "a depth texture on unit 0");
    EXPECT_NO_THROW(context.throw_if_failed());
}

TEST(Gl, EachContextThatAnOldLlvmpipeIsAllowedHasADisplayOfItsOwn) {
    const int allowed =
        gl::safe_context_count({.driver = "llvmpipe (LLVM 15.0.6, 256 bits), Mesa 22.3.6"}, 16);
    EXPECT_THAT(allowed, AllOf(Ge(2), Le(4)));
    std::list<gl::Context> contexts;
    std::set<void*> displays;
    for (int index = 0; index < allowed; ++index) {
        displays.insert(contexts.emplace_back(gl::DeviceRequest{"cpu"}).device().display);
    }
    EXPECT_EQ(displays.size(), allowed);
    EXPECT_NO_THROW(contexts.emplace_back(gl::DeviceRequest{"cpu"}));
}

TEST(Gl, OnlyLlvmpipeFromBeforeItsFixIsHeldToFewContexts) {
    EXPECT_LT(gl::safe_context_count({.driver = "llvmpipe (LLVM 15.0.7, 256 bits), Mesa 23.1.5"}, 8), 8);
    for (const char* driver : {"llvmpipe (LLVM 15.0.7, 256 bits), Mesa 23.1.6",
                               "llvmpipe (LLVM 19.1.7, 256 bits), Mesa 23.10.0-1ubuntu2",
                               "AMD Radeon RX 6600 (navi23, LLVM 15.0.6, DRM 3.49), Mesa 22.3.6"}) {
        EXPECT_EQ(gl::safe_context_count({.driver = driver}, 8), 8) << driver;
    }
}

TEST(Gl, ADeviceThatIsNotThereSaysHowToListThem) {
    EXPECT_THAT([] { gl::Context({"99"}); }, ThrowsMessage<Error>(HasSubstr("flyover devices")));
}

} // namespace
} // namespace flyover::testing
