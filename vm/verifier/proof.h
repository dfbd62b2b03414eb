// What checking a class's methods has found: the assumptions it made, and the first fault.
#pragma once

#include <set>

#include "support/text.h"
#include "verifier/types.h"
#include "verifier/verifier.h"

namespace rebrew {
namespace verifier {

// A place in a frame, for messages.
struct Position {
    enum Area : u8 { None, Locals, Stack };

    Area area = None;
    size_t index = 0;
};

// What to report if one type turns out not to be assignable to another.
struct Complaint {
    const char* problem;
    Position position;
    // Follows `problem`.
    std::optional<u32> offset;
    // Follows the expected type.
    const char* source = "";
};

struct Location {
    const MethodInfo* method = nullptr;
    u32 offset = 0;
};

} // namespace verifier

class Proof {
public:
    using Type = verifier::Type;

    Proof(const ClassFile& classFile, std::string_view ownName, bool infers);

    const ClassFile& file;
    const bool infersTypes;
    WorkBudget budget{maxVerificationWork};
    verifier::TypeTable types{budget};
    const Type ownType;
    // Where faults and assumptions arise.
    verifier::Location location;

    [[nodiscard]] bool failed() const { return error_.has_value(); }
    [[nodiscard]] const ClassError& error() const { return *error_; }
    // Only the first fault counts. These return false.
    bool fail(std::initializer_list<TextPiece> problem, std::string_view reason = "Error exists in the bytecode");
    bool failFormat(std::initializer_list<TextPiece> problem);
    bool failMismatch(Type actual, std::string_view expected, const verifier::Complaint& complaint);
    // False if the proof has failed, for want of budget or before.
    bool spend(size_t steps);

    // The type that a Class constant names.
    Type typeOfClass(u32 index);
    // Fails, or assumes what only loading classes can tell.
    void requireAssignable(Type actual, Type expected, const verifier::Complaint& complaint);

    // Tests the assumptions that are left. On `No`, the first false one has become the error.
    Answer testAssumptions(ClassHierarchy& hierarchy);

private:
    struct Assumption {
        Type subclass;
        Type superclass;
        // Where those two came from, which may be arrays of them.
        Type actual;
        Type expected;
        verifier::Location location;
        verifier::Complaint complaint;
    };

    bool assumeAssignable(Assumption assumption);

    std::vector<Assumption> assumptions_;
    std::set<u64> assumed_;
    size_t testedCount_ = 0;
    std::optional<ClassError> error_;
};

} // namespace rebrew
