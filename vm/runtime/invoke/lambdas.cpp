// A lambda is an instance of a hidden class whose method calls the implementation. That method has a
// frame and the caller's protection domain, so a method reference never borrows its user's authority.
#include <algorithm>

#include "classfile/descriptor.h"
#include "runtime/boxing.h"
#include "runtime/invoke/class_writer.h"
#include "runtime/invoke/member_names.h"
#include "runtime/invoke/shortcuts.h"
#include "runtime/java_members.h"
#include "runtime/loading.h"
#include "runtime/resolution.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

constinit JavaClass serializableClass{"java/io/Serializable"};

// The adaptations that LambdaMetafactory allows for an argument.
bool adaptsStrictly(Class* from, Class* to) {
    if (to->isPrimitive()) {
        const TypedValue value{from->isPrimitive() ? from->basicType : primitiveOfBox(from)};
        return value.type != BasicType::Void && value.widenedTo(to->basicType).has_value();
    }
    if (from->isPrimitive()) {
        return from->basicType != BasicType::Void && boxClassOf(from->basicType)->isSubtypeOf(to);
    }
    return from->isSubtypeOf(to);
}

// A result may also be dropped, or cast.
bool adaptsAsResult(Class* from, Class* to) {
    const bool casts = !from->isPrimitive() && (!to->isPrimitive() || primitiveOfBox(from) == BasicType::Void);
    return valueTypeOf(to) == BasicType::Void || casts || adaptsStrictly(from, to);
}

bool isAssignable(Class* from, Class* to) {
    return from == to || (!from->isPrimitive() && !to->isPrimitive() && from->isSubtypeOf(to));
}

class Lambda {
public:
    explicit Lambda(const DynamicSite& site)
        : site_(site), interfaces_{site.signature.result}, writer_(site.caller, "Lambda") {}

    // Each of these two says whether the arguments have the right form.
    Result<bool> readCommonArguments(Thread& thread) {
        if (!site_.hasArgument(0, ConstantTag::MethodType) || !site_.hasArgument(1, ConstantTag::MethodHandle) ||
            !site_.hasArgument(2, ConstantTag::MethodType)) {
            return false;
        }
        signatures_.push_back(TRY(resolveSignature(thread, site_.caller, site_.textOf(0))));
        target_ = TRY(resolveHandleTarget(thread, site_.caller, site_.arguments[1]));
        if (target_.method == nullptr || isSignaturePolymorphic(*target_.method)) {
            return false;
        }
        implementation_ = TRY(resolveSignature(thread, site_.caller, target_.method->descriptor));
        if (target_.kind == ReferenceKind::NewInvokeSpecial) {
            implementation_.result = target_.named;
        } else if (target_.kind != ReferenceKind::InvokeStatic) {
            implementation_.parameters.insert(implementation_.parameters.begin(), target_.named);
        }
        enforced_ = TRY(resolveSignature(thread, site_.caller, site_.textOf(2)));
        return true;
    }

    Result<bool> readExtendedArguments(Thread& thread) {
        constexpr u32 serializableFlag = 1;
        constexpr u32 markersFlag = 2;
        constexpr u32 bridgesFlag = 4;
        const u32 flags = nextNumber();
        for (u32 left = (flags & markersFlag) != 0 ? nextNumber() : 0; left > 0; left--) {
            if (!site_.hasArgument(next_, ConstantTag::Class)) {
                return false;
            }
            addInterface(TRY(resolveClass(thread, site_.caller, site_.arguments[next_++])));
        }
        for (u32 left = (flags & bridgesFlag) != 0 ? nextNumber() : 0; left > 0; left--) {
            if (!site_.hasArgument(next_, ConstantTag::MethodType)) {
                return false;
            }
            signatures_.push_back(TRY(resolveSignature(thread, site_.caller, site_.textOf(next_++))));
        }
        serializable_ = (flags & serializableFlag) != 0;
        if (serializable_ && !inheritsSerializable()) {
            addInterface(serializableClass);
        }
        return true;
    }

    Result<Method*> write(Thread& thread) {
        if (!isOrdinary()) {
            return nullptr;
        }
        for (Class* type : interfaces_) {
            writer_.addInterface(type);
        }
        writeFactory();
        for (const Signature& signature : signatures_) {
            writeForwarder(signature);
        }
        if (serializable_) {
            writeReplacement();
        }
        return writer_.define(thread);
    }

private:
    // Beyond this, a class might pass one of the format's limits.
    static constexpr size_t mostArguments = 32;

