// MethodHandleNatives, and the natives through which Linkage answers.
#include "natives/java_lang_invoke.h"

#include "classfile/descriptor.h"
#include "natives/reflection.h"
#include "runtime/invoke/class_writer.h"
#include "runtime/invoke/member_names.h"
#include "runtime/linking.h"
#include "runtime/resolution.h"
#include "runtime/unsafe_offsets.h"

namespace rebrew {
namespace {

constexpr std::string_view memberNameClass = "java/lang/invoke/MemberName";
constinit JavaField<Ref<>> declaringClass{memberNameClass, "clazz"};
constinit JavaField<Ref<String>> nameOf{memberNameClass, "name"};
constinit JavaField<Ref<>> typeOf{memberNameClass, "type"};
constinit JavaField<jint> flagsOf{memberNameClass, "flags"};
constinit JavaField<Ref<>> resultOfType{"java/lang/invoke/MethodType", "rtype"};
constinit JavaField<Ref<ObjectArray>> parametersOfType{"java/lang/invoke/MethodType", "ptypes"};
constinit JavaField<Ref<>> targetOfSite{"java/lang/invoke/CallSite", "target"};
constinit JavaClass reflectedField{"java/lang/reflect/Field"};

// MemberName.flags has these above the member's modifiers.
constexpr jint isMethod = 0x10000;
constexpr jint isConstructor = 0x20000;
constexpr jint isField = 0x40000;
constexpr jint isCallerSensitive = 0x100000;
constexpr jint isTrusted = 0x200000;
constexpr jint kindShift = 24;

ReferenceKind referenceKindOf(Object* memberName) {
    return static_cast<ReferenceKind>((flagsOf(memberName) >> kindShift) & 0xF);
}

void assign(Object* memberName, Member& member, Class* declaring, ReferenceKind kind, jint flags) {
    memberOf(memberName) = &member;
    declaringClass(memberName) = declaring->mirror();
    flagsOf(memberName) = member.accessFlags | flags | (static_cast<jint>(kind) << kindShift);
}

void assignField(Object* memberName, Field& field, bool sets) {
    const ReferenceKind getter = field.isStatic() ? ReferenceKind::GetStatic : ReferenceKind::GetField;
    const ReferenceKind setter = field.isStatic() ? ReferenceKind::PutStatic : ReferenceKind::PutField;
    assign(memberName, field, field.holder, sets ? setter : getter, isField | (isTrustedFinal(field) ? isTrusted : 0));
}

// A call that needs no dispatch is InvokeSpecial, whatever was asked for.
void assignMethod(Object* memberName, Method& method, Class* named, bool dispatches) {
    Class* declaring = dispatches ? declaringClassOf(method, named) : method.holder;
    ReferenceKind kind = declaring->isInterface() ? ReferenceKind::InvokeInterface : ReferenceKind::InvokeVirtual;
    if (method.isStatic()) {
        kind = ReferenceKind::InvokeStatic;
    } else if (!dispatches || method.isConstructor() || method.is(access::Private | access::Final) ||
               method.holder->is(access::Final)) {
        kind = ReferenceKind::InvokeSpecial;
    }
    assign(memberName, method, declaring, kind,
           (method.isConstructor() ? isConstructor : isMethod) |
               (method.hasHint(hint::CallerSensitive) ? isCallerSensitive : 0));
}

// Of a Class, a MethodType or a String.
std::string descriptorOfType(Object* type) {
    if (type->type() == vm.stringClass) {
        return toModifiedUtf8(static_cast<String*>(type));
    }
    if (type->type() == vm.classClass) {
        return Class::ofMirror(type)->descriptor();
    }
    Signature signature{.result = Class::ofMirror(resultOfType(type))};
    for (const Ref<>& parameter : parametersOfType(type)->elements()) {
        signature.parameters.push_back(Class::ofMirror(parameter));
    }
    return signature.descriptor();
}

// `invokeBasic` and the `linkTo` methods are instructions, so a handle on one calls a method that holds just that.
Result<Method*> methodForIntrinsic(Thread& thread, Method& declaration, std::string_view descriptor) {
    static TextMap<Method*> methods;
    Method*& method = methods[concat(declaration.name, descriptor)];
    if (method == nullptr) {
        Signature signature = TRY(resolveSignature(thread, declaration.holder, descriptor));
        if (!declaration.isStatic()) {
            signature.parameters.insert(signature.parameters.begin(), declaration.holder);
        }
        ClassWriter writer(declaration.holder, "Intrinsic");
        writer.beginMethod(access::Static, declaration.name, signature.descriptor(), signature.parameterSlots() + 2);
        for (u32 variable = 0; variable < signature.parameters.size(); variable++) {
            writer.load(variable);
        }
        writer.invokePolymorphic(declaration, descriptor);
        writer.returnValue(signature.result);
        method = TRY(writer.define(thread));
        method->hints |= hint::LambdaForm;
    }
    TRY(initialize(thread, method->holder));
    return method;
}

// The same descriptor with Object for every reference.
std::string erased(std::string_view descriptor) {
    std::string text;
    while (!descriptor.empty()) {
        const std::string_view part = firstDescriptor(descriptor);
        text += part.size() > 1 ? "Ljava/lang/Object;" : part;
        descriptor.remove_prefix(part.size());
    }
    return text;
}

Result<> resolveMember(Thread& thread, Object* self, Class* caller, Class* named, NameAndType member) {
    const ReferenceKind kind = referenceKindOf(self);
    if ((flagsOf(self) & isField) != 0) {
        TRY(linkClass(thread, named));
        Field* field = TRY(resolveField(thread, nullptr, named, member));
        assignField(self, *field, kind == ReferenceKind::PutField || kind == ReferenceKind::PutStatic);
        return {};
    }
    Method* method = TRY(resolveHandleMethod(thread, caller, named, kind, member));
    Method* target = method;
    if (isSignaturePolymorphic(*method)) {
        // Java makes handles on the public ones by itself.
        if (method->is(access::Public)) {
            return thread.raise(errors::NoSuchMethod, "method resolution failed");
        }
        target = TRY(methodForIntrinsic(thread, *method, erased(member.descriptor)));
    }
    assignMethod(self, *method, named, kind == ReferenceKind::InvokeVirtual || kind == ReferenceKind::InvokeInterface);
    memberOf(self) = target;
    return {};
}

Result<Object*> resolve(Thread& thread, Object* self, Class* caller, jint /*lookupMode*/, jboolean speculative) {
    if (memberOf(self) != nullptr) {
        return self;
    }
    Class* named = Class::ofMirror(declaringClass(self));
    if (named == nullptr || nameOf(self) == nullptr || typeOf(self) == nullptr) {
        return thread.raise(errors::IllegalArgument, "nothing to resolve");
    }
    const bool wantsField = (flagsOf(self) & isField) != 0;
    if (named->isPrimitive()) {
        if (speculative) {
            return nullptr;
        }
        return wantsField ? thread.raise(errors::NoSuchField, "field resolution failed")
                          : thread.raise(errors::NoSuchMethod, "method resolution failed");
    }
    named = named->isArray() ? vm.objectClass : named;
    const std::string name = toModifiedUtf8(nameOf(self));
    const std::string descriptor = descriptorOfType(typeOf(self));
    if (speculative && !wantsField && lookUpMethod(named, {name, descriptor}) == nullptr) {
        return nullptr;
    }
    if (resolveMember(thread, self, caller, named, {name, descriptor}).completed()) {
        return self;
    }
    if (!speculative || !isPending(thread, errors::Linkage)) {
        return Abrupt{};
    }
    thread.exception = nullptr;
    return nullptr;
}

// A signature-polymorphic method leaves the name unresolved, which Java expects.
void init(Object* self, Object* reflected) {
    if (reflected->type() == reflectedField.get()) {
        assignField(self, fieldOfReflected(reflected), false);
    } else if (Method& method = methodOfReflected(reflected); !isSignaturePolymorphic(method)) {
        initializeMemberName(self, method);
    }
}

void expand(Object* self) {
    const Member& member = *memberOf(self);
    if (declaringClass(self) == nullptr) {
        declaringClass(self) = member.holder->mirror();
    }
    if (nameOf(self) == nullptr) {
        nameOf(self) = internString(member.name);
    }
    if (typeOf(self) == nullptr) {
        typeOf(self) = newString(member.descriptor);
    }
}

template <bool wantsStatic>
Result<Field*> requireField(Thread& thread, Object* self) {
    Member* member = memberOf(self);
    if (member == nullptr || (flagsOf(self) & isField) == 0 || member->isStatic() != wantsStatic) {
        return thread.raise(errors::Internal, wantsStatic ? "static field required" : "non-static field required");
    }
    return static_cast<Field*>(member);
}

template <bool wantsStatic>
Result<jlong> fieldOffset(Thread& thread, Object* self) {
    return unsafeOffsetOf(*TRY(requireField<wantsStatic>(thread, self)));
}

Result<Class*> staticFieldBase(Thread& thread, Object* self) { return TRY(requireField<true>(thread, self))->holder; }

void setCallSiteTarget(Object* site, Object* target) { targetOfSite(site) = target; }

// No compiled code depends on a site's target, so a site needs no context, and no thread to clean that up.
Object* makeContext(Object* /*site*/) { return nullptr; }

// The first answer stands, and so does the first failure.
Result<> bindConstant(Thread& thread, Class* from, jint index, Object* value) {
    TRY(checkEarlierFailure(thread, from, index));
    if (from->resolved[index] == nullptr) {
        from->resolved[index] = from->group->newRoot(value);
    }
    return {};
}

Result<> bindSite(Thread& thread, Class* from, jint key, Object* invoker, Object* appendix) {
    TRY(checkEarlierFailure(thread, from, key));
    CallSite& call = callSiteOfKey(from, key);
    if (call.target == nullptr) {
        // The root keeps the invoker's class loaded.
        from->group->newRoot(invoker);
        call.target = methodOfMemberName(invoker);
        call.appendix = appendix != nullptr ? from->group->newRoot(appendix) : nullptr;
    }
    return {};
}

Result<> fail(Thread& thread, Class* from, jint key, Object* error) {
    const bool isConstant = static_cast<u32>(key) < from->resolved.size();
    if (isConstant ? from->resolved[key] != nullptr : callSiteOfKey(from, key).target != nullptr) {
        return {};
    }
    TRY(checkEarlierFailure(thread, from, key));
    (void)thread.raise(error);
    return rememberFailure(thread, from, key);
}

// Only reflection gets here, as a call in bytecode is linked to something else.
Result<Object*> refuseReflectiveCall(Thread& thread, Object* /*self*/, Object* /*arguments*/) {
    return thread.raise("java/lang/UnsupportedOperationException",
                        concat("MethodHandle.", thread.top->method->name, " cannot be invoked reflectively"));
}

const NativeClass natives{"java/lang/invoke/MethodHandleNatives",
                          {
                              native<init>("init"),
                              native<expand>("expand"),
                              native<resolve>("resolve"),
                              native<fieldOffset<false>>("objectFieldOffset"),
                              native<fieldOffset<true>>("staticFieldOffset"),
                              native<staticFieldBase>("staticFieldBase"),
                              native<setCallSiteTarget>("setCallSiteTargetNormal"),
                              native<setCallSiteTarget>("setCallSiteTargetVolatile"),
                          }};
const NativeClass contextNatives{"java/lang/invoke/MethodHandleNatives$CallSiteContext", {native<makeContext>("make")}};
const NativeClass linkageNatives{
    "java/lang/invoke/Linkage",
    {native<bindConstant>("bindConstant"), native<bindSite>("bindSite"), native<fail>("fail")}};

const NativeClass handleNatives{"java/lang/invoke/MethodHandle",
                                {native<refuseReflectiveCall>("invoke"), native<refuseReflectiveCall>("invokeExact")}};

} // namespace

void initializeMemberName(Object* memberName, Method& method) { assignMethod(memberName, method, method.holder, true); }

} // namespace rebrew
