#include "core/error.h"
#include "gl/context.h"
#include "gl/program.h"
#include "support/places.h"

#include <gmock/gmock.h>

namespace flyover::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Gl, AShaderErrorNamesItsFileAndLine) {
    const gl::Context context("cpu");
    const ScratchFolder folder;
    folder.write("a.vert", "#include \"lib/b.glsl\"\nvoid main() {}\n");
    folder.write("lib/b.glsl", "// One.\n// Two.\nfloat f() { return undeclared; }\n");
    EXPECT_THAT([&] { gl::Program(folder.path(), {"a.vert"}, {}); },
                ThrowsMessage<Error>(AllOf(HasSubstr("lib/b.glsl:3"), HasSubstr("undeclared"))));
}

TEST(Gl, AUniformThatNobodySetIsAnError) {
    const gl::Context context("cpu");
    const ScratchFolder folder;
    folder.write("a.vert", "uniform vec4 forgotten;\nvoid main() { gl_Position = forgotten; }\n");
    const gl::Program program(folder.path(), {"a.vert"}, {});
    EXPECT_THAT([&] { program.use({}); }, ThrowsMessage<Error>(HasSubstr("forgotten")));
}

TEST(Gl, ADebugErrorFailsTheFrame) {
    gl::Context context("cpu");
    context.throw_if_failed();
    glEnable(GL_TEXTURE0);
    EXPECT_THAT([&] { context.throw_if_failed(); }, ThrowsMessage<Error>(HasSubstr("glEnable")));
}

TEST(Gl, ADeviceThatIsNotThereSaysHowToListThem) {
    EXPECT_THAT([] { gl::Context("99"); }, ThrowsMessage<Error>(HasSubstr("flyover devices")));
}

} // namespace
} // namespace flyover::testing
