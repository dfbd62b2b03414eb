#include <cstdlib>
#include <vector>

#include "plugins/jpeg/jpeg.h"

namespace rebrew::plugin {
namespace {

constexpr int exifMarker = JPEG_APP0 + 1;
constexpr int profileMarker = JPEG_APP0 + 2;
// Each scan passes over the whole image, however short it is.
constexpr int maxScans = 256;
// More than the Toolkit's four threads decode at once.
constexpr size_t maxDecoders = 8;

// Without a marker to say so, subsampling shows which of the components are chroma.
void guessColorSpace(jpeg_decompress_struct& codec) {
    const jpeg_component_info* parts = codec.comp_info;
    const auto sampledAlike = [&](int index) {
        return parts[index].h_samp_factor == parts[0].h_samp_factor &&
               parts[index].v_samp_factor == parts[0].v_samp_factor;
    };
    if (codec.jpeg_color_space == JCS_YCbCr && codec.saw_Adobe_marker == FALSE && codec.saw_JFIF_marker == FALSE) {
        const bool exif = codec.marker_list != nullptr && codec.marker_list->marker == exifMarker;
        const bool numbered = parts[0].component_id == 1 && parts[1].component_id == 2 && parts[2].component_id == 3;
        if (!exif && !numbered && sampledAlike(1) && sampledAlike(2)) {
            codec.jpeg_color_space = JCS_RGB;
        }
    } else if (codec.jpeg_color_space == JCS_CMYK && codec.saw_Adobe_marker == FALSE && !sampledAlike(1) &&
               !sampledAlike(2)) {
        codec.jpeg_color_space = JCS_YCCK;
    }
}

void limitScans(j_common_ptr codec) {
    if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > maxScans) {
        fail("A JPEG image may have at most " + std::to_string(maxScans) + " scans");
    }
}

// A file whose header has been read. It may start with streams that hold only tables.
struct OpenFile {
    std::vector<u8> bytes;
    Messages messages;
    jpeg_progress_mgr progress = {.progress_monitor = limitScans};
    jpeg_decompress_struct codec = {.err = &messages};

    explicit OpenFile(std::span<const u8> file) : bytes(file.begin(), file.end()) {
        jpeg_create_decompress(&codec);
        codec.progress = &progress;
        jpeg_mem_src(&codec, bytes.data(), bytes.size());
        jpeg_save_markers(&codec, exifMarker, 1);
        jpeg_save_markers(&codec, profileMarker, 0xffff);
        while (jpeg_read_header(&codec, static_cast<boolean>(codec.src->bytes_in_buffer == 0)) != JPEG_HEADER_OK) {
        }
        guessColorSpace(codec);
    }

    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { jpeg_destroy_decompress(&codec); }
};

// Gives rows in the order of their passes, from any row on: it may be standing in for one that the host dropped.
class Decoder {
public:
    explicit Decoder(Request attachment) : file_(attachment.nextArray()) {
        codec().out_color_space = static_cast<J_COLOR_SPACE>(attachment.next<i32>());
        codec().buffered_image = static_cast<boolean>(attachment.next<i32>());
        jpeg_start_decompress(&codec());
    }

    // Two threads may be decoding the same bytes.
    [[nodiscard]] bool isPast(i32 pass, u32 row) const {
        return pass < pass_ || (pass == pass_ && row < file_.codec.output_scanline);
    }

    // Answers with the rows, whether a pass follows this one if they end it, and any warning.
    Work answerRows(i32 pass, u32 first, u32 end) {
        if (codec().buffered_image != FALSE && pass != pass_) {
            finishPass();
            jpeg_start_output(&codec(), pass + 1);
            isInPass_ = true;
        }
        pass_ = pass;
        const size_t rowSize = size_t{codec().output_width} * codec().output_components;
        end = std::min(end, codec().output_height);
        std::vector<u8> rows(rowSize * (end - std::min(first, end)));
        while (!rows.empty() && codec().output_scanline < end) {
            JSAMPROW row = rows.data() + rowSize * (std::max(codec().output_scanline, first) - first);
            jpeg_read_scanlines(&codec(), &row, 1);
        }
        const bool endsPass = end == codec().output_height;
        const bool morePasses = endsPass && finishPass();
        answer(std::as_bytes(std::span(rows)));
        answerValue<i32>(morePasses ? 1 : 0);
        answer(std::as_bytes(std::span(file_.messages.warning)));
        return endsPass && !morePasses ? Work::Finished : Work::UnderWay;
    }

private:
    jpeg_decompress_struct& codec() { return file_.codec; }

    bool finishPass() {
        if (isInPass_) {
            jpeg_finish_output(&codec());
            isInPass_ = false;
        }
        return codec().buffered_image != FALSE && jpeg_input_complete(&codec()) == FALSE;
    }

    OpenFile file_;
    i32 pass_ = -1;
    bool isInPass_ = false;
};

AttachmentCache<Decoder> decoders(maxDecoders);

} // namespace

void readHeader(Request request) {
    OpenFile file(request.nextArray());
    jpeg_decompress_struct& codec = file.codec;
    const i32 header[] = {static_cast<i32>(codec.image_width),
                          static_cast<i32>(codec.image_height),
                          codec.num_components,
                          static_cast<i32>(codec.jpeg_color_space),
                          static_cast<i32>(codec.out_color_space),
                          jpeg_has_multiple_scans(&codec)};
    answerValue(header);
    JOCTET* profile = nullptr;
    unsigned length = 0;
    jpeg_read_icc_profile(&codec, &profile, &length);
    answer(std::as_bytes(std::span(profile, length)));
    std::free(profile);
}

Work readRows(Request request) {
    const auto pass = request.next<i32>();
    const auto first = request.next<u32>();
    const auto end = request.next<u32>();
    Request again = request;
    Decoder* decoder = decoders.find(request);
    if (decoder != nullptr && decoder->isPast(pass, first)) {
        decoders.forgetLatest();
        decoder = decoders.find(again);
    }
    if (decoder != nullptr && decoder->answerRows(pass, first, end) == Work::Finished) {
        decoders.forgetLatest();
    }
    return decoders.work();
}

Work stopReading(Request request) {
    decoders.forget(request);
    return decoders.work();
}

} // namespace rebrew::plugin
