// Takes a class through the parser, the verifier and the decoder, for the unit tests and the fuzzer.
#pragma once

#include "code/code.h"
#include "verifier/verifier.h"

namespace rebrew::testing {

// Lets any class pass for any other, so that only the rules on kinds and initialisation can refuse.
class LenientHierarchy final : public ClassHierarchy {
public:
    Answer isInterface(std::string_view /*name*/) override { return Answer::Yes; }
    Answer isSubclass(std::string_view /*name*/, std::string_view /*superName*/) override { return Answer::Yes; }
    bool isProtectedElsewhere(std::string_view /*className*/, NameAndType /*member*/) override { return false; }
};

// Empty if every read of a slot finds a value of its kind on every path, and the collector is shown every live
// reference; else what is wrong. It fails if the verifier let bad code through, or the decoder or liveness erred.
std::string findInconsistency(const Code& code);

struct Outcome {
    // Why the class was refused, if it was.
    std::optional<ClassError> refusal;
    // The first that `findInconsistency` reports.
    std::string inconsistency;
};

Outcome runPipeline(const ClassFile& file, ClassHierarchy& hierarchy);
Outcome runPipeline(std::vector<u8> bytes);

} // namespace rebrew::testing