    [[nodiscard]] const std::vector<Class*>& captured() const { return site_.signature.parameters; }

    // Anything else leaves `next_` past the end, which `isOrdinary` refuses.
    u32 nextNumber() {
        if (!site_.hasArgument(next_, ConstantTag::Integer)) {
            next_ = site_.arguments.size() + 1;
            return 0;
        }
        return site_.caller->pool().bits32(site_.arguments[next_++]);
    }

    void addInterface(Class* type) {
        if (std::find(interfaces_.begin(), interfaces_.end(), type) == interfaces_.end()) {
            interfaces_.push_back(type);
        }
    }

    [[nodiscard]] bool inheritsSerializable() const {
        return std::any_of(interfaces_.begin(), interfaces_.end(),
                           [](Class* type) { return type->isSubtypeOf(serializableClass); });
    }

    [[nodiscard]] bool isOrdinary() const {
        const auto isOpenInterface = [](Class* type) {
            return type->isInterface() && !type->file->permittedSubclassIndexes;
        };
        return next_ == site_.arguments.size() && next_ <= mostArguments && !site_.name.starts_with('<') &&
               !site_.name.starts_with("vm$") && site_.name != "writeReplace" &&
               std::all_of(interfaces_.begin(), interfaces_.end(), isOpenInterface) &&
               serializable_ == inheritsSerializable() && isPlainCall() && implementationFits() && signaturesFit();
    }

    // Whether another class of the nest can make the call with an ordinary instruction.
    [[nodiscard]] bool isPlainCall() const {
        const Method& method = *target_.method;
        if (target_.named->isArray() ||
            (method.is(access::Protected) && method.holder->package != site_.caller->package)) {
            return false;
        }
        return target_.kind != ReferenceKind::InvokeSpecial ||
               (method.is(access::Private) && method.holder == site_.caller && target_.named == site_.caller);
    }

    [[nodiscard]] bool implementationFits() const {
        const std::vector<Class*>& wanted = implementation_.parameters;
        if (wanted.size() != captured().size() + enforced_.parameters.size()) {
            return false;
        }
        const bool hasReceiver = !target_.method->isStatic() && !target_.method->isConstructor();
        for (size_t index = 0; index < wanted.size(); index++) {
            const bool isCaptured = index < captured().size();
            Class* given = isCaptured ? captured()[index] : enforced_.parameters[index - captured().size()];
            const bool fits = index == 0 && hasReceiver ? isAssignable(given, wanted[index])
                              : isCaptured              ? given == wanted[index]
                                                        : adaptsStrictly(given, wanted[index]);
            if (!fits) {
                return false;
            }
        }
        return adaptsAsResult(implementation_.result, enforced_.result);
    }

    [[nodiscard]] bool signaturesFit() const {
        for (auto signature = signatures_.begin(); signature != signatures_.end(); ++signature) {
            const auto isSame = [&](const Signature& other) {
                return other.parameters == signature->parameters && other.result == signature->result;
            };
            if (!isAssignable(enforced_.result, signature->result) ||
                std::any_of(signatures_.begin(), signature, isSame) ||
                !std::equal(enforced_.parameters.begin(), enforced_.parameters.end(), signature->parameters.begin(),
                            signature->parameters.end(), isAssignable)) {
                return false;
            }
        }
        return true;
    }

    // A lambda that captures nothing has one instance.
    void writeFactory() {
        constexpr u16 factoryFlags = access::Private | access::Static;
        Class* type = site_.signature.result;
        writer_.beginMethod(factoryFlags, "vm$create", site_.signature.descriptor(), 4);
        if (captured().empty()) {
            const u16 instance = writer_.addField(factoryFlags | access::Final, "vm$instance", type);
            writer_.emit(Opcode::getstatic, instance);
            writer_.returnValue(type);
            writer_.beginMethod(access::Static, "<clinit>", "()V", 2);
            writeConstruction();
            writer_.emit(Opcode::putstatic, instance);
            writer_.emit(Opcode::return_);
        } else {
            writeConstruction();
            writer_.returnValue(type);
        }
    }

