#include "plugins/jpeg/jpeg.h"

namespace rebrew::plugin {
namespace {

enum class Operation : i32 { ReadHeader, ReadRows, StopReading, WriteImage };

std::string describe(j_common_ptr codec) {
    char text[JMSG_LENGTH_MAX];
    codec->err->format_message(codec, text);
    return text;
}

} // namespace

Messages::Messages() {
    jpeg_std_error(this);
    output_message = [](j_common_ptr codec) { static_cast<Messages*>(codec->err)->warning = describe(codec); };
    error_exit = [](j_common_ptr codec) { fail(describe(codec)); };
}

Work serve(Request request) {
    static Work decoding = Work::Finished;
    switch (request.next<Operation>()) {
    case Operation::ReadHeader: readHeader(request); break;
    case Operation::ReadRows: decoding = readRows(request); break;
    case Operation::StopReading: decoding = stopReading(request); break;
    case Operation::WriteImage: writeImage(request); break;
    }
    return decoding;
}

} // namespace rebrew::plugin
