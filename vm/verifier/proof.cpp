#include "verifier/proof.h"

#include "classfile/bytecode.h"
#include "classfile/descriptor.h"

namespace rebrew {

using namespace verifier;

Proof::Proof(const ClassFile& classFile, std::string_view ownName, bool infers)
    : file(classFile), infersTypes(infers), ownType(types.named(ownName)) {}

bool Proof::fail(std::initializer_list<TextPiece> problem, std::string_view reason) {
    if (failed()) {
        return false;
    }
    const auto& [method, offset] = location;
    const Bytecode bytecode(method->bytecode, offset);
    const std::string_view mnemonic = bytecode.length() == 0 ? "<illegal>" : mnemonicOf(bytecode.opcode());
    error_ = {"java/lang/VerifyError",
              concat(join(problem), "\nException Details:\n  Location:\n    ", types.nameOf(ownType), '.', method->name,
                     method->descriptor, " @", offset, ": ", mnemonic, "\n  Reason:\n    ", reason, '\n')};
    return false;
}

bool Proof::failFormat(std::initializer_list<TextPiece> problem) {
    if (!failed()) {
        const MethodInfo& method = *location.method;
        error_ = {"java/lang/ClassFormatError",
                  concat(join(problem), " in method '", sourceTypeName(returnDescriptor(method.descriptor)), ' ',
                         dotted(file.name), '.', method.name, '(', sourceParameterList(method.descriptor), ")'")};
    }
    return false;
}

bool Proof::failMismatch(Type actual, std::string_view expected, const Complaint& complaint) {
    const auto [area, index] = complaint.position;
    const std::string position =
        area == Position::None
            ? ""
            : concat(" (current frame, ", area == Position::Stack ? "stack[" : "locals[", index, "])");
    return fail(
        {complaint.problem, complaint.offset ? concat(*complaint.offset) : ""},
        concat("Type ", types.describe(actual), position, " is not assignable to ", expected, complaint.source));
}

bool Proof::spend(size_t steps) {
    if (!budget.spend(steps)) {
        fail({"Class is too complex to verify"}, concat("The limit is ", maxVerificationWork, " steps."));
    }
    return !failed();
}

Type Proof::typeOfClass(u32 index) {
    const std::string_view name = file.pool.text(index);
    return name == file.name ? ownType : types.named(name);
}

void Proof::requireAssignable(Type actual, Type expected, const Complaint& complaint) {
    if (actual == expected || expected == Type::Top || failed()) {
        return;
    }
    bool holds = actual.isInitializedReference() && expected.tag() == Type::Named;
    for (const Type alternative : types.alternativesOf(actual)) {
        holds = holds && assumeAssignable({alternative, expected, actual, expected, location, complaint});
    }
    if (!holds) {
        failMismatch(actual, types.describe(expected), complaint);
    }
}

// False when the names alone rule it out.
bool Proof::assumeAssignable(Assumption assumption) {
    std::string_view from = types.nameOf(assumption.subclass);
    std::string_view to = types.nameOf(assumption.superclass);
    budget.spend(from.size() / 4);
    // The first compiler made arrays of bytes for arrays of booleans, which have the same layout and instructions.
    const bool isEarlyBooleanArray = file.majorVersion == version::Java1 && from == "[B" && to == "[Z";
    if (from == to || isEarlyBooleanArray) {
        return true;
    }
    while (to.starts_with('[')) {
        if (!from.starts_with('[') || basicTypeOf(from[1]) != BasicType::Reference ||
            basicTypeOf(to[1]) != BasicType::Reference) {
            return false;
        }
        from = classNameOfDescriptor(from.substr(1));
        to = classNameOfDescriptor(to.substr(1));
    }
    if (to == objectName) {
        return true;
    }
    if (from.starts_with('[')) {
        if (to == "java/lang/Cloneable" || to == "java/io/Serializable") {
            return true;
        }
        if (!infersTypes) {
            return false;
        }
        // Inference lets an array, like any other object, pass for any interface.
        from = objectName;
    }
    assumption.subclass = types.named(from);
    assumption.superclass = types.named(to);
    if (assumed_.insert(u64{assumption.subclass.number()} << 32 | assumption.superclass.number()).second) {
        budget.spend(sizeof(Assumption));
        assumptions_.push_back(assumption);
    }
    return true;
}

// They were all made before any fault that the proof met, so a false one takes that fault's place.
Answer Proof::testAssumptions(ClassHierarchy& hierarchy) {
    for (; testedCount_ < assumptions_.size(); testedCount_++) {
        const Assumption& assumption = assumptions_[testedCount_];
        const std::string_view superName = types.nameOf(assumption.superclass);
        Answer answer = hierarchy.isInterface(superName);
        if (answer == Answer::No) {
            answer = hierarchy.isSubclass(types.nameOf(assumption.subclass), superName);
        }
        if (answer == Answer::No) {
            error_.reset();
            location = assumption.location;
            failMismatch(assumption.actual, types.describe(assumption.expected), assumption.complaint);
        }
        if (answer != Answer::Yes) {
            return answer;
        }
    }
    return failed() ? Answer::No : Answer::Yes;
}

} // namespace rebrew
