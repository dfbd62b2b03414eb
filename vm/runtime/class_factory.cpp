#include "runtime/class_factory.h"

#include <algorithm>
#include <new>

#include "runtime/loading.h"
#include "runtime/statistics.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

constexpr size_t classAlignment = 16;

Class* allocateClass(std::string name, Loader& loader, ClassGroup& group, size_t blockBytes) {
    void* block = allocateLow(blockBytes, classAlignment);
    if (block == nullptr) {
        fatal("the host has no memory left for classes");
    }
    std::memset(block, 0, blockBytes);
    auto* type = new (block) Class;
    type->blockBytes = static_cast<u32>(blockBytes);
    type->name = std::move(name);
    type->loader = &loader;
    type->group = &group;
    type->anchor = loader.builtIn && &group == &loader.group ? nullptr : group.anchor();
    group.classes.push_back(type);
    return type;
}

void placeInHierarchy(Class& type, Class* super, std::vector<Class*> interfaces) {
    type.super = super;
    type.interfaces = std::move(interfaces);
    if (super != nullptr) {
        std::ranges::copy(super->display, type.display);
        type.allInterfaces = super->allInterfaces;
        type.depth = std::min(super->depth + 1, Class::displaySize);
    }
    if (type.isInterface() || type.form == Shape::Form::ReferenceArray) {
        type.depth = Class::displaySize;
    }
    if (type.depth < Class::displaySize) {
        type.display[type.depth] = &type;
    }
    const auto add = [&](Class* interface) {
        if (!std::ranges::contains(type.allInterfaces, interface)) {
            type.allInterfaces.push_back(interface);
        }
    };
    for (Class* interface : type.interfaces) {
        add(interface);
        std::ranges::for_each(interface->allInterfaces, add);
    }
}

template <class M, class Info>
void createMembers(Class& type, std::vector<M>& members, const std::vector<Info>& infos) {
    members = std::vector<M>(infos.size());
    for (size_t index = 0; index < infos.size(); index++) {
        const Info& info = infos[index];
        static_cast<Member&>(members[index]) = {&type, info.name, info.descriptor, info.accessFlags, info.hints};
        members[index].info = &info;
    }
}

// Hands out offsets, largest fields first. The hole that aligning the first one leaves goes to smaller ones.
template <class Wanted>
u32 placeFields(std::vector<Field>& fields, u32 start, Wanted wanted) {
    u32 end = start;
    u32 hole = start;
    u32 holeEnd = start;
    for (u32 size = 8; size >= 1; size /= 2) {
        for (Field& field : fields) {
            if (1U << shiftOf(field.type) != size || !wanted(field)) {
                continue;
            }
            if (alignUp(hole, size) + size <= holeEnd) {
                field.offset = alignUp(hole, size);
                hole = field.offset + size;
                continue;
            }
            field.offset = alignUp(end, size);
            if (end == start) {
                holeEnd = field.offset;
            }
            end = field.offset + size;
        }
    }
    return end;
}

Shape::Form formOf(const Class& type) {
    if (type.loader->isBootstrap() && type.name.starts_with("java/lang/ref/")) {
        if (type.name.ends_with("/SoftReference")) {
            return Shape::Form::SoftReference;
        }
        if (type.name.ends_with("/WeakReference")) {
            return Shape::Form::WeakReference;
        }
        if (type.name.ends_with("/PhantomReference")) {
            return Shape::Form::PhantomReference;
        }
    }
    return type.super != nullptr ? type.super->form : Shape::Form::Instance;
}

void layOutInstances(Class& type) {
    const u32 start = type.super != nullptr ? type.super->fieldsEnd : sizeof(Object);
    type.fieldsEnd = placeFields(type.fields, start, [](const Field& field) { return !field.isStatic(); });
    type.instanceBytes = alignUp(type.fieldsEnd, 8U);
    type.form = formOf(type);

    std::vector<u32>& offsets = type.ownedReferenceOffsets;
    if (type.super != nullptr) {
        offsets = type.super->ownedReferenceOffsets;
    }
    const bool isReferenceClass = type.name == "java/lang/ref/Reference" && type.loader->isBootstrap();
    for (const Field& field : type.fields) {
        if (field.isStatic() || field.type != BasicType::Reference) {
            continue;
        }
        if (isReferenceClass && field.name == "referent") {
            heap.referentOffset = field.offset;
            continue;
        }
        if (isReferenceClass && field.name == "discovered") {
            heap.discoveredOffset = field.offset;
        }
        offsets.push_back(field.offset);
    }
    type.referenceOffsets = offsets;

    // A finalizer that only returns, as Object's and Enum's do, is not worth running.
    const Method* finalizer = type.findMethod("finalize", "()V");
    if (finalizer != nullptr && !finalizer->is(access::Static | access::Private)) {
        type.finalizable = finalizer->info->bytecode.size() != 1;
    } else {
        type.finalizable = type.super != nullptr && type.super->finalizable;
    }
}

