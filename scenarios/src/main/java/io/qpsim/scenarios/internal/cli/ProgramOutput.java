package io.qpsim.scenarios.internal.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Shows what programs print as it comes, each line after its host's name. It is a monitor. */
final class ProgramOutput implements BiConsumer<String, String> {
    private static final Pattern AROUND_LINE_ENDS = Pattern.compile("(?<=\\n)|(?=\\n)");

    private final PrintWriter out;
    /** The host whose line has begun and not ended, as a debugger's prompt does. */
    private Optional<String> speaker = Optional.empty();

    ProgramOutput(PrintWriter out) {
        this.out = out;
    }

    @Override
    public synchronized void accept(String host, String text) {
        for (String piece :
                AROUND_LINE_ENDS.splitAsStream(text.replace("\r\n", "\n")).toList()) {
            if (!speaker.equals(Optional.of(host))) {
                endLine();
                out.print(TextReport.printable(host) + ": ");
                speaker = Optional.of(host);
            }
            if (piece.equals("\n")) {
                endLine();
            } else {
                out.print(Stream.of(piece.split("\t", -1))
                        .map(TextReport::printable)
                        .collect(joining("\t")));
            }
        }
        out.flush();
    }

    synchronized void endLine() {
        speaker.ifPresent(any -> out.println());
        speaker = Optional.empty();
    }
}
