#include "verifier/verifier.h"

#include "verifier/walker.h"

namespace rebrew {

Verification::Verification(const ClassFile& file, std::string ownName)
    : file_(file), ownName_(std::move(ownName)), infersTypes_(file.majorVersion < version::Java6) {}

Verification::~Verification() = default;

Answer Verification::run(ClassHierarchy& hierarchy) {
    if (proof_ == nullptr) {
        proof_ = std::make_unique<Proof>(file_, ownName_, infersTypes_);
        for (const MethodInfo& method : file_.methods) {
            if (!method.bytecode.empty() && !proof_->failed()) {
                (infersTypes_ ? verifier::inferTypes : verifier::checkTypes)(*proof_, hierarchy, method);
            }
        }
    }
    const Answer answer = proof_->testAssumptions(hierarchy);
    if (answer != Answer::No || infersTypes_ || file_.majorVersion != version::Java6) {
        return answer;
    }
    infersTypes_ = true;
    proof_.reset();
    return run(hierarchy);
}

const ClassError& Verification::error() const { return proof_->error(); }

} // namespace rebrew
