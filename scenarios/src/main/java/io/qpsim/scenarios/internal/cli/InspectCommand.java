package io.qpsim.scenarios.internal.cli;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.SettingException;
import io.qpsim.scenarios.internal.report.ScriptLadder;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.streams.internal.capture.CaptureReader;
import io.qpsim.streams.internal.inspect.Inspection;
import io.qpsim.streams.internal.inspect.Observer;
import io.qpsim.streams.internal.inspect.Sighting;
import io.qpsim.streams.internal.inspect.Story;
import io.qpsim.wire.Finding;
import io.qpsim.wire.PacketScript;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code qpsim inspect}. */
@CommandLine.Command(
        name = "inspect",
        description = "Explain and check a capture, or an hfi1 packet script.",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  qpsim inspect traffic.pcapng",
            "  qpsim inspect traffic.pcap.gz --report report.html",
            "  qpsim inspect xrc.pkt --hex"
        })
final class InspectCommand implements Callable<Integer> {
    /** Past the limit of a script, so that its reader refuses what is longer. */
    private static final int MOST_SPOOLED = 8 << 20;

    private static final int MOST_FINDINGS_LISTED = 1000;

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Parameters(
            paramLabel = "FILE",
            description =
                    "A pcap or pcapng capture, gzipped or not; or a packet script in the format of hfi1_pkt_send.")
    private @Nullable Path file;

    @CommandLine.Option(names = "--hex", description = "Print just each packet's bytes, one a line.")
    private boolean hex;

    @CommandLine.Option(names = "--json", description = "Print one JSON object, with every finding.")
    private boolean json;

    @CommandLine.Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Write one HTML page with the ladder diagram, the packets and the findings.")
    private @Nullable Path report;

    @Override
    public Integer call() {
        Path path = requireNonNull(file);
        if (hex && json) {
            throw new CommandLine.ParameterException(commandLine(), "--hex and --json do not go together; choose one");
        }
        Outputs outputs = new Outputs(commandLine());
        outputs.claim(OutputKind.REPORT, report, List.of(path));
        if (!Files.isReadable(path) || Files.isDirectory(path)) {
            // The script's reader meets the same trouble, and has the words for it.
            return inspect(PacketScript.read(path), path);
        }
        // Unlike those of Files, this stream can read a pipe.
        try (ProgressBar progress = new ProgressBar(
                new FileInputStream(path.toFile()),
                Files.size(path),
                commandLine().getErr())) {
            PushbackInputStream in = CaptureReader.peekable(outputs.untilClosed(progress));
            Optional<CaptureReader> capture = CaptureReader.open(in);
            return capture.isPresent() ? inspect(capture.get(), path, progress) : inspect(script(path, in), path);
        } catch (IOException e) {
            throw new InputError(path + ": cannot read the file: " + e.getMessage());
        }
    }

    private int inspect(CaptureReader capture, Path path, ProgressBar progress) {
        PrintWriter out = commandLine().getOut();
        Inspection.Summary summary;
        if (json) {
            CaptureJson object = new CaptureJson(out, path, capture.format());
            summary = read(capture, path, object);
            progress.erase();
            object.finish(summary);
        } else if (hex) {
            summary = read(capture, path, new Observer() {
                @Override
                public void packet(Sighting packet) {
                    if (packet.isPacket()) {
                        progress.erase();
                        out.print(packet.bytes().toHex() + System.lineSeparator());
                    }
                }
            });
            progress.erase();
            out.flush();
            if (summary.errors() + summary.notes() > 0
                    || summary.damage().isPresent()
                    || !summary.unchecked().isEmpty()) {
                commandLine().getErr().println(CaptureText.of(path, summary) + "; leave out --hex to see more");
            }
        } else {
            summary = read(capture, path, new Observer() {
                @Override
                public void story(Story story) {
                    progress.erase();
                    out.println(CaptureText.of(story));
                }
            });
            progress.erase();
            out.println(CaptureText.of(path, summary));
        }
        return summary.errors() == 0 ? Main.PASSED : Main.FAILED;
    }

    private Inspection.Summary read(CaptureReader capture, Path path, Observer printer) {
        if (report == null) {
            return Inspection.of(capture, printer);
        }
        CaptureReport gathered = new CaptureReport(printer);
        Inspection.Summary summary = Inspection.of(capture, gathered);
        new Outputs(commandLine()).write(report, gathered.finish(path, capture.format(), summary)::writeTo);
        return summary;
    }

    private int inspect(PacketScript script, Path path) {
        long errors = script.findings().stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                .count();
        String facts = CaptureText.count(script.packets().size(), "packet") + ", "
                + CaptureText.count(errors, "error") + ", "
                + CaptureText.count(script.findings().size() - errors, "note");
        String summary = TextReport.printable(path.toString()) + ": " + facts;
        PrintWriter out = commandLine().getOut();
        if (json) {
            out.println(JsonReport.of(path, script));
        } else if (hex) {
            script.packets().forEach(packet -> out.println(packet.bytes().toHex()));
            if (!script.findings().isEmpty()) {
                commandLine().getErr().println(summary + "; leave out --hex to see them");
            }
        } else {
            print(script, out);
            out.println(summary);
        }
        if (report != null) {
            String text = script.findings().stream()
                    .limit(MOST_FINDINGS_LISTED)
                    .map(finding -> "packet " + finding.packet() + ": " + describe(finding) + "\n")
                    .collect(Collectors.joining());
            HtmlReport page = new HtmlReport("inspect");
            page.add(
                    new HtmlReport.Heading(path, String.valueOf(path.getFileName()), "hfi1", facts, errors == 0),
                    text + summary,
                    ScriptLadder.of(script));
            new Outputs(commandLine()).write(report, page::writeTo);
        }
        return errors == 0 ? Main.PASSED : Main.FAILED;
    }

    /** A pipe can be read only once, so what it gives goes through a file. */
    private static PacketScript script(Path path, InputStream in) throws IOException {
        byte[] start = in.readNBytes(MOST_SPOOLED);
        if (start.length == 0) {
            throw new InputError(path + ": the file is empty; give a capture or a packet script");
        }
        Path source = Files.isRegularFile(path) ? path : Files.write(Files.createTempFile("qpsim", ".pkt"), start);
        try {
            return PacketScript.read(source);
        } catch (SettingException e) {
            throw new InputError(path + ": this is neither a pcap or pcapng capture nor a packet script. As a script:"
                    + System.lineSeparator()
                    + String.valueOf(e.getMessage()).replace(source.toString(), path.toString()));
        } finally {
            if (!source.equals(path)) {
                Files.delete(source);
            }
        }
    }

    private static void print(PacketScript script, PrintWriter out) {
        Map<Integer, List<Finding>> findings =
                script.findings().stream().collect(Collectors.groupingBy(Finding::packet));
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

    private CommandLine commandLine() {
        return requireNonNull(spec).commandLine();
    }
}