// Room for the vtable. It is filled at linking, when some of these turn out to be overrides.
size_t vtableCapacity(const ClassFile& file, const Class* super) {
    const auto mayNeedEntry = [](const MethodInfo& method) {
        return (method.accessFlags & (access::Static | access::Private | access::Final)) == 0 && method.name[0] != '<';
    };
    const bool extensible = (file.accessFlags & (access::Interface | access::Final)) == 0;
    return (super != nullptr ? super->vtableLength : 0) +
           (extensible ? std::ranges::count_if(file.methods, mayNeedEntry) : 0);
}

} // namespace

Class* createClass(std::unique_ptr<ClassFile> file, std::string name, Loader& loader, ClassGroup& group, Class* super,
                   std::vector<Class*> interfaces) {
    const size_t capacity = vtableCapacity(*file, super);
    const size_t staticsStart = alignUp<size_t>(sizeof(Class) + (capacity * sizeof(Method*)), 8);
    size_t staticBytes = 0;
    for (const FieldInfo& field : file->fields) {
        staticBytes += (field.accessFlags & access::Static) != 0 ? 1U << shiftOf(basicTypeOf(field.descriptor[0])) : 0;
    }

    Class& type = *allocateClass(std::move(name), loader, group, staticsStart + staticBytes);
    statistics.classBytes.set(statistics.classBytes.value + classBytesFor(*file));
    type.file = std::move(file);
    type.accessFlags = type.file->accessFlags;
    type.resolved.resize(type.pool().size());
    type.vtableLength = static_cast<u32>(capacity);
    type.package = &loader.package(packageNameOf(type.name));
    type.package->hasClasses = true;
    placeInHierarchy(type, super, std::move(interfaces));
    createMembers(type, type.fields, type.file->fields);
    createMembers(type, type.methods, type.file->methods);
    for (Field& field : type.fields) {
        field.type = basicTypeOf(field.descriptor[0]);
    }
    layOutInstances(type);
    placeFields(type.fields, addressOf(&type) + staticsStart,
                [](const Field& field) { return field.isStatic() && field.type != BasicType::Reference; });
    for (Field& field : type.fields) {
        if (field.isStatic() && field.type == BasicType::Reference) {
            field.offset = addressOf(group.newRoot());
        }
    }
    return &type;
}

Class* createArrayClass(Class* component) {
    Class* object = vm.objectClass;
    Class& type = *allocateClass(concat('[', component->descriptor()), *component->loader, *component->group,
                                 sizeof(Class) + (object->vtableLength * sizeof(Method*)));
    component->arrayClass = &type;
    type.component = component;
    type.basicType = component->isPrimitive() ? component->basicType : BasicType::Reference;
    type.form = component->isPrimitive() ? Shape::Form::PrimitiveArray : Shape::Form::ReferenceArray;
    type.elementShift = static_cast<u8>(shiftOf(type.basicType));
    type.accessFlags = (component->accessFlags & access::Public) | access::Abstract | access::Final;
    type.state = Class::State::Initialized;
    type.vtableLength = object->vtableLength;
    std::copy_n(object->vtable(), object->vtableLength, type.vtable());
    placeInHierarchy(type, object, {bootClass("java/lang/Cloneable"), bootClass("java/io/Serializable")});
    return &type;
}

Class* createPrimitiveClass(BasicType type, std::string_view name) {
    Class* primitive = allocateClass(std::string(name), vm.bootLoader(), vm.bootLoader().group, sizeof(Class));
    primitive->basicType = type;
    primitive->accessFlags = access::Public | access::Abstract | access::Final;
    primitive->state = Class::State::Initialized;
    placeInHierarchy(*primitive, nullptr, {});
    return primitive;
}

size_t classBytesFor(const ClassFile& file) {
    constexpr size_t perFileByte = 3;
    constexpr size_t perMember = 160;
    return sizeof(Class) + (file.bytes.size() * perFileByte) + ((file.fields.size() + file.methods.size()) * perMember);
}

u64 classBytesLimit() { return std::clamp(heap.limitBytes(), u64{64} << 20, u64{384} << 20); }

void destroyClass(Class* type) {
    if (type->file != nullptr) {
        statistics.unloadedClasses++;
        statistics.classBytes.value -= classBytesFor(*type->file);
    }
    const size_t blockBytes = type->blockBytes;
    type->~Class();
    freeLow(type, blockBytes, classAlignment);
}

} // namespace rebrew
