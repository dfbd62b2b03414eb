// ICC profiles and conversions between them, through Little CMS, for sun.java2d.cmm.lcms.
#include <vector>

#include <lcms2.h>

#include "plugins/plugin.h"

namespace rebrew::plugin {
namespace {

enum class Operation : i32 { Check, Convert };

constexpr size_t maxTransforms = 16;

using Profile = std::unique_ptr<void, decltype([](void* profile) { cmsCloseProfile(profile); })>;

Profile open(std::span<const u8> bytes) {
    return Profile(cmsOpenProfileFromMem(bytes.data(), static_cast<cmsUInt32Number>(bytes.size())));
}

size_t bytesPerPixel(u32 format) {
    const size_t sampleSize = T_BYTES(format) == 0 ? sizeof(double) : T_BYTES(format);
    return (T_CHANNELS(format) + T_EXTRA(format)) * sampleSize;
}

// From the first profile's colour space through the others to the last's.
class Transform {
public:
    explicit Transform(Request attachment) {
        const auto intent = attachment.next<u32>();
        const auto input = attachment.next<u32>();
        const auto output = attachment.next<u32>();
        std::vector<Profile> profiles;
        std::vector<cmsHPROFILE> chain;
        for (auto left = attachment.next<u32>(); left > 0; left--) {
            cmsHPROFILE profile = profiles.emplace_back(open(attachment.nextArray())).get();
            if (profile == nullptr) {
                fail("Invalid profile data");
            }
            // Colours go into a device's space in the middle of the chain, and must come out of it again.
            const cmsColorSpaceSignature space = cmsGetColorSpace(profile);
            const bool inner = !chain.empty() && left > 1;
            chain.insert(chain.end(), inner && space != cmsSigXYZData && space != cmsSigLabData ? 2 : 1, profile);
        }
        const u32 flags = T_EXTRA(input) > 0 && T_EXTRA(output) > 0 ? cmsFLAGS_COPY_ALPHA : 0;
        handle_ = cmsCreateMultiprofileTransform(chain.data(), static_cast<cmsUInt32Number>(chain.size()), input,
                                                 output, intent, flags);
        if (handle_ == nullptr) {
            fail("Cannot get color transform");
        }
    }

    Transform(const Transform&) = delete;
    Transform& operator=(const Transform&) = delete;
    ~Transform() { cmsDeleteTransform(handle_); }

    // `to` holds the target's pixels as they are, for the channels that a conversion leaves alone.
    void apply(std::span<const u8> from, std::span<u8> to) const {
        const size_t count = std::min(from.size() / bytesPerPixel(cmsGetTransformInputFormat(handle_)),
                                      to.size() / bytesPerPixel(cmsGetTransformOutputFormat(handle_)));
        cmsDoTransform(handle_, from.data(), to.data(), static_cast<cmsUInt32Number>(count));
    }

private:
    cmsHTRANSFORM handle_;
};

AttachmentCache<Transform> transforms(maxTransforms);

// Whether a profile can be read, and one of its tags unless that is zero.
bool check(Request request) {
    const Profile profile = open(request.nextArray());
    const auto tag = request.next<u32>();
    cmsUInt32Number size = 0;
    return profile != nullptr &&
           (tag == 0 || cmsReadTag(profile.get(), static_cast<cmsTagSignature>(tag)) != nullptr) &&
           cmsSaveProfileToMem(profile.get(), nullptr, &size) != FALSE;
}

void convert(Request request) {
    const std::span from = request.nextArray();
    const std::span to = request.nextArray();
    if (const Transform* transform = transforms.find(request)) {
        transform->apply(from, to);
        answer(std::as_bytes(to));
    }
}

} // namespace

Work serve(Request request) {
    switch (request.next<Operation>()) {
    case Operation::Check: answerValue(check(request)); break;
    case Operation::Convert: convert(request); break;
    }
    return Work::Finished;
}

} // namespace rebrew::plugin
