package io.qpsim.scenarios.internal.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Finding;
import io.qpsim.wire.PacketScript;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code qpsim inspect}. */
@CommandLine.Command(name = "inspect", description = "Decode and check an hfi1 packet script.", sortOptions = false)
final class InspectCommand implements Callable<Integer> {
    /** A pcap file has microseconds or nanoseconds, in either byte order. */
    private static final Map<String, String> CAPTURE_MAGICS = Map.of(
            "a1b2c3d4", "pcap", "d4c3b2a1", "pcap", "a1b23c4d", "pcap", "4d3cb2a1", "pcap", "0a0d0d0a", "pcapng");

    /** The magic of pcapng is white space, so only the mark of its byte order tells it from a script. */
    private static final List<String> PCAPNG_BYTE_ORDERS = List.of("1a2b3c4d", "4d3c2b1a");

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Parameters(paramLabel = "FILE", description = "A packet script in the format of hfi1_pkt_send.")
    private @Nullable Path file;

    @CommandLine.Option(names = "--hex", description = "Print just each packet's bytes from the LRH on, one a line.")
    private boolean hex;

    @CommandLine.Option(names = "--json", description = "Print one JSON object, with the findings.")
    private boolean json;

    @Override
    public Integer call() {
        CommandLine commandLine = requireNonNull(spec).commandLine();
        Path path = requireNonNull(file);
        if (hex && json) {
            throw new CommandLine.ParameterException(commandLine, "--hex and --json do not go together; choose one");
        }
        captureFormat(path).ifPresent(format -> {
            throw new InputError(path + ": this is a " + format
                    + " capture, and inspecting captures is not built yet; give an hfi1 packet script");
        });
        PacketScript script = PacketScript.read(path);
        long errors = script.findings().stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                .count();
        String summary = path + ": " + count(script.packets().size(), "packet") + ", " + count(errors, "error") + ", "
                + count(script.findings().size() - errors, "note");
        PrintWriter out = commandLine.getOut();
        if (json) {
            out.println(JsonReport.of(path, script));
        } else if (hex) {
            script.packets().forEach(packet -> out.println(packet.bytes().toHex()));
            if (!script.findings().isEmpty()) {
                commandLine.getErr().println(summary + "; leave out --hex to see them");
            }
        } else {
            print(script, out);
            out.println(summary);
        }
        return errors == 0 ? Main.PASSED : Main.FAILED;
    }

    private static void print(PacketScript script, PrintWriter out) {
        Map<Integer, List<Finding>> findings = script.findings().stream().collect(groupingBy(Finding::packet));
        int number = 1;
        for (PacketScript.Entry packet : script.packets()) {
            ("packet " + number + ", line " + packet.line() + ": " + packet.describe())
                    .lines()
                    .forEach(out::println);
            findings.getOrDefault(number++, List.of()).forEach(finding -> out.println("  " + describe(finding)));
            out.println();
        }
        findings.getOrDefault(number, List.of()).forEach(finding -> out.println(describe(finding)));
    }

    private static String describe(Finding finding) {
        return finding.severity() + ": " + finding.message() + " [" + finding.rule() + "]";
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private static Optional<String> captureFormat(Path file) {
        // A pipe can be read only once, and the script's reader needs all of it.
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            Bytes head = Bytes.wrap(in.readNBytes(12));
            return head.length() < 12
                    ? Optional.empty()
                    : Optional.ofNullable(CAPTURE_MAGICS.get(head.slice(0, 4).toHex()))
                            .filter(format -> format.equals("pcap")
                                    || PCAPNG_BYTE_ORDERS.contains(head.from(8).toHex()));
        } catch (IOException e) {
            // The script's reader meets the same trouble, and has the words for it.
            return Optional.empty();
        }
    }
}
