#include "graphics/jpeg.h"

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include <jpeglib.h>

#include "support/text.h"

namespace rebrew::graphics {
namespace {

constexpr int exifMarker = JPEG_APP0 + 1;
constexpr int profileMarker = JPEG_APP0 + 2;

// libjpeg reports an error by a call that must not return.
struct Failures : jpeg_error_mgr {
    std::jmp_buf escape;
    std::string error;
    std::string warning;

    Failures() {
        jpeg_std_error(this);
        output_message = [](j_common_ptr codec) { of(codec).warning = describe(codec); };
        error_exit = [](j_common_ptr codec) {
            of(codec).error = describe(codec);
            std::longjmp(of(codec).escape, 1);
        };
    }

    static Failures& of(j_common_ptr codec) { return *static_cast<Failures*>(codec->err); }

    static std::string describe(j_common_ptr codec) {
        char text[JMSG_LENGTH_MAX];
        codec->err->format_message(codec, text);
        return text;
    }

    bool refuse(std::string reason) {
        error = std::move(reason);
        return false;
    }

    // Nothing in `call` may have a destructor.
    template <class Call>
    bool guard(Call call) {
        return guard([](void* erased) { (*static_cast<Call*>(erased))(); }, &call);
    }

private:
    [[gnu::noinline]] bool guard(void (*call)(void*), void* argument) {
        if (!error.empty() || setjmp(escape) != 0) {
            return false;
        }
        call(argument);
        return true;
    }
};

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
    if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > JpegDecoder::maxScans) {
        Failures::of(codec).refuse(concat("A JPEG image may have at most ", JpegDecoder::maxScans, " scans"));
        std::longjmp(Failures::of(codec).escape, 1);
    }
}

} // namespace

struct JpegDecoder::State {
    std::vector<u8> file;
    Failures failures;
    jpeg_progress_mgr progress = {.progress_monitor = limitScans};
    jpeg_decompress_struct codec = {};
};

JpegDecoder::JpegDecoder(std::span<const u8> file) : state_(std::make_unique<State>()) {
    state_->file.assign(file.begin(), file.end());
    state_->codec.err = &state_->failures;
}

JpegDecoder::~JpegDecoder() { jpeg_destroy_decompress(&state_->codec); }

bool JpegDecoder::readHeader(Header& header) {
    auto& [file, failures, progress, codec] = *state_;
    return failures.guard([&] {
        jpeg_create_decompress(&codec);
        codec.progress = &progress;
        jpeg_mem_src(&codec, file.data(), file.size());
        jpeg_save_markers(&codec, exifMarker, 1);
        jpeg_save_markers(&codec, profileMarker, 0xffff);
        while (jpeg_read_header(&codec, static_cast<boolean>(codec.src->bytes_in_buffer == 0)) != JPEG_HEADER_OK) {
        }
        guessColorSpace(codec);
        header = {static_cast<i32>(codec.image_width),
                  static_cast<i32>(codec.image_height),
                  codec.num_components,
                  static_cast<i32>(codec.jpeg_color_space),
                  static_cast<i32>(codec.out_color_space),
                  jpeg_has_multiple_scans(&codec)};
    });
}

bool JpegDecoder::readColorProfile(std::vector<u8>& profile) {
    JOCTET* bytes = nullptr;
    unsigned length = 0;
    const bool read = state_->failures.guard([&] { jpeg_read_icc_profile(&state_->codec, &bytes, &length); });
    profile.assign(bytes, bytes + length);
    std::free(bytes);
    return read;
}

bool JpegDecoder::start(i32 colorSpace, bool byPasses) {
    auto& [file, failures, progress, codec] = *state_;
    if (u64{codec.image_width} * codec.image_height > maxPixels) {
        return failures.refuse(concat("A JPEG image may have at most ", maxPixels, " pixels, but this one is ",
                                      codec.image_width, " by ", codec.image_height));
    }
    return failures.guard([&] {
        codec.out_color_space = static_cast<J_COLOR_SPACE>(colorSpace);
        codec.buffered_image = static_cast<boolean>(byPasses);
        jpeg_start_decompress(&codec);
    });
}

bool JpegDecoder::startPass(i32 pass) {
    return state_->failures.guard([&] { jpeg_start_output(&state_->codec, pass + 1); });
}

bool JpegDecoder::finishPass(bool& more) {
    return state_->failures.guard([&] {
        jpeg_finish_output(&state_->codec);
        more = jpeg_input_complete(&state_->codec) == FALSE;
    });
}

bool JpegDecoder::readRow(std::span<u8> row) {
    auto& [file, failures, progress, codec] = *state_;
    if (row.size() < size_t{codec.output_width} * codec.output_components) {
        return failures.refuse("The JPEG image's rows are longer than the buffer for them");
    }
    JSAMPROW rows[] = {row.data()};
    return failures.guard([&] { jpeg_read_scanlines(&codec, rows, 1); });
}

std::string_view JpegDecoder::error() const { return state_->failures.error; }

std::string_view JpegDecoder::warning() const { return state_->failures.warning; }

