#include "runtime/packed_classes.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "classfile/class_streams.h"

namespace rebrew {
namespace {

template <class M>
void forgetDeclarations(std::vector<M>& members) {
    for (M& member : members) {
        // Only what the VM has changed is left of the flags.
        static_cast<Member&>(member) = {.accessFlags = static_cast<u16>(member.accessFlags ^ member.info->accessFlags),
                                        .hints = static_cast<u8>(member.hints ^ member.info->hints)};
        member.info = nullptr;
    }
}

template <class M, class Info>
void recallDeclarations(Class* holder, std::vector<M>& members, const std::vector<Info>& infos) {
    for (size_t index = 0; index < members.size(); index++) {
        M& member = members[index];
        member.holder = holder;
        member.name = infos[index].name;
        member.descriptor = infos[index].descriptor;
        member.accessFlags ^= infos[index].accessFlags;
        member.hints ^= infos[index].hints;
        member.info = &infos[index];
    }
}

// Leaves zero for each entry that is the superclass's. Doing it again undoes it.
void toggleInheritedEntries(Class& type) {
    if (type.super == nullptr || type.isInterface() || type.state == Class::State::Loaded) {
        return;
    }
    for (u32 index = 0; index < type.super->vtableLength; index++) {
        Method*& entry = type.vtable()[index];
        Method* const inherited = type.super->vtable()[index];
        if (entry == inherited || entry == nullptr) {
            entry = entry == nullptr ? inherited : nullptr;
        }
    }
}

} // namespace

std::vector<std::span<u8>> PackedClasses::files() {
    std::vector<std::span<u8>> files;
    files.reserve(entries_.size());
    for (Entry& entry : entries_) {
        files.emplace_back(entry.bytes);
    }
    return files;
}

void PackedClasses::pack(std::span<Class* const> classes) {
    for (Class* type : classes) {
        if (type->file != nullptr && type->file->privileged && !type->hidden) {
            entries_.push_back({type, std::move(type->file->bytes)});
        }
    }
    streams_ = toClassStreams(files());
    // A class is loaded after its superclass.
    for (Entry& entry : std::views::reverse(entries_)) {
        toggleInheritedEntries(*entry.type);
        forgetDeclarations(entry.type->fields);
        forgetDeclarations(entry.type->methods);
        entry.type->file.reset();
        std::ranges::fill(entry.bytes, 0);
    }
}

void PackedClasses::unpack() {
    if (entries_.empty()) {
        return;
    }
    fromClassStreams(std::exchange(streams_, {}), files());
    for (auto& [type, bytes] : std::exchange(entries_, {})) {
        type->file = *parseClassFile(std::move(bytes), {.privileged = true});
        recallDeclarations(type, type->fields, type->file->fields);
        recallDeclarations(type, type->methods, type->file->methods);
        toggleInheritedEntries(*type);
    }
}

} // namespace rebrew
