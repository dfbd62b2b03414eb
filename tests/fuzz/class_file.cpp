// Any bytes as a class file, through every stage that needs no running VM: the parser, subroutine inlining, the
// disassembler, both verifiers, the decoder, liveness, and the messages of NullPointerException.
#include <algorithm>

#include "code/code.h"
#include "code/null_message.h"
#include "inspection/class_listing.h"
#include "verifier/verifier.h"

namespace rebrew {
namespace {

// Agrees to everything, so that as many classes as possible reach the later stages.
class AgreeableHierarchy final : public ClassHierarchy {
public:
    Answer isInterface(std::string_view /*name*/) override { return Answer::No; }
    Answer isSubclass(std::string_view /*name*/, std::string_view /*superName*/) override { return Answer::Yes; }
    bool isProtectedElsewhere(std::string_view /*className*/, NameAndType /*member*/) override { return false; }
};

void analyse(const ClassFile& file, const MethodInfo& method) {
    const auto decoded = decodeMethod(file, method, {.charges = method.bytecode.size() % 2 == 0});
    if (!decoded) {
        return;
    }
    const Code& code = **decoded;
    // Each question may cost as much as the method is long.
    constexpr size_t questions = 16;
    const size_t stride = std::max<size_t>(1, code.instructions.size() / questions);
    for (u32 index = 0; index < code.instructions.size(); index += stride) {
        const u32 bytecodeIndex = code.origins[index].bytecodeIndex;
        (void)code.referenceSlots(index, FramePhase::Before);
        (void)file.lineNumber(method, bytecodeIndex);
        if (bytecodeIndex < method.bytecode.size()) {
            (void)describeNullAccess(file, method, bytecodeIndex);
        }
    }
}

void load(Bytes input) {
    const auto parsed = parseClassFile({input.begin(), input.end()}, {});
    if (!parsed) {
        return;
    }
    const ClassFile& file = **parsed;
    (void)listClass(file);
    AgreeableHierarchy hierarchy;
    if (Verification(file, std::string(file.name)).run(hierarchy) != Answer::Yes) {
        return;
    }
    for (const MethodInfo& method : file.methods) {
        if (!method.bytecode.empty()) {
            analyse(file, method);
        }
    }
}

} // namespace
} // namespace rebrew

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    rebrew::load({data, size});
    return 0;
}
