package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.qpsim.scenarios.internal.report.ScriptLadder;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.streams.internal.inspect.Inspection;
import io.qpsim.streams.internal.inspect.capture.CaptureReader;
import io.qpsim.streams.internal.inspect.replay.CannotReplay;
import io.qpsim.streams.internal.inspect.replay.Recording;
import io.qpsim.streams.internal.inspect.story.Observer;
import io.qpsim.streams.internal.inspect.story.Sighting;
import io.qpsim.streams.internal.inspect.story.Story;
import io.qpsim.streams.internal.inspect.story.Summary;
import io.qpsim.wire.Finding;
import io.qpsim.wire.PacketScript;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code qpsim inspect}. */
@CommandLine.Command(
        name = "inspect",
        description = "Explain and check captures, or hfi1 packet scripts.",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  qpsim inspect first.pcapng second.pcap",
            "  qpsim inspect traffic.pcapng --scenario replay.yaml",
            "  qpsim inspect traffic.pcap.gz --report report.html",
            "  xz -dc traffic.pcap.xz | qpsim inspect - --strict",
            "  qpsim inspect xrc.pkt --hex"
        })
final class InspectCommand implements Callable<Integer> {
    private static final int MOST_FINDINGS_LISTED = 1000;

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "A pcap or pcapng capture, gzipped or not; or a packet script in the format of hfi1_pkt_send. With -, standard input.")
    private List<Path> files = new ArrayList<>();

    @CommandLine.Option(names = "--hex", description = "Print just each packet's bytes, one a line.")
    private boolean hex;

    @CommandLine.Option(names = "--json", description = "Print one JSON object for each file, with every finding.")
    private boolean json;

    @CommandLine.Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Write one HTML page with the ladder diagram, the packets and the findings.")
    private @Nullable Path report;

    @CommandLine.Option(
            names = "--scenario",
            paramLabel = "FILE",
            description =
                    "Write a scenario in which a raw host replays one end of a connection against a simulated host.")
    private @Nullable Path scenario;

    @CommandLine.Option(
            names = "--play",
            paramLabel = "FRAME",
            description = "With --scenario: the raw host replays the end that sent this frame.")
    private @Nullable Integer play;

    @CommandLine.Option(names = "--strict", description = "Exit with 2 if any part could not be checked.")
    private boolean strict;

    private @Nullable Recording recording;

    @Override
    public Integer call() {
        refuseIf(hex && json, "--hex and --json do not go together; choose one");
        refuseIf(play != null && scenario == null, "--play needs --scenario");
        refuseIf(
                files.size() > 1 && (report != null || scenario != null),
                "--report and --scenario are for one capture, but there are " + files.size()
                        + "; name one, or join them with mergecap");
        List<Path> sources =
                files.stream().map(file -> new CaptureInput(file).source()).toList();
        Outputs outputs = new Outputs(commandLine());
        outputs.claim(OutputKind.REPORT, report, sources);
        outputs.claim(OutputKind.REPLAY, scenario, sources);
        if (files.size() == 1) {
            return inspect(files.get(0), outputs);
        }
        int worst = Main.PASSED;
        for (Path file : files) {
            try {
                worst = Math.max(worst, inspect(file, outputs));
            } catch (InputError e) {
                commandLine().getOut().flush();
                String.valueOf(e.getMessage())
                        .lines()
                        .map(TextReport::printable)
                        .forEach(commandLine().getErr()::println);
                worst = Main.BAD_INPUT;
            }
        }
        return worst;
    }

    private void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new CommandLine.ParameterException(commandLine(), message);
        }
    }

    private int inspect(Path path, Outputs outputs) {
        CaptureInput input = new CaptureInput(path);
        try (ProgressBar progress =
                new ProgressBar(input.open(), input.size(), commandLine().getErr())) {
            PushbackInputStream in = CaptureReader.unzipped(CaptureReader.peekable(outputs.untilClosed(progress)));
            Optional<CaptureReader> capture = CaptureReader.open(in);
            return capture.isPresent() ? inspect(capture.get(), path, progress) : inspect(input.script(in), path);
        } catch (IOException e) {
            throw input.cannotRead(e);
        }
    }

    private int inspect(CaptureReader capture, Path path, ProgressBar progress) {
        PrintWriter out = commandLine().getOut();
        Summary summary;
        if (json) {
            CaptureJson object = new CaptureJson(out, path, capture.format());
            summary = read(capture, path, object);
            progress.erase();
            object.finish(summary, CaptureVerdict.of(summary, strict));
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
                    || summary.framesPassedOver() > 0
                    || !CaptureText.unchecked(summary).isEmpty()) {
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
        CaptureVerdict verdict = CaptureVerdict.of(summary, strict);
        if (verdict.status == Main.BAD_INPUT) {
            throw new InputError(path + ": " + CaptureText.refusal(summary, verdict));
        }
        if (scenario != null) {
            writeScenario(path, scenario);
        }
        return verdict.status;
    }

    private void writeScenario(Path capture, Path file) {
        try {
            String text = requireNonNull(recording)
                    .scenario(
                            String.valueOf(capture.getFileName()),
                            play == null ? OptionalInt.empty() : OptionalInt.of(play));
            new Outputs(commandLine()).write(file, stream -> stream.write(text.getBytes(UTF_8)));
        } catch (CannotReplay e) {
            throw new InputError(capture + ": no scenario was written, because " + e.getMessage());
        }
    }

    private Summary read(CaptureReader capture, Path path, Observer output) {
        recording = scenario == null ? null : new Recording(output);
        Observer printer = recording == null ? output : recording;
        if (report == null) {
            return Inspection.of(capture, printer);
        }
        CaptureReport gathered = new CaptureReport(printer);
        Summary summary = Inspection.of(capture, gathered);
        HtmlReport page = gathered.finish(path, capture.format(), summary, CaptureVerdict.of(summary, strict));
        new Outputs(commandLine()).write(report, page::writeTo);
        return summary;
    }

    private int inspect(PacketScript script, Path path) {
        if (scenario != null) {
            throw new InputError(
                    path + ": --scenario needs a capture; a raw host sends a packet script with the step play");
        }
        CaptureVerdict verdict = CaptureVerdict.of(script, strict);
        String summary = CaptureText.of(path, script);
        PrintWriter out = commandLine().getOut();
        if (json) {
            new CaptureJson(out, path, "hfi1").finish(script, verdict);
        } else if (hex) {
            script.packets().forEach(packet -> out.println(packet.bytes().toHex()));
            if (!script.findings().isEmpty() || !script.unchecked().isEmpty()) {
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
                    new HtmlReport.Heading(
                            path,
                            String.valueOf(path.getFileName()),
                            "hfi1",
                            CaptureText.facts(script),
                            verdict == CaptureVerdict.PASSED),
                    text + summary + (verdict.status == Main.BAD_INPUT ? "\n" + CaptureText.refusal(verdict) : ""),
                    ScriptLadder.of(script));
            new Outputs(commandLine()).write(report, page::writeTo);
        }
        if (verdict.status == Main.BAD_INPUT) {
            throw new InputError(path + ": " + CaptureText.refusal(verdict));
        }
        return verdict.status;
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