    void writeConstruction() {
        writer_.emit(Opcode::new_, writer_.ownClass());
        writer_.emit(Opcode::dup);
        writer_.invoke("java/lang/Object", "<init>", "()V");
        for (u32 index = 0; index < captured().size(); index++) {
            fields_.push_back(
                writer_.addField(access::Private | access::Final, concat("arg$", index + 1), captured()[index]));
            writer_.emit(Opcode::dup);
            writer_.load(index);
            writer_.emit(Opcode::putfield, fields_.back());
        }
    }

    void loadCaptured(size_t index) {
        writer_.load(0);
        writer_.emit(Opcode::getfield, fields_[index]);
    }

    void writeForwarder(const Signature& signature) {
        writer_.beginMethod(access::Public, site_.name, signature.descriptor(), implementation_.parameterSlots() + 4);
        if (target_.kind == ReferenceKind::NewInvokeSpecial) {
            writer_.emit(Opcode::new_, writer_.constantFor(target_.named));
            writer_.emit(Opcode::dup);
        }
        for (size_t index = 0; index < captured().size(); index++) {
            loadCaptured(index);
        }
        for (u32 index = 0; index < signature.parameters.size(); index++) {
            writer_.load(index + 1);
            writer_.convert(signature.parameters[index], enforced_.parameters[index]);
            writer_.convert(enforced_.parameters[index], implementation_.parameters[captured().size() + index]);
        }
        writer_.invoke(*target_.method, target_.named);
        writer_.convert(implementation_.result, signature.result);
        writer_.returnValue(signature.result);
    }

    // The parts of a SerializedLambda are what the caller's $deserializeLambda$ compares with its own.
    void writeReplacement() {
        constexpr std::string_view replacement = "java/lang/invoke/SerializedLambda";
        Class* declaring = declaringClassOf(*target_.method, target_.named);
        ReferenceKind kind = target_.kind;
        if (kind == ReferenceKind::InvokeInterface && !declaring->isInterface()) {
            kind = ReferenceKind::InvokeVirtual;
        }
        writer_.beginMethod(access::Private | access::Final, "writeReplace", "()Ljava/lang/Object;", 16);
        writer_.emit(Opcode::new_, writer_.constantFor(bootClass(replacement)));
        writer_.emit(Opcode::dup);
        writer_.emit(Opcode::ldc_w, writer_.constantFor(site_.caller));
        writer_.pushString(site_.signature.result->name);
        writer_.pushString(site_.name);
        writer_.pushString(site_.textOf(0));
        writer_.push(static_cast<jint>(kind));
        writer_.pushString(declaring->name);
        writer_.pushString(target_.method->name);
        writer_.pushString(target_.method->descriptor);
        writer_.pushString(site_.textOf(2));
        writer_.push(static_cast<jint>(captured().size()));
        writer_.emit(Opcode::anewarray, writer_.constantFor(vm.objectClass));
        for (size_t index = 0; index < captured().size(); index++) {
            writer_.emit(Opcode::dup);
            writer_.push(static_cast<jint>(index));
            loadCaptured(index);
            writer_.convert(captured()[index], vm.objectClass);
            writer_.emit(Opcode::aastore);
        }
        writer_.invoke(replacement, "<init>",
                       "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;ILjava/lang/String;"
                       "Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)V");
        writer_.emit(Opcode::areturn);
    }

    const DynamicSite& site_;
    // The first static argument that has not been read.
    size_t next_ = 3;
    std::vector<Class*> interfaces_;
    // Of the interface's method, and of its bridges.
    std::vector<Signature> signatures_;
    // The types that arguments are checked to have.
    Signature enforced_;
    HandleTarget target_{};
    // With the receiver, or with the new object as its result.
    Signature implementation_;
    bool serializable_ = false;
    ClassWriter writer_;
    std::vector<u16> fields_;
};

} // namespace

Result<Method*> writeLambdaFactory(Thread& thread, const DynamicSite& site) {
    Lambda lambda(site);
    return TRY(lambda.readCommonArguments(thread)) ? lambda.write(thread) : nullptr;
}

Result<Method*> writeExtendedLambdaFactory(Thread& thread, const DynamicSite& site) {
    Lambda lambda(site);
    return TRY(lambda.readCommonArguments(thread)) && TRY(lambda.readExtendedArguments(thread)) ? lambda.write(thread)
                                                                                                : nullptr;
}

} // namespace rebrew
