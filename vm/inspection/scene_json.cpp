#include <ranges>

#include "classfile/descriptor.h"
#include "inspection/scene.h"
#include "runtime/inspector.h"

namespace rebrew {
namespace {

class SceneWriter {
public:
    SceneWriter(Camera& camera, Json& json, const Moment& moment)
        : camera_(camera), json_(json), moment_(moment), scene_(*moment.scene) {}

    void write() {
        json_.field("thread", moment_.thread);
        json_.objects("threads", scene_.threads, [&](const Scene::ThreadCopy& thread) { writeThread(thread); });
        json_.objects("classes", scene_.statics, [&](const Scene::StaticsCopy& statics) {
            json_.field("name", statics.type->sourceName());
            const u64* value = valuesOf(statics.fields);
            json_.objects("fields", statics.type->fields | std::views::filter(isShownStatic),
                          [&](const Field& field) { writeValue(field.name, field.type, *value++); });
        });
        json_.objects("objects", scene_.objects, [&](const Scene::ObjectCopy& object) { writeObject(object); });
    }

private:
    [[nodiscard]] const u64* valuesOf(Scene::Range range) const { return scene_.values.data() + range.first; }

    void writeValue(std::string_view name, BasicType type, u64 bits) {
        const char letter = descriptorOf(type);
        json_.field("name", name).field("type", std::string_view(&letter, 1));
        json_.field("bits", concat(static_cast<i64>(bits)));
    }

    void writeThread(const Scene::ThreadCopy& thread) {
        json_.field("id", thread.id).field("name", thread.name).field("status", static_cast<u16>(thread.status));
        json_.field("hasMoreFrames", thread.hasMoreFrames);
        json_.objects("frames", thread.frames, [&](const Scene::FrameCopy& frame) {
            if (moment_.variables && thread.id == moment_.thread && &frame == thread.frames.data()) {
                writeFrame(*moment_.place, moment_.variables->data());
            } else {
                writeFrame(*frame.place, valuesOf(frame.variables));
            }
        });
    }

    void writeFrame(const Place& place, const u64* value) {
        const Class& holder = *place.method->holder;
        json_.field("className", holder.sourceName()).field("file", holder.file->sourceFile);
        json_.field("method", place.method->name).field("descriptor", place.method->descriptor);
        json_.field("line", place.line).field("offset", place.offset);
        json_.field("isLibrary", !inspector->stepsThrough(holder));
        const std::span variables = place.variables;
        json_.objects("locals", variables.first(place.localCount), [&](const Variable& local) {
            json_.field("slot", local.slot);
            writeValue(local.name, local.type, *value++);
        });
        json_.objects("stack", variables.subspan(place.localCount),
                      [&](const Variable& operand) { writeValue("", operand.type, *value++); });
    }

    void writeObject(const Scene::ObjectCopy& object) {
        const std::span contents(valuesOf(object.contents), object.contents.count);
        json_.field("address", object.address).field("type", object.type->sourceName()).field("hash", object.hash);
        json_.field("length", object.length);
        if (object.length >= 0 && !object.type->isArray()) {
            json_.field("text", std::u16string(contents.begin(), contents.end()));
            return;
        }
        const std::vector<const Field*>& fields = camera_.fieldsOf(*object.type);
        json_.field("isCut", object.type->isArray() ? std::cmp_not_equal(object.length, contents.size())
                                                    : contents.size() != fields.size());
        json_.objects("members", std::views::iota(0U, object.contents.count), [&](u32 index) {
            if (object.type->isArray()) {
                writeValue(concat(index), object.type->basicType, contents[index]);
            } else {
                writeValue(fields[index]->name, fields[index]->type, contents[index]);
            }
        });
    }

    Camera& camera_;
    Json& json_;
    const Moment& moment_;
    const Scene& scene_;
};

} // namespace

void Camera::write(Json& json, const Moment& moment) { SceneWriter(*this, json, moment).write(); }

} // namespace rebrew