struct JpegEncoder::State : jpeg_destination_mgr {
    Failures failures;
    jpeg_compress_struct codec = {};
    std::vector<u8> output;
    u8 buffer[4096];

    void keep(size_t count) {
        output.insert(output.end(), buffer, buffer + count);
        next_output_byte = buffer;
        free_in_buffer = sizeof buffer;
    }
};

JpegEncoder::JpegEncoder() : state_(std::make_unique<State>()) {
    state_->codec.err = &state_->failures;
    state_->keep(0);
    state_->init_destination = state_->term_destination = [](j_compress_ptr /*codec*/) {};
    state_->empty_output_buffer = [](j_compress_ptr codec) -> boolean {
        static_cast<State*>(codec->dest)->keep(sizeof State::buffer);
        return TRUE;
    };
}

JpegEncoder::~JpegEncoder() { jpeg_destroy_compress(&state_->codec); }

bool JpegEncoder::configure(i32 width, i32 height, i32 inputColorSpace, i32 storedColorSpace,
                            std::span<const Component> components) {
    jpeg_compress_struct& codec = state_->codec;
    return state_->failures.guard([&] {
        jpeg_create_compress(&codec);
        codec.dest = state_.get();
        codec.image_width = width;
        codec.image_height = height;
        codec.input_components = static_cast<int>(components.size());
        codec.in_color_space = static_cast<J_COLOR_SPACE>(inputColorSpace);
        jpeg_set_defaults(&codec);
        jpeg_set_colorspace(&codec, static_cast<J_COLOR_SPACE>(storedColorSpace));
        codec.write_JFIF_header = codec.write_Adobe_marker = FALSE;
        for (int index = 0; index < std::min(codec.input_components, codec.num_components); index++) {
            jpeg_component_info& part = codec.comp_info[index];
            part.component_id = components[index].id;
            part.h_samp_factor = components[index].horizontalSampling;
            part.v_samp_factor = components[index].verticalSampling;
            part.quant_tbl_no = components[index].quantizationTable & (NUM_QUANT_TBLS - 1);
        }
        jpeg_suppress_tables(&codec, TRUE);
    });
}

bool JpegEncoder::setQuantization(u32 slot, std::span<const i32, 64> table, bool included) {
    // libjpeg divides by eight times a step, held in 16 bits.
    if (!std::all_of(table.begin(), table.end(), [](i32 step) { return step > 0 && step < 8192; })) {
        return state_->failures.refuse("A JPEG quantization step must be from 1 to 8191");
    }
    return state_->failures.guard([&] {
        JQUANT_TBL*& stored = state_->codec.quant_tbl_ptrs[slot % NUM_QUANT_TBLS];
        stored = jpeg_alloc_quant_table(reinterpret_cast<j_common_ptr>(&state_->codec));
        std::copy(table.begin(), table.end(), stored->quantval);
        stored->sent_table = static_cast<boolean>(!included);
    });
}

bool JpegEncoder::setHuffman(u32 slot, bool ac, std::span<const i16> counts, std::span<const i16> symbols,
                             bool included) {
    jpeg_compress_struct& codec = state_->codec;
    return state_->failures.guard([&] {
        JHUFF_TBL*& stored = (ac ? codec.ac_huff_tbl_ptrs : codec.dc_huff_tbl_ptrs)[slot % NUM_HUFF_TBLS];
        stored = jpeg_alloc_huff_table(reinterpret_cast<j_common_ptr>(&codec));
        *stored = {.sent_table = static_cast<boolean>(!included)};
        std::copy_n(counts.begin(), std::min<size_t>(counts.size(), 16), stored->bits + 1);
        std::copy_n(symbols.begin(), std::min<size_t>(symbols.size(), 256), stored->huffval);
    });
}

bool JpegEncoder::start(bool optimized, bool progressive, i32 restartInterval) {
    jpeg_compress_struct& codec = state_->codec;
    return state_->failures.guard([&] {
        codec.optimize_coding = static_cast<boolean>(optimized);
        codec.restart_interval = restartInterval;
        if (progressive) {
            jpeg_simple_progression(&codec);
        }
        jpeg_start_compress(&codec, FALSE);
    });
}

bool JpegEncoder::writeRow(std::span<const u8> row) {
    jpeg_compress_struct& codec = state_->codec;
    if (row.size() < size_t{codec.image_width} * codec.input_components) {
        return state_->failures.refuse("A row is shorter than the JPEG image's width");
    }
    JSAMPROW rows[] = {const_cast<u8*>(row.data())};
    return state_->failures.guard([&] {
        jpeg_write_scanlines(&codec, rows, 1);
        if (codec.next_scanline == codec.image_height) {
            jpeg_finish_compress(&codec);
        }
    });
}

std::vector<u8> JpegEncoder::takeOutput() {
    state_->keep(sizeof state_->buffer - state_->free_in_buffer);
    return std::exchange(state_->output, {});
}

std::string_view JpegEncoder::error() const { return state_->failures.error; }

} // namespace rebrew::graphics
