package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.qpsim.scenarios.internal.output.OutputFile;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.scenarios.internal.yaml.YamlReader;
import io.qpsim.streams.internal.inspect.capture.ForeignFormat;
import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Keeps an output off any file that qpsim would take as input, whether this command reads it or not: in {@code --junit
 * *.yaml} the flag takes the first scenario. It goes by looks and does not parse, since a file with a mistake in it is
 * still somebody's work.
 */
final class InputGuard {
    private static final Pattern TEXT_ENDING = Pattern.compile("(?is).*\\.(ya?ml|conf|hocon|pkt)");
    private static final Pattern CAPTURE_ENDING =
            Pattern.compile("(?is).*\\.(pcap|pcapng|cap)(\\.(gz|xz|zstd?|bz2|lz4|lz|lzma|lzo|z))?");

    /** pcapng, gzip, and each variant of pcap in both byte orders. */
    private static final Pattern CAPTURE = Pattern.compile("\n\r\r\n|\\x1f\\x8b|\\xa1\\xb2|(?s:..)\\xb2\\xa1");

    private static final Pattern BYTE_ORDER_MARK = Pattern.compile("^(\\xef\\xbb\\xbf|\\xff\\xfe|\\xfe\\xff)");
    private static final Pattern YAML_OR_HOCON =
            Pattern.compile("[\"']?[\\w.\"-]++'?\\h*+([:={]|\\+=)|qpsim\\b|include\\b|---|%YAML|[{&!?]");
    private static final Pattern PACKET_SCRIPT =
            Pattern.compile("(LRHR?|GRH|BTH|K?DETH|MAD|PBC|Bypass\\d+)\\b|[\\p{XDigit}\\h]*+(\\.|#|$|[A-Z]{3,5}\\()");

    private InputGuard() {}

    static void check(OutputKind kind, Path file) {
        if (!Files.isRegularFile(file)) {
            return;
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] start = in.readNBytes(YamlReader.MAX_BYTES);
            String contents = new String(start, ISO_8859_1);
            if (kind.matches(contents)) {
                return;
            }
            Optional<String> input = byContents(contents)
                    .or(() -> ForeignFormat.of(Bytes.wrap(start), file.toString())
                            .map(format -> "a capture (it is " + format.name() + ")"))
                    .or(() -> byName(kind, file))
                    .or(() -> byName(kind, OutputFile.real(file)));
            if (input.isPresent()) {
                throw new InputError(file + ": " + kind.flag() + " would replace this file, which looks like "
                        + input.get() + "; give the flag a file of its own, as in '" + kind.example()
                        + "', or delete this one first");
            }
        } catch (IOException e) {
            throw new InputError(file + ": cannot read the file to see whether " + kind.flag()
                    + " may replace it; name another, or delete it first");
        }
    }

    private static Optional<String> byContents(String contents) {
        if (CAPTURE.matcher(contents).lookingAt()) {
            return Optional.of("a capture");
        }
        // Without its zeros, UTF-16 reads as ASCII.
        return BYTE_ORDER_MARK
                .matcher(contents)
                .replaceFirst("")
                .replace("\0", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.startsWith("//"))
                .findFirst()
                .flatMap(InputGuard::byFirstLine);
    }

    private static Optional<String> byFirstLine(String line) {
        if (YAML_OR_HOCON.matcher(line).lookingAt()) {
            return Optional.of("a scenario or a config");
        }
        return PACKET_SCRIPT.matcher(line).lookingAt() ? Optional.of("a packet script") : Optional.empty();
    }

    private static Optional<String> byName(OutputKind kind, Path file) {
        if (TEXT_ENDING.matcher(file.toString()).matches()) {
            return Optional.of("a scenario, a config or a packet script");
        }
        return kind != OutputKind.CAPTURE
                        && CAPTURE_ENDING.matcher(file.toString()).matches()
                ? Optional.of("a capture")
                : Optional.empty();
    }
}
