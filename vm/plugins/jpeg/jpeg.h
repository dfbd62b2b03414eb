// JPEG, through libjpeg-turbo. Colour spaces have its numbers, which ImageIO's share.
#pragma once

#include <cstdio>
#include <string>

#include <jpeglib.h>

#include "plugins/plugin.h"

namespace rebrew::plugin {

// An error ends the plug-in.
struct Messages : jpeg_error_mgr {
    // The first flaw that libjpeg has worked round.
    std::string warning;

    Messages();
};

// The requests of rebrew.image.JpegDecoder and JpegEncoder.
void readHeader(Request request);
Work readRows(Request request);
Work stopReading(Request request);
void writeImage(Request request);

} // namespace rebrew::plugin
