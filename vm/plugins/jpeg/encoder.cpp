#include <cstdlib>

#include "plugins/jpeg/jpeg.h"

namespace rebrew::plugin {
namespace {

struct Component {
    i32 id;
    i32 horizontalSampling;
    i32 verticalSampling;
    i32 quantizationTable;
};

void readLayout(Request& request, jpeg_compress_struct& codec) {
    codec.image_width = request.next<u32>();
    codec.image_height = request.next<u32>();
    codec.in_color_space = static_cast<J_COLOR_SPACE>(request.next<i32>());
    const auto stored = static_cast<J_COLOR_SPACE>(request.next<i32>());
    const std::span components = request.nextArray<const Component>();
    codec.input_components = static_cast<int>(components.size());
    jpeg_set_defaults(&codec);
    jpeg_set_colorspace(&codec, stored);
    codec.write_JFIF_header = codec.write_Adobe_marker = FALSE;
    for (int index = 0; index < std::min(codec.input_components, codec.num_components); index++) {
        jpeg_component_info& part = codec.comp_info[index];
        part.component_id = components[index].id;
        part.h_samp_factor = components[index].horizontalSampling;
        part.v_samp_factor = components[index].verticalSampling;
        part.quant_tbl_no = components[index].quantizationTable & (NUM_QUANT_TBLS - 1);
    }
    jpeg_suppress_tables(&codec, TRUE);
}

// A list of tables starts with their count, and whether they go into the file.
template <class Read>
void readTables(Request& request, Read read) {
    const auto count = request.next<u32>();
    const auto omitted = static_cast<boolean>(request.next<i32>() == 0);
    for (u32 slot = 0; slot < count; slot++) {
        read(slot, omitted);
    }
}

void readQuantization(Request& request, jpeg_compress_struct& codec) {
    readTables(request, [&](u32 slot, boolean omitted) {
        const std::span steps = request.nextArray<const i32>();
        // libjpeg divides by eight times a step, held in 16 bits.
        if (steps.size() != DCTSIZE2 || !std::ranges::all_of(steps, [](i32 step) { return step > 0 && step < 8192; })) {
            fail("A JPEG quantization step must be from 1 to 8191");
        }
        JQUANT_TBL* table = jpeg_alloc_quant_table(reinterpret_cast<j_common_ptr>(&codec));
        std::ranges::copy(steps, table->quantval);
        table->sent_table = omitted;
        codec.quant_tbl_ptrs[slot % NUM_QUANT_TBLS] = table;
    });
}

void readHuffman(Request& request, jpeg_compress_struct& codec, JHUFF_TBL** tables) {
    readTables(request, [&](u32 slot, boolean omitted) {
        const std::span counts = request.nextArray<const i16>();
        const std::span symbols = request.nextArray<const i16>();
        JHUFF_TBL* table = jpeg_alloc_huff_table(reinterpret_cast<j_common_ptr>(&codec));
        *table = {.sent_table = omitted};
        std::copy_n(counts.begin(), std::min<size_t>(counts.size(), 16), table->bits + 1);
        std::copy_n(symbols.begin(), std::min<size_t>(symbols.size(), 256), table->huffval);
        tables[slot % NUM_HUFF_TBLS] = table;
    });
}

} // namespace

// Answers with a file that has no application markers.
void writeImage(Request request) {
    Messages messages;
    jpeg_compress_struct codec = {.err = &messages};
    jpeg_create_compress(&codec);
    unsigned char* file = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&codec, &file, &size);
    readLayout(request, codec);
    readQuantization(request, codec);
    readHuffman(request, codec, codec.dc_huff_tbl_ptrs);
    readHuffman(request, codec, codec.ac_huff_tbl_ptrs);
    codec.optimize_coding = static_cast<boolean>(request.next<i32>());
    if (request.next<i32>() != 0) {
        jpeg_simple_progression(&codec);
    }
    codec.restart_interval = request.next<u32>();
    jpeg_start_compress(&codec, FALSE);

    const std::span samples = request.nextArray();
    const size_t rowSize = size_t{codec.image_width} * codec.input_components;
    if (samples.size() / rowSize < codec.image_height) {
        fail("The JPEG image's samples are too few for its size");
    }
    while (codec.next_scanline < codec.image_height) {
        JSAMPROW row = samples.data() + rowSize * codec.next_scanline;
        jpeg_write_scanlines(&codec, &row, 1);
    }
    jpeg_finish_compress(&codec);
    answer(std::as_bytes(std::span(file, size)));
    jpeg_destroy_compress(&codec);
    std::free(file);
}

} // namespace rebrew::plugin
