#include "runtime/verification.h"

#include "runtime/loading.h"
#include "runtime/resolution.h"
#include "verifier/verifier.h"

namespace rebrew {
namespace {

// A dot keeps any descriptor from naming a hidden class.
std::string verifierNameOf(const Class& type) {
    std::string name = type.name;
    if (type.hidden) {
        name[name.rfind('+')] = '.';
    }
    return name;
}

class LoadedHierarchy final : public ClassHierarchy {
public:
    LoadedHierarchy(Thread& thread, Class& type) : thread_(thread), type_(type), ownName_(verifierNameOf(type)) {}

    [[nodiscard]] const std::string& ownName() const { return ownName_; }

    Answer isInterface(std::string_view name) override {
        const Class* type = load(name);
        return type == nullptr ? Answer::NotYet : answer(type->isInterface());
    }

    Answer isSubclass(std::string_view name, std::string_view superName) override {
        const Class* super = load(superName);
        Class* type = super == nullptr ? nullptr : load(name);
        return type == nullptr ? Answer::NotYet : answer(type->isSubtypeOf(super));
    }

    bool isProtectedElsewhere(std::string_view className, NameAndType member) override {
        for (Class* super = type_.super; super != nullptr; super = super->super) {
            if (super->name != className) {
                continue;
            }
            const Member* found = member.descriptor.starts_with('(') ? static_cast<Member*>(lookUpMethod(super, member))
                                                                     : lookUpField(super, member);
            if (found != nullptr && found->is(access::Protected) && found->holder->package != type_.package) {
                return true;
            }
        }
        return false;
    }

private:
    static Answer answer(bool holds) { return holds ? Answer::Yes : Answer::No; }

    // Null when loading ended abruptly.
    Class* load(std::string_view name) {
        return name == ownName_ ? &type_ : loadClass(thread_, *type_.loader, name).take();
    }

    Thread& thread_;
    Class& type_;
    std::string ownName_;
};

} // namespace

Result<> verifyClass(Thread& thread, Class* type) {
    if (type->privileged) {
        return {};
    }
    LoadedHierarchy hierarchy(thread, *type);
    if (type->verification == nullptr) {
        type->verification = std::make_shared<Verification>(*type->file, hierarchy.ownName());
    }
    const Answer answer = type->verification->run(hierarchy);
    if (answer == Answer::NotYet) {
        return Abrupt{};
    }
    const std::shared_ptr<Verification> finished = std::move(type->verification);
    return answer == Answer::Yes ? Result<>{} : thread.raise(finished->error().errorClass, finished->error().message);
}

} // namespace rebrew
