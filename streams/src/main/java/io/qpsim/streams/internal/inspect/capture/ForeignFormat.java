package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A kind of file that people take for a capture, and that is not read.
 *
 * @param name follows "this is"
 * @param remedy has {@code FILE} for the file's name
 */
public record ForeignFormat(String name, String remedy) {
    private static final String CONVERT = "convert it: editcap -F pcapng FILE out.pcapng";
    private static final int ERF_HEADER = 16;
    private static final int LAST_ERF_TYPE = 48;
    private static final int TEXT_SAMPLE = 4096;
    private static final Pattern DUMP_LINE = Pattern.compile("(?m)^\\s*(0x)?0{4,8}:?( +\\p{XDigit}{2,4}){4}");

    private record Magic(int offset, Bytes bytes, ForeignFormat format) {
        Magic(Bytes bytes, ForeignFormat format) {
            this(0, bytes, format);
        }

        boolean isIn(Bytes file) {
            return file.length() >= offset && file.from(offset).startsWith(bytes);
        }
    }

    private static final ForeignFormat CUT =
            new ForeignFormat("a capture that ends inside its file header", "copy or capture it again");

    private static final List<Magic> MAGICS = List.of(
            new Magic(Bytes.hex("fd377a585a00"), compressed("xz", "xz")),
            new Magic(Bytes.hex("28b52ffd"), compressed("zstd", "zstd")),
            new Magic(Bytes.hex("502a4d18"), compressed("zstd", "zstd")),
            new Magic(Bytes.utf8("BZh"), compressed("bzip2", "bzip2")),
            new Magic(Bytes.hex("04224d18"), compressed("lz4", "lz4")),
            new Magic(Bytes.hex("02214c18"), compressed("lz4", "lz4")),
            new Magic(Bytes.utf8("LZIP"), compressed("lzip", "lzip")),
            new Magic(Bytes.hex("5d0000"), compressed("lzma", "xz")),
            new Magic(Bytes.hex("894c5a4f"), compressed("lzop", "lzop")),
            new Magic(Bytes.hex("1f9d"), compressed("compress (.Z)", "gzip")),
            new Magic(Bytes.hex("1f8b"), compressed("gzip more than once", "gzip")),
            new Magic(Bytes.hex("504b0304"), archive("a zip", "unzip")),
            new Magic(Bytes.hex("377abcaf271c"), archive("a 7z", "7z x")),
            new Magic(Bytes.utf8("Rar!"), archive("a RAR", "unrar x")),
            new Magic(Bytes.utf8("MSCF"), archive("a cabinet", "cabextract")),
            new Magic(257, Bytes.utf8("ustar"), archive("a tar", "tar -xf")),
            new Magic(Bytes.utf8("snoop\0"), capture("a snoop")),
            new Magic(
                    Bytes.utf8("btsnoop\0"),
                    new ForeignFormat("a btsnoop capture of Bluetooth", "capture the RDMA link")),
            new Magic(Bytes.utf8("GMBU"), capture("a Microsoft Network Monitor (NetMon)")),
            new Magic(Bytes.utf8("RTSS"), capture("a Microsoft Network Monitor (NetMon)")),
            new Magic(Bytes.utf8("TRSNIFF data"), capture("a Sniffer")),
            new Magic(Bytes.utf8("XCP\0"), capture("a NetXRay or Sniffer")),
            new Magic(Bytes.utf8("\177ver"), capture("an OmniPeek")),
            new Magic(Bytes.utf8("ObserverPktBuffer"), capture("a Viavi Observer")),
            new Magic(Bytes.utf8("iptrace "), capture("an AIX iptrace")),
            new Magic(Bytes.hex("5452006400"), capture("an HP-UX nettl")),
            new Magic(Bytes.utf8("\5VNF"), capture("a Visual Networks")),
            new Magic(Bytes.hex("aaaaaaaa"), capture("a 5View")),
            new Magic(Bytes.utf8("+---------+---------------+"), capture("a K12 text")),
            new Magic(Bytes.hex("d4c3b2a1"), CUT),
            new Magic(Bytes.hex("a1b2c3d4"), CUT),
            new Magic(Bytes.hex("4d3cb2a1"), CUT),
            new Magic(Bytes.hex("a1b23c4d"), CUT));

    /**
     * Of the start of a file that is neither a capture nor a script. An ETL file has no magic number, only its name.
     */
    public static Optional<ForeignFormat> of(Bytes start, String fileName) {
        Optional<ForeignFormat> known = MAGICS.stream()
                .filter(magic -> magic.isIn(start))
                .map(Magic::format)
                .findFirst();
        if (known.isPresent()) {
            return known;
        }
        if (fileName.toLowerCase(Locale.ROOT).endsWith(".etl")) {
            return Optional.of(new ForeignFormat(
                    "a Windows event trace (ETL)",
                    "convert it: pktmon etl2pcap FILE, or with etl2pcapng if netsh made it"));
        }
        if (isErf(start)) {
            return Optional.of(new ForeignFormat("a bare Endace ERF capture", CONVERT));
        }
        return DUMP_LINE
                        .matcher(start.slice(0, Math.min(TEXT_SAMPLE, start.length()))
                                .toUtf8())
                        .find()
                ? Optional.of(new ForeignFormat("a hex dump with offsets", "convert it: text2pcap FILE out.pcapng"))
                : Optional.empty();
    }

    /** ERF has no file header, so each of the first records must have a type, and a length that leads to the next. */
    private static boolean isErf(Bytes file) {
        int at = 0;
        int records = 0;
        for (; records < 4 && at + ERF_HEADER <= file.length(); records++) {
            int type = file.u8(at + 8) & 0x7F;
            // Text would pass for records of 8 KiB and more, but never for a loss counter that is small.
            if (type == 0 || type > LAST_ERF_TYPE || file.u16(at + 10) < ERF_HEADER || file.u8(at + 12) != 0) {
                return false;
            }
            at += file.u16(at + 10);
        }
        return records > 1 || (records == 1 && at == file.length());
    }

    private static ForeignFormat compressed(String name, String program) {
        return new ForeignFormat("compressed with " + name, "unpack it: " + program + " -dc FILE | qpsim inspect -");
    }

    private static ForeignFormat archive(String name, String command) {
        return new ForeignFormat(name + " archive", "take the capture out of it: " + command + " FILE");
    }

    private static ForeignFormat capture(String name) {
        return new ForeignFormat(name + " capture", CONVERT);
    }
}
