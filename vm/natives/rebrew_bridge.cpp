// The natives of the bridge to JavaScript: its mailbox, and reflection that loads only what one name needs.
#include <algorithm>
#include <set>

#include "natives/mailbox.h"
#include "natives/reflection.h"
#include "runtime/linking.h"

namespace rebrew {

Mailbox mailbox;

jint Mailbox::open() { return lines_.try_emplace(static_cast<jint>(++lastLine_)).first->first; }

void Mailbox::close(jint line) {
    if (Line* found = find(line)) {
        found->reader.wakeAll();
        lines_.erase(line);
    }
}

Mailbox::Line* Mailbox::find(jint line) {
    const auto found = lines_.find(line);
    return found != lines_.end() ? &found->second : nullptr;
}

jint* Mailbox::reserve(size_t words) {
    reserved_.resize(std::max<size_t>(words, 1));
    return reserved_.data();
}

void Mailbox::deliver() {
    Letter letter = std::exchange(reserved_, {});
    if (Line* line = find(letter[0])) {
        line->letters.push_back(std::move(letter));
        line->reader.wakeAll();
    }
}

namespace {

constinit JavaClass methodClass{"java/lang/reflect/Method"};

jint openLine() { return mailbox.open(); }
void closeLine(jint line) { mailbox.close(line); }

Result<IntArray*> take(Thread& thread, jint number, jint mostWords) {
    Mailbox::Line* line = mailbox.find(number);
    if (line == nullptr) {
        return nullptr;
    }
    if (line->letters.empty()) {
        return thread.block(&line->reader, never, ThreadStatus::Waiting);
    }
    const Mailbox::Letter& letter = line->letters.front();
    IntArray* words = TRY(newArray<jint>(thread, std::min(static_cast<jint>(letter.size()), mostWords)));
    std::copy_n(letter.begin(), words->length, words->data());
    line->letters.pop_front();
    return words;
}

bool isOffered(const Member& member) { return member.is(access::Public) && !member.isInjected(); }

ObjectArray* publicNames(Class* type, jboolean ofFields, jboolean staticOnly) {
    std::set<std::string_view> names;
    const auto add = [&](const auto& members) {
        for (const Member& member : members) {
            if (isOffered(member) && !member.name.starts_with('<') && (member.isStatic() || !staticOnly)) {
                names.insert(member.name);
            }
        }
    };
    std::vector<Class*> holders = type->allInterfaces;
    for (Class* holder = type; holder != nullptr; holder = holder->super) {
        holders.push_back(holder);
    }
    for (const Class* holder : holders) {
        ofFields ? add(holder->fields) : add(holder->methods);
    }
    return allocateObjectArray(vm.stringClass, names, [](std::string_view name) { return newString(name); });
}

Result<ObjectArray*> declaredMethods(Thread& thread, Class* type, String* name) {
    if (type->file != nullptr) {
        TRY(linkClass(thread, type));
    }
    const std::string wanted = toModifiedUtf8(name);
    std::vector<Object*> methods;
    for (Method& method : type->methods) {
        if (isOffered(method) && method.name == wanted) {
            methods.push_back(TRY(reflectMethod(thread, method)));
        }
    }
    return allocateObjectArray(methodClass, methods, std::identity{});
}

const NativeClass mailboxNatives{"rebrew/bridge/Mailbox",
                                 {native<openLine>("open"), native<closeLine>("close"), native<take>("take")}};
const NativeClass memberNatives{"rebrew/bridge/Members",
                                {native<publicNames>("publicNames"), native<declaredMethods>("declaredMethods")}};

} // namespace
} // namespace rebrew
