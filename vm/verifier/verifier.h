// verifier/ proves that a class's bytecode is type-safe (JVMS 4.10): by checking its stack maps from
// version 50, and by inferring types before that or when a class of version 50 fails the check.
//
// The proof loads no class. Wherever it needs one class to be assignable to another it notes that
// as an assumption, and the assumptions are then tested in order. So a loader that must run Java
// interrupts only the second step, which goes on from where it stopped.
//
// As the specification has it, any object passes for any interface: calls check that when they run.
#pragma once

#include "classfile/class_file.h"

namespace rebrew {

// For all the methods of one class, in the steps of a WorkBudget: some tenths of a second.
constexpr i64 maxVerificationWork = 100'000'000;

// `NotYet` stops the verification: a class is being loaded, or could not be.
enum class Answer : u8 { No, Yes, NotYet };

// Classes by the names that the loader of the class being verified gives them. None is an array.
class ClassHierarchy {
public:
    virtual Answer isInterface(std::string_view name) = 0;
    virtual Answer isSubclass(std::string_view name, std::string_view superName) = 0;
    // Whether `className` is a superclass of the class being verified, and the member that is found
    // from there is protected and belongs to another run-time package (JVMS 4.10.1.8).
    virtual bool isProtectedElsewhere(std::string_view className, NameAndType member) = 0;

protected:
    ~ClassHierarchy() = default;
};

class Proof;

class Verification {
public:
    // `ownName` is how the hierarchy knows the class. Descriptors cannot name a hidden class,
    // so its own name must be one that they cannot hold.
    Verification(const ClassFile& file, std::string ownName);
    ~Verification();

    // Whether the class is safe. After `NotYet`, ask again.
    Answer run(ClassHierarchy& hierarchy);
    // After `No`: a VerifyError, or a ClassFormatError for a malformed table.
    [[nodiscard]] const ClassError& error() const;

private:
    const ClassFile& file_;
    std::string ownName_;
    bool infersTypes_;
    std::unique_ptr<Proof> proof_;
};

} // namespace rebrew
