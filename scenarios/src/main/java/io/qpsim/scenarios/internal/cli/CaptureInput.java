package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.config.SettingException;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.streams.internal.inspect.capture.ForeignFormat;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.PacketScript;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;

/** The file that {@code inspect} is given. It is read once and from its start, so that it may be a pipe. */
record CaptureInput(Path path) {
    private static final Path STANDARD_INPUT = Path.of("/dev/stdin");
    private static final int LARGEST_SCRIPT = 4 << 20;
    private static final String NEITHER = "this is neither a pcap or pcapng capture nor a packet script";

    /** The file that no output may replace. */
    Path source() {
        return isStandardInput() ? STANDARD_INPUT : path;
    }

    /** 0 if it is not known. */
    long size() {
        return source().toFile().length();
    }

    InputStream open() throws IOException {
        // Under ssh, /dev/stdin may be a socket, which cannot be opened again.
        if (isStandardInput()) {
            return new FilterInputStream(System.in) {
                /** If the process began without standard input, the JVM has a file of its own under that number. */
                @Override
                public void close() {}
            };
        }
        if (Files.notExists(path)) {
            throw refusal("no such file; check the path");
        }
        if (Files.isDirectory(path)) {
            throw refusal("cannot read the file: it is a folder; name the captures or scripts in it");
        }
        if (!Files.isReadable(path)) {
            throw refusal("no permission to read the file");
        }
        // Unlike those of Files, this stream can read a pipe.
        return new FileInputStream(path.toFile());
    }

    /** Reads what has turned out to be no capture. */
    PacketScript script(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(LARGEST_SCRIPT + 1);
        if (bytes.length == 0) {
            throw refusal("the file is empty; give a capture or a packet script");
        }
        Optional<String> text = textOf(bytes);
        String problem;
        if (bytes.length > LARGEST_SCRIPT) {
            problem = NEITHER + " within the limit of 4 MiB; split a script, or convert a capture with editcap";
        } else if (text.isEmpty() && isTextInAnotherEncoding(bytes)) {
            problem = "this is not UTF-8 text; save the file with the UTF-8 encoding";
        } else if (text.isEmpty()) {
            problem = NEITHER + ", but binary data; if Wireshark opens it, convert it with editcap -F pcapng";
        } else {
            try {
                return PacketScript.parse(path.toString(), text.get());
            } catch (SettingException e) {
                problem = NEITHER + ". As a script:" + System.lineSeparator() + e.getMessage();
            }
        }
        throw refusal(ForeignFormat.of(Bytes.wrap(bytes), path.toString())
                .map(format -> "this is " + format.name() + ", which is not read; "
                        + (isStandardInput() ? format.remedy() : format.remedy().replace("FILE", path.toString())))
                .orElse(problem));
    }

    InputError cannotRead(IOException e) {
        return refusal(
                e instanceof EOFException
                        ? "the gzipped file is cut short; copy it again"
                        : "cannot read the file: " + requireNonNullElse(e.getMessage(), e));
    }

    private boolean isStandardInput() {
        return path.toString().equals("-") || path.equals(STANDARD_INPUT);
    }

    private InputError refusal(String problem) {
        return new InputError(path + ": " + problem);
    }

    private static Optional<String> textOf(byte[] bytes) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return Optional.of(text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }

    /** UTF-16 has its byte order mark, and a code page has no control characters but white space. */
    private static boolean isTextInAnotherEncoding(byte[] bytes) {
        Bytes all = Bytes.wrap(bytes);
        return all.startsWith(Bytes.hex("fffe"))
                || all.startsWith(Bytes.hex("feff"))
                || IntStream.range(0, bytes.length).map(all::u8).allMatch(c -> c >= ' ' || Character.isWhitespace(c));
    }
}
